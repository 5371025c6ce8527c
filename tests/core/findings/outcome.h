#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <string>

#include "study/findings.h"
#include "traffic/scenario/builtin.h"
#include "traffic/scenario/scenario_source.h"

namespace evictlab {

// A scenario run to its end. `changes` are further settings, in pairs of name and value.
struct Outcome : RunResult {
  using Changes = std::initializer_list<std::pair<const char*, const char*>>;

  explicit Outcome(const char* builtin, Changes changes = {})
      : Outcome(BuiltinScenario(builtin), changes) {}
  explicit Outcome(Scenario scenario, Changes changes = {}) {
    for (const auto& [name, value] : changes) {
      scenario.settings.push_back(ParseAssignment(name, value));
    }
    ScenarioSource source(scenario, kDefaultSeed);
    RunResult::operator=(
        RunToEnd(source, Settings(scenario.settings), {.duration_us = scenario.duration_us}));
    for (const Finding& finding : FindingsOf(*this)) {
      found += (found.empty() ? "" : " ") + std::string(finding.id);
      for (const Message& part : {finding.what, finding.evidence, finding.change}) {
        words += part.English() + " ";
        CHECK(part.In(Language::kChinese).ends_with("。"));
      }
    }
    CHECK(words.find('{') == std::string::npos);
  }

  size_t ClassNamed(std::string_view name) const {
    return static_cast<size_t>(std::ranges::find(class_names, name) - class_names.begin());
  }
  const ClassStats& Of(std::string_view name) const { return stats.classes.at(ClassNamed(name)); }
  const Population& Held(std::string_view name) const { return census.at(ClassNamed(name)); }

  std::string found;  // The findings' ids.
  std::string words;
};

inline Scenario Lasting(const char* builtin, int64_t duration_ms) {
  Scenario scenario = BuiltinScenario(builtin);
  scenario.duration_us = duration_ms * kUsPerMs;
  return scenario;
}

}  // namespace evictlab
