#include "server/evictor.h"

#include <algorithm>
#include <limits>

#include "base/portable_math.h"

namespace evictlab {
namespace {

constexpr int64_t kKeysPerClockCheck = 16;

int64_t TimeLimitNs(const Settings& settings) {
  const int64_t tenacity = settings[Setting::kEvictionTenacity];
  if (!settings.profile().has_tenacity || tenacity == 100)
    return std::numeric_limits<int64_t>::max();
  if (tenacity <= 10) return 50 * tenacity * kNsPerUs;
  return static_cast<int64_t>(500 * Pow(1.15, static_cast<double>(tenacity - 10))) * kNsPerUs;
}

}  // namespace

void Evictor::Configure(const Settings& settings) {
  table_ = IsVolatile(settings.policy()) ? kExpiresTable : kKeysTable;
  time_limit_ns_ = TimeLimitNs(settings);
  // A pool of one is emptied by every eviction, which is the same as having none.
  pool_.SetCapacity(static_cast<size_t>(std::max<int64_t>(settings[Setting::kEvictionPool], 1)));
}

EvictionOutcome Evictor::FreeBytes(Store& store, int64_t excess_bytes) {
  const int64_t limit = store.settings().maxmemory();
  store.Emit(EvictionBegan{false, limit + excess_bytes, limit});
  return Evict(store, excess_bytes, 0);
}

EvictionOutcome Evictor::FreeKeys(Store& store, int64_t max_keys) {
  store.Emit(EvictionBegan{true, store.keyspace().keys(), max_keys});
  return Evict(store, 0, store.keyspace().keys() - max_keys + 1);
}

// One of `bytes` and `keys` is the goal. Only a goal in bytes is Redis's, with its time limit.
[[gnu::flatten, gnu::noinline]] EvictionOutcome Evictor::Evict(Store& store, int64_t bytes,
                                                               int64_t keys) {
  const bool like_redis = keys == 0;
  const int64_t began_ns = store.clock().ns();
  const Keyspace& keyspace = store.keyspace();
  EvictionEnded result{EvictionOutcome::kEnoughFreed, 0, 0, 0};
  if (store.policy() == Policy::kNoEviction) result.outcome = EvictionOutcome::kForbidden;

  while (result.outcome == EvictionOutcome::kEnoughFreed &&
         (like_redis ? result.freed_bytes < bytes : result.evicted < keys)) {
    if ((table_ == kKeysTable ? keyspace.keys() : keyspace.expires()) == 0) {
      result.outcome = EvictionOutcome::kNoCandidates;
      break;
    }
    const int64_t search_began_ns = store.clock().ns();
    const VictimChosen victim = ChooseVictim(store, like_redis);
    if (victim.slot == kNoSlot) {
      result.outcome = EvictionOutcome::kEmptySample;
      break;
    }
    store.StatsOf(victim.slot).eviction_cpu_ns += store.clock().ns() - search_began_ns;
    store.Emit(victim);
    const int64_t before = store.used_memory();
    store.Remove(victim.slot, Removal::kEviction);
    result.freed_bytes += before - store.used_memory();
    if (++result.evicted % kKeysPerClockCheck == 0 && like_redis &&
        store.clock().ns() - began_ns > time_limit_ns_) {
      result.outcome = EvictionOutcome::kOutOfTime;
      ++store.stats().eviction_timeouts;
    }
  }

  result.elapsed_ns = store.clock().ns() - began_ns;
  Stats& stats = store.stats();
  stats.longest_eviction_ns = std::max(stats.longest_eviction_ns, result.elapsed_ns);
  stats.largest_eviction_keys = std::max(stats.largest_eviction_keys, result.evicted);
  store.Emit(result);
  return result.outcome;
}

VictimChosen Evictor::ChooseVictim(Store& store, bool like_redis) {
  if (IsIdeal(store.policy())) return {store.ideal_order().Victim(), 0};
  if (IsRandom(store.policy())) return {ChooseAtRandom(store), 0};
  return ChooseFromPool(store, like_redis);
}

// Databases take turns to lose a key, whatever their sizes, so a small one is emptied first.
Slot Evictor::ChooseAtRandom(Store& store) {
  Keyspace& keyspace = store.keyspace();
  do {
    if (++last_random_db_ >= keyspace.databases().size()) last_random_db_ = 0;
  } while (keyspace.table(last_random_db_, table_).size() == 0);
  return PickRandomKey(keyspace.table(last_random_db_, table_), keyspace.arena(),
                       store.profile().sampling, store.random())
      .slot;
}

VictimChosen Evictor::ChooseFromPool(Store& store, bool like_redis) {
  Keyspace& keyspace = store.keyspace();
  while (true) {
    size_t sampled = 0;
    for (size_t db = 0; db < keyspace.databases().size(); ++db) {
      HashTable& table = keyspace.table(db, table_);
      if (table.size() > 0) sampled += SampleIntoPool(store, table);
    }
    if (sampled == 0 && like_redis && store.profile().empty_sample_fails) return {kNoSlot, 0};
    while (!pool_.empty()) {
      const PoolEntry best = pool_.TakeBest();
      const bool stayed = keyspace[best.slot].key == best.key && keyspace[best.slot].in_use();
      const Slot slot = stayed ? best.slot : keyspace.Find(best.key);
      if (slot != kNoSlot && (table_ == kKeysTable || keyspace[slot].has_deadline())) {
        if (!pool_.empty()) keyspace.PrefetchRemoval(pool_.best().slot);
        return {slot, best.score};
      }
      store.Emit(GhostDropped{best.key});
    }
  }
}

size_t Evictor::SampleIntoPool(Store& store, HashTable& table) {
  const auto wanted = static_cast<uint32_t>(
      std::min<int64_t>(store.settings()[Setting::kMaxmemorySamples], table.size()));
  const std::span<const Slot> sample = sampler_.Draw(
      table, store.keyspace().arena(), store.profile().sampling, wanted, store.random());
  const Entry* const entries = store.keyspace().entries().data();
  const bool watched = store.watched();
  const auto offer_each = [&](auto score_of) {
    for (const Slot slot : sample) {
      const int64_t score = score_of(slot);
      const bool entered = pool_.Offer({score, entries[slot].key, slot});
      if (watched) store.Emit(KeySampled{slot, score, entered});
    }
  };
  if (IsLfu(store.policy())) {
    offer_each([&, minute = store.lfu_minute()](Slot slot) {
      const uint32_t counter = store.lfu().Decayed(entries[slot].access, minute);
      if (store.profile().sampling_stores_decay)
        store.keyspace().SetAccess(slot, LfuRules::Field(minute, counter));
      return LfuRules::kMaxCounter - counter;
    });
  } else if (store.policy() == Policy::kVolatileTtl) {
    offer_each([&](Slot slot) { return kNoDeadline - entries[slot].deadline_ms; });
  } else {
    offer_each([&](Slot slot) { return store.IdleSeconds(slot) * kMsPerSecond; });
  }
  store.clock().Spend(std::ssize(sample) * store.settings()[Setting::kCostExamine]);
  return sample.size();
}

}  // namespace evictlab
