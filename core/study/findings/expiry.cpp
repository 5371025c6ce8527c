// Findings about keys that expire all at once, or not soon enough.

#include <algorithm>
#include <span>

#include "phrases/findings.h"
#include "study/findings/checks.h"

namespace evictlab::findings {
namespace {

constexpr int64_t kLongCycleNs = 5 * kNsPerMs;

// A stretch of the timeline in which keys expired far faster than just before and just after.
struct Burst {
  size_t from = 0;
  size_t width = 0;
  int64_t expired = 0;
};

Burst LargestBurst(std::span<const Sample> timeline, size_t width) {
  const auto expired_in = [&](size_t from, size_t to) {
    return timeline[std::min(to, timeline.size() - 1)].expired_keys - timeline[from].expired_keys;
  };
  Burst largest{.width = width};
  for (size_t from = 1; from + width + 1 < timeline.size(); ++from) {
    const int64_t expired = expired_in(from, from + width);
    if (expired <= largest.expired || expired < 100 || 5 * expired < timeline[from].keys) continue;
    // The run's edge may cut a neighbour short, so rates are compared.
    const size_t before = std::min(width, from);
    const size_t after = std::min(width, timeline.size() - 1 - from - width);
    const auto quiet = [&](size_t start, size_t length) {
      return 5 * expired_in(start, start + length) * static_cast<int64_t>(width) <=
             expired * static_cast<int64_t>(length);
    };
    if (quiet(from - before, before) && quiet(from + width, after)) {
      largest = {from, width, expired};
    }
  }
  return largest;
}

// The samples in which all but the first and last twentieth of the burst's keys went.
std::span<const Sample> CoreOf(std::span<const Sample> timeline, const Burst& burst) {
  std::span<const Sample> core = timeline.subspan(burst.from, burst.width + 1);
  const int64_t first = core.front().expired_keys + burst.expired / 20;
  const int64_t last = core.back().expired_keys - burst.expired / 20;
  while (core[1].expired_keys <= first) core = core.subspan(1);
  while (core[core.size() - 2].expired_keys >= last) core = core.first(core.size() - 1);
  return core;
}

int64_t MissesPerSecond(const Sample& from, const Sample& to) {
  return static_cast<int64_t>(
      kUsPerSecond * Share(to.keyspace_misses - from.keyspace_misses, to.time_us - from.time_us));
}

// What to do about keys that the cycle is slow to find.
Message HurryExpiry(const Run& run, const Phrase& otherwise, size_t key_class) {
  if (run.final_settings.expiry() == Expiry::kLazy) return phrases::kFindingNeedsCycle;
  return Say(otherwise, run.ClassName(key_class));
}

}  // namespace

std::optional<Finding> DeadValuesServed(const Run& run) {
  if (run.total.dead_values_served == 0) return {};
  return Finding{"dead-values-served", phrases::kFindingDeadServed,
                 Say(phrases::kFindingDeadServedEvidence, run.total.dead_values_served),
                 phrases::kFindingDeadServedChange};
}

std::optional<Finding> Avalanche(const Run& run) {
  const std::span<const Sample> timeline = run.timeline;
  const auto second = static_cast<size_t>((kUsPerSecond - 1) / run.interval_us + 1);
  // The more keys there are, the longer the cycle takes to drain them.
  Burst burst;
  for (size_t width = second; width <= 16 * second && burst.expired == 0; width *= 4) {
    burst = LargestBurst(timeline, width);
  }
  if (burst.expired == 0) return {};

  const std::span<const Sample> core = CoreOf(timeline, burst);
  const auto began = static_cast<size_t>(core.data() - timeline.data());
  const int64_t calm = MissesPerSecond(timeline[began - std::min(began, second)], core.front());
  const int64_t storm =
      MissesPerSecond(core.front(), timeline[std::min(began + second, timeline.size() - 1)]);
  const bool floods = storm >= 3 * calm + 10;
  if (!floods && run.stats.longest_cycle_ns < kLongCycleNs) return {};

  const std::string longest = FormatDurationNs(run.stats.longest_cycle_ns);
  return Finding{
      "avalanche",
      Say(phrases::kFindingAvalanche, burst.expired, FormatDurationUs(core.front().time_us)),
      floods ? Say(phrases::kFindingAvalancheFlood, calm, storm, longest)
             : Say(phrases::kFindingAvalancheStall, longest),
      phrases::kFindingAvalancheChange};
}

std::optional<Finding> ExpiryOverload(const Run& run) {
  const int64_t capped = run.stats.expired_time_cap_reached_count;
  const double cpu = Share(run.total.expiry_cpu_ns, run.duration_us * kNsPerUs);
  if (capped < 10 || cpu < 0.1) return {};
  return Finding{"expiry-overload", phrases::kFindingOverload,
                 Say(phrases::kFindingOverloadEvidence, capped, FormatPercent(cpu, 0)),
                 phrases::kFindingOverloadChange};
}

std::optional<Finding> StaleKeys(const Run& run) {
  constexpr double kWastefulShare = 0.07;
  constexpr int64_t kLeastBytes = 256 << 10;
  const auto wasteful = [&](const Sample& sample) {
    return sample.stale_bytes >= kLeastBytes &&
           Share(sample.stale_bytes, sample.used_memory - run.memory.idle) >= kWastefulShare;
  };
  // A passing wave is not a condition: it must hold at the end, and for most of the last fifth.
  const auto lately = std::span(run.timeline).last(run.timeline.size() / 5 + 1);
  const Sample& end = lately.back();
  if (!wasteful(end) || 2 * std::ranges::count_if(lately, wasteful) < std::ssize(lately)) return {};
  const auto worst = run.WorstClass(
      [](const ClassStats&, const Population& keys, size_t) { return keys.stale.bytes; });
  if (!worst) return {};
  // A tenth or so of dead keys is how Redis is meant to run. It matters only if most keys of a kind
  // are dead, or live keys that are wanted are being evicted meanwhile.
  const Population& kind = run.census[*worst];
  const bool mostly_dead = 2 * kind.stale.keys > kind.stored.keys;
  const bool costs_hits = end.evicted_keys > lately.front().evicted_keys &&
                          Share(Misses(run.total, MissCause::kEvicted), Reads(run.total)) >= 0.01;
  if (!mostly_dead && !costs_hits) return {};
  return Finding{"stale-keys", phrases::kFindingStale,
                 Say(phrases::kFindingStaleEvidence, end.stale_keys,
                     FormatPercent(Share(end.stale_keys, end.keys)), FormatBytes(end.stale_bytes)),
                 HurryExpiry(run,
                             run.settings.profile().has_effort ? phrases::kFindingStaleEffort
                                                               : phrases::kFindingStaleApart,
                             *worst)};
}

std::optional<Finding> LateExpiry(const Run& run) {
  // Some seconds are usual for a busy store's own keys, but not for a few hidden among others.
  constexpr int64_t kLateMs = 30 * kMsPerSecond;
  constexpr int64_t kLateAmongOthersMs = 5 * kMsPerSecond;
  const auto lag_of = [&](size_t key_class) {
    Histogram lag = run.stats.classes[key_class].expiry_lag_ms;
    lag += run.census[key_class].waiting_ms;
    return lag;
  };
  // A cached value's lag harms nobody. Keys that are written and never read are the ones that an
  // application is likely to be waiting on.
  const auto late =
      run.WorstClass([&](const ClassStats& keys, const Population& held, size_t index) {
        const Histogram lag = lag_of(index);
        const bool unread = 10 * Reads(keys) <= keys.writes;
        const bool outnumbered = 2 * held.with_deadline.keys < run.population.with_deadline.keys;
        const int64_t median_ms = lag.Percentile(0.5);
        const bool overdue = median_ms >= (outnumbered ? kLateAmongOthersMs : kLateMs);
        return unread && overdue && lag.count() >= 10 ? median_ms : 0;
      });
  if (!late) return {};
  const Histogram lag = lag_of(*late);
  return Finding{"late-expiry", Say(phrases::kFindingLate, run.ClassName(*late)),
                 Say(phrases::kFindingLateEvidence, FormatDurationMs(lag.Percentile(0.5)),
                     FormatDurationMs(lag.max()), run.population.with_deadline.keys),
                 HurryExpiry(run, phrases::kFindingLateChange, *late)};
}

}  // namespace evictlab::findings
