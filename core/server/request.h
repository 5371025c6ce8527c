#pragma once

#include <cstdint>

namespace evictlab {

// Names one key in one database. Traffic hands ids out densely from 0, and an id always comes with
// the same db, key_bytes and key_class.
using KeyId = uint32_t;
// A group of keys that results are broken down by: a scenario's stream, or a trace's prefix.
using KeyClass = uint8_t;

inline constexpr KeyId kMaxKeys = 500'000'000;
inline constexpr int64_t kMaxKeyBytes = 65'535;
inline constexpr int64_t kMaxValueBytes = int64_t{512} << 20;
inline constexpr int64_t kMaxDatabases = 65'536;
// The year 2200: the virtual clock counts nanoseconds in 63 bits.
inline constexpr int64_t kMaxTimeUs = 7'258'118'400'000'000;

enum class Op : uint8_t {
  kGet,     // Touches, and counts a hit or a miss. With kFillOnMiss, a kSet follows a miss.
  kPeek,    // Counts a hit or a miss without touching, as TTL and TYPE do.
  kSet,     // Replaces the value and the TTL.
  kUpdate,  // Creates or resizes the value and keeps the TTL, as INCR and HSET do.
  kDelete,
  kExpire,  // Sets the TTL; one of zero or less deletes the key.
  kPersist,
  // The rest name no key.
  kScan,  // One SCAN call on `db` with COUNT `value_bytes`, going on from the last one.
          // Once the cursor has come round, calls do nothing until one has kRestart.
  kFlushDb,
  kFlushAll,
  kClientBuffers,  // From now on, clients' buffers hold `ttl_ms` bytes.
  kConfigSet,      // Setting number `value_bytes` becomes `ttl_ms`.
};

constexpr bool NamesKey(Op op) { return op <= Op::kPersist; }

// One arrival at the server. It carries what the application would store after a miss, so nothing
// has to flow back to the traffic.
struct Request {
  enum Flag : uint8_t {
    kFillOnMiss = 1 << 0,    // kGet
    kKeepTtl = 1 << 1,       // kSet
    kIfAbsent = 1 << 2,      // kSet, as NX
    kIfPresent = 1 << 3,     // kSet, as XX; kUpdate that only shrinks, so is allowed when full
    kInteger = 1 << 4,       // The value is the decimal form of a 64-bit integer...
    kSmallInteger = 1 << 5,  // ...from 0 to 9,999, which some versions share. Set both.
    kRestart = 1 << 6,       // kScan
  };

  int64_t time_us = 0;  // Unix time; never less than that of the request before.
  int64_t ttl_ms = 0;   // From the moment of service; 0 for none.
  KeyId key = 0;
  uint32_t value_bytes = 0;
  uint16_t key_bytes = 0;
  uint16_t db = 0;
  KeyClass key_class = 0;
  Op op = Op::kGet;
  uint8_t flags = 0;

  bool operator==(const Request&) const = default;
};
static_assert(sizeof(Request) == 32);

}  // namespace evictlab
