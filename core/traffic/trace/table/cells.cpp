#include "traffic/trace/table/cells.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

#include "base/text.h"
#include "base/units.h"
#include "traffic/trace/scan.h"

namespace evictlab::table {
namespace {

constexpr size_t kNowhere = std::string_view::npos;
constexpr size_t kMaxNumberBytes = 64;

bool Eat(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

bool EatAnyOf(std::string_view& text, std::string_view set) {
  return !text.empty() && set.find(text.front()) != kNowhere && Eat(text, text.substr(0, 1));
}

size_t CountDigits(std::string_view text) {
  return static_cast<size_t>(std::ranges::find_if_not(text, IsDigit) - text.begin());
}

// -1 if there are no digits.
int EatNumber(std::string_view& text, size_t max_digits) {
  const std::string_view digits = text.substr(0, std::min(CountDigits(text), max_digits));
  Eat(text, digits);
  return static_cast<int>(ParseInteger(digits).value_or(-1));
}

bool EatThousandsSeparator(std::string_view& text, char decimal_mark) {
  return Eat(text, decimal_mark == '.' ? "," : ".") || EatAnyOf(text, " '") ||
         Eat(text, "\u00A0") || Eat(text, "\u202F");
}

// `number` is digits with at most one point.
std::optional<int64_t> ToMillionths(std::string number) {
  const size_t length = number.size();
  number.append(8, '\0');
  const char* end = number.data();
  const int64_t millionths = ScanMillionths(end);
  if (end != number.data() + length || number.find_first_of("0123456789") == kNowhere) {
    return std::nullopt;
  }
  return millionths;
}

std::optional<int64_t> ExponentToMillionths(std::string_view number) {
  double value = 0;
  const char* const end = number.data() + number.size();
  const auto result = fast_float::from_chars(number.data(), end, value);
  const bool valid = result.ec == std::errc() && result.ptr == end && value >= 0 && value < 1e12;
  if (!valid) return std::nullopt;
  return std::llround(value * 1e6);
}

// Seconds east of UTC.
std::optional<int> ParseOffset(std::string_view text) {
  text = Trim(text);
  if (text.empty() || EqualsIgnoringCase(text, "Z") || text == "UTC") return 0;
  const int sign = text.front() == '-' ? -1 : 1;
  if (!EatAnyOf(text, "+-")) return std::nullopt;
  const int hours = EatNumber(text, 2);
  Eat(text, ":");
  const int minutes = text.empty() ? 0 : EatNumber(text, 2);
  if (hours < 0 || minutes < 0 || !text.empty()) return std::nullopt;
  return sign * ((hours * 3600) + (minutes * 60));
}

}  // namespace

bool SplitCells(std::string_view row, char separator, std::vector<std::string>& cells) {
  cells.clear();
  for (bool more = true; more;) {
    std::string& cell = cells.emplace_back();
    while (Eat(row, " ")) {
    }
    if (Eat(row, "\"")) {
      while (true) {
        const size_t quote = row.find('"');
        if (quote == kNowhere) return false;
        cell += row.substr(0, quote);
        row.remove_prefix(quote + 1);
        if (!Eat(row, "\"")) break;
        cell += '"';
      }
    }
    const size_t end = row.find(separator);
    cell += Trim(row.substr(0, end));
    more = end != kNowhere;
    row.remove_prefix(more ? end + 1 : 0);
  }
  return true;
}

bool HasAmbiguousMark(std::string_view cell) {
  const size_t whole = CountDigits(cell);
  return whole >= 1 && whole <= 3 && cell.front() != '0' && cell.size() == whole + 4 &&
         (cell[whole] == '.' || cell[whole] == ',') && CountDigits(cell.substr(whole + 1)) == 3;
}

std::optional<char> DecimalMarkOf(std::string_view cell) {
  const size_t last = cell.find_last_of(".,");
  if (last == kNowhere || HasAmbiguousMark(cell)) return std::nullopt;
  const char mark = cell[last];
  const char other = mark == '.' ? ',' : '.';
  return cell.find(mark) == last ? mark : other;
}

std::optional<int64_t> ParseMillionths(std::string_view cell, char decimal_mark) {
  if (cell.size() > kMaxNumberBytes) return std::nullopt;
  decimal_mark = DecimalMarkOf(cell).value_or(decimal_mark);
  Eat(cell, "+");
  std::string number(cell.substr(0, CountDigits(cell)));
  Eat(cell, number);
  const bool may_be_grouped = !number.empty() && number.size() <= 3;
  while (may_be_grouped && EatThousandsSeparator(cell, decimal_mark)) {
    if (CountDigits(cell) != 3) return std::nullopt;
    number += cell.substr(0, 3);
    cell.remove_prefix(3);
  }
  if (Eat(cell, {&decimal_mark, 1})) number += '.';
  number += cell;
  return cell.find_first_of("eE") == kNowhere ? ToMillionths(number) : ExponentToMillionths(number);
}

std::optional<int64_t> ParseDateUs(std::string_view cell) {
  if (cell.size() > kMaxNumberBytes || CountDigits(cell) != 4) return std::nullopt;
  // Year, month, day, hour and minute, each with what may come before it.
  constexpr std::array<std::string_view, 5> kBefore{"", "-/.", "-/.", "Tt ", ":"};
  std::array<int, 5> parts{};
  for (size_t i = 0; i < parts.size(); ++i) {
    if (i > 0 && !EatAnyOf(cell, kBefore[i])) return std::nullopt;
    parts[i] = EatNumber(cell, i == 0 ? 4 : 2);
    if (parts[i] < 0) return std::nullopt;
    if (i == 2 && cell.empty()) break;
  }
  std::optional<int64_t> seconds_us = 0;
  if (Eat(cell, ":")) {
    std::string seconds(cell.substr(0, cell.find_first_not_of("0123456789.,")));
    Eat(cell, seconds);
    std::ranges::replace(seconds, ',', '.');
    seconds_us = ToMillionths(seconds);
  }
  const std::optional<int> offset = ParseOffset(cell);
  const auto date = std::chrono::year(parts[0]) / parts[1] / parts[2];
  if (!date.ok() || parts[3] > 23 || parts[4] > 59 || !offset) return std::nullopt;
  if (!seconds_us || *seconds_us >= 61 * kUsPerSecond) return std::nullopt;
  const int64_t days = std::chrono::sys_days(date).time_since_epoch().count();
  const int64_t minutes = (((days * 24) + parts[3]) * 60) + parts[4];
  const int64_t time_us = (((minutes * 60) - *offset) * kUsPerSecond) + *seconds_us;
  return time_us >= 0 ? std::optional(time_us) : std::nullopt;
}

}  // namespace evictlab::table
