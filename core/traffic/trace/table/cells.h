#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace evictlab::table {

// Cells of a table as people and spreadsheets write them. Plain rows never come this slow way.

// Splits a row, trimming cells and undoing their quotes. False if a quote is still open, when the
// row goes on in the next line.
bool SplitCells(std::string_view row, char separator, std::vector<std::string>& cells);

// "12.5", "1.25E+01", "1,234.5" or "1 234,5", in millionths. Where a lone mark could be either
// kind, as in "1,234", it is a decimal one if it is `decimal_mark`. Empty if negative or out of
// range.
std::optional<int64_t> ParseMillionths(std::string_view cell, char decimal_mark);
// Whether the reading of such a cell turns on `decimal_mark`.
bool HasAmbiguousMark(std::string_view cell);
// The decimal mark that a number's spelling proves, if any.
std::optional<char> DecimalMarkOf(std::string_view cell);

// "2026-03-01 14:30:00.25", "2026/3/1 14:30" or "2026-03-01T14:30:00+08:00", as Unix time; UTC
// unless it has an offset.
std::optional<int64_t> ParseDateUs(std::string_view cell);

}  // namespace evictlab::table
