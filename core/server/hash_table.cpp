#include "server/hash_table.h"

#include <utility>

namespace evictlab {

int64_t HashTable::CountBytes(const TableArena& arena) const {
  int64_t bytes = 0;
  for (size_t array = 0; array < 2; ++array) {
    bytes += ArrayBytes(buckets(array));
    for (uint32_t bucket = 0; bucket < buckets(array); ++bucket) {
      uint32_t length = 0;
      VisitBucket(arena, array, bucket, [&](Slot slot, uint32_t /*bucket*/) {
        ++length;
        if ((arena.entries[slot].flags & ListEntryFlag()) != 0) bytes += kListEntryBytes;
      });
      if (kind_ == TableKind::kBucketed) bytes += OverflowBytes(length);
    }
  }
  return bytes;
}

void HashTable::BeginResize(TableArena& arena, uint32_t buckets) {
  buckets_[1] = buckets;
  heads_[1].assign(buckets, kNoSlot);
  occupied_[1].assign(buckets / 64 + 2, 0);
  if (kind_ == TableKind::kBucketed) chain_lengths_[1].assign(buckets, 0);
  capacity_ = kind_ == TableKind::kBucketed ? buckets * kKeysPerCacheLine : buckets;
  arena.table_bytes += ArrayBytes(buckets);
  ++arena.rehashing_tables;
  unmoved_ = size_;
  if (unmoved_ == 0) FinishRehash(arena);
}

[[gnu::noinline]] uint32_t HashTable::Rehash(TableArena& arena, uint32_t buckets) {
  uint32_t moved = 0;
  for (uint32_t patience = 10 * buckets; buckets > 0 && patience > 0 && rehashing();) {
    const uint32_t bucket = rehash_index_++;
    if (heads_[0][bucket] == kNoSlot) {
      --patience;
    } else {
      moved += MoveBucket(arena, bucket);
      --buckets;
    }
  }
  return moved;
}

void HashTable::RehashAt(TableArena& arena, KeyId key) {
  const uint32_t bucket = arena.Hash(key) & (buckets(0) - 1);
  if (heads_[0][bucket] == kNoSlot) {
    Rehash(arena, 1);
  } else {
    MoveBucket(arena, bucket);
  }
}

void HashTable::Release(TableArena& arena) {
  arena.table_bytes -= ArrayBytes(buckets(0));
  *this = HashTable(id_, kind_);
}

uint32_t HashTable::MoveBucket(TableArena& arena, uint32_t bucket) {
  uint32_t moved = 0;
  for (; heads_[0][bucket] != kNoSlot; ++moved) {
    const Slot slot = heads_[0][bucket];
    Unlink(arena, 0, slot);
    Link(arena, 1, slot);
  }
  unmoved_ -= moved;
  if (unmoved_ == 0) FinishRehash(arena);
  return moved;
}

[[gnu::noinline]] void HashTable::FinishRehash(TableArena& arena) {
  arena.table_bytes -= ArrayBytes(buckets(0));
  --arena.rehashing_tables;
  buckets_[0] = std::exchange(buckets_[1], 0);
  heads_[0] = std::exchange(heads_[1], {});
  occupied_[0] = std::exchange(occupied_[1], {});
  chain_lengths_[0] = std::exchange(chain_lengths_[1], {});
  rehash_index_ = 0;
}

}  // namespace evictlab
