#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "study/findings.h"

// Each check recognises one condition. It speaks only when the condition has done harm that the
// run can show, since a finding on a healthy run teaches people to ignore them all.
namespace evictlab::findings {

// A run's result, with the sums that several checks need.
struct Run : RunResult {
  explicit Run(const RunResult& result);

  std::string ClassName(size_t key_class) const;
  // Whether the test holds of the policy at the start or of the one at the end.
  bool UsedPolicy(bool (*test)(Policy)) const {
    return test(settings.policy()) || test(final_settings.policy());
  }
  // The class that scores highest, if any scores above zero.
  template <typename Score>
  std::optional<size_t> WorstClass(Score score) const {
    std::optional<size_t> worst;
    int64_t highest = 0;
    for (size_t key_class = 0; key_class < census.size(); ++key_class) {
      if (const int64_t value = score(stats.classes[key_class], census[key_class], key_class);
          value > highest) {
        highest = value;
        worst = key_class;
      }
    }
    return worst;
  }

  ClassStats total;
  Population population;
  int64_t peak_keys = 0;
};

// 0 when there is no whole.
inline double Share(int64_t part, int64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}
inline int64_t Reads(const Counters& counters) {
  return counters.keyspace_hits + counters.keyspace_misses();
}
inline int64_t Misses(const Counters& counters, MissCause cause) {
  return counters.misses_by_cause[static_cast<size_t>(cause)];
}

// ---- Memory
std::optional<Finding> NoRoomForKeys(const Run& run);
std::optional<Finding> ClientBuffers(const Run& run);
std::optional<Finding> RejectedWrites(const Run& run);
std::optional<Finding> ReplicaDivergence(const Run& run);
std::optional<Finding> TableGrowth(const Run& run);
std::optional<Finding> EvictionStall(const Run& run);

// ---- The choice of victims
std::optional<Finding> LocksEvicted(const Run& run);
std::optional<Finding> DatabaseEmptied(const Run& run);
std::optional<Finding> CachePollution(const Run& run);
std::optional<Finding> LfuDropsNewKeys(const Run& run);
std::optional<Finding> LfuKeepsOldFavourites(const Run& run);
std::optional<Finding> Thrashing(const Run& run);

// ---- Expiry
std::optional<Finding> DeadValuesServed(const Run& run);
std::optional<Finding> Avalanche(const Run& run);
std::optional<Finding> ExpiryOverload(const Run& run);
std::optional<Finding> StaleKeys(const Run& run);
std::optional<Finding> LateExpiry(const Run& run);

}  // namespace evictlab::findings
