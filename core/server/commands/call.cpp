#include "server/commands/call.h"

#include <algorithm>

#include "base/text.h"
#include "server/commands/words.h"

namespace evictlab {

const Dialect& DialectOf(const Server& server) {
  return kDialects[static_cast<size_t>(server.settings()[Setting::kProfile])];
}

bool Call::WordIs(size_t index, std::string_view option) const {
  return index < words.size() && EqualsIgnoringCase(words[index], option);
}

int64_t Call::Integer(size_t index) const { return IntegerOrFail(words[index]); }

int64_t IntegerOrFail(std::string_view text) {
  const std::optional<int64_t> value = ParseCanonicalInteger(text);
  if (!value) Fail({"value is not an integer or out of range"});
  return *value;
}

void Call::FailArity() const { Fail({"wrong number of arguments for '", spec->name, "' command"}); }

void Call::FailExpireTime() const {
  if (Has(kQuotedErrors)) Fail({"invalid expire time in '", spec->name, "' command"});
  Fail({"invalid expire time in ", spec->name});
}

void Fail(std::initializer_list<std::string_view> parts) {
  std::string text = "ERR " + Join({parts.begin(), parts.size()}, "");
  // An error is one line of the protocol.
  std::ranges::replace_if(text, [](char c) { return c == '\r' || c == '\n'; }, ' ');
  throw CommandError{text};
}

void FailSyntax() { Fail({"syntax error"}); }

std::string_view Echoed(std::string_view word, size_t most) {
  return word.substr(0, std::min(word.find('\0'), most));
}

}  // namespace evictlab
