#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace evictlab {

// Each reads the `text` given for the option `flag`, or throws an error that names both.

int64_t IntegerOption(std::string_view flag, const std::string& text, int64_t min, int64_t max);
double PositiveOption(std::string_view flag, const std::string& text);
int64_t BytesOption(std::string_view flag, const std::string& text, int64_t max);
// A bare number is seconds. The result is at least `min_us`.
int64_t DurationOptionUs(std::string_view flag, const std::string& text, int64_t min_us = 1);

}  // namespace evictlab
