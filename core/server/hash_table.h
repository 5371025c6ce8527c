#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "base/random.h"
#include "server/entry.h"
#include "server/profile.h"

namespace evictlab {

// What all the tables of a server share.
struct TableArena {
  Entries entries = Entries(1);
  uint64_t hash_seed = 0;
  int64_t table_bytes = 0;
  int rehashing_tables = 0;

  uint32_t Hash(KeyId key) const { return static_cast<uint32_t>(Mix(hash_seed + key)); }
};

// The keys of one bucket.
struct Chain {
  Slot head;  // kNoSlot if there are none.
  uint32_t bucket;
};

// The buckets of a keyspace or an expires dict. Lookups do not need them, since a KeyId leads
// straight to its entry; they are here because cursors and samples walk them, and because their
// bytes count against maxmemory.
//
// A resize allocates the whole new array at once, moves the keys over a bucket at a time, and only
// then frees the old one. So memory rises first, even when the table shrinks.
class HashTable {
 public:
  static constexpr uint32_t kKeysPerCacheLine = 7;

  HashTable(TableId id, TableKind kind) : id_(id), kind_(kind) {}

  TableId id() const { return id_; }
  uint32_t size() const { return size_; }
  bool rehashing() const { return buckets_[1] != 0; }
  // The first slot of each chain, which goes on through Entry::next[id()]. Array 0 is the table, or
  // the old one during a rehash; array 1 is the new one.
  std::span<const Slot> heads(size_t array) const { return heads_[array]; }
  uint32_t buckets(size_t array = 0) const { return buckets_[array]; }
  // The old array is empty below this bucket.
  uint32_t rehash_index() const { return rehash_index_; }
  // How many keys fill the table.
  uint32_t capacity() const { return capacity_; }
  int64_t ArrayBytes(uint32_t buckets) const {
    return int64_t{buckets} * (kind_ == TableKind::kBucketed ? 64 : 8);
  }
  // Worked out afresh by walking every chain. TableArena::table_bytes is the running sum of these.
  int64_t CountBytes(const TableArena& arena) const;

  void PrefetchBucket(const TableArena& arena, KeyId key) const {
    __builtin_prefetch(heads_[0].data() + (arena.Hash(key) & (std::max(buckets(0), 1U) - 1)));
  }

  // The table has buckets, and the slot is not in it.
  void Insert(TableArena& arena, Slot slot) {
    ++size_;
    if (rehashing()) [[unlikely]] {
      Link(arena, 1, slot);
    } else {
      Link(arena, 0, slot);
    }
  }

  // The slot is in the table.
  void Erase(TableArena& arena, Slot slot) {
    --size_;
    if (!rehashing()) [[likely]] {
      Unlink(arena, 0, slot);
    } else if (Unlink(arena, 0, slot)) {
      if (--unmoved_ == 0) FinishRehash(arena);
    } else {
      Unlink(arena, 1, slot);
    }
  }

  // `buckets` is a power of two, and no rehash is running.
  void BeginResize(TableArena& arena, uint32_t buckets);
  // Moves up to `buckets` occupied buckets, giving up after ten times as many empty ones. Returns
  // the number of keys moved.
  uint32_t Rehash(TableArena& arena, uint32_t buckets);
  // Moves the bucket that holds `key`, or takes an ordinary step if that has gone already.
  void RehashAt(TableArena& arena, KeyId key);
  // The table is empty.
  void Release(TableArena& arena);

  Chain ChainAt(size_t array, uint32_t cursor) const {
    const uint32_t bucket = cursor & (buckets(array) - 1);
    return {heads_[array][bucket], bucket};
  }

  // A bit for each of the next 64 buckets of array 0, set if it holds a key.
  uint64_t OccupiedFrom(uint32_t bucket) const {
    const uint64_t* words = &occupied_[0][bucket / 64];
    return words[0] >> (bucket % 64) | words[1] << 1 << (63 - bucket % 64);
  }

  // Calls visit(slot, bucket) for each key.
  template <typename Visit>
  void VisitChain(const TableArena& arena, Chain chain, Visit&& visit) const {
    for (Slot slot = chain.head; slot != kNoSlot; slot = arena.entries[slot].next[id_]) {
      visit(slot, chain.bucket);
    }
  }
  template <typename Visit>
  void VisitBucket(const TableArena& arena, size_t array, uint32_t cursor, Visit&& visit) const {
    VisitChain(arena, ChainAt(array, cursor), visit);
  }

