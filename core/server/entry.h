#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "base/large_array.h"
#include "server/request.h"

namespace evictlab {

// Where a stored key's Entry is. A slot is reused once its key has gone.
using Slot = uint32_t;
inline constexpr Slot kNoSlot = 0;

inline constexpr int64_t kNoDeadline = std::numeric_limits<int64_t>::max();

// Each database has two hash tables, chained through the same entries.
enum TableId : uint8_t { kKeysTable, kExpiresTable };

// A stored key. Its value is only a size.
struct alignas(32) Entry {
  enum Flag : uint8_t {
    kInUse = 1 << 0,
    kInteger = 1 << 1,
    kSharedInteger = 1 << 2,
    kRawString = 1 << 3,     // The value has an allocation of its own, however short it is.
    kDeadlineRoom = 1 << 4,  // An embedded layout keeps the deadline's room after PERSIST.
    kHasListEntry = 1 << 5,  // Shifted left by the TableId.
  };

  std::array<Slot, 2> next{};  // By TableId.
  KeyId key = 0;
  uint32_t access : 24 = 0;  // An LRU stamp, or an LFU minute and counter.
  uint32_t flags : 8 = 0;
  int64_t deadline_ms = kNoDeadline;  // Unix time. The key is still served in this millisecond.
  uint32_t value_bytes = 0;
  uint16_t key_bytes = 0;
  uint16_t db = 0;

  bool in_use() const { return (flags & kInUse) != 0; }
  bool has_deadline() const { return deadline_ms != kNoDeadline; }
  bool IsDead(int64_t now_ms) const { return now_ms > deadline_ms; }
};
static_assert(sizeof(Entry) == 32);

// Indexed by Slot. Element 0 is never in use.
using Entries = LargeArray<Entry>;

// Why a key is not there.
enum class MissCause : uint8_t { kFirstSeen, kExpired, kEvicted, kDeleted, kWriteRejected };
inline constexpr size_t kMissCauseCount = 5;

// What took a key out of memory.
enum class Removal : uint8_t {
  kLazyExpiry,
  kCycleExpiry,
  kTimerExpiry,
  kEviction,
  kDelete,
  kFlush
};

constexpr bool IsExpiry(Removal removal) { return removal <= Removal::kTimerExpiry; }

}  // namespace evictlab
