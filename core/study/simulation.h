#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/server.h"
#include "traffic/source.h"

namespace evictlab {

inline constexpr uint64_t kDefaultSeed = 1;
// The default interval keeps a timeline within the first; a given one must within the second.
inline constexpr int64_t kUsualIntervals = 1'000;
inline constexpr int64_t kMaxIntervals = 1'000'000;

// Everything about a run but its settings and its requests.
struct RunPlan {
  uint64_t seed = kDefaultSeed;
  // Time 0 of the results, in Unix time.
  int64_t start_us = 0;
  // The server starts this much earlier, and nothing that happens before time 0 is counted.
  int64_t warm_up_us = 0;
  // Later requests are dropped. Without it, the run ends with the second of its last request.
  std::optional<int64_t> duration_us;
  // Whole milliseconds. Without it, the timeline is thinned as it grows.
  std::optional<int64_t> interval_us;
  // False keeps only the samples at the start and at the end.
  bool timeline = true;
};

// The server at one moment, after the arrivals before it. Counters are cumulative, as in INFO.
struct Sample {
  int64_t time_us = 0;  // Since the start.
  int64_t requests = 0;
  int64_t keyspace_hits = 0;
  int64_t keyspace_misses = 0;
  int64_t expired_keys = 0;
  int64_t evicted_keys = 0;
  int64_t rejected_writes = 0;
  int64_t expiry_cpu_ns = 0;
  int64_t eviction_cpu_ns = 0;
  int64_t stalled_requests = 0;
  int64_t stall_us = 0;  // What they waited, added up.

  int64_t used_memory = 0;
  int64_t maxmemory = 0;
  int64_t keys = 0;
  int64_t expires = 0;
  int64_t stale_keys = 0;
  int64_t stale_bytes = 0;

  bool operator==(const Sample&) const = default;
};

// A finished run, as plain data.
struct RunResult {
  RunPlan plan;
  Settings settings;        // At the start.
  Settings final_settings;  // After every CONFIG SET.
  int64_t duration_us = 0;
  int64_t interval_us = 0;

  Stats stats;
  MemoryParts memory;  // At the end.
  // These two and stats.classes are indexed by KeyClass and have one length.
  std::vector<Population> census;        // At the end.
  std::vector<std::string> class_names;  // Users' raw bytes.
  // One sample at each interval from 0, and one at the end.
  std::vector<Sample> timeline;

  struct Replica {
    Divergence divergence;
    int64_t evicted_keys = 0;
    int64_t used_memory = 0;
  };
  std::optional<Replica> replica;

  Population TotalCensus() const;
  // The part of the run's time that this much work takes up.
  double CpuShare(int64_t cpu_ns) const;
};

// How long dead keys stayed in memory. Those still there count for as long as they have waited:
// without them, a server that never reclaims anything would show no lag at all.
Histogram ExpiryLagMs(const ClassStats& stats, const Population& census);

// A server and the timeline taken of it. It is a value: a copy is a checkpoint or a fork.
class Simulation {
 public:
  // Throws InputError if the plan asks for more than kMaxIntervals.
  Simulation(const Settings& settings, const RunPlan& plan);

  // Serves the requests, stopping for each sample that falls among them. Returns false once one of
  // them lay past the plan's duration. How requests are split into batches changes no result.
  bool Feed(std::span<const Request> requests);
  // Lets Unix time run up to `time_us`, or the plan's end. Every earlier request has been fed.
  void AdvanceTo(int64_t time_us);
  // Runs to the end. Feed nothing afterwards.
  RunResult Finish(std::vector<std::string> class_names);

  // These two describe the moment last reached by Feed or AdvanceTo, and the run can go on.
  Sample Now();
  RunResult ResultSoFar(std::vector<std::string> class_names);

  // For Watch, Configure and Foresee. Serve and advance through the simulation.
  Server& server() { return server_; }
  const Server& server() const { return server_; }
  const RunPlan& plan() const { return plan_; }
  // Thinning removes samples, and interval_us() grows when it does.
  const std::vector<Sample>& timeline() const { return timeline_; }
  int64_t interval_us() const { return interval_us_; }

 private:
  void TakeDueSample();
  void Thin();
  void CheckSampleCount(int64_t until_us) const;
  void ScheduleSamples();

  RunPlan plan_;
  Settings first_settings_;
  Server server_;
  std::vector<Sample> timeline_;
  int64_t interval_us_;
  // In Unix time.
  int64_t end_us_;
  int64_t reached_us_;
  int64_t next_sample_us_;
  int64_t last_arrival_us_;
};

// Feeds the whole source to a new simulation, which may be watched, and finishes it. Under Belady
// the requests are first read into memory, to be foreseen.
RunResult RunToEnd(Source& source, Simulation& simulation);
// The same, unwatched. The source's start replaces the plan's.
RunResult RunToEnd(Source& source, const Settings& settings, RunPlan plan);

}  // namespace evictlab
