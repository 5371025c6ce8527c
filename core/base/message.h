#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/units.h"

namespace evictlab {

enum class Language : uint8_t { kEnglish, kChinese };

// One entry of the catalogue in core/phrases/. "{0}" stands for the first argument, and
// "{0|key|keys}" picks a word by whether that argument is 1. Other braces are plain text.
// A phrase whose two languages do not use the same arguments fails to compile.
struct Phrase {
  consteval Phrase(std::string_view phrase_id, std::string_view en, std::string_view zh)
      : id(phrase_id), english(en), chinese(zh) {
    if (zh.empty() || ArgumentsUsed(en) != ArgumentsUsed(zh)) TranslationIsIncomplete();
  }

  std::string_view id;
  std::string_view english;
  std::string_view chinese;

 private:
  static void TranslationIsIncomplete();  // Not constexpr, so reaching it stops the compiler.

  static consteval unsigned ArgumentsUsed(std::string_view text) {
    unsigned used = 0;
    for (size_t i = 0; i + 1 < text.size(); ++i) {
      if (text[i] == '{' && text[i + 1] >= '0' && text[i + 1] <= '9') {
        used |= 1U << (text[i + 1] - '0');
      }
    }
    return used;
  }
};

// A phrase with its arguments, or literal text. It is worded only once the language is known.
// Arguments are never read as templates. Pass users' bytes through Printable() first.
class Message {
 public:
  Message() = default;
  Message(std::string literal) : literal_(std::move(literal)) {}
  Message(std::string_view literal) : literal_(literal) {}
  Message(const char* literal) : literal_(literal) {}
  template <std::integral Integer>
  Message(Integer count) : literal_(FormatCount(static_cast<int64_t>(count))) {}
  // The phrase must outlive the message, as catalogue constants do.
  Message(const Phrase& phrase, std::vector<Message> arguments = {})
      : phrase_(&phrase), arguments_(std::move(arguments)) {}

  std::string In(Language language) const;
  std::string English() const { return In(Language::kEnglish); }
  // Empty for literal text.
  std::string_view id() const { return phrase_ != nullptr ? phrase_->id : std::string_view(); }
  const std::vector<Message>& arguments() const { return arguments_; }
  bool empty() const { return phrase_ == nullptr && literal_.empty(); }

 private:
  const Phrase* phrase_ = nullptr;
  std::string literal_;
  std::vector<Message> arguments_;
};

template <typename... Arguments>
Message Say(const Phrase& phrase, Arguments&&... arguments) {
  std::vector<Message> list;
  list.reserve(sizeof...(arguments));
  (list.emplace_back(std::forward<Arguments>(arguments)), ...);
  return {phrase, std::move(list)};
}

}  // namespace evictlab
