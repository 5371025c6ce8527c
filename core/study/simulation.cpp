#include "study/simulation.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "base/error.h"
#include "phrases/study.h"
#include "study/recording.h"

namespace evictlab {
namespace {

constexpr int64_t kNever = std::numeric_limits<int64_t>::max();

// Default intervals are round, and each is a multiple of the one before, so a timeline of unknown
// length can move to the next by dropping samples.
int64_t NextLongerInterval(int64_t interval_us) {
  constexpr std::array<int64_t, 17> kRoundMs{
      5,      10,      50,      100,       500,       1'000,      5'000,      10'000,    30'000,
      60'000, 300'000, 600'000, 1'800'000, 3'600'000, 21'600'000, 43'200'000, 86'400'000};
  const auto next = std::ranges::upper_bound(kRoundMs, interval_us / kUsPerMs);
  return next == kRoundMs.end() ? 2 * interval_us : *next * kUsPerMs;
}

int64_t FirstInterval(const RunPlan& plan) {
  if (plan.interval_us) {
    if (*plan.interval_us <= 0 || *plan.interval_us % kUsPerMs != 0) {
      Refuse(phrases::kIntervalNotWholeMs);
    }
    return *plan.interval_us;
  }
  int64_t interval_us = kUsPerMs;
  while (plan.duration_us.value_or(0) / interval_us > kUsualIntervals) {
    interval_us = NextLongerInterval(interval_us);
  }
  return interval_us;
}

int64_t EndOf(const RunPlan& plan) {
  if (!plan.duration_us) return kNever;
  if (*plan.duration_us > kMaxTimeUs - plan.start_us) Refuse(phrases::kRunEndsTooLate);
  return plan.start_us + *plan.duration_us;
}

}  // namespace

Population RunResult::TotalCensus() const {
  Population total;
  for (const Population& part : census) total += part;
  return total;
}

double RunResult::CpuShare(int64_t cpu_ns) const {
  if (duration_us == 0) return 0;
  return static_cast<double>(cpu_ns) / static_cast<double>(duration_us * kNsPerUs);
}

Histogram ExpiryLagMs(const ClassStats& stats, const Population& census) {
  Histogram lag = stats.expiry_lag_ms;
  lag += census.waiting_ms;
  return lag;
}

Simulation::Simulation(const Settings& settings, const RunPlan& plan)
    : plan_(plan),
      first_settings_(settings),
      server_(settings, plan.seed, plan.start_us - plan.warm_up_us),
      interval_us_(FirstInterval(plan)),
      end_us_(EndOf(plan)),
      reached_us_(plan.start_us - plan.warm_up_us),
      next_sample_us_(plan.start_us),
      last_arrival_us_(plan.start_us) {
  if (plan.duration_us) CheckSampleCount(end_us_);
  AdvanceTo(reached_us_);
}

bool Simulation::Feed(std::span<const Request> requests) {
  while (!requests.empty()) {
    const int64_t pause_us = std::min(next_sample_us_, end_us_);
    const auto due = std::ranges::lower_bound(requests, pause_us, {}, &Request::time_us);
    const auto count = static_cast<size_t>(due - requests.begin());
    if (count == 0) {
      AdvanceTo(requests.front().time_us);
      if (requests.front().time_us >= end_us_) return false;
      continue;
    }
    server_.Serve(requests.first(count));
    last_arrival_us_ = requests[count - 1].time_us;
    reached_us_ = std::max(reached_us_, last_arrival_us_);
    requests = requests.subspan(count);
  }
  return true;
}

void Simulation::AdvanceTo(int64_t time_us) {
  time_us = std::min(time_us, end_us_);
  if (time_us < reached_us_) return;
  CheckSampleCount(time_us);
  while (next_sample_us_ <= time_us) TakeDueSample();
  server_.AdvanceTo(time_us);
  reached_us_ = time_us;
}

RunResult Simulation::Finish(std::vector<std::string> class_names) {
  const int64_t whole_seconds =
      std::max<int64_t>(last_arrival_us_ - plan_.start_us, 0) / kUsPerSecond;
  AdvanceTo(plan_.duration_us ? end_us_ : plan_.start_us + (whole_seconds + 1) * kUsPerSecond);
  return ResultSoFar(std::move(class_names));
}

Sample Simulation::Now() {
  const Counters counters = server_.stats().TotalCounters();
  const KeysAndBytes stale = server_.StaleAt(reached_us_ / kUsPerMs);
  int64_t stalled_requests = 0;
  double stall_us = 0;
  for (const ClassStats& part : server_.stats().classes) {
    stalled_requests += part.stall_us.count();
    stall_us += part.stall_us.sum();
  }
  return {.time_us = reached_us_ - plan_.start_us,
          .requests = server_.stats().requests,
          .keyspace_hits = counters.keyspace_hits,
          .keyspace_misses = counters.keyspace_misses(),
          .expired_keys = counters.expired_keys,
          .evicted_keys = counters.evicted_keys,
          .rejected_writes = counters.rejected_writes,
          .expiry_cpu_ns = counters.expiry_cpu_ns,
          .eviction_cpu_ns = counters.eviction_cpu_ns,
          .stalled_requests = stalled_requests,
          .stall_us = static_cast<int64_t>(std::min(stall_us, 0x1p62)),
          .used_memory = server_.used_memory(),
          .maxmemory = server_.settings().maxmemory(),
          .keys = server_.keyspace().keys(),
          .expires = server_.keyspace().expires(),
          .stale_keys = stale.keys,
          .stale_bytes = stale.bytes};
}

RunResult Simulation::ResultSoFar(std::vector<std::string> class_names) {
  RunResult run{.plan = plan_,
                .settings = first_settings_,
                .final_settings = server_.settings(),
                .duration_us = reached_us_ - plan_.start_us,
                .interval_us = plan_.timeline ? interval_us_ : reached_us_ - plan_.start_us,
                .stats = server_.stats(),
                .memory = server_.memory(),
                .census = server_.Census(reached_us_ / kUsPerMs),
                .class_names = std::move(class_names),
                .timeline = timeline_};
  if (timeline_.empty() || timeline_.back().time_us < run.duration_us)
    run.timeline.push_back(Now());

  // A source may have read ahead and named classes that this run never met.
  const size_t classes = std::max(run.stats.classes.size(), run.census.size());
  run.stats.classes.resize(classes);
  run.census.resize(classes);
  run.class_names.resize(classes);

  if (const Server* replica = server_.replica()) {
    run.replica = {.divergence = server_.ReplicaDivergence(),
                   .evicted_keys = replica->stats().TotalCounters().evicted_keys,
                   .used_memory = replica->used_memory()};
  }
  return run;
}

void Simulation::TakeDueSample() {
  if (!plan_.interval_us && std::ssize(timeline_) > kUsualIntervals) return Thin();
  reached_us_ = next_sample_us_;
  server_.AdvanceTo(reached_us_);
  if (timeline_.empty() && plan_.warm_up_us > 0) server_.ResetStats();
  timeline_.push_back(Now());
  next_sample_us_ = plan_.timeline ? next_sample_us_ + interval_us_ : kNever;
  if (timeline_.size() == 1 && plan_.timeline) ScheduleSamples();
}

void Simulation::Thin() {
  interval_us_ = NextLongerInterval(interval_us_);
  std::erase_if(timeline_,
                [&](const Sample& sample) { return sample.time_us % interval_us_ != 0; });
  ScheduleSamples();
}

void Simulation::ScheduleSamples() {
  next_sample_us_ = plan_.start_us + timeline_.back().time_us + interval_us_;
  server_.ExpectSamples(plan_.start_us / kUsPerMs, interval_us_ / kUsPerMs);
}

void Simulation::CheckSampleCount(int64_t until_us) const {
  if (plan_.timeline && plan_.interval_us &&
      (until_us - plan_.start_us) / interval_us_ > kMaxIntervals) {
    Refuse(phrases::kTooManySamples, FormatDurationUs(interval_us_), kMaxIntervals);
  }
}

RunResult RunToEnd(Source& source, Simulation& simulation) {
  std::optional<Recording> recording;
  if (simulation.server().settings().policy() == Policy::kBelady) {
    simulation.server().Foresee(recording.emplace(source, simulation.plan()).future());
  }
  Batch batch;
  for (bool more = true; more;) {
    more = batch.Fill(recording ? *recording : source, simulation.plan(), 1);
    simulation.Feed(batch.requests());
  }
  return simulation.Finish(source.names().ClassNames());
}

RunResult RunToEnd(Source& source, const Settings& settings, RunPlan plan) {
  plan.start_us = source.start_us();
  Simulation simulation(settings, plan);
  return RunToEnd(source, simulation);
}

}  // namespace evictlab
