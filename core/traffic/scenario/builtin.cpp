#include "traffic/scenario/builtin.h"

#include <algorithm>
#include <iterator>

#include "base/error.h"
#include "base/text.h"
#include "phrases/scenario.h"

namespace evictlab {
namespace {

struct Row {
  std::string_view name;
  std::string_view json;
};

// NOLINTNEXTLINE(modernize-avoid-c-arrays): the build decides the length.
constexpr Row kRows[] = {
#include "builtin_scenarios.inc"
};

const Row* FindRow(std::string_view name) {
  const Row* row = std::ranges::find_if(
      kRows, [&](const Row& candidate) { return EqualsIgnoringCase(candidate.name, name); });
  return row == std::end(kRows) ? nullptr : row;
}

}  // namespace

std::vector<std::string_view> BuiltinScenarioNames(bool with_folders) {
  std::vector<std::string_view> names{kDefaultScenario};
  for (const Row& row : kRows) {
    const bool in_folder = row.name.find('/') != std::string_view::npos;
    if (row.name != kDefaultScenario && (with_folders || !in_folder)) names.push_back(row.name);
  }
  return names;
}

bool IsBuiltinScenario(std::string_view name) { return FindRow(name) != nullptr; }

Scenario BuiltinScenario(std::string_view choice) {
  const auto [name, variant] = SplitVariant(choice);
  const Row* row = FindRow(name);
  if (row == nullptr) {
    Refuse(phrases::kScenarioUnknown, Printable(name),
           Nearest(name, BuiltinScenarioNames(name.find('/') != std::string_view::npos)));
  }
  return ParseScenario(row->json, row->name, variant);
}

}  // namespace evictlab
