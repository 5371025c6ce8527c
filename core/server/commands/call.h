#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/commands/dialect.h"
#include "server/commands/interpreter.h"
#include "server/server.h"

namespace evictlab {

struct Call;

// A row of the command table.
struct CommandSpec {
  enum Flag : uint8_t {
    kGrows = 1 << 0,  // Refused when memory is full.
    kOwn = 1 << 1,    // The simulator's: the server never sees it.
    // For the commands that share a handler.
    kSeconds = 1 << 2,
    kAbsolute = 1 << 3,
    kNegates = 1 << 4,
  };

  std::string_view name;   // Lower case. A subcommand's is "config|get".
  std::string_view usage;  // Its words in capitals are what Tab completes.
  int8_t arity;            // The number of words, or minus the least number.
  uint8_t flags;
  Reply (*run)(Call&);
  const Phrase* help;
  Trait needs = kEveryVersion;
};

const Dialect& DialectOf(const Server& server);
// Those that the server's version has, in the order of HELP.
std::vector<const CommandSpec*> CommandsOf(const Server& server);
// Likewise, in the order that the server names them.
std::vector<Policy> PoliciesOf(const Profile& profile);

// One command while it runs.
struct Call {
  std::vector<std::string> words;
  Interpreter::Session& session;
  CommandHost& host;
  Server& server;
  Language language;
  const CommandSpec* spec = nullptr;

  bool Has(Trait trait) const { return (DialectOf(server).traits & trait) == trait; }
  bool Is(CommandSpec::Flag flag) const { return (spec->flags & flag) != 0; }
  // Whether there is such a word and it is `option`, in any case.
  bool WordIs(size_t index, std::string_view option) const;
  // Fails unless the word is an integer.
  int64_t Integer(size_t index) const;
  int64_t now_ms() const { return server.store().clock().ms(); }

  [[noreturn]] void FailArity() const;
  [[noreturn]] void FailExpireTime() const;
};

// Thrown to end a command with an error reply.
struct CommandError {
  std::string text;
};

// The parts are joined after "ERR ".
[[noreturn]] void Fail(std::initializer_list<std::string_view> parts);
[[noreturn]] void FailSyntax();
int64_t IntegerOrFail(std::string_view text);
// As much of a user's word as Redis echoes in an error.
std::string_view Echoed(std::string_view word, size_t most = 128);

}  // namespace evictlab
