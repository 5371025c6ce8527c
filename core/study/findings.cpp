#include "study/findings.h"

#include <algorithm>
#include <initializer_list>

#include "base/text.h"
#include "study/findings/checks.h"

namespace evictlab {
namespace findings {

Run::Run(const RunResult& result)
    : RunResult(result), total(stats.Total()), population(TotalCensus()) {
  for (const Sample& sample : timeline) peak_keys = std::max(peak_keys, sample.keys);
}

std::string Run::ClassName(size_t key_class) const { return Printable(class_names[key_class], 60); }

}  // namespace findings

std::vector<Finding> FindingsOf(const RunResult& run) {
  using Check = std::optional<Finding> (*)(const findings::Run&);
  const findings::Run summed(run);
  std::vector<Finding> found;
  // Of checks that see the same harm, only the first to speak is heard: it names the nearer cause.
  const auto first_of = [&](std::initializer_list<Check> checks) {
    for (const Check check : checks) {
      if (std::optional<Finding> finding = check(summed)) {
        found.push_back(*std::move(finding));
        return;
      }
    }
  };
  first_of({findings::NoRoomForKeys});
  if (!found.empty()) return found;
  first_of({findings::ClientBuffers});
  first_of({findings::RejectedWrites});
  first_of({findings::ReplicaDivergence});
  first_of({findings::LocksEvicted});
  first_of({findings::DeadValuesServed});
  first_of({findings::TableGrowth, findings::EvictionStall});
  first_of({findings::Avalanche, findings::ExpiryOverload});
  first_of({findings::DatabaseEmptied, findings::CachePollution, findings::LfuDropsNewKeys,
            findings::LfuKeepsOldFavourites, findings::Thrashing});
  first_of({findings::StaleKeys, findings::LateExpiry});
  return found;
}

}  // namespace evictlab
