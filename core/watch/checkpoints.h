#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "watch/live_run.h"

namespace evictlab {

// Copies of a run, evenly spaced in work, so that going back costs little. When they outgrow their
// budget, every other one is dropped. The first is the run's start and always stays.
class Checkpoints {
 public:
  static constexpr int64_t kBudgetBytes = 24 << 20;
  static constexpr int64_t kFirstSpacing = 20'000;

  void StartAgain(const LiveRun& start);
  // Keeps a copy if enough work has been done since the last one.
  void Offer(const LiveRun& run);
  // The latest one from before `time_us`, or the start.
  const LiveRun& Before(int64_t time_us) const;
  void DropFrom(int64_t time_us);

  int64_t MemoryBytes() const;

 private:
  std::vector<std::unique_ptr<const LiveRun>> kept_;
  int64_t spacing_ = kFirstSpacing;
};

}  // namespace evictlab
