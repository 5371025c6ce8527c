#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/histogram.h"
#include "server/entry.h"
#include "server/events.h"

namespace evictlab {

// What is counted for each key class. Names that INFO has mean what they mean there.
struct Counters {
  int64_t keyspace_hits = 0;
  std::array<int64_t, kMissCauseCount> misses_by_cause{};
  int64_t writes = 0;  // Values stored.
  int64_t rejected_writes = 0;
  int64_t expired_keys = 0;
  int64_t expired_keys_active = 0;  // By the cycle or a timer; the rest were met by a command.
  int64_t evicted_keys = 0;
  int64_t evicted_dead_keys = 0;  // Part of evicted_keys.
  int64_t deleted_keys = 0;
  int64_t dead_values_served = 0;
  int64_t expiry_cpu_ns = 0;
  int64_t eviction_cpu_ns = 0;

  int64_t keyspace_misses() const;
  double hit_ratio() const;  // 0 when nothing was read.
  Counters& operator+=(const Counters& other);
};

// A stall is the time that a request waits behind expiry, eviction, rehashing or a long command, on
// top of any queue of ordinary commands. Shorter ones than this are not counted.
inline constexpr int64_t kLeastStallUs = 100;

struct ClassStats : Counters {
  Histogram expiry_lag_ms;       // From the first dead millisecond to removal.
  Histogram age_at_eviction_ms;  // Since the value was written.
  Histogram stall_us;

  ClassStats& operator+=(const ClassStats& other);
};

// What is counted for the server as a whole.
struct ServerStats {
  int64_t requests = 0;
  int64_t commands = 0;  // A miss that is filled makes two.
  int64_t used_memory_peak = 0;

  int64_t slow_cycles = 0;  // Only those that had a key with a TTL to look at.
  int64_t fast_cycles = 0;
  int64_t expired_time_cap_reached_count = 0;
  int64_t keys_examined = 0;
  std::array<int64_t, kRoundOutcomeCount> rounds_by_outcome{};
  int64_t longest_cycle_ns = 0;
  double expired_stale_fraction = 0;  // Redis's own estimate; INFO shows it times 100.

  // Under timer expiry, what each kind of queue would have cost. Only the chosen one is charged.
  int64_t timer_heap_cpu_ns = 0;
  int64_t timer_list_cpu_ns = 0;

  int64_t longest_eviction_ns = 0;
  int64_t largest_eviction_keys = 0;  // The most evicted for one command.
  int64_t eviction_timeouts = 0;
  int64_t evicted_for_tables = 0;  // Evictions that paid for a new bucket array.
  int64_t evicted_for_client_buffers = 0;
  int64_t databases_emptied = 0;  // Evictions of a database's last key while others had keys.
  int64_t last_emptied_db = -1;
  int64_t client_buffers_peak = 0;
  int64_t table_resizes = 0;
  int64_t first_eviction_us = -1;  // Unix time, or -1 for never.
  int64_t first_rejection_us = -1;
};

struct Stats : ServerStats {
  std::vector<ClassStats> classes;  // By KeyClass, up to the highest seen.

  Counters TotalCounters() const;  // Cheap enough for every sample.
  ClassStats Total() const;
};

struct KeysAndBytes {
  int64_t keys = 0;
  int64_t bytes = 0;  // Of the keys and values, without the tables.

  KeysAndBytes& operator+=(const KeysAndBytes& other) {
    keys += other.keys;
    bytes += other.bytes;
    return *this;
  }
  bool operator==(const KeysAndBytes&) const = default;
};

// What is in memory at one moment.
struct Population {
  KeysAndBytes stored;
  KeysAndBytes with_deadline;
  KeysAndBytes stale;
  Histogram waiting_ms;  // How long the stale keys have been dead so far.

  Population& operator+=(const Population& other);
};

// The parts of used_memory.
struct MemoryParts {
  int64_t idle = 0;
  int64_t client_buffers = 0;
  int64_t keys = 0;  // Keys and values.
  int64_t tables = 0;

  int64_t total() const { return idle + client_buffers + keys + tables; }
};

}  // namespace evictlab
