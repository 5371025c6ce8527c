#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "study/advisor/evidence.h"
#include "traffic/trace/trace.h"

namespace evictlab {

// A MONITOR log read as the behaviour of an application, on a server that was already warm.
struct Replay {
  // Its first requests are stamped before its start_us(): they are the warm-up.
  std::unique_ptr<Source> source;
  int64_t warm_up_us = 0;  // For RunPlan.
  std::vector<Check> checks;
  std::vector<Message> notes;  // The trace's own, then what was inferred and assumed.
};

// Reads the whole trace. The one stream suits every one of `candidates`.
Replay ReplayAsApplication(std::unique_ptr<Trace> trace, const Evidence& evidence,
                           std::span<const Settings> candidates, uint64_t seed);

}  // namespace evictlab
