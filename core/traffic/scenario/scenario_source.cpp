#include "traffic/scenario/scenario_source.h"

#include <algorithm>
#include <array>

namespace evictlab {
namespace {

Stream PreloadOf(const Stream& stream, int64_t from_us) {
  Stream preload = stream;
  preload.name += " preload";
  preload.pattern = Pattern::kScan;
  preload.keys = stream.preload;
  preload.action = {.op = Op::kSet};
  preload.rate = static_cast<double>(kUsPerSecond) / kPreloadGapUs;
  preload.poisson = false;
  preload.from_us = from_us;
  preload.to_us = kNeverUs;
  preload.every_us = kNeverUs;
  return preload;
}

}  // namespace

ScenarioSource::ScenarioSource(const Scenario& scenario, uint64_t seed, int64_t duration_us)
    : duration_us_(duration_us), events_(scenario.events) {
  if (duration_us <= kMaxScenarioUs) CheckSize(scenario, duration_us);
  AddStreams(scenario, seed);
}

void ScenarioSource::AddStreams(const Scenario& scenario, uint64_t seed) {
  std::vector<KeyCatalog::FamilyId> families;
  const auto add = [&](const Stream& stream, int64_t earliest_us) {
    streams_.emplace_back(stream, scenario.streams[stream.owner].name, families[stream.owner], seed,
                          earliest_us);
  };
  int64_t loaded_us = 0;
  for (const Stream& stream : scenario.streams) {
    families.push_back(stream.owner < families.size()
                           ? families[stream.owner]
                           : catalog_.AddFamily({.prefix = stream.prefix,
                                                 .digits = stream.digits,
                                                 .db = stream.db,
                                                 .class_name = stream.class_name}));
    if (stream.preload == 0) continue;
    add(PreloadOf(stream, loaded_us), 0);
    loaded_us += stream.preload * kPreloadGapUs;
  }
  for (Stream stream : scenario.streams) {
    if (stream.rate == 0) continue;
    // New keys come after the preloaded ones.
    if (stream.pattern == Pattern::kUnique) stream.first += stream.preload;
    add(stream, loaded_us);
  }
}

int64_t ScenarioSource::next_us() const {
  int64_t next_us = events_.next_us();
  for (const StreamPlayer& stream : streams_) next_us = std::min(next_us, stream.next_us());
  return next_us < duration_us_ ? kScenarioStartUs + next_us : kNeverUs;
}

// Plays a short run of requests and only then looks up their ids, which have been fetched from
// memory in the meantime.
size_t ScenarioSource::PlayStreams(int64_t end_us, std::span<Request> out) {
  std::array<KeyCatalog::FamilyId, 64> families{};
  size_t count = 0;
  for (; count < std::min(out.size(), families.size()); ++count) {
    // At one moment, streams go in the file's order.
    int64_t next_us = end_us;
    StreamPlayer* next = nullptr;
    for (StreamPlayer& stream : streams_) {
      next = stream.next_us() < next_us ? &stream : next;
      next_us = std::min(next_us, stream.next_us());
    }
    if (next == nullptr) break;
    families[count] = next->Play(catalog_, out[count]);
    catalog_.Prefetch(families[count], out[count].key);
  }
  for (size_t i = 0; i < count; ++i) out[i].key = catalog_.Intern(families[i], out[i].key);
  return count;
}

size_t ScenarioSource::ReadBefore(int64_t time_us, std::span<Request> out) {
  const int64_t end_us =
      std::min({duration_us_, time_us - kScenarioStartUs, kMaxTimeUs - kScenarioStartUs});
  size_t count = 0;
  while (count < out.size()) {
    const size_t played = PlayStreams(std::min(end_us, events_.next_us()), out.subspan(count));
    count += played;
    if (played > 0) continue;
    if (events_.next_us() >= end_us) break;
    events_.Play(catalog_, out[count++]);
  }
  for (Request& request : out.first(count)) request.time_us += kScenarioStartUs;
  return count;
}

}  // namespace evictlab
