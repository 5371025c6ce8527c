// Findings about a policy that evicts the wrong keys.

#include <algorithm>
#include <array>

#include "base/text.h"
#include "phrases/findings.h"
#include "study/findings/checks.h"

namespace evictlab::findings {
namespace {

// Fewer misses than this prove nothing.
constexpr int64_t kLeastMisses = 50;

// Whole words only: "job:lock" and "lockKey" are locks, "block" and "clock" are not.
bool NamesALock(std::string_view name) {
  constexpr std::array<std::string_view, 7> kWords{"lock",  "locks",  "redlock",  "mutex",
                                                   "lease", "leases", "semaphore"};
  const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
  const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
  for (size_t start = 0; start < name.size();) {
    size_t end = start;
    while (end < name.size() && is_upper(name[end])) ++end;
    while (end < name.size() && is_lower(name[end])) ++end;
    if (std::ranges::count(kWords, Lowercase(name.substr(start, end - start))) > 0) return true;
    start = std::max(end, start + 1);
  }
  return false;
}

int64_t EvictedMisses(const Counters& counters) { return Misses(counters, MissCause::kEvicted); }

// Whether eviction cost the keys at least this share of their reads.
bool Suffered(const Counters& counters, double share) {
  return EvictedMisses(counters) >= kLeastMisses &&
         Share(EvictedMisses(counters), Reads(counters)) >= share;
}

double HitRatioBetween(const Sample& from, const Sample& to) {
  const int64_t hits = to.keyspace_hits - from.keyspace_hits;
  return Share(hits, hits + to.keyspace_misses - from.keyspace_misses);
}

}  // namespace

std::optional<Finding> LocksEvicted(const Run& run) {
  const auto lost = [](const ClassStats& keys) {
    return keys.evicted_keys - keys.evicted_dead_keys;
  };
  const auto locks = run.WorstClass([&](const ClassStats& keys, const Population&, size_t index) {
    return NamesALock(run.class_names[index]) ? lost(keys) : 0;
  });
  if (!locks) return {};
  const ClassStats& keys = run.stats.classes[*locks];
  return Finding{"locks-evicted", phrases::kFindingLocks,
                 Say(phrases::kFindingLocksEvidence, lost(keys), run.ClassName(*locks),
                     FormatDurationMs(keys.age_at_eviction_ms.Percentile(0.5))),
                 phrases::kFindingLocksChange};
}

std::optional<Finding> DatabaseEmptied(const Run& run) {
  if (!run.UsedPolicy(IsRandom) || run.stats.databases_emptied == 0) return {};
  return Finding{"database-emptied",
                 Say(phrases::kFindingDatabase, std::to_string(run.stats.last_emptied_db)),
                 Say(phrases::kFindingDatabaseEvidence, run.population.stored.keys),
                 phrases::kFindingDatabaseChange};
}

std::optional<Finding> CachePollution(const Run& run) {
  const Policy policy = run.settings.policy();
  if (IsLfu(policy) || policy == Policy::kIdealLfu || policy == Policy::kBelady) return {};
  // Keys that a read brought in and no read came back for, enough of them to displace the rest.
  const auto polluter = run.WorstClass([&](const ClassStats& keys, const Population&, size_t) {
    const int64_t fetched = std::min(keys.writes, Misses(keys, MissCause::kFirstSeen));
    const bool unused = Share(keys.keyspace_hits, fetched) < 0.05;
    const bool crowded = 2 * keys.evicted_keys >= run.peak_keys;
    return unused && crowded ? fetched : 0;
  });
  const auto victim = run.WorstClass([&](const ClassStats& keys, const Population&, size_t index) {
    return index != polluter && Suffered(keys, 0.02) ? EvictedMisses(keys) : 0;
  });
  if (!polluter || !victim) return {};
  const ClassStats& intruders = run.stats.classes[*polluter];
  return Finding{"cache-pollution",
                 Say(phrases::kFindingPollution, run.ClassName(*polluter), run.ClassName(*victim)),
                 Say(phrases::kFindingPollutionEvidence, intruders.writes, intruders.keyspace_hits,
                     EvictedMisses(run.stats.classes[*victim]), run.ClassName(*victim)),
                 phrases::kFindingPollutionChange};
}

std::optional<Finding> LfuDropsNewKeys(const Run& run) {
  if (!run.UsedPolicy(IsLfu)) return {};
  const auto loss = [](const ClassStats& keys) { return Share(keys.evicted_keys, keys.writes); };
  // Keys that hold half the memory on the strength of a read or two. Well-used keys that crowd
  // others out are LFU doing its job.
  const auto sitter = run.WorstClass([&](const ClassStats& keys, const Population& held, size_t) {
    const bool idle = keys.keyspace_hits <= 2 * held.stored.keys;
    return idle && 2 * held.stored.bytes >= run.population.stored.bytes ? held.stored.bytes : 0;
  });
  if (!sitter) return {};
  const ClassStats& old_keys = run.stats.classes[*sitter];
  const auto victim = run.WorstClass([&](const ClassStats& keys, const Population&, size_t) {
    return Suffered(keys, 0.2) && loss(keys) > 2 * loss(old_keys) ? EvictedMisses(keys) : 0;
  });
  if (!victim) return {};
  const ClassStats& new_keys = run.stats.classes[*victim];
  return Finding{
      "lfu-new-keys", phrases::kFindingLfuNew,
      Say(phrases::kFindingLfuNewEvidence, FormatPercent(loss(new_keys), 0), run.ClassName(*victim),
          FormatPercent(loss(old_keys), 0), run.ClassName(*sitter), EvictedMisses(new_keys)),
      phrases::kFindingLfuChange};
}

std::optional<Finding> LfuKeepsOldFavourites(const Run& run) {
  constexpr size_t kParts = 12;
  if (!run.UsedPolicy(IsLfu) || run.timeline.size() <= kParts || !Suffered(run.total, 0.1)) {
    return {};
  }
  const auto edge = [&](size_t part) -> const Sample& {
    return run.timeline[(run.timeline.size() - 1) * part / kParts];
  };
  // Only a cache that was already evicting counts: any cache does well until it is full.
  double best = 0;
  for (size_t part = 0; part < kParts / 2; ++part) {
    if (edge(part).evicted_keys > 0) {
      best = std::max(best, HitRatioBetween(edge(part), edge(part + 1)));
    }
  }
  const double lately = HitRatioBetween(edge(kParts / 2), edge(kParts));
  const bool shrunk = run.final_settings.maxmemory() != run.settings.maxmemory();
  if (best - lately < 0.15 || shrunk ||
      2 * EvictedMisses(run.total) < run.total.keyspace_misses()) {
    return {};
  }
  return Finding{
      "lfu-old-favourites", phrases::kFindingLfuOld,
      Say(phrases::kFindingLfuOldEvidence, FormatPercent(best, 0), FormatPercent(lately, 0),
          FormatDurationMs(run.total.age_at_eviction_ms.Percentile(0.5))),
      phrases::kFindingLfuChange};
}

std::optional<Finding> Thrashing(const Run& run) {
  if (!Suffered(run.total, 0.5)) return {};
  return Finding{"thrashing", phrases::kFindingThrashing,
                 Say(phrases::kFindingThrashingEvidence,
                     FormatPercent(Share(EvictedMisses(run.total), Reads(run.total)), 0),
                     FormatDurationMs(run.total.age_at_eviction_ms.Percentile(0.5))),
                 phrases::kFindingThrashingChange};
}

}  // namespace evictlab::findings
