#include "server/hash_table.h"

#include <utility>

namespace evictlab {
namespace {

// A full cache-line bucket gives up one place to link an overflow bucket, and so does each of
// those.
int64_t OverflowBytes(uint32_t keys) {
  return int64_t{64} * ((std::max(keys, 2U) - 2) / (HashTable::kKeysPerCacheLine - 1));
}

}  // namespace

// In a cache-line bucket a new key takes the first free place, so keys stand roughly oldest first.
// That matters: among equal scores, eviction takes the key that a sample meets first.
[[gnu::noinline]] Slot* HashTable::TakePlace(TableArena& arena, Filling& filling,
                                             Slot* head) const {
  const uint32_t keys = filling.keys++;
  arena.table_bytes += OverflowBytes(keys + 1) - OverflowBytes(keys);
  uint32_t place = keys;
  if (keys < kKeysPerCacheLine) {
    place = static_cast<uint32_t>(std::countr_one(uint32_t{filling.places}));
    filling.places |= 1U << place;
  }
  Slot* link = head;
  for (; place > 0; --place) link = &arena.entries[*link].next[id_];
  return link;
}

// The key at `rank` in its chain has gone from `link`. It leaves a hole, unless there is an
// overflow bucket, whose last key then moves into it.
[[gnu::noinline]] void HashTable::LeavePlace(TableArena& arena, Filling& filling, Slot* link,
                                             uint32_t rank) const {
  const uint32_t keys = filling.keys--;
  arena.table_bytes -= OverflowBytes(keys) - OverflowBytes(keys - 1);
  if (keys <= kKeysPerCacheLine) {
    uint32_t later = filling.places;
    for (; rank > 0; --rank) later &= later - 1;
    filling.places ^= later & -later;
  } else if (*link != kNoSlot) {
    Slot* to_last = link;
    while (arena.entries[*to_last].next[id_] != kNoSlot)
      to_last = &arena.entries[*to_last].next[id_];
    const Slot last = std::exchange(*to_last, kNoSlot);
    arena.entries[last].next[id_] = std::exchange(*link, last);
  }
}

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
  if (kind_ == TableKind::kBucketed) fillings_[1].assign(buckets, {});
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
  fillings_[0] = std::exchange(fillings_[1], {});
  rehash_index_ = 0;
}

}  // namespace evictlab
