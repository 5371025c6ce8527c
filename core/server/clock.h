#pragma once

#include <algorithm>
#include <cstdint>

#include "base/units.h"

namespace evictlab {

// Virtual Unix time. It counts nanoseconds, because freeing a key costs less than a microsecond.
class Clock {
 public:
  explicit Clock(int64_t start_us) : ns_(start_us * kNsPerUs) {}

  int64_t ns() const { return ns_; }
  int64_t us() const { return In(kNsPerUs); }
  int64_t ms() const { return In(kNsPerMs); }
  int64_t seconds() const { return In(kNsPerSecond); }
  int64_t minutes() const { return In(60 * kNsPerSecond); }

  void Spend(int64_t ns) { ns_ += ns; }
  void WaitUntil(int64_t ns) { ns_ = std::max(ns_, ns); }

 private:
  // Time is never negative, and unsigned division is the cheaper kind.
  int64_t In(uint64_t unit_ns) const {
    return static_cast<int64_t>(static_cast<uint64_t>(ns_) / unit_ns);
  }

  int64_t ns_;
};

}  // namespace evictlab
