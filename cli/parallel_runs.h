#pragma once

#include <functional>
#include <span>
#include <vector>

#include "study/simulation.h"

namespace evictlab {

// Every core of this machine.
int DefaultThreads();

// Calls `task` with each index below `count`. If any call throws, so does this.
void ParallelFor(size_t count, int threads, const std::function<void(size_t)>& task);

// Runs each configuration on the same requests, which are read once, and gives the results in the
// same order. They do not depend on `threads`. Memory follows neither the number of configurations
// nor, Belady aside, the number of requests. The source's start replaces the plan's.
std::vector<RunResult> RunAll(Source& source, std::span<const Settings> configs, RunPlan plan,
                              int threads);

}  // namespace evictlab
