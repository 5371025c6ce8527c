#include "study/simulation.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <vector>

#include "base/error.h"
#include "base/random.h"
#include "study/report.h"

namespace evictlab {
namespace {

constexpr int64_t kStartUs = 1'800'000'000 * kUsPerSecond;

Request ReadAt(int64_t elapsed_us, KeyId key, int64_t ttl_ms = 0) {
  return {.time_us = kStartUs + elapsed_us,
          .ttl_ms = ttl_ms,
          .key = key,
          .value_bytes = 100,
          .key_bytes = 8,
          .flags = Request::kFillOnMiss};
}

std::vector<Request> Traffic(int count, uint32_t longest_gap_us) {
  Random random(3);
  std::vector<Request> requests;
  int64_t elapsed_us = 0;
  for (int i = 0; i < count; ++i) {
    elapsed_us += random.Below(longest_gap_us);
    requests.push_back(ReadAt(elapsed_us, random.Below(400), random.Below(3'000)));
  }
  return requests;
}

Settings Small() {
  return Settings(
      {ParseAssignment("max-keys", "100"), ParseAssignment("maxmemory-policy", "allkeys-lru")});
}

RunResult RunOf(const std::vector<Request>& requests, const RunPlan& plan) {
  Simulation simulation(Small(), plan);
  simulation.Feed(requests);
  return simulation.Finish({"all"});
}

TEST_CASE("a sample covers the arrivals before it, not one at its own moment") {
  const RunResult run = RunOf({ReadAt(0, 1), ReadAt(999'999, 2), ReadAt(1'000'000, 3)},
                              {.start_us = kStartUs, .interval_us = kUsPerSecond});
  REQUIRE(run.timeline.size() == 3);
  CHECK(run.timeline[0].keys == 0);
  CHECK(run.timeline[1].keys == 2);
  CHECK(run.timeline[2].keys == 3);
}

TEST_CASE("an end between two intervals has a sample of its own") {
  const RunResult run =
      RunOf({ReadAt(2'400'000, 1), ReadAt(2'500'000, 2)},
            {.start_us = kStartUs, .duration_us = 2'500'000, .interval_us = kUsPerSecond});
  REQUIRE(run.timeline.size() == 4);
  CHECK(run.timeline.back().time_us == 2'500'000);
  CHECK(run.timeline.back().requests == 1);
}

TEST_CASE("a thinned timeline is the one that its final interval would have given") {
  for (const uint32_t gap_us : {500U, 20'000U, 3'000'000U}) {
    const std::vector<Request> requests = Traffic(4'000, gap_us);
    const RunResult thinned = RunOf(requests, {.start_us = kStartUs});
    CHECK(std::ssize(thinned.timeline) <= kUsualIntervals + 2);
    CHECK(std::ssize(thinned.timeline) > kUsualIntervals / 7);
    const RunResult direct =
        RunOf(requests, {.start_us = kStartUs, .interval_us = thinned.interval_us});
    CHECK(RunJson(thinned) == RunJson(direct));
  }
}

TEST_CASE("batches, copies and looking at a run change nothing") {
  const std::vector<Request> requests = Traffic(5'000, 4'000);
  const RunPlan plan{.start_us = kStartUs};
  Simulation simulation(Small(), plan);
  Random random(9);
  for (std::span<const Request> rest = requests; !rest.empty();) {
    const size_t count = std::min<size_t>(random.Below(300), rest.size());
    simulation.Feed(rest.first(count));
    rest = rest.subspan(count);
    simulation.ResultSoFar({});
    simulation = Simulation(simulation);
  }
  CHECK(RunJson(simulation.Finish({"all"})) == RunJson(RunOf(requests, plan)));
}

TEST_CASE("a warm-up fills the server and is not counted") {
  const RunResult run = RunOf({ReadAt(-5 * kUsPerSecond, 1), ReadAt(-1, 2), ReadAt(0, 1)},
                              {.start_us = kStartUs, .warm_up_us = 5 * kUsPerSecond});
  CHECK(run.timeline[0].keys == 2);
  CHECK(run.timeline[0].keyspace_misses == 0);
  CHECK(run.stats.requests == 1);
  CHECK(run.stats.TotalCounters().hit_ratio() == 1);
  CHECK(run.duration_us == kUsPerSecond);
}

TEST_CASE("impossible plans are refused") {
  CHECK_THROWS_AS(Simulation(Small(), {.interval_us = 1'500}), InputError);
  CHECK_THROWS_AS(Simulation(Small(), {.duration_us = 1'001 * kUsPerSecond, .interval_us = 1'000}),
                  InputError);
  CHECK_THROWS_AS(Simulation(Small(), {.start_us = kStartUs, .duration_us = kMaxTimeUs}),
                  InputError);
}

}  // namespace
}  // namespace evictlab
