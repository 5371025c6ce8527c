#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "traffic/key_catalog.h"
#include "traffic/scenario/event_player.h"
#include "traffic/scenario/scenario.h"
#include "traffic/scenario/stream_player.h"
#include "traffic/source.h"

namespace evictlab {

// Every scenario starts at this whole minute: 2026-01-01 00:00 UTC.
inline constexpr int64_t kScenarioStartUs = 1'767'225'600 * kUsPerSecond;

// A scenario's requests. It is a value: a copy goes on from the same place with the same requests,
// however the reads are split. Each stream draws its own random numbers, so changing one stream
// leaves the others as they were.
class ScenarioSource final : public Source {
 public:
  // Traffic stops at the scenario's duration.
  ScenarioSource(const Scenario& scenario, uint64_t seed)
      : ScenarioSource(scenario, seed, scenario.duration_us) {}
  // Traffic stops at `duration_us` instead. With kNeverUs, streams that have no end go on for ever.
  ScenarioSource(const Scenario& scenario, uint64_t seed, int64_t duration_us);

  size_t Read(std::span<Request> out) override { return ReadBefore(kNeverUs, out); }
  // Reads only the requests that arrive before `time_us`, in Unix time.
  size_t ReadBefore(int64_t time_us, std::span<Request> out);
  // When the next request arrives, in Unix time; kNeverUs if none will.
  int64_t next_us() const;

  const KeyNames& names() const override { return catalog_; }
  int64_t start_us() const override { return kScenarioStartUs; }

  // For a console to name keys by: Intern() gives a key the id that streams use, or will use.
  KeyCatalog& catalog() { return catalog_; }
  const KeyCatalog& catalog() const { return catalog_; }

 private:
  void AddStreams(const Scenario& scenario, uint64_t seed);
  size_t PlayStreams(int64_t end_us, std::span<Request> out);

  int64_t duration_us_;
  KeyCatalog catalog_;
  EventPlayer events_;
  std::vector<StreamPlayer> streams_;
};

}  // namespace evictlab
