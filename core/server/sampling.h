#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/random.h"
#include "server/hash_table.h"
#include "server/profile.h"

namespace evictlab {

// Drawing keys from a table that is not empty. A hash table has no cheap way to give every key the
// same chance, and neither of these does. Both move a running rehash along.

struct Pick {
  Slot slot;
  uint32_t bucket;
};

// One key: a random occupied bucket, then a random key of its chain.
Pick PickRandomKey(HashTable& table, TableArena& arena, Sampling sampling, Random& random);

// Draws eviction's samples, each from a run of neighbouring buckets.
class Sampler {
 public:
  explicit Sampler(Random& random);

  // `wanted` is no more than the table holds. The search gives up after ten buckets for each key
  // wanted, so there may be fewer or none, and a key may appear twice. Valid until the next call.
  std::span<const Slot> Draw(HashTable& table, TableArena& arena, Sampling sampling,
                             uint32_t wanted, Random& random);

 private:
  uint32_t TakeStart(const HashTable& table, const TableArena& arena, Random& random);

  // Where the next samples start. Drawing them early gives the CPU time to fetch their keys.
  std::array<uint32_t, 4> starts_{};
  uint32_t draws_ = 0;
  std::vector<Slot> sample_;
};

}  // namespace evictlab
