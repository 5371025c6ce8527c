#pragma once

#include <span>

#include "study/page.h"
#include "study/simulation.h"
#include "study/subject.h"
#include "study/variation.h"

namespace evictlab {

// Runs that differ only in policy, ranked. `configured` is the one that the settings ask for.
Page ComparePage(const Subject& subject, std::span<const RunResult> runs, Policy configured);

// One run for each of Combinations(variations), in that order.
Page SweepPage(const Subject& subject, std::span<const RunResult> runs,
               std::span<const Variation> variations);

}  // namespace evictlab
