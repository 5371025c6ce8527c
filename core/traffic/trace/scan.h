#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

namespace evictlab {

// Helpers for the readers' inner loops. They check no bounds: the text ends in a newline, which
// stops them, and InputBuffer's padding follows.

static_assert(std::endian::native == std::endian::little);

template <typename Integer>
Integer Load(const char* bytes) {
  Integer value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }

// The first of the `wanted` bytes, eight at a time.
template <typename... Bytes>
const char* FindAny(const char* text, Bytes... wanted) {
  constexpr uint64_t kOnes = 0x0101010101010101;
  const auto zero_bytes = [](uint64_t word) { return (word - kOnes) & ~word & (kOnes << 7); };
  for (;; text += 8) {
    const auto word = Load<uint64_t>(text);
    const uint64_t found = (zero_bytes(word ^ (kOnes * static_cast<uint8_t>(wanted))) | ...);
    if (found != 0) return text + std::countr_zero(found) / 8;
  }
}

// Up to eight digits at once, with no branch on how many there are. Returns that count.
inline int ScanEightDigits(const char* text, uint64_t& value) {
  uint64_t word = Load<uint64_t>(text) ^ 0x3030303030303030;
  const uint64_t others = ((word + 0x7676767676767676) | word) & 0x8080808080808080;
  const int count = std::countr_zero(others) / 8;
  const int half_shift = 32 - 4 * count;
  word = word << half_shift << half_shift;
  word = ((word * 10) + (word >> 8)) & 0x00FF00FF00FF00FF;
  word = ((word * 100) + (word >> 16)) & 0x0000FFFF0000FFFF;
  value = ((word * 10'000) + (word >> 32)) & 0xFFFFFFFF;
  return count;
}

// Moves `text` past up to twelve digits, and returns their value; 0 if there are none.
inline int64_t ScanDigits(const char*& text) {
  uint64_t value = 0;
  const int count = ScanEightDigits(text, value);
  text += count;
  if (count == 8) {
    for (int more = 0; more < 4 && IsDigit(*text); ++more) {
      value = value * 10 + static_cast<uint64_t>(*text++ - '0');
    }
  }
  return static_cast<int64_t>(value);
}

// The same for "12" or "12.5", in millionths, rounded.
inline int64_t ScanMillionths(const char*& text, char decimal_mark = '.') {
  const int64_t whole = ScanDigits(text) * 1'000'000;
  if (*text != decimal_mark) return whole;
  static constexpr uint64_t kToEightPlaces[] = {0,     10'000'000, 1'000'000, 100'000, 10'000,
                                                1'000, 100,        10,        1};
  uint64_t fraction = 0;
  const int count = ScanEightDigits(++text, fraction);
  text += count;
  while (IsDigit(*text)) ++text;
  return whole + static_cast<int64_t>((fraction * kToEightPlaces[count] + 50) / 100);
}

}  // namespace evictlab
