#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "server/stats.h"

namespace evictlab {

// Counts stale keys at evenly spaced moments without visiting them: each deadline is filed under
// the first of those moments that it precedes. It covers a limited number of moments, after which
// its owner restarts it and files every key again.
class StaleCounter {
 public:
  void Restart(int64_t origin_ms, int64_t step_ms) {
    origin_ms_ = asked_ms_ = origin_ms;
    step_ms_ = step_ms;
    horizon_ms_ = origin_ms + kMoments * step_ms;
    stale_ = {};
    bins_.assign(kMoments, {});
  }

  // Negative amounts take a key out again.
  void File(int64_t deadline_ms, int64_t keys, int64_t bytes) {
    if (deadline_ms >= horizon_ms_) return;
    KeysAndBytes& bin = deadline_ms < asked_ms_ ? stale_ : BinOf(deadline_ms);
    bin.keys += keys;
    bin.bytes += bytes;
  }

  int64_t step_ms() const { return step_ms_; }
  bool IsOnGrid(int64_t time_ms) const {
    return step_ms_ > 0 && (time_ms - origin_ms_) % step_ms_ == 0;
  }
  bool Covers(int64_t time_ms) const { return time_ms >= asked_ms_ && time_ms <= horizon_ms_; }

  // The moment is on the grid and covered.
  KeysAndBytes At(int64_t time_ms) {
    for (; asked_ms_ < time_ms; asked_ms_ += step_ms_) stale_ += BinOf(asked_ms_);
    return stale_;
  }

 private:
  static constexpr int64_t kMoments = 1024;

  KeysAndBytes& BinOf(int64_t time_ms) {
    return bins_[static_cast<size_t>((time_ms - origin_ms_) / step_ms_)];
  }

  int64_t origin_ms_ = 0;
  int64_t step_ms_ = 0;
  int64_t asked_ms_ = 0;
  int64_t horizon_ms_ = std::numeric_limits<int64_t>::min();
  KeysAndBytes stale_;
  std::vector<KeysAndBytes> bins_;
};

}  // namespace evictlab
