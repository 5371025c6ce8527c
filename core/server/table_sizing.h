#pragma once

#include <cstdint>

#include "server/hash_table.h"
#include "server/profile.h"

namespace evictlab {

// When a table is resized, and to how many buckets. Both return 0 for "not now". `headroom` is
// maxmemory less used_memory.
//
// The new array counts against maxmemory the moment it is allocated, so up to Redis 6.0 one insert
// into a full cache could evict thousands of keys. Later versions put the resize off while it does
// not fit, until the table is so crowded that they pay the price after all.
uint32_t GrowthTarget(const Profile& profile, const HashTable& table, int64_t headroom);
uint32_t ShrinkTarget(const Profile& profile, const HashTable& table, int64_t headroom);

}  // namespace evictlab