  // One step of SCAN over a table that is not empty: calls take(chain) for each bucket of the step,
  // and returns the next cursor, which is 0 once it has been everywhere. The cursor counts from its
  // top bit down, so the buckets behind it stay behind it when the table is resized.
  template <typename Take>
  uint32_t ScanStep(uint32_t cursor, Take&& take) const {
    const size_t large = buckets(1) > buckets(0) ? 1 : 0;
    const uint32_t mask = buckets(large) - 1;
    uint32_t large_only_bits = 0;
    if (rehashing()) [[unlikely]] {
      take(ChainAt(1 - large, cursor));
      large_only_bits = mask ^ (buckets(1 - large) - 1);
    }
    do {
      take(ChainAt(large, cursor));
      const uint32_t zeros = ~cursor & mask;
      if (zeros == 0) return 0;
      const uint32_t top_zero = std::bit_floor(zeros);
      cursor = (cursor & (top_zero - 1)) | top_zero;
    } while ((cursor & large_only_bits) != 0);
    return cursor;
  }

 private:
  static constexpr int64_t kListEntryBytes = 16;

  // How a cache-line bucket and its overflow buckets are filled.
  struct Filling {
    // Thousands are possible: the keys that an expire cursor has yet to reach share their low hash
    // bits, so they crowd together when the table shrinks.
    uint32_t keys : 25 = 0;
    uint32_t places : 7 = 0;  // A bit for each place in use, while there is no overflow bucket.
  };

  uint32_t ListEntryFlag() const { return uint32_t{Entry::kHasListEntry} << id_; }

  // A new key goes to the head of a chain.
  void Link(TableArena& arena, size_t array, Slot slot) {
    Entry& entry = arena.entries[slot];
    const uint32_t bucket = arena.Hash(entry.key) & (buckets(array) - 1);
    Slot* link = &heads_[array][bucket];
    if (kind_ == TableKind::kChainedBareKey) {
      const auto needs_entry = static_cast<uint32_t>(*link != kNoSlot);
      entry.flags |= needs_entry * ListEntryFlag();
      arena.table_bytes += needs_entry * kListEntryBytes;
    } else if (kind_ == TableKind::kBucketed) {
      link = TakePlace(arena, fillings_[array][bucket], link);
    }
    entry.next[id_] = *link;
    *link = slot;
    occupied_[array][bucket / 64] |= uint64_t{1} << (bucket % 64);
  }

  bool Unlink(TableArena& arena, size_t array, Slot slot) {
    Entry& entry = arena.entries[slot];
    const uint32_t bucket = arena.Hash(entry.key) & (buckets(array) - 1);
    Slot* link = &heads_[array][bucket];
    uint32_t rank = 0;
    for (; *link != slot; link = &arena.entries[*link].next[id_], ++rank) {
      if (*link == kNoSlot) return false;
    }
    *link = entry.next[id_];
    occupied_[array][bucket / 64] ^= static_cast<uint64_t>(heads_[array][bucket] == kNoSlot)
                                     << (bucket % 64);
    if (kind_ == TableKind::kChainedBareKey) {
      arena.table_bytes -=
          static_cast<int64_t>((entry.flags & ListEntryFlag()) != 0) * kListEntryBytes;
      entry.flags &= ~ListEntryFlag();
    } else if (kind_ == TableKind::kBucketed) {
      LeavePlace(arena, fillings_[array][bucket], link, rank);
    }
    return true;
  }

  Slot* TakePlace(TableArena& arena, Filling& filling, Slot* head) const;
  void LeavePlace(TableArena& arena, Filling& filling, Slot* link, uint32_t rank) const;
  uint32_t MoveBucket(TableArena& arena, uint32_t bucket);
  void FinishRehash(TableArena& arena);

  TableId id_;
  TableKind kind_;
  uint32_t size_ = 0;
  uint32_t capacity_ = 0;
  uint32_t unmoved_ = 0;
  uint32_t rehash_index_ = 0;
  std::array<uint32_t, 2> buckets_{};
  std::array<LargeArray<Slot>, 2> heads_;
  std::array<std::vector<uint64_t>, 2> occupied_;
  std::array<std::vector<Filling>, 2> fillings_;  // Only for TableKind::kBucketed.
};

}  // namespace evictlab
