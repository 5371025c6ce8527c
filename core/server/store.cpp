#include "server/store.h"

#include <algorithm>
#include <limits>

#include "base/error.h"
#include "phrases/server.h"
#include "server/sampling.h"
#include "server/table_sizing.h"

namespace evictlab {
namespace {

constexpr int64_t kNoLimit = std::numeric_limits<int64_t>::max() / 2;

// Random streams, apart from any that traffic uses.
constexpr uint64_t kPrimaryStream = 0x5E00'0000;
constexpr uint64_t kReplicaStream = 0x5E00'0001;

// A shared object has one access field for all its keys, which would blind LRU and LFU.
bool MayShareIntegers(const Settings& settings) {
  const Policy policy = settings.policy();
  return settings.maxmemory() == 0 || !(IsLru(policy) || IsLfu(policy) || IsIdeal(policy));
}

}  // namespace

Store::Store(const Settings& settings, uint64_t seed, int64_t start_us, Role role)
    : role_(role),
      settings_(settings),
      profile_(&settings.profile()),
      clock_(start_us),
      random_(seed, role == Role::kPrimary ? kPrimaryStream : kReplicaStream),
      keyspace_(*profile_, random_.Next()) {
  RefreshLruClock();
  Configure(settings);
}

void Store::Configure(const Settings& settings) {
  const bool primary = role_ == Role::kPrimary;
  if (settings.policy() != policy_) RebuildIdealOrder(settings.policy());
  settings_ = settings;
  policy_ = settings.policy();
  expires_lazily_ = primary && (settings.expiry() == Expiry::kLazyAndPeriodic ||
                                settings.expiry() == Expiry::kLazy);
  runs_cycles_ = primary && (settings.expiry() == Expiry::kLazyAndPeriodic ||
                             settings.expiry() == Expiry::kPeriodic);
  replicates_ = primary && settings[Setting::kReplica] != 0;
  lfu_ = {.log_factor = static_cast<uint32_t>(settings[Setting::kLfuLogFactor]),
          .decay_minutes = static_cast<uint32_t>(settings[Setting::kLfuDecayTime]),
          .wraps_exactly = profile_->clocks_wrap_exactly};
  const bool obeys = primary || settings[Setting::kReplicaIgnoreMaxmemory] == 0;
  limit_bytes_ = obeys && settings.maxmemory() > 0 ? settings.maxmemory() : kNoLimit;
  SetClientBuffers(client_buffers_);

  timers_.Price(settings);
  const bool uses_timers = primary && settings.expiry() == Expiry::kTimer;
  if (uses_timers != timers_.active()) RebuildTimers(uses_timers);
}

// The old policy's ranking is all that is known of the keys already stored.
void Store::RebuildIdealOrder(Policy policy) {
  ideal_.Restart(policy);
  if (!ideal_.active()) return;
  SlotHeap coldest_first;
  for (Slot slot = 1; slot < keyspace_.entries().size(); ++slot) {
    if (!keyspace_[slot].in_use()) continue;
    const int64_t warmth = IsLfu(policy_) ? int64_t{Frequency(slot)} : -int64_t{IdleSeconds(slot)};
    coldest_first.Set(slot, warmth);
  }
  for (; !coldest_first.empty(); coldest_first.Erase(coldest_first.top().slot)) {
    ideal_.Add(coldest_first.top().slot, request_number_);
  }
}

void Store::RebuildTimers(bool active) {
  timers_.Restart(active);
  for (Slot slot = 1; active && slot < keyspace_.entries().size(); ++slot) {
    timers_.Set(slot, keyspace_.ClassOf(slot), keyspace_[slot].deadline_ms, false, clock_, stats_);
  }
}

[[gnu::noinline]] void Store::MakeKnown(const Request& request) {
  if (request.db >= settings_[Setting::kDatabases]) {
    Refuse(phrases::kNoSuchDatabase, std::to_string(request.db), settings_[Setting::kDatabases]);
  }
  keyspace_.Introduce(request.key, request.db);
  if (request.key_class >= stats_.classes.size()) stats_.classes.resize(request.key_class + 1);
}

uint32_t Store::ValueFlags(const Request& request, bool raw) const {
  if (raw) return Entry::kRawString;
  if ((request.flags & Request::kInteger) == 0) return 0;
  const bool shared = (request.flags & Request::kSmallInteger) != 0 && profile_->shares_integers &&
                      MayShareIntegers(settings_);
  return shared ? Entry::kInteger | Entry::kSharedInteger : Entry::kInteger;
}

Slot Store::Write(Slot slot, const Request& request, int64_t deadline_ms, bool raw) {
  const bool creates = slot == kNoSlot;
  if (creates) {
    slot = Create(request, ValueFlags(request, raw), deadline_ms);
  } else {
    uint32_t flags = ValueFlags(request, raw);
    if (deadline_ms == kNoDeadline && KeepsDeadlineRoom(profile_->layout, keyspace_[slot], request,
                                                        raw, MayShareIntegers(settings_))) {
      flags |= Entry::kDeadlineRoom;
    }
    ChangeDeadline(slot, deadline_ms);
    keyspace_.ReplaceValue(slot, request.value_bytes, flags, clock_.us());
  }
  ++stats_.classes[request.key_class].writes;
  stats_.used_memory_peak = std::max(stats_.used_memory_peak, used_memory());
  if (replicates_) Replicate(Op::kSet, slot);
  Emit(KeyStored{slot, creates});
  return slot;
}

Slot Store::Create(const Request& request, uint32_t value_flags, int64_t deadline_ms) {
  const bool expires = deadline_ms != kNoDeadline;
  if (keyspace_.arena().rehashing_tables > 0) HelpRehash(request.db, request.key, expires);
  GrowIfFull(request.db, kKeysTable);
  if (expires) GrowIfFull(request.db, kExpiresTable);
  const Slot slot = keyspace_.Insert(
      {.key = request.key,
       .access = IsLfu(policy_) ? LfuRules::Field(lfu_minute(), LfuRules::kNewCounter) : lru_clock_,
       .flags = Entry::kInUse | value_flags | (expires ? uint32_t{Entry::kDeadlineRoom} : 0U),
       .deadline_ms = deadline_ms,
       .value_bytes = request.value_bytes,
       .key_bytes = request.key_bytes,
       .db = request.db},
      {.written_us = static_cast<uint64_t>(clock_.us()), .key_class = request.key_class});
  if (ideal_.active()) ideal_.Add(slot, request_number_);
  if (timers_.active()) timers_.Set(slot, request.key_class, deadline_ms, false, clock_, stats_);
  return slot;
}

void Store::SetDeadline(Slot slot, int64_t deadline_ms) {
  ChangeDeadline(slot, deadline_ms);
  stats_.used_memory_peak = std::max(stats_.used_memory_peak, used_memory());
  if (replicates_) Replicate(Op::kExpire, slot);
  Emit(DeadlineChanged{slot});
}

[[gnu::noinline]] void Store::ChangeDeadline(Slot slot, int64_t deadline_ms) {
  if (IsLrm(policy_)) keyspace_.SetAccess(slot, lru_clock_);
  const Entry& entry = keyspace_[slot];
  if (deadline_ms == entry.deadline_ms) return;
  if (keyspace_.arena().rehashing_tables > 0) HelpRehash(entry.db, entry.key, true);
  if (!entry.has_deadline()) GrowIfFull(entry.db, kExpiresTable);
  keyspace_.SetDeadline(slot, deadline_ms);
  if (!entry.has_deadline()) ShrinkIfSparse(entry.db, kExpiresTable);
  if (timers_.active())
    timers_.Set(slot, keyspace_.ClassOf(slot), deadline_ms, false, clock_, stats_);
}

void Store::Remove(Slot slot, Removal removal) {
  const Entry& entry = keyspace_[slot];
  const uint16_t db = entry.db;
  const bool had_deadline = entry.has_deadline();
  // A dead key would have missed anyway, whatever removed it.
  MissCause cause = removal == Removal::kEviction ? MissCause::kEvicted : MissCause::kDeleted;
  if (IsExpiry(removal) || (had_deadline && entry.IsDead(clock_.ms()))) cause = MissCause::kExpired;

  if (watched()) Emit(KeyRemoved{slot, removal, keyspace_.BytesOf(slot)});
  CountRemoval(slot, removal);
  if (replicates_) Replicate(Op::kDelete, slot);
  if (ideal_.active()) ideal_.Erase(slot);
  if (timers_.active()) {
    timers_.Set(slot, keyspace_.ClassOf(slot), kNoDeadline, removal == Removal::kTimerExpiry,
                clock_, stats_);
  }
  if (keyspace_.arena().rehashing_tables > 0) HelpRehash(db, entry.key, had_deadline);
  keyspace_.Erase(slot, cause);
  if (removal == Removal::kFlush) return;
  ShrinkIfSparse(db, kKeysTable);
  if (had_deadline) ShrinkIfSparse(db, kExpiresTable);
}

void Store::CountRemoval(Slot slot, Removal removal) {
  const Entry& entry = keyspace_[slot];
  const int64_t cost_ns = settings_[Setting::kCostFree];
  ClassStats& stats = StatsOf(slot);
  if (removal == Removal::kEviction) {
    ++stats.evicted_keys;
    stats.evicted_dead_keys += static_cast<int>(entry.IsDead(clock_.ms()));
    stats.eviction_cpu_ns += cost_ns;
    const auto written_us = static_cast<int64_t>(keyspace_.provenance(slot).written_us);
    stats.age_at_eviction_ms.Add((clock_.us() - written_us) / kUsPerMs);
    if (stats_.first_eviction_us < 0) stats_.first_eviction_us = clock_.us();
    if (keyspace_.table(entry.db, kKeysTable).size() == 1 && keyspace_.keys() > 1) {
      ++stats_.databases_emptied;
      stats_.last_emptied_db = entry.db;
    }
    if (table_debt_ > 0) {
      table_debt_ -= keyspace_.BytesOf(slot);
      ++stats_.evicted_for_tables;
    } else if (client_debt_ > 0) {
      client_debt_ -= keyspace_.BytesOf(slot);
      ++stats_.evicted_for_client_buffers;
    }
  } else if (IsExpiry(removal)) {
    ++stats.expired_keys;
    stats.expired_keys_active += static_cast<int>(removal != Removal::kLazyExpiry);
    stats.expiry_cpu_ns += cost_ns;
    stats.expiry_lag_ms.Add(entry.IsDead(clock_.ms()) ? clock_.ms() - entry.deadline_ms - 1 : 0);
  } else {
    ++stats.deleted_keys;
  }
  clock_.Spend(cost_ns);
}

[[gnu::noinline]] void Store::RejectWrite(const Request& request) {
  ++stats_.classes[request.key_class].rejected_writes;
  if (stats_.first_rejection_us < 0) stats_.first_rejection_us = clock_.us();
  if (keyspace_.Find(request.key) == kNoSlot)
    keyspace_.SetAbsent(request.key, MissCause::kWriteRejected);
  Emit(WriteRejected{request.key});
}

void Store::Flush(uint16_t db) {
  if (db >= keyspace_.databases().size()) return;
  for (Slot slot = 1; keyspace_.table(db, kKeysTable).size() > 0; ++slot) {
    if (keyspace_[slot].in_use() && keyspace_[slot].db == db) Remove(slot, Removal::kFlush);
  }
  Database& database = keyspace_.database(db);
  for (HashTable& table : database.tables) table.Release(keyspace_.arena());
  database.expire_cursor = 0;
  database.avg_ttl_ms = 0;
}

void Store::FlushAll() {
  for (size_t db = 0; db < keyspace_.databases().size(); ++db) Flush(static_cast<uint16_t>(db));
}

uint32_t Store::Walk(uint16_t db, uint32_t cursor, int64_t count, std::vector<KeyId>& found) {
  if (db >= keyspace_.databases().size()) return 0;
  const HashTable& table = keyspace_.table(db, kKeysTable);
  if (table.size() == 0) return 0;
  const size_t first = found.size();
  count = std::min<int64_t>(count, kMaxKeys);
  int64_t steps = 10 * count;
  do {
    cursor = table.ScanStep(cursor, [&](Chain chain) {
      table.VisitChain(keyspace_.arena(), chain, [&](Slot slot, uint32_t /*bucket*/) {
        found.push_back(keyspace_[slot].key);
      });
    });
  } while (cursor != 0 && steps-- > 0 && static_cast<int64_t>(found.size() - first) < count);

  clock_.Spend(static_cast<int64_t>(found.size() - first) * settings_[Setting::kCostExamine]);
  return cursor;
}

uint32_t Store::Scan(uint16_t db, uint32_t cursor, int64_t count, std::vector<KeyId>& found) {
  const size_t first = found.size();
  cursor = Walk(db, cursor, count, found);
  size_t kept = first;
  for (size_t i = first; i < found.size(); ++i) {
    const Slot slot = keyspace_.Find(found[i]);
    if (expires_lazily_ && keyspace_[slot].IsDead(clock_.ms())) {
      Remove(slot, Removal::kLazyExpiry);
    } else {
      found[kept++] = found[i];
    }
  }
  found.resize(kept);
  return cursor;
}

Slot Store::RandomKey(uint16_t db) {
  while (db < keyspace_.databases().size() && keyspace_.table(db, kKeysTable).size() > 0) {
    const Slot slot = PickRandomKey(keyspace_.table(db, kKeysTable), keyspace_.arena(),
                                    profile_->sampling, random_)
                          .slot;
    if (!expires_lazily_ || !keyspace_[slot].IsDead(clock_.ms())) return slot;
    Remove(slot, Removal::kLazyExpiry);
  }
  return kNoSlot;
}

[[gnu::noinline]] void Store::Replicate(Op op, Slot slot) {
  const Entry& entry = keyspace_[slot];
  uint8_t flags = (entry.flags & Entry::kInteger) != 0 ? Request::kInteger : 0;
  if ((entry.flags & Entry::kSharedInteger) != 0) flags |= Request::kSmallInteger;
  replication_stream_.push_back({.time_us = clock_.us(),
                                 .ttl_ms = entry.deadline_ms,
                                 .key = entry.key,
                                 .value_bytes = entry.value_bytes,
                                 .key_bytes = entry.key_bytes,
                                 .db = entry.db,
                                 .key_class = keyspace_.ClassOf(slot),
                                 .op = op,
                                 .flags = flags});
}

// Each use of a table that is being rehashed moves one of its buckets. Where the deadline lives in
// the key's own object, reading it does not use the expires dict.
[[gnu::noinline]] void Store::HelpRehash(uint16_t db, KeyId key, bool changes_expires) {
  const bool moves_own_bucket =
      profile_->resizing == Resizing::kEager && profile_->table != TableKind::kBucketed;
  const bool uses_expires = changes_expires || profile_->layout == KeyLayout::kSeparate;
  for (HashTable& table : keyspace_.database(db).tables) {
    if (!table.rehashing() || (table.id() == kExpiresTable && !uses_expires)) continue;
    if (moves_own_bucket) {
      table.RehashAt(keyspace_.arena(), key);
    } else {
      table.Rehash(keyspace_.arena(), 1);
    }
  }
}

void Store::GrowIfFull(uint16_t db, TableId id) {
  const HashTable& table = keyspace_.table(db, id);
  if (table.size() >= table.capacity()) Resize(db, id, GrowthTarget(*profile_, table, headroom()));
}

void Store::ShrinkIfSparse(uint16_t db, TableId id) {
  const HashTable& table = keyspace_.table(db, id);
  if (profile_->resizing == Resizing::kEager && table.size() <= table.capacity() / 4) {
    Resize(db, id, ShrinkTarget(*profile_, table, headroom()));
  }
}

bool Store::ResizeTables() {
  bool resized = false;
  for (size_t db = 0; db < keyspace_.databases().size(); ++db) {
    for (const HashTable& table : keyspace_.databases()[db].tables) {
      uint32_t buckets = ShrinkTarget(*profile_, table, headroom());
      if (buckets == 0 && table.size() > 0 && profile_->resizing == Resizing::kEager) {
        buckets = GrowthTarget(*profile_, table, headroom());
      }
      resized |= Resize(static_cast<uint16_t>(db), table.id(), buckets);
    }
  }
  return resized;
}

[[gnu::noinline]] bool Store::Resize(uint16_t db, TableId id, uint32_t buckets) {
  if (buckets == 0) return false;
  HashTable& table = keyspace_.table(db, id);
  const uint32_t before = table.buckets();
  table.BeginResize(keyspace_.arena(), buckets);
  table_debt_ = std::clamp<int64_t>(-headroom(), 0,
                                    std::max<int64_t>(table_debt_, 0) + table.ArrayBytes(buckets));
  stats_.used_memory_peak = std::max(stats_.used_memory_peak, used_memory());
  ++stats_.table_resizes;
  Emit(TableResized{db, id, before, buckets});
  return true;
}

void Store::SetClientBuffers(int64_t bytes) {
  const int64_t growth = bytes - client_buffers_;
  client_buffers_ = bytes;
  other_bytes_ = settings_[Setting::kIdleMemory] + bytes;
  client_debt_ =
      std::max<int64_t>(std::min(-headroom(), std::max<int64_t>(client_debt_, 0) + growth), 0);
  stats_.client_buffers_peak = std::max(stats_.client_buffers_peak, bytes);
  stats_.used_memory_peak = std::max(stats_.used_memory_peak, used_memory());
}

MemoryParts Store::memory() const {
  return {.idle = settings_[Setting::kIdleMemory],
          .client_buffers = client_buffers_,
          .keys = keyspace_.key_bytes(),
          .tables = keyspace_.table_bytes()};
}

void Store::ResetStats() {
  const size_t classes = stats_.classes.size();
  stats_ = {};
  stats_.classes.resize(classes);
  stats_.used_memory_peak = used_memory();
}

std::vector<Population> Store::Census(int64_t time_ms) const {
  std::vector<Population> census(stats_.classes.size());
  for (Slot slot = 1; slot < keyspace_.entries().size(); ++slot) {
    const Entry& entry = keyspace_[slot];
    if (!entry.in_use()) continue;
    Population& population = census[keyspace_.ClassOf(slot)];
    const KeysAndBytes key{1, keyspace_.BytesOf(slot)};
    population.stored += key;
    if (entry.has_deadline()) population.with_deadline += key;
    if (entry.IsDead(time_ms)) {
      population.stale += key;
      population.waiting_ms.Add(time_ms - entry.deadline_ms - 1);
    }
  }
  return census;
}

}  // namespace evictlab
