// Scenario JSON, and the first requests of any scenario that is accepted.
#include "traffic/scenario/scenario.h"

#include "checks.h"
#include "traffic/scenario/scenario_source.h"

namespace evictlab {
namespace {

void CheckScenario(std::string_view text) {
  try {
    const Scenario scenario = ParseScenario(text, "input");
    ScenarioSource source(scenario, 1);
    std::vector<Request> batch(64);
    batch.resize(source.Read(batch));
    checks::Require(std::ranges::is_sorted(batch, {}, &Request::time_us), "time goes back");
  } catch (const InputError& error) {
    checks::RequireHarmless(error.message());
  }
}

}  // namespace
}  // namespace evictlab

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  evictlab::CheckScenario({data, size});
  return 0;
}
