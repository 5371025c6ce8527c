#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/settings.h"

namespace evictlab {

inline constexpr int kRangeSteps = 8;
inline constexpr int64_t kMaxCombinations = 1'000;

// A setting and the values to try for it.
struct Variation {
  Setting setting;
  std::vector<int64_t> values;  // Distinct, in the order given.
};

// "NAME=A,B,C", where any item may be "LOW..HIGH": kRangeSteps geometric steps, both ends included.
// Throws InputError.
Variation ParseVariation(std::string_view text);
std::vector<Variation> ParseVariations(std::span<const std::string> texts);

// Every combination; the last variation changes fastest. Throws InputError if a setting is varied
// twice or there are too many.
std::vector<Assignments> Combinations(std::span<const Variation> variations);

}  // namespace evictlab
