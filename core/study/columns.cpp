#include "study/columns.h"

namespace evictlab {

bool IsSpeltAsNumber(Setting setting) {
  const SettingUnit unit = Describe(setting).unit;
  return unit == SettingUnit::kCount || unit == SettingUnit::kPercent ||
         unit == SettingUnit::kBytes;
}

std::vector<size_t> ClassesInUse(const RunResult& run) {
  std::vector<size_t> used;
  for (size_t key_class = 0; key_class < run.class_names.size(); ++key_class) {
    const Counters& counters = run.stats.classes[key_class];
    const int64_t activity = counters.keyspace_hits + counters.keyspace_misses() + counters.writes +
                             counters.rejected_writes + counters.expired_keys +
                             counters.evicted_keys + counters.deleted_keys;
    if (activity > 0 || run.census[key_class].stored.keys > 0) used.push_back(key_class);
  }
  return used;
}

}  // namespace evictlab
