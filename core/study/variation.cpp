#include "study/variation.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/portable_math.h"
#include "base/text.h"
#include "phrases/study.h"

namespace evictlab {
namespace {

void AddValue(Variation& variation, int64_t value) {
  if (std::ranges::find(variation.values, value) != variation.values.end()) return;
  if (std::ssize(variation.values) == kMaxCombinations) {
    Refuse(phrases::kTooManyRuns, kMaxCombinations);
  }
  variation.values.push_back(value);
}

void AddRange(Variation& variation, std::string_view range, size_t dots) {
  const SettingInfo& info = Describe(variation.setting);
  const int64_t low = ParseSettingValue(info.setting, Trim(range.substr(0, dots)));
  const int64_t high = ParseSettingValue(info.setting, Trim(range.substr(dots + 2)));
  const bool is_amount = info.unit != SettingUnit::kChoice && info.unit != SettingUnit::kYesNo;
  if (!is_amount || low <= 0 || high <= low) {
    Refuse(phrases::kVaryBadRange, Printable(range), info.name);
  }
  const double ratio = static_cast<double>(high) / static_cast<double>(low);
  AddValue(variation, low);
  for (int step = 1; step < kRangeSteps - 1; ++step) {
    const double exponent = static_cast<double>(step) / (kRangeSteps - 1);
    const double value = static_cast<double>(low) * Pow(ratio, exponent);
    AddValue(variation, std::clamp<int64_t>(std::llround(value), low, high));
  }
  AddValue(variation, high);
}

}  // namespace

Variation ParseVariation(std::string_view text) {
  const size_t equals = text.find('=');
  if (equals == std::string_view::npos) Refuse(phrases::kVaryNeedsValues, Printable(text));
  Variation variation{.setting = ParseSettingName(Trim(text.substr(0, equals)))};
  for (std::string_view rest = text.substr(equals + 1); !rest.empty();) {
    const size_t comma = std::min(rest.find(','), rest.size());
    const std::string_view item = Trim(rest.substr(0, comma));
    rest.remove_prefix(std::min(comma + 1, rest.size()));
    if (const size_t dots = item.find(".."); dots != std::string_view::npos) {
      AddRange(variation, item, dots);
    } else if (!item.empty()) {
      AddValue(variation, ParseSettingValue(variation.setting, item));
    }
  }
  if (variation.values.empty()) Refuse(phrases::kVaryNeedsValues, Printable(text));
  return variation;
}

std::vector<Variation> ParseVariations(std::span<const std::string> texts) {
  std::vector<Variation> variations;
  for (const std::string& text : texts) variations.push_back(ParseVariation(text));
  return variations;
}

std::vector<Assignments> Combinations(std::span<const Variation> variations) {
  int64_t count = 1;
  for (const Variation& variation : variations) {
    if (std::ranges::count(variations, variation.setting, &Variation::setting) > 1) {
      Refuse(phrases::kVariedTwice, Describe(variation.setting).name);
    }
    count *= std::ssize(variation.values);
    if (count > kMaxCombinations) Refuse(phrases::kTooManyRuns, kMaxCombinations);
  }
  std::vector<Assignments> all;
  for (int64_t index = 0; index < count; ++index) {
    Assignments& assignments = all.emplace_back();
    int64_t stride = count;
    for (const Variation& variation : variations) {
      stride /= std::ssize(variation.values);
      const auto pick = static_cast<size_t>(index / stride % std::ssize(variation.values));
      assignments.push_back({variation.setting, variation.values[pick]});
    }
  }
  return all;
}

}  // namespace evictlab
