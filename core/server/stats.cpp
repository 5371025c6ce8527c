#include "server/stats.h"

#include <numeric>

namespace evictlab {

int64_t Counters::keyspace_misses() const {
  return std::accumulate(misses_by_cause.begin(), misses_by_cause.end(), int64_t{0});
}

double Counters::hit_ratio() const {
  const int64_t reads = keyspace_hits + keyspace_misses();
  return reads == 0 ? 0 : static_cast<double>(keyspace_hits) / static_cast<double>(reads);
}

Counters& Counters::operator+=(const Counters& other) {
  for (const auto field :
       {&Counters::keyspace_hits, &Counters::writes, &Counters::rejected_writes,
        &Counters::expired_keys, &Counters::expired_keys_active, &Counters::evicted_keys,
        &Counters::evicted_dead_keys, &Counters::deleted_keys, &Counters::dead_values_served,
        &Counters::expiry_cpu_ns, &Counters::eviction_cpu_ns}) {
    this->*field += other.*field;
  }
  for (size_t cause = 0; cause < kMissCauseCount; ++cause)
    misses_by_cause[cause] += other.misses_by_cause[cause];
  return *this;
}

ClassStats& ClassStats::operator+=(const ClassStats& other) {
  Counters::operator+=(other);
  expiry_lag_ms += other.expiry_lag_ms;
  age_at_eviction_ms += other.age_at_eviction_ms;
  stall_us += other.stall_us;
  return *this;
}

Counters Stats::TotalCounters() const {
  Counters total;
  for (const ClassStats& stats : classes) total += stats;
  return total;
}

ClassStats Stats::Total() const {
  ClassStats total;
  for (const ClassStats& stats : classes) total += stats;
  return total;
}

Population& Population::operator+=(const Population& other) {
  stored += other.stored;
  with_deadline += other.with_deadline;
  stale += other.stale;
  waiting_ms += other.waiting_ms;
  return *this;
}

}  // namespace evictlab
