#pragma once

#include <string_view>
#include <vector>

#include "base/message.h"
#include "study/simulation.h"

namespace evictlab {

// A known way for expiry or eviction to go wrong, recognised in a run. Each part is a sentence.
struct Finding {
  std::string_view id;  // Stable, such as "late-expiry". docs/findings.md lists them.
  Message what;
  Message evidence;
  Message change;
};

// The gravest first; empty for a healthy run. Reads only the result, so a trace does as well as a
// scenario. Conditions that show over time need the run's timeline.
std::vector<Finding> FindingsOf(const RunResult& run);

}  // namespace evictlab
