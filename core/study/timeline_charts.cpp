#include "study/timeline_charts.h"

#include <algorithm>
#include <array>
#include <optional>

#include "phrases/study.h"

namespace evictlab {
namespace {

struct MeasureInfo {
  const Phrase& title;
  Quantity quantity;
  Tone tone;
  int64_t Sample::* field;
  bool is_level = false;  // Otherwise the field is cumulative.
};

const MeasureInfo& InfoOf(Measure measure) {
  using enum Quantity;
  static constexpr std::array<MeasureInfo, 8> kByMeasure{{
      {phrases::kChartHitRatio, kFraction, Tone::kGood, &Sample::keyspace_hits},
      {phrases::kChartMemory, kBytes, Tone::kMemory, &Sample::used_memory, true},
      {phrases::kChartKeys, kCount, Tone::kMemory, &Sample::keys, true},
      {phrases::kChartStale, kCount, Tone::kExpiry, &Sample::stale_keys, true},
      {phrases::kChartExpired, kCount, Tone::kExpiry, &Sample::expired_keys},
      {phrases::kChartEvicted, kCount, Tone::kEviction, &Sample::evicted_keys},
      {phrases::kChartRejected, kCount, Tone::kWarning, &Sample::rejected_writes},
      {phrases::kChartExpiryCpu, kFraction, Tone::kExpiry, &Sample::expiry_cpu_ns},
  }};
  return kByMeasure[static_cast<size_t>(measure)];
}

double Seconds(int64_t us) { return static_cast<double>(us) / kUsPerSecond; }

// Empty for the hit ratio of a stretch with no reads.
std::optional<double> ValueOver(std::span<const Sample> stretch, Measure measure) {
  const MeasureInfo& info = InfoOf(measure);
  if (info.is_level) {
    return static_cast<double>(*std::ranges::max_element(stretch.subspan(1), {}, info.field).*
                               info.field);
  }
  const auto growth = [&](int64_t Sample::* field) {
    return static_cast<double>(stretch.back().*field - stretch.front().*field);
  };
  if (measure == Measure::kHitRatio) {
    const double reads = growth(&Sample::keyspace_hits) + growth(&Sample::keyspace_misses);
    return reads == 0 ? std::nullopt : std::optional(growth(info.field) / reads);
  }
  const double per_us = growth(info.field) / growth(&Sample::time_us);
  return measure == Measure::kExpiryCpu ? per_us / kNsPerUs : per_us * kUsPerSecond;
}

}  // namespace

Series TimelineSeries(std::span<const Sample> timeline, Measure measure, size_t max_points) {
  const MeasureInfo& info = InfoOf(measure);
  Series series{.tone = info.tone};
  if (timeline.size() < 2) return series;
  if (info.is_level) series.points.push_back({0, static_cast<double>(timeline[0].*info.field)});
  const size_t last = timeline.size() - 1;
  size_t step = (last + max_points - 1) / max_points;
  if (measure == Measure::kHitRatio) {
    // A ratio of a handful of reads is only noise.
    constexpr int64_t kReadsPerPoint = 200;
    const int64_t reads = timeline[last].keyspace_hits + timeline[last].keyspace_misses;
    step = std::max(step, last / static_cast<size_t>(std::clamp<int64_t>(reads / kReadsPerPoint, 20,
                                                                         kMaxIntervals)));
  }
  for (size_t from = 0; from < last; from += step) {
    const size_t to = std::min(from + step, last);
    if (const auto value = ValueOver(timeline.subspan(from, to - from + 1), measure)) {
      series.points.push_back({Seconds(timeline[to].time_us), *value});
    }
  }
  return series;
}

Chart TimelineChart(std::span<const Sample> timeline, Measure measure, Language language) {
  const MeasureInfo& info = InfoOf(measure);
  Chart chart{.title = Message(info.title).In(language),
              .kind = Chart::Kind::kTimeline,
              .x = Quantity::kSeconds,
              .y = info.quantity,
              .series = {TimelineSeries(timeline, measure)}};
  if (timeline.empty()) return chart;
  chart.x_end = Seconds(timeline.back().time_us);
  // A limit far above the line would flatten it.
  const int64_t limit = timeline.back().maxmemory;
  const int64_t peak = std::ranges::max(timeline, {}, &Sample::used_memory).used_memory;
  if (measure == Measure::kMemory && limit > 0 && limit <= 4 * peak) {
    chart.level = {.label = "maxmemory " + FormatBytes(limit), .y = static_cast<double>(limit)};
  }
  return chart;
}

bool IsWorthCharting(std::span<const Sample> timeline, Measure measure) {
  // Nearly every run spends a trace of CPU on expiry.
  constexpr double kNoticeableCpu = 0.01;
  if (measure == Measure::kExpiryCpu) {
    return std::ranges::any_of(TimelineSeries(timeline, measure).points,
                               [](Point point) { return point.y >= kNoticeableCpu; });
  }
  return timeline.size() > 2 && std::ranges::any_of(timeline, [&](const Sample& sample) {
           return sample.*InfoOf(measure).field > 0;
         });
}

}  // namespace evictlab
