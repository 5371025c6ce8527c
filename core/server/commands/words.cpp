#include "server/commands/words.h"

#include <algorithm>
#include <charconv>

namespace evictlab {
namespace {

constexpr std::string_view kBlanks = " \t\r\n\v\f";
constexpr std::string_view kEscaped = "\n\r\t\a\b\"\\";
constexpr std::string_view kEscapeLetters = "nrtab\"\\";

bool IsBlank(char c) { return kBlanks.find(c) != std::string_view::npos; }

// `rest` follows a backslash between double quotes, and is not empty.
char TakeEscape(std::string_view& rest) {
  if (uint8_t byte = 0; rest.size() >= 3 && rest[0] == 'x' &&
                        std::from_chars(&rest[1], &rest[1] + 2, byte, 16).ptr == &rest[1] + 2) {
    rest.remove_prefix(3);
    return static_cast<char>(byte);
  }
  const char letter = rest[0];
  rest.remove_prefix(1);
  const size_t known = kEscapeLetters.find(letter);
  return known == std::string_view::npos ? letter : kEscaped[known];
}

// Reads through the closing quote. False if there is none, or the word goes on after it.
bool TakeQuoted(char quote, std::string_view& rest, std::string& word) {
  while (!rest.empty()) {
    const char c = rest[0];
    rest.remove_prefix(1);
    if (c == quote) return rest.empty() || IsBlank(rest[0]);
    const bool escapes = c == '\\' && !rest.empty() && (quote == '"' || rest[0] == '\'');
    word += escapes ? TakeEscape(rest) : c;
  }
  return false;
}

// `pattern` follows a '['. A class that is never closed runs to the end.
bool TakeClass(std::string_view& pattern, char c) {
  const bool negated = pattern.starts_with('^');
  pattern.remove_prefix(negated ? 1 : 0);
  bool found = false;
  while (!pattern.empty() && pattern[0] != ']') {
    if (pattern[0] == '\\' && pattern.size() >= 2) {
      found |= pattern[1] == c;
      pattern.remove_prefix(2);
    } else if (pattern.size() >= 3 && pattern[1] == '-') {
      found |= c >= std::min(pattern[0], pattern[2]) && c <= std::max(pattern[0], pattern[2]);
      pattern.remove_prefix(3);
    } else {
      found |= pattern[0] == c;
      pattern.remove_prefix(1);
    }
  }
  pattern.remove_prefix(pattern.empty() ? 0 : 1);
  return found != negated;
}

// Takes one element other than '*' off the pattern, and says whether it matches `c`.
bool TakeElement(std::string_view& pattern, char c) {
  char first = pattern[0];
  pattern.remove_prefix(1);
  if (first == '?') return true;
  if (first == '[') return TakeClass(pattern, c);
  if (first == '\\' && !pattern.empty()) {
    first = pattern[0];
    pattern.remove_prefix(1);
  }
  return first == c;
}

}  // namespace

std::optional<std::vector<std::string>> SplitWords(std::string_view line) {
  std::vector<std::string> words;
  for (bool in_word = false; !line.empty();) {
    const char c = line[0];
    line.remove_prefix(1);
    if (!in_word && !IsBlank(c)) words.emplace_back();
    in_word = !IsBlank(c);
    if (c == '"' || c == '\'') {
      if (!TakeQuoted(c, line, words.back())) return std::nullopt;
    } else if (in_word) {
      words.back() += c;
    }
  }
  return words;
}

std::string Quote(std::string_view bytes) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string out = "\"";
  for (const char c : bytes) {
    const auto byte = static_cast<uint8_t>(c);
    if (const size_t known = kEscaped.find(c); known != std::string_view::npos) {
      out += {'\\', kEscapeLetters[known]};
    } else if (byte >= ' ' && byte <= '~') {
      out += c;
    } else {
      out += {'\\', 'x', kHex[byte >> 4], kHex[byte & 15]};
    }
  }
  return out + '"';
}

std::string Uppercase(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return upper;
}

std::optional<int64_t> ParseCanonicalInteger(std::string_view text) {
  int64_t value = 0;
  std::from_chars(text.data(), text.data() + text.size(), value);
  return std::to_string(value) == text ? std::optional(value) : std::nullopt;
}

// Only the latest star ever needs another try, so the work is at most pattern times text.
bool MatchesGlob(std::string_view pattern, std::string_view text) {
  std::optional<std::string_view> after_star;
  size_t star_end = 0;
  for (size_t i = 0; i < text.size();) {
    if (pattern.starts_with('*')) {
      pattern.remove_prefix(1);
      after_star = pattern;
      star_end = i;
    } else if (!pattern.empty() && TakeElement(pattern, text[i])) {
      ++i;
    } else if (after_star) {
      pattern = *after_star;
      i = ++star_end;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*') == std::string_view::npos;
}

}  // namespace evictlab
