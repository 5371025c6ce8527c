#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/random.h"
#include "server/access_field.h"
#include "server/clock.h"
#include "server/events.h"
#include "server/ideal_order.h"
#include "server/keyspace.h"
#include "server/settings.h"
#include "server/stats.h"
#include "server/timers.h"

namespace evictlab {

enum class Role : uint8_t { kPrimary, kReplica };

// What a lookup does besides finding the key.
enum Lookup : uint8_t {
  kQuiet = 0,
  kTouch = 1,  // Refreshes the LRU stamp or the LFU counter.
  kCount = 2,  // Adds to keyspace_hits or keyspace_misses.
  kTouchAndCount = 3,
};

// The state that commands, the expire cycle and the evictor all work on, and the few operations
// through which they change it. Each operation keeps the counters, tables, timers, replica and
// observer in step. A Request passed here only describes the key and the value.
class Store {
 public:
  Store(const Settings& settings, uint64_t seed, int64_t start_us, Role role);

  // ---- Keys

  // Comes before any other use of the request's key, database or class. Throws InputError if the
  // server has no such database.
  void Introduce(const Request& request) {
    if (!keyspace_.Knows(request.key, request.db) || request.key_class >= stats_.classes.size())
        [[unlikely]] {
      MakeKnown(request);
    }
  }

  // kNoSlot if the key is absent. With lazy expiry, a dead key is deleted here and then is absent.
  Slot LookUp(const Request& request, Lookup how) {
    if (keyspace_.arena().rehashing_tables > 0) [[unlikely]] {
      HelpRehash(request.db, request.key, false);
    }
    Slot slot = keyspace_.FindKnown(request.key);
    const bool dead = keyspace_[slot].has_deadline() && keyspace_[slot].IsDead(clock_.ms());
    if (dead && expires_lazily_) {
      Remove(slot, Removal::kLazyExpiry);
      slot = kNoSlot;
    }
    if ((how & kCount) != 0) CountRead(request, slot, dead);
    if (slot == kNoSlot) return kNoSlot;
    if ((how & kTouch) != 0) Touch(slot);
    if (ideal_.active()) [[unlikely]] {
      ideal_.Use(slot, request_number_, (how & kTouch) != 0);
    }
    return slot;
  }

  // A use of the key. Under LRM, only writes refresh the stamp.
  void Touch(Slot slot) {
    const uint32_t before = keyspace_[slot].access;
    if (IsLfu(policy_)) {
      keyspace_.SetAccess(slot, lfu_.Touched(before, lfu_minute(), random_));
    } else if (!IsLrm(policy_)) {
      keyspace_.SetAccess(slot, lru_clock_);
    }
    Emit(KeyTouched{slot, before});
  }

  // Stores the request's value, over `slot` if LookUp found one. It is not a touch. `raw` is for a
  // value grown in place, as by APPEND.
  Slot Write(Slot slot, const Request& request, int64_t deadline_ms, bool raw = false);
  // kNoDeadline makes the key persistent.
  void SetDeadline(Slot slot, int64_t deadline_ms);
  void Remove(Slot slot, Removal removal);
  void RejectWrite(const Request& request);
  void Flush(uint16_t db);
  void FlushAll();

  // One SCAN call. Appends the live keys met to `found`, deletes the dead ones, and returns the
  // next cursor.
  uint32_t Scan(uint16_t db, uint32_t cursor, int64_t count, std::vector<KeyId>& found);
  // The same, but dead keys are appended too and nothing is deleted.
  uint32_t Walk(uint16_t db, uint32_t cursor, int64_t count, std::vector<KeyId>& found);
  // A live key, deleting any dead ones drawn on the way, or kNoSlot.
  Slot RandomKey(uint16_t db);

  // ---- The 24-bit field

  // Lookups use a copy of the clock that only the cron refreshes.
  void RefreshLruClock() { lru_clock_ = static_cast<uint32_t>(clock_.seconds()) & kLruClockMax; }
  uint32_t lru_clock() const { return lru_clock_; }
  uint32_t lfu_minute() const {
    return static_cast<uint32_t>(clock_.minutes()) & LfuRules::kMaxMinute;
  }
  const LfuRules& lfu() const { return lfu_; }
  uint32_t IdleSeconds(Slot slot) const {
    return TicksSince(keyspace_[slot].access, lru_clock_, kLruClockMax, lfu_.wraps_exactly);
  }
  uint32_t Frequency(Slot slot) const { return lfu_.Decayed(keyspace_[slot].access, lfu_minute()); }

  // ---- Memory

