// Findings about memory that runs out, or goes to something other than keys.

#include <algorithm>

#include "phrases/findings.h"
#include "study/findings/checks.h"

namespace evictlab::findings {
namespace {

constexpr int64_t kLongEvictionNs = 10 * kNsPerMs;

bool IsNoEviction(Policy policy) { return policy == Policy::kNoEviction; }

}  // namespace

std::optional<Finding> NoRoomForKeys(const Run& run) {
  const int64_t maxmemory = run.final_settings.maxmemory();
  if (maxmemory == 0 || maxmemory > run.memory.idle || run.total.rejected_writes == 0) return {};
  return Finding{"no-room", phrases::kFindingNoRoom,
                 Say(phrases::kFindingNoRoomEvidence, FormatBytes(run.memory.idle),
                     FormatBytes(maxmemory), run.total.rejected_writes),
                 phrases::kFindingNoRoomChange};
}

std::optional<Finding> ClientBuffers(const Run& run) {
  if (run.stats.evicted_for_client_buffers < std::max<int64_t>(10, run.peak_keys / 20)) return {};
  return Finding{
      "client-buffers", phrases::kFindingBuffers,
      Say(phrases::kFindingBuffersEvidence, FormatBytes(run.stats.client_buffers_peak),
          FormatBytes(run.final_settings.maxmemory()), run.stats.evicted_for_client_buffers),
      phrases::kFindingBuffersChange};
}

std::optional<Finding> RejectedWrites(const Run& run) {
  const int64_t rejected = run.total.rejected_writes;
  if (rejected == 0) return {};
  const std::string first_at =
      FormatDurationUs(std::max<int64_t>(run.stats.first_rejection_us - run.plan.start_us, 0));
  if (run.UsedPolicy(IsNoEviction)) {
    return Finding{"out-of-memory", phrases::kFindingOom,
                   Say(phrases::kFindingOomEvidence, rejected, first_at),
                   phrases::kFindingOomChange};
  }
  const auto pinned_bytes = [](const Population& keys) {
    return keys.stored.bytes - keys.with_deadline.bytes;
  };
  const auto hoarder = run.WorstClass(
      [&](const ClassStats&, const Population& keys, size_t) { return pinned_bytes(keys); });
  if (!run.UsedPolicy(IsVolatile) || !hoarder) return {};
  const Policy policy =
      IsVolatile(run.settings.policy()) ? run.settings.policy() : run.final_settings.policy();
  return Finding{
      "nothing-to-evict", Say(phrases::kFindingPinned, NameOf(policy)),
      Say(phrases::kFindingPinnedEvidence, rejected, first_at,
          FormatPercent(Share(pinned_bytes(run.population), run.population.stored.bytes), 0),
          run.ClassName(*hoarder)),
      Say(phrases::kFindingPinnedChange, run.ClassName(*hoarder))};
}

std::optional<Finding> ReplicaDivergence(const Run& run) {
  if (!run.replica) return {};
  const auto [missing, outdated] = run.replica->divergence;
  if (missing + outdated == 0) return {};
  const int64_t live = run.population.stored.keys - run.population.stale.keys;
  return Finding{"replica-divergence", phrases::kFindingReplica,
                 outdated == 0 ? Say(phrases::kFindingReplicaMissing, missing, live)
                               : Say(phrases::kFindingReplicaOutdated, missing, live, outdated),
                 phrases::kFindingReplicaChange};
}

std::optional<Finding> TableGrowth(const Run& run) {
  // A handful of keys pays for the small tables of any young cache, and nobody notices.
  constexpr int64_t kLeastKeys = 500;
  const int64_t evicted = run.stats.evicted_for_tables;
  if (evicted < std::max(kLeastKeys, run.peak_keys / 100)) return {};
  const bool guarded = run.settings.profile().resizing != Resizing::kUnguarded;
  return Finding{
      "table-growth", phrases::kFindingTable,
      Say(phrases::kFindingTableEvidence, evicted, FormatDurationNs(run.stats.longest_eviction_ns)),
      guarded ? phrases::kFindingTableHeadroom : phrases::kFindingTableUpgrade};
}

std::optional<Finding> EvictionStall(const Run& run) {
  if (run.stats.longest_eviction_ns < kLongEvictionNs) return {};
  return Finding{"eviction-stall", phrases::kFindingEvictionStall,
                 Say(phrases::kFindingEvictionStallEvidence, run.stats.largest_eviction_keys,
                     FormatDurationNs(run.stats.longest_eviction_ns)),
                 run.settings.profile().has_tenacity ? phrases::kFindingEvictionStallTenacity
                                                     : phrases::kFindingEvictionStallUpgrade};
}

}  // namespace evictlab::findings
