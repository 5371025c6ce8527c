#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/message.h"
#include "study/chart.h"
#include "study/simulation.h"

namespace evictlab {

enum class Measure : uint8_t {
  kHitRatio,
  kMemory,
  kKeys,
  kStaleKeys,
  kExpiredPerSecond,
  kEvictedPerSecond,
  kRejectedPerSecond,
  kExpiryCpu,
};

// One measure through a run, in at most `max_points` points. A ratio or a rate is taken over the
// stretch that ends at its point; a level is the highest in that stretch, so no peak is lost.
Series TimelineSeries(std::span<const Sample> timeline, Measure measure, size_t max_points = 200);
Chart TimelineChart(std::span<const Sample> timeline, Measure measure,
                    Language language = Language::kEnglish);

// False if the chart would be a flat line at zero.
bool IsWorthCharting(std::span<const Sample> timeline, Measure measure);

}  // namespace evictlab
