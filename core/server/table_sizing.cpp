#include "server/table_sizing.h"

#include <algorithm>
#include <bit>

namespace evictlab {
namespace {

uint32_t BucketsFor(const Profile& profile, uint64_t keys) {
  const uint64_t least =
      profile.table == TableKind::kBucketed ? (5 * keys + 31) / 32 : std::max<uint64_t>(keys, 4);
  return std::bit_ceil(static_cast<uint32_t>(least));
}

uint32_t IfGuardAllows(const Profile& profile, const HashTable& table, uint32_t buckets,
                       int64_t headroom) {
  if (buckets == table.buckets()) return 0;
  if (profile.resizing == Resizing::kUnguarded || table.ArrayBytes(buckets) <= headroom)
    return buckets;
  const int64_t keys = table.size();
  const int64_t capacity = table.capacity();
  const bool crowded = profile.table == TableKind::kBucketed ? keys + 1 >= 5 * capacity
                                                             : keys * 1000 > 1618 * capacity;
  return crowded || capacity == 0 ? buckets : 0;
}

}  // namespace

[[gnu::noinline]] uint32_t GrowthTarget(const Profile& profile, const HashTable& table,
                                        int64_t headroom) {
  if (table.rehashing() || table.size() < table.capacity()) return 0;
  const uint64_t keys = table.size();
  const uint64_t room = profile.resizing == Resizing::kUnguarded ? 2 * keys : keys + 1;
  return IfGuardAllows(profile, table, BucketsFor(profile, room), headroom);
}

[[gnu::noinline]] uint32_t ShrinkTarget(const Profile& profile, const HashTable& table,
                                        int64_t headroom) {
  if (table.rehashing() || table.capacity() == 0) return 0;
  const int64_t keys = table.size();
  const int64_t capacity = table.capacity();
  const uint32_t buckets = BucketsFor(profile, table.size());
  if (profile.resizing != Resizing::kEager) {
    return keys * 100 / capacity < 10 && buckets < table.buckets() ? buckets : 0;
  }
  const bool sparse =
      profile.table == TableKind::kBucketed ? keys * 100 <= 13 * capacity : keys * 8 <= capacity;
  return sparse ? IfGuardAllows(profile, table, buckets, headroom) : 0;
}

}  // namespace evictlab
