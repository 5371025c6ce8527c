// Two runs of one real server differ, because hashing and sampling are random and the cron has no
// fixed phase. So each allowance has a share for the model's error, and a part for that chance,
// which matters only in short runs.
#include "verify/figures.h"

#include <algorithm>

namespace evictlab {
namespace {

constexpr double kHitRatioError = 0.0035;
constexpr double kCounterError = 0.03;
constexpr double kLevelError = 0.02;
constexpr double kStaleError = 0.10;
// A client's query and reply buffers grow and shrink by this much, which is not modelled.
constexpr double kClientBufferBytes = 40'000;

using Field = int64_t Sample::*;

double Mean(const std::vector<Sample>& timeline, Field field) {
  double sum = 0;
  for (const Sample& sample : timeline) sum += static_cast<double>(sample.*field);
  return sum / static_cast<double>(timeline.size());
}

// Three standard deviations of the difference between two runs that each have this variance.
double Chance(double variance) { return 3 * std::sqrt(2 * variance); }

double Reads(const Sample& sample) {
  return static_cast<double>(sample.keyspace_hits + sample.keyspace_misses);
}

}  // namespace

std::vector<Figure> CompareSides(const SideBySide& run, const Settings& settings) {
  const Sample& real = run.real.back();
  const Sample& simulated = run.simulated.back();
  std::vector<Figure> figures;

  if (const double reads = Reads(real); reads > 0) {
    const double ratio = static_cast<double>(real.keyspace_hits) / reads;
    figures.push_back(
        {"hit_ratio", "hit ratio", Figure::kRatio, ratio,
         static_cast<double>(simulated.keyspace_hits) / std::max(Reads(simulated), 1.0),
         kHitRatioError + Chance(ratio * (1 - ratio) / reads)});
  }

  // The last sample may fall just before a cron run on one side, and just after it on the other.
  const double cron_runs =
      static_cast<double>(run.duration_us * settings.EffectiveHz()) / kUsPerSecond;
  const double expired_per_cron = static_cast<double>(real.expired_keys) / std::max(cron_runs, 1.0);
  const auto add_counter = [&](std::string_view name, std::string_view label, Field field,
                               double extra) {
    const auto count = static_cast<double>(real.*field);
    figures.push_back(
        {name, label, Figure::kCount, count, static_cast<double>(simulated.*field),
         kCounterError * count + kHitRatioError * Reads(real) + Chance(count) + extra});
  };
  add_counter("expired_keys", "expired keys", &Sample::expired_keys, expired_per_cron);
  add_counter("evicted_keys", "evicted keys", &Sample::evicted_keys, 0);
  add_counter("rejected_writes", "rejected writes", &Sample::rejected_writes, 0);

  const double keys = Mean(run.real, &Sample::keys);
  const double simulated_keys = Mean(run.simulated, &Sample::keys);
  const double level_error = kLevelError + expired_per_cron / std::max(keys, 1.0) / 2;
  figures.push_back(
      {"mean_keys", "keys, mean", Figure::kCount, keys, simulated_keys, level_error * keys + 1});

  // No server can count its stale keys. But if nothing was evicted or refused, both sides hold the
  // same live keys, and whatever else the real one holds is stale.
  const double stale = Mean(run.simulated, &Sample::stale_keys);
  const bool same_live_keys = real.evicted_keys + real.rejected_writes + simulated.evicted_keys +
                                  simulated.rejected_writes ==
                              0;
  if (same_live_keys && stale >= 1) {
    const double real_stale = std::max(keys - (simulated_keys - stale), 0.0);
    figures.push_back({"mean_stale_keys", "stale keys, mean", Figure::kCount, real_stale, stale,
                       kStaleError * real_stale + expired_per_cron / 2 + Chance(stale)});
  }

  const double memory = Mean(run.real, &Sample::used_memory);
  const double data = std::max(memory - static_cast<double>(settings[Setting::kIdleMemory]), 0.0);
  figures.push_back({"mean_used_memory", "used_memory, mean", Figure::kBytes, memory,
                     Mean(run.simulated, &Sample::used_memory),
                     level_error * data + kClientBufferBytes});
  return figures;
}

}  // namespace evictlab
