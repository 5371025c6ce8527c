#include "server/keyspace.h"

namespace evictlab {

Keyspace::Keyspace(const Profile& profile, uint64_t hash_seed)
    : layout_(profile.layout),
      table_kind_(profile.table),
      arena_{.hash_seed = hash_seed},
      provenance_(1) {
  Introduce(0, 0);
}

void Keyspace::Introduce(KeyId key, uint16_t db) {
  // Ids arrive one by one, so a page of them is made at a time.
  if (key >= whereabouts_.size()) whereabouts_.resize((key | 1023) + 1);
  if (db >= databases_.size()) databases_.resize(db + 1, Database(table_kind_));
}

[[gnu::noinline]] Slot Keyspace::NewSlot() {
  arena_.entries.emplace_back();
  provenance_.emplace_back();
  return static_cast<Slot>(arena_.entries.size() - 1);
}

[[gnu::noinline]] void Keyspace::ReplaceValue(Slot slot, uint32_t value_bytes, uint32_t value_flags,
                                              int64_t now_us) {
  constexpr uint32_t kOfOldValue =
      Entry::kInteger | Entry::kSharedInteger | Entry::kRawString | Entry::kDeadlineRoom;
  Entry& entry = arena_.entries[slot];
  Refund(slot);
  entry.value_bytes = value_bytes;
  entry.flags = (entry.flags & ~kOfOldValue) | value_flags;
  if (entry.has_deadline()) entry.flags |= Entry::kDeadlineRoom;
  provenance_[slot].written_us = static_cast<uint64_t>(now_us);
  Charge(slot, entry);
}

void Keyspace::SetDeadline(Slot slot, int64_t deadline_ms) {
  Entry& entry = arena_.entries[slot];
  const bool had_deadline = entry.has_deadline();
  Refund(slot);
  entry.deadline_ms = deadline_ms;
  if (entry.has_deadline() && !had_deadline) {
    ++expires_;
    entry.flags |= Entry::kDeadlineRoom;
    table(entry.db, kExpiresTable).Insert(arena_, slot);
  } else if (had_deadline && !entry.has_deadline()) {
    --expires_;
    table(entry.db, kExpiresTable).Erase(arena_, slot);
  }
  Charge(slot, entry);
}

void Keyspace::ExpectSamples(int64_t origin_ms, int64_t step_ms) {
  stale_.Restart(origin_ms, step_ms);
  if (expires_ == 0) return;
  for (const Entry& entry : arena_.entries) {
    if (entry.has_deadline()) stale_.File(entry.deadline_ms, 1, EntryBytes(layout_, entry));
  }
}

KeysAndBytes Keyspace::StaleAt(int64_t time_ms) {
  if (expires_ == 0) return {};
  if (stale_.IsOnGrid(time_ms)) {
    if (!stale_.Covers(time_ms)) ExpectSamples(time_ms, stale_.step_ms());
    return stale_.At(time_ms);
  }
  KeysAndBytes stale;
  for (const Entry& entry : arena_.entries) {
    if (entry.IsDead(time_ms)) stale += {1, EntryBytes(layout_, entry)};
  }
  return stale;
}

}  // namespace evictlab
