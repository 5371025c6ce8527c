#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "study/simulation.h"

namespace evictlab {

// What JSON, CSV, tables and pages have in common.

struct SampleColumn {
  std::string_view name;
  int64_t Sample::* value;
};
// All of a sample but its time.
inline constexpr std::array<SampleColumn, 16> kSampleColumns{{
    {"requests", &Sample::requests},
    {"keyspace_hits", &Sample::keyspace_hits},
    {"keyspace_misses", &Sample::keyspace_misses},
    {"expired_keys", &Sample::expired_keys},
    {"evicted_keys", &Sample::evicted_keys},
    {"rejected_writes", &Sample::rejected_writes},
    {"used_memory", &Sample::used_memory},
    {"maxmemory", &Sample::maxmemory},
    {"keys", &Sample::keys},
    {"expires", &Sample::expires},
    {"stale_keys", &Sample::stale_keys},
    {"stale_bytes", &Sample::stale_bytes},
    {"expiry_cpu_ns", &Sample::expiry_cpu_ns},
    {"eviction_cpu_ns", &Sample::eviction_cpu_ns},
    {"stalled_requests", &Sample::stalled_requests},
    {"stall_us", &Sample::stall_us},
}};

// By MissCause.
inline constexpr std::array<std::string_view, kMissCauseCount> kMissCauseFields{
    "first_seen", "expired", "evicted", "deleted", "write_rejected"};

inline constexpr std::string_view kIdealPolicyNote = "ideal baseline, not a Redis setting";

// Whether data gives the setting as a plain number, and not as words or with a unit.
bool IsSpeltAsNumber(Setting setting);

// The classes that a run read, wrote or held.
std::vector<size_t> ClassesInUse(const RunResult& run);

}  // namespace evictlab
