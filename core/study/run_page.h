#pragma once

#include "study/page.h"
#include "study/simulation.h"
#include "study/subject.h"

namespace evictlab {

// One run: what happened and why, its findings, then tables and charts.
Page RunPage(const Subject& subject, const RunResult& run);

}  // namespace evictlab
