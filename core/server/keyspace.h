#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "server/entry.h"
#include "server/hash_table.h"
#include "server/key_layout.h"
#include "server/profile.h"
#include "server/stale_counter.h"

namespace evictlab {

struct Database {
  explicit Database(TableKind kind)
      : tables{HashTable(kKeysTable, kind), HashTable(kExpiresTable, kind)} {}

  const HashTable& keys() const { return tables[kKeysTable]; }
  const HashTable& expires() const { return tables[kExpiresTable]; }

  std::array<HashTable, 2> tables;  // By TableId.
  uint32_t expire_cursor = 0;
  int64_t avg_ttl_ms = 0;  // The expire cycle's estimate, as INFO shows it.
};

// What the simulator knows of a stored key and a real server does not.
struct Provenance {
  uint64_t written_us : 56 = 0;
  uint64_t key_class : 8 = 0;
  int64_t bytes = 0;  // EntryBytes, worked out once.
};

// Every database's keys and expires dict, and the bytes that they take. It decides nothing: Store
// says when a key goes or a table grows.
class Keyspace {
 public:
  Keyspace(const Profile& profile, uint64_t hash_seed);

  // ---- Reading

  // kNoSlot if the key is not stored. A stale key is still stored.
  Slot Find(KeyId key) const {
    return key < whereabouts_.size() ? whereabouts_[key] >> kCauseBits : kNoSlot;
  }
  // The key is not stored.
  MissCause WhyAbsent(KeyId key) const {
    return key < whereabouts_.size() ? static_cast<MissCause>(whereabouts_[key])
                                     : MissCause::kFirstSeen;
  }
  const Entry& operator[](Slot slot) const { return arena_.entries[slot]; }
  const Entries& entries() const { return arena_.entries; }
  Provenance provenance(Slot slot) const { return provenance_[slot]; }
  KeyClass ClassOf(Slot slot) const { return static_cast<KeyClass>(provenance_[slot].key_class); }
  int64_t BytesOf(Slot slot) const { return provenance_[slot].bytes; }
  // Up to the highest one used so far.
  std::span<const Database> databases() const { return databases_; }
  const TableArena& arena() const { return arena_; }

  int64_t keys() const { return keys_; }
  int64_t expires() const { return expires_; }
  int64_t key_bytes() const { return key_bytes_; }
  int64_t table_bytes() const { return arena_.table_bytes; }

  // ---- Changing. A table must have buckets before anything is put in it.

  bool Knows(KeyId key, uint16_t db) const {
    return key < whereabouts_.size() && db < databases_.size();
  }
  // Comes before any other change to that key or database.
  void Introduce(KeyId key, uint16_t db);

  // Find, for a key that has been introduced.
  Slot FindKnown(KeyId key) const { return whereabouts_[key] >> kCauseBits; }

  Slot Insert(const Entry& entry, Provenance provenance) {
    const Slot slot = free_ == kNoSlot ? NewSlot() : free_;
    free_ = arena_.entries[slot].next[0];
    arena_.entries[slot] = entry;
    provenance_[slot] = provenance;
    whereabouts_[entry.key] = slot << kCauseBits;
    ++keys_;
    table(entry.db, kKeysTable).Insert(arena_, slot);
    if (entry.has_deadline()) {
      ++expires_;
      table(entry.db, kExpiresTable).Insert(arena_, slot);
    }
    Charge(slot, entry);
    return slot;
  }

  void Erase(Slot slot, MissCause cause) {
    Entry& entry = arena_.entries[slot];
    Refund(slot);
    if (entry.has_deadline()) {
      --expires_;
      table(entry.db, kExpiresTable).Erase(arena_, slot);
    }
    --keys_;
    table(entry.db, kKeysTable).Erase(arena_, slot);
    SetAbsent(entry.key, cause);
    entry.flags = 0;
    entry.deadline_ms = kNoDeadline;
    entry.next[0] = free_;
    free_ = slot;
  }

  // `value_flags` are the Entry flags that describe a value.
  void ReplaceValue(Slot slot, uint32_t value_bytes, uint32_t value_flags, int64_t now_us);
  void SetDeadline(Slot slot, int64_t deadline_ms);
  void SetAccess(Slot slot, uint32_t field) { arena_.entries[slot].access = field; }
  void SetAbsent(KeyId key, MissCause cause) { whereabouts_[key] = static_cast<uint32_t>(cause); }

  Database& database(size_t db) { return databases_[db]; }
  HashTable& table(size_t db, TableId id) { return databases_[db].tables[id]; }
  TableArena& arena() { return arena_; }

  // See Server::StaleAt.
  void ExpectSamples(int64_t origin_ms, int64_t step_ms);
  KeysAndBytes StaleAt(int64_t time_ms);

  // Finding a key takes two dependent loads, so a batch fetches them in two stages.
  void PrefetchWhereabouts(KeyId key) const { __builtin_prefetch(&whereabouts_[key]); }
  void PrefetchEntry(KeyId key) const {
    __builtin_prefetch(&arena_.entries[whereabouts_[key] >> kCauseBits]);
  }
  void PrefetchRemoval(Slot slot) const { __builtin_prefetch(&provenance_[slot]); }
  void PrefetchInsertion(KeyId key, uint16_t db, bool expires) const {
    databases_[db].keys().PrefetchBucket(arena_, key);
    if (expires) databases_[db].expires().PrefetchBucket(arena_, key);
  }

 private:
  static constexpr int kCauseBits = 3;

  Slot NewSlot();

  void Charge(Slot slot, const Entry& entry) {
    const int64_t bytes = provenance_[slot].bytes = EntryBytes(layout_, entry);
    key_bytes_ += bytes;
    stale_.File(entry.deadline_ms, 1, bytes);
  }
  void Refund(Slot slot) {
    key_bytes_ -= BytesOf(slot);
    stale_.File(arena_.entries[slot].deadline_ms, -1, -BytesOf(slot));
  }

  KeyLayout layout_;
  TableKind table_kind_;
  TableArena arena_;
  LargeArray<Provenance> provenance_;  // By Slot.
  LargeArray<uint32_t> whereabouts_;   // By KeyId: a slot above the low bits, or else a MissCause.
  std::vector<Database> databases_;
  Slot free_ = kNoSlot;  // Free slots chain through Entry::next[0].
  int64_t keys_ = 0;
  int64_t expires_ = 0;
  int64_t key_bytes_ = 0;
  StaleCounter stale_;
};

}  // namespace evictlab
