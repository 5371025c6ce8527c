#pragma once

#include <cstdint>
#include <span>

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

// Fills `out`, no longer than the table has keys, from a run of neighbouring buckets. Returns how
// many it found: the search gives up, so there may be fewer or none, and a key may appear twice.
size_t SampleKeys(HashTable& table, TableArena& arena, Sampling sampling, Random& random,
                  std::span<Slot> out);

}  // namespace evictlab
