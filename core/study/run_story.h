#pragma once

#include <vector>

#include "study/page.h"
#include "study/simulation.h"

namespace evictlab {

// What a run came to, in a paragraph each for reads, memory and expiry.
std::vector<Page::Block> RunStory(const RunResult& run);

}  // namespace evictlab
