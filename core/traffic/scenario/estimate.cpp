#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/portable_math.h"
#include "phrases/scenario.h"
#include "traffic/scenario/event_player.h"
#include "traffic/scenario/scenario.h"

namespace evictlab {
namespace {

// How many times something starts that begins at `first_us` and repeats.
double Occurrences(int64_t first_us, int64_t every_us, int64_t duration_us) {
  if (first_us >= duration_us) return 0;
  const int64_t repeats = (duration_us - 1 - first_us) / every_us;
  return static_cast<double>(repeats + 1);
}

double RequestsOf(const Stream& stream, int64_t duration_us) {
  const double windows = Occurrences(stream.from_us, stream.every_us, duration_us);
  if (windows == 0) return 0;
  const auto requests_in = [&](int64_t open_us) {
    const auto length_us = static_cast<double>(std::min(open_us, stream.to_us - stream.from_us));
    const double requests = std::ceil(length_us * stream.rate / kUsPerSecond);
    return stream.pattern == Pattern::kScan ? std::min<double>(requests, stream.keys) : requests;
  };
  const int64_t last_open_us = (duration_us - 1 - stream.from_us) % stream.every_us + 1;
  return (windows - 1) * requests_in(stream.every_us) + requests_in(last_open_us);
}

// How many of a Zipf stream's keys are asked for at least once, summed over bands of ranks.
double ZipfKeysSeen(const Stream& stream, double requests) {
  const auto sum_over_ranks = [&](auto of_weight) {
    double sum = 0;
    for (uint32_t first = 0; first < stream.keys;) {
      const uint32_t width = std::clamp(first / 16, 1U, stream.keys - first);
      sum += width * of_weight(Pow(first + (width + 1) / 2.0, -stream.alpha));
      first += width;
    }
    return sum;
  };
  const double total = sum_over_ranks([](double weight) { return weight; });
  return sum_over_ranks([&](double weight) { return 1 - Exp(-requests * weight / total); });
}

double KeysSeen(const Stream& stream, double requests) {
  if (stream.pattern == Pattern::kUnique) return requests;
  if (stream.pattern == Pattern::kZipf) return ZipfKeysSeen(stream, requests);
  return std::min<double>(requests, stream.keys);
}

int64_t Saturated(double count) { return std::llround(std::min(count, 0x1p60)); }

}  // namespace

ScenarioSize EstimateSize(const Scenario& scenario, int64_t duration_us) {
  struct Family {
    double seen = 0;
    double reach = 0;  // The highest number that a stream can name.
  };
  std::vector<Family> families(scenario.streams.size());
  ScenarioSize size;
  double requests = 0;
  for (const Stream& stream : scenario.streams) {
    const double own_requests = RequestsOf(stream, duration_us);
    const bool unique = stream.pattern == Pattern::kUnique;
    Family& family = families[stream.owner];
    family.seen += stream.preload + KeysSeen(stream, own_requests);
    family.reach = std::max(family.reach,
                            stream.first + (unique ? stream.preload + own_requests : stream.keys));
    requests += stream.preload + own_requests;
    size.peak_rate += stream.rate;
  }
  double keys = 0;
  for (const Family& family : families) keys += std::min(family.seen, family.reach);
  for (const TimedEvent& event : scenario.events) {
    const double times = Occurrences(event.at_us, event.every_us, duration_us);
    requests += times * static_cast<double>(EventPlayer::StepCount(event, Saturated(keys)));
    if (NamesKey(event.action.op) && times > 0) ++keys;
  }
  size.keys = Saturated(keys);
  size.requests = Saturated(requests);
  return size;
}

void CheckSize(const Scenario& scenario, int64_t duration_us) {
  const ScenarioSize size = EstimateSize(scenario, duration_us);
  if (size.requests > kMaxScenarioRequests) {
    Refuse(phrases::kScenarioTooManyRequests, size.requests, kMaxScenarioRequests);
  }
  if (size.keys > kMaxKeys) Refuse(phrases::kScenarioTooManyKeys, size.keys, kMaxKeys);
}

}  // namespace evictlab
