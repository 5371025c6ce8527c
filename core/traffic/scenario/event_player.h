#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "traffic/key_catalog.h"
#include "traffic/scenario/scenario.h"

namespace evictlab {

// Turns timed events into requests. Most take several steps: one for each setting, SCAN call or
// rise of the client buffers. Times are microseconds since the start of the run.
class EventPlayer {
 public:
  explicit EventPlayer(const std::vector<TimedEvent>& events);

  // kNeverUs once all have ended.
  int64_t next_us() const { return due_.empty() ? kNeverUs : due_.front().time_us; }
  // Writes the request due at next_us().
  void Play(KeyCatalog& catalog, Request& out);

  // How many requests one occurrence makes, when `keys` keys have been used so far.
  static int64_t StepCount(const TimedEvent& event, int64_t keys);

 private:
  struct Step {
    int64_t time_us;
    size_t event;
    int64_t began_us;
    int64_t number = 0;
    int64_t buffers_before = 0;
  };

  void Schedule(const Step& step);
  static bool Later(const Step& a, const Step& b);

  std::shared_ptr<const std::vector<TimedEvent>> events_;
  std::vector<Step> due_;  // A heap, the earliest first.
  int64_t client_buffers_ = 0;
};

}  // namespace evictlab