  int64_t used_memory() const {
    return other_bytes_ + keyspace_.key_bytes() + keyspace_.table_bytes();
  }
  MemoryParts memory() const;
  // How far used_memory is below the limit that is enforced: negative when over, vast with none.
  int64_t headroom() const { return limit_bytes_ - used_memory(); }
  void SetClientBuffers(int64_t bytes);
  // Begins any resize that the tables are due. Returns whether there was one.
  bool ResizeTables();

  // ---- The rest

  void Configure(const Settings& settings);
  void Foresee(std::shared_ptr<const Future> future) { ideal_.Foresee(std::move(future)); }
  void CountRequest() {
    ++request_number_;
    ++stats_.requests;
  }
  void ResetStats();
  std::vector<Population> Census(int64_t time_ms) const;

  void Watch(Observer* observer) { watcher_.observer = observer; }
  bool watched() const { return watcher_.observer != nullptr; }
  template <typename EventType>
  void Emit(const EventType& event) const {
    if (watched()) [[unlikely]] {
      watcher_.observer->On(event);
    }
  }

  // The changes that the replica has yet to follow. Their ttl_ms holds the deadline itself.
  std::vector<Request>& replication_stream() { return replication_stream_; }
  void ChargeTimerSearch() { timers_.ChargeLoopTurn(clock_, stats_); }

  bool runs_cycles() const { return runs_cycles_; }
  const Settings& settings() const { return settings_; }
  const Profile& profile() const { return *profile_; }
  Policy policy() const { return policy_; }
  const IdealOrder& ideal_order() const { return ideal_; }
  const Timers& timers() const { return timers_; }
  const Clock& clock() const { return clock_; }
  const Keyspace& keyspace() const { return keyspace_; }
  const Stats& stats() const { return stats_; }
  Clock& clock() { return clock_; }
  Keyspace& keyspace() { return keyspace_; }
  Stats& stats() { return stats_; }
  Random& random() { return random_; }
  ClassStats& StatsOf(Slot slot) { return stats_.classes[keyspace_.ClassOf(slot)]; }

 private:
  // An observer watches one server, not its copies.
  struct Watcher {
    Watcher() = default;
    Watcher(const Watcher& /*other*/) {}
    Watcher& operator=(const Watcher& other) {
      if (this != &other) observer = nullptr;
      return *this;
    }
    ~Watcher() = default;

    Observer* observer = nullptr;
  };

  void CountRead(const Request& request, Slot slot, bool dead) {
    Counters& counters = stats_.classes[request.key_class];
    if (slot == kNoSlot) {
      const MissCause cause = keyspace_.WhyAbsent(request.key);
      ++counters.misses_by_cause[static_cast<size_t>(cause)];
      Emit(KeyRead{request.key, kNoSlot, cause, false});
    } else {
      ++counters.keyspace_hits;
      if (dead) ++counters.dead_values_served;
      Emit(KeyRead{request.key, slot, MissCause::kFirstSeen, dead});
    }
  }

  void MakeKnown(const Request& request);
  uint32_t ValueFlags(const Request& request, bool raw) const;
  Slot Create(const Request& request, uint32_t value_flags, int64_t deadline_ms);
  void ChangeDeadline(Slot slot, int64_t deadline_ms);
  void CountRemoval(Slot slot, Removal removal);
  void Replicate(Op op, Slot slot);
  void HelpRehash(uint16_t db, KeyId key, bool changes_expires);
  void GrowIfFull(uint16_t db, TableId id);
  void ShrinkIfSparse(uint16_t db, TableId id);
  bool Resize(uint16_t db, TableId id, uint32_t buckets);
  void RebuildIdealOrder(Policy policy);
  void RebuildTimers(bool active);

  Role role_;
  Settings settings_;
  const Profile* profile_;
  Policy policy_ = Policy::kNoEviction;
  bool expires_lazily_ = true;
  bool runs_cycles_ = true;
  bool replicates_ = false;
  LfuRules lfu_;
  uint32_t lru_clock_ = 0;
  int64_t limit_bytes_ = 0;
  int64_t client_buffers_ = 0;
  int64_t other_bytes_ = 0;  // Idle memory and client buffers.
  // How much of the excess over maxmemory a new bucket array, or the clients, caused.
  int64_t table_debt_ = 0;
  int64_t client_debt_ = 0;
  int64_t request_number_ = -1;

  Clock clock_;
  Random random_;
  Keyspace keyspace_;
  IdealOrder ideal_;
  Timers timers_;
  Stats stats_;
  Watcher watcher_;
  std::vector<Request> replication_stream_;
};

}  // namespace evictlab
