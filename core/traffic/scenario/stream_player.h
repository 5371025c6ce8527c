#pragma once

#include <cstdint>
#include <memory>

#include "base/random.h"
#include "traffic/key_catalog.h"
#include "traffic/scenario/scenario.h"

namespace evictlab {

// Turns one Stream into requests. Times are microseconds since the start of the run.
class StreamPlayer {
 public:
  // `owner_name` names the stream whose keys these are; with the seed, it decides their sizes and
  // TTLs. No request comes before `earliest_us`.
  StreamPlayer(const Stream& stream, std::string_view owner_name, KeyCatalog::FamilyId family,
               uint64_t seed, int64_t earliest_us);

  // kNeverUs once it has ended.
  int64_t next_us() const { return next_us_; }
  // Writes the request due at next_us(), with the key's index in its family where the id belongs.
  KeyCatalog::FamilyId Play(const KeyCatalog& catalog, Request& out);

 private:
  struct Plan;

  void OpenWindow(int64_t earliest_us);
  void Schedule();
  uint32_t PickIndex();
  int64_t TtlMs(uint32_t index);

  std::shared_ptr<const Plan> plan_;  // What never changes is shared by copies.
  Random random_;
  Random jitter_random_;   // Apart, so that adding jitter changes nothing but the TTLs.
  int64_t window_us_ = 0;  // How far the current window lies from the first.
  int64_t opened_us_ = 0;
  double gaps_ = 0;  // Mean gaps from the window's opening to the next request.
  int64_t next_us_ = kNeverUs;
  uint32_t position_ = 0;  // Of the patterns that go through the keys in order.
};

}  // namespace evictlab
