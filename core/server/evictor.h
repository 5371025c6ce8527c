#pragma once

#include <cstdint>
#include <span>

#include "server/eviction_pool.h"
#include "server/sampling.h"
#include "server/store.h"

namespace evictlab {

// Frees memory by deleting keys that may still be wanted.
//
// It runs before a command, reads included, once memory is already over the limit, and frees no
// more than the excess. Keeping all keys in order of merit would cost memory and time on every
// request, so it compares only a few: it samples maxmemory-samples keys from each database, offers
// them to a small pool of the best candidates so far, and evicts the pool's best. Whether a key is
// past its deadline plays no part.
class Evictor {
 public:
  explicit Evictor(Random& random) : sampler_(random) {}

  void Configure(const Settings& settings);

  // Frees `excess_bytes`, unless it runs out of time or of keys that it may evict.
  EvictionOutcome FreeBytes(Store& store, int64_t excess_bytes);
  // Leaves fewer than `max_keys` keys, however long that takes.
  EvictionOutcome FreeKeys(Store& store, int64_t max_keys);

  std::span<const PoolEntry> pool() const { return pool_.entries(); }

 private:
  EvictionOutcome Evict(Store& store, int64_t bytes, int64_t keys);
  VictimChosen ChooseVictim(Store& store, bool like_redis);
  VictimChosen ChooseFromPool(Store& store, bool like_redis);
  Slot ChooseAtRandom(Store& store);
  size_t SampleIntoPool(Store& store, HashTable& table);

  TableId table_ = kKeysTable;  // Where candidates come from.
  int64_t time_limit_ns_ = 0;
  size_t last_random_db_ = 0;
  EvictionPool pool_;
  Sampler sampler_;
};

}  // namespace evictlab
