#pragma once

#include <cstdint>
#include <vector>

#include "study/simulation.h"
#include "terminal.h"
#include "verify/real_client.h"

namespace evictlab {

// The same traffic, as a real server and the simulator took it.
struct SideBySide {
  // Taken at the same moments, from 0 to the end. The real ones lack what INFO cannot tell.
  std::vector<Sample> real;
  std::vector<Sample> simulated;
  int64_t requests = 0;
  int64_t duration_us = 0;  // As planned.
  int64_t worst_lag_us = 0;
  bool cycles_ran_out_of_time = false;  // On either side.
};

// Sends the traffic to the real server in real time. The simulator gets each request at the Unix
// time at which it was really sent, so the two share their LRU and LFU clocks, and a replay that
// falls behind slows both alike.
SideBySide ReplayOnBoth(Source& source, const RunPlan& plan, const Settings& settings,
                        RealClient& client, Progress& progress);

}  // namespace evictlab
