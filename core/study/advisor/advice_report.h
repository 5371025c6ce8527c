#pragma once

#include <span>
#include <string>
#include <string_view>

#include "study/advisor/advice.h"
#include "study/page.h"

namespace evictlab {

// `name` is the traffic's, safe to print.
Page AdvicePage(const Advice& advice, std::string_view name, Language language);
// {format, verdict, target_hit_ratio, recommended, predictions, ...}
std::string AdviceJson(const Advice& advice);
// A row for each prediction.
std::string AdviceCsv(const Advice& advice);

std::string_view NameOf(AdviceVerdict verdict);  // As in JSON.
// "allkeys-lfu at 30mb", and then the rest of `varied`.
Message DescribeConfig(const Settings& settings, std::span<const Setting> varied);
// Completes "It ...".
Message DescribeObstacle(Obstacle obstacle);
// With no more decimals than it has: 90%, 99.95%.
std::string FormatTarget(double hit_ratio);

}  // namespace evictlab
