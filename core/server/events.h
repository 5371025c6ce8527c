#pragma once

#include <cstdint>
#include <variant>

#include "server/entry.h"
#include "server/settings.h"

namespace evictlab {

// What the server does, step by step. The animation, the narration and a key's life story are all
// renderings of these. A slot in an event is valid while the observer is being told of it.

// ---- Keys

struct KeyRead {
  KeyId key;
  Slot slot;        // kNoSlot on a miss.
  MissCause cause;  // On a miss.
  bool dead;        // A dead value was served, which only periodic-only expiry allows.
};
// Every use of a key, whether or not the policy lets it change the 24-bit field.
struct KeyTouched {
  Slot slot;
  uint32_t access_before;
};
struct KeyStored {
  Slot slot;
  bool created;
};
struct DeadlineChanged {
  Slot slot;
};
// Sent just before the key goes.
struct KeyRemoved {
  Slot slot;
  Removal removal;
  int64_t bytes;
};
struct WriteRejected {
  KeyId key;
};

// ---- The expire cycle

struct CycleBegan {
  bool fast;
  int64_t budget_ns;
};
struct RoundBegan {
  uint16_t db;
  int wanted;
};
struct KeyExamined {
  Slot slot;
  uint32_t bucket;  // Of the expires dict.
  bool dead;
};
enum class RoundOutcome : uint8_t {
  kRepeat,       // Enough keys were dead.
  kRepeatEmpty,  // Only empty buckets were met.
  kFewDead,
  kCursorWrapped,
  kNoKeysLeft,
  kTooSparse,  // The table is under 1% full; sent without a RoundBegan.
  kOutOfTime,
};
inline constexpr size_t kRoundOutcomeCount = 7;
struct RoundEnded {
  uint16_t db;
  int sampled;
  int dead;
  int repeat_percent;  // The share that `dead` had to exceed.
  int64_t elapsed_ns;  // Since the cycle began.
  RoundOutcome outcome;
};
struct CycleEnded {
  bool fast;
  bool timed_out;  // Otherwise it has been through its databases.
  int64_t rounds;
  int64_t sampled;
  int64_t expired;
  int64_t elapsed_ns;
};

// ---- Eviction

struct EvictionBegan {
  bool for_max_keys;  // Then the two figures are keys, not bytes.
  int64_t used;
  int64_t limit;
};
// Sent after the offer to the pool. A score is the idle time in ms, 255 less the LFU counter, or
// kNoDeadline less the deadline; the highest goes first.
struct KeySampled {
  Slot slot;
  int64_t score;
  bool entered_pool;
};
// The pool's best entry named a key that has already gone.
struct GhostDropped {
  KeyId key;
};
// Sent once it has left the pool, and before its KeyRemoved.
struct VictimChosen {
  Slot slot;
  int64_t score;  // As it was when sampled; 0 under random and ideal policies.
};
enum class EvictionOutcome : uint8_t {
  kEnoughFreed,
  kOutOfTime,  // The command goes ahead, and eviction goes on after it.
  kForbidden,  // noeviction
  kNoCandidates,
  kEmptySample,
};
struct EvictionEnded {
  EvictionOutcome outcome;
  int64_t evicted;
  int64_t freed_bytes;
  int64_t elapsed_ns;
};

// ---- The server

struct TableResized {
  uint16_t db;
  TableId table;
  uint32_t buckets_before;
  uint32_t buckets_after;
};
struct SettingChanged {
  Setting setting;
};

using Event = std::variant<KeyRead, KeyTouched, KeyStored, DeadlineChanged, KeyRemoved,
                           WriteRejected, CycleBegan, RoundBegan, KeyExamined, RoundEnded,
                           CycleEnded, EvictionBegan, KeySampled, GhostDropped, VictimChosen,
                           EvictionEnded, TableResized, SettingChanged>;

// Watching changes no result. An observer may read the server that it watches during the call.
class Observer {
 public:
  virtual ~Observer() = default;
  virtual void On(const Event& event) = 0;
};

}  // namespace evictlab
