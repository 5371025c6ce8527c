#include <cstdio>

#include "study/report.h"
#include "study/simulation.h"
#include "traffic/scenario/builtin.h"
#include "traffic/scenario/scenario_source.h"

int main() {
  const evictlab::Scenario scenario = evictlab::BuiltinScenario("ttl-avalanche");
  const evictlab::RunPlan plan{.seed = 7, .duration_us = scenario.duration_us};
  evictlab::ScenarioSource traffic(scenario, plan.seed);
  const evictlab::RunResult run = RunToEnd(traffic, evictlab::Settings(scenario.settings), plan);
  std::puts(RunJson(run).c_str());
}
