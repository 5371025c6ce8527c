#include "base/units.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <span>

#include "base/text.h"

namespace evictlab {
namespace {

struct Unit {
  std::string_view name;
  int64_t size;
};

constexpr int64_t kMinute = 60 * kNsPerSecond;
constexpr int64_t kHour = 60 * kMinute;
constexpr int64_t kDay = 24 * kHour;

// The first unit that divides a value is the one it is spelt in.
constexpr std::array<Unit, 8> kByteUnits{{{"gb", 1 << 30},
                                          {"mb", 1 << 20},
                                          {"kb", 1 << 10},
                                          {"", 1},
                                          {"b", 1},
                                          {"k", 1'000},
                                          {"m", 1'000'000},
                                          {"g", 1'000'000'000}}};
constexpr std::array<Unit, 10> kTimeUnits{{{"d", kDay},
                                           {"h", kHour},
                                           {"m", kMinute},
                                           {"s", kNsPerSecond},
                                           {"ms", kNsPerMs},
                                           {"us", kNsPerUs},
                                           {"ns", 1},
                                           {"µs", kNsPerUs},
                                           {"min", kMinute},
                                           {"w", 7 * kDay}}};

// Smallest first. A unit is shown until the next one is reached.
constexpr std::array<Unit, 5> kShownByteUnits{
    {{"B", 1}, {"KB", 1 << 10}, {"MB", 1 << 20}, {"GB", 1 << 30}, {"TB", int64_t{1} << 40}}};
constexpr std::array<Unit, 7> kShownTimeUnits{{{"ns", 1},
                                               {"µs", kNsPerUs},
                                               {"ms", kNsPerMs},
                                               {"s", kNsPerSecond},
                                               {"min", kMinute},
                                               {"h", kHour},
                                               {"d", kDay}}};

constexpr std::string_view kDigits = "0123456789";

std::string_view TakePrefix(std::string_view& text, size_t length) {
  const std::string_view prefix = text.substr(0, length);
  text.remove_prefix(prefix.size());
  return prefix;
}

std::optional<int64_t> SizeOf(std::span<const Unit> units, std::string_view name) {
  for (const Unit& unit : units) {
    if (EqualsIgnoringCase(unit.name, name)) return unit.size;
  }
  return std::nullopt;
}

// A decimal number times a unit, in integers so that "0.3s" is exact.
std::optional<int64_t> Scale(std::string_view number, int64_t unit) {
  const std::string_view whole = TakePrefix(number, number.find('.'));
  const std::string_view fraction = number.empty() ? number : number.substr(1);
  if (whole.empty() && fraction.empty()) return std::nullopt;
  if (fraction.find('.') != std::string_view::npos) return std::nullopt;
  const std::optional<int64_t> count = whole.empty() ? 0 : ParseInteger(whole);
  int64_t part = 0;
  for (auto digit = fraction.rbegin(); digit != fraction.rend(); ++digit) {
    part = (part + (*digit - '0') * unit) / 10;
  }
  if (!count || *count > (std::numeric_limits<int64_t>::max() - part) / unit) return std::nullopt;
  return *count * unit + part;
}

std::string Spell(int64_t value, std::span<const Unit> units) {
  if (value == 0) return "0";
  const Unit& unit = *std::ranges::find_if(units, [&](Unit u) { return value % u.size == 0; });
  return std::to_string(value / unit.size) + std::string(unit.name);
}

// Three significant digits at most, with no trailing zeros.
std::string Show(int64_t value, const Unit& unit) {
  const double amount = static_cast<double>(value) / static_cast<double>(unit.size);
  const double size = std::abs(amount);
  std::string text =
      FormatFixed(amount, static_cast<int>(size < 10) + static_cast<int>(size < 100));
  if (text.find('.') != std::string::npos) {
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
  }
  return text + " " + std::string(unit.name);
}

}  // namespace

std::optional<int64_t> ParseInteger(std::string_view text) {
  int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

std::optional<int64_t> ParseBytes(std::string_view text) {
  const std::string_view digits = TakePrefix(text, text.find_first_not_of(kDigits));
  const std::optional<int64_t> unit = SizeOf(kByteUnits, text);
  return unit ? Scale(digits, *unit) : std::nullopt;
}

std::optional<int64_t> ParseDurationNs(std::string_view text, int64_t bare_unit_ns) {
  constexpr std::string_view kNumber = "0123456789.";
  text = Trim(text);
  if (text.find_first_not_of(kNumber) == std::string_view::npos) return Scale(text, bare_unit_ns);
  int64_t total = 0;
  while (!text.empty()) {
    const std::string_view number = TakePrefix(text, text.find_first_not_of(kNumber));
    const auto unit = SizeOf(kTimeUnits, Trim(TakePrefix(text, text.find_first_of(kNumber))));
    const std::optional<int64_t> part = unit ? Scale(number, *unit) : std::nullopt;
    if (!part || __builtin_add_overflow(total, *part, &total)) return std::nullopt;
  }
  return total;
}

std::string FormatCount(int64_t count) {
  std::string text = std::to_string(count);
  const size_t first_digit = count < 0 ? 1 : 0;
  for (size_t end = text.size(); end > first_digit + 3; end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

std::string FormatFixed(double value, int decimals) {
  int64_t scale = 1;
  for (int i = 0; i < decimals; ++i) scale *= 10;
  const int64_t scaled = std::llround(std::abs(value) * static_cast<double>(scale));
  std::string text = (value < 0 && scaled != 0 ? "-" : "") + std::to_string(scaled / scale);
  if (decimals > 0) text += "." + std::to_string(scale + scaled % scale).substr(1);
  return text;
}

std::string FormatPercent(double fraction, int decimals) {
  return FormatFixed(100 * fraction, decimals) + "%";
}

std::string FormatBytes(int64_t bytes) {
  size_t unit = 0;
  while (unit + 1 < kShownByteUnits.size() && std::abs(bytes) >= kShownByteUnits[unit + 1].size) {
    ++unit;
  }
  return Show(bytes, kShownByteUnits[unit]);
}

std::string FormatDurationNs(int64_t ns) {
  if (ns == 0) return "0 s";
  // "90 s" reads better than "1.5 min", so units above the second start at two.
  const auto threshold = [](const Unit& u) { return u.size > kNsPerSecond ? 2 * u.size : u.size; };
  size_t unit = 0;
  while (unit + 1 < kShownTimeUnits.size() &&
         std::abs(ns) >= threshold(kShownTimeUnits[unit + 1])) {
    ++unit;
  }
  return Show(ns, kShownTimeUnits[unit]);
}

std::string SpellBytes(int64_t bytes) { return Spell(bytes, kByteUnits); }

std::string SpellDurationNs(int64_t ns) { return Spell(ns, kTimeUnits); }

}  // namespace evictlab
