#include "base/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <vector>

namespace evictlab {
namespace {

char Lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 0; j < b.size(); ++j) {
      const size_t replaced = diagonal + (letter == Lower(b[j]) ? 0 : 1);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, row[j] + 1, diagonal + 1});
    }
  }
  return row.back();
}

// The length of the character at the front of `bytes`, or 0 if it is not safe to show.
size_t PrintableLength(std::string_view bytes) {
  const auto lead = static_cast<uint8_t>(bytes[0]);
  if (lead < 0x80) return lead >= 0x20 && lead != 0x7F ? 1 : 0;
  const auto length = static_cast<size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > bytes.size()) return 0;
  uint32_t code = lead & (0x7FU >> length);
  for (const char next : bytes.substr(1, length - 1)) {
    if ((next & 0xC0) != 0x80) return 0;
    code = (code << 6) | (next & 0x3F);
  }
  // Two-byte characters start after the C1 controls.
  constexpr std::array<uint32_t, 5> kLeast{0, 0, 0xA0, 0x800, 0x10000};
  const auto within = [code](uint32_t low, uint32_t high) { return code >= low && code <= high; };
  const bool valid = within(kLeast[length], 0x10FFFF) && !within(0xD800, 0xDFFF);
  const bool reorders = within(0x2028, 0x202E) || within(0x2066, 0x2069);
  return valid && !reorders && !within(0xFFFE, 0xFFFF) ? length : 0;
}

}  // namespace

std::string Lowercase(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), Lower);
  return lower;
}

bool EqualsIgnoringCase(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, Lower, Lower);
}

std::string_view Trim(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string Join(std::span<const std::string_view> words, std::string_view separator) {
  std::string out;
  for (size_t i = 0; i < words.size(); ++i) {
    if (i > 0) out += separator;
    out += words[i];
  }
  return out;
}

std::string_view Nearest(std::string_view typed, std::span<const std::string_view> candidates) {
  const std::string word = Lowercase(typed.substr(0, 64));
  // Someone who types "samples" means "maxmemory-samples", however many letters that adds.
  const auto distance = [&](std::string_view candidate) {
    const bool is_part = word.size() >= 3 && candidate.find(word) != std::string_view::npos;
    const size_t edits = EditDistance(word, candidate);
    return std::pair(is_part ? std::min<size_t>(edits, 1) : edits, edits);
  };
  return *std::ranges::min_element(candidates, {}, distance);
}

std::string Printable(std::string_view bytes, size_t max_characters) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string out;
  for (size_t shown = 0; !bytes.empty(); ++shown) {
    if (shown == max_characters) return out + "…";
    const size_t length = PrintableLength(bytes);
    if (length > 0) {
      out += bytes.substr(0, length);
    } else {
      const auto byte = static_cast<uint8_t>(bytes[0]);
      out += {'\\', 'x', kHex[byte >> 4], kHex[byte & 15]};
    }
    bytes.remove_prefix(std::max<size_t>(length, 1));
  }
  return out;
}

}  // namespace evictlab
