#include "watch/checkpoints.h"

namespace evictlab {
namespace {

// A larger copy would hold up a frame, and too few would fit to be of use.
constexpr int64_t kLargestBytes = Checkpoints::kBudgetBytes / 3;
// Copying must stay a small part of the work.
constexpr int64_t kBytesPerWork = 64;

}  // namespace

void Checkpoints::StartAgain(const LiveRun& start) {
  kept_.clear();
  kept_.push_back(std::make_unique<const LiveRun>(start));
  spacing_ = kFirstSpacing;
}

void Checkpoints::Offer(const LiveRun& run) {
  const LiveRun& last = *kept_.back();
  const int64_t bytes = run.MemoryBytes();
  if (run.position().time_us <= last.position().time_us || bytes > kLargestBytes ||
      run.work() - last.work() < std::max(spacing_, bytes / kBytesPerWork)) {
    return;
  }
  while (MemoryBytes() + bytes > kBudgetBytes && kept_.size() > 1) {
    const size_t remaining = (kept_.size() + 1) / 2;
    for (size_t i = 1; i < remaining; ++i) kept_[i] = std::move(kept_[2 * i]);
    kept_.resize(remaining);
    spacing_ = run.work() / static_cast<int64_t>(remaining);
  }
  kept_.push_back(std::make_unique<const LiveRun>(run));
}

const LiveRun& Checkpoints::Before(int64_t time_us) const {
  size_t index = kept_.size() - 1;
  while (index > 0 && kept_[index]->position().time_us >= time_us) --index;
  return *kept_[index];
}

void Checkpoints::DropFrom(int64_t time_us) {
  while (kept_.size() > 1 && kept_.back()->position().time_us >= time_us) kept_.pop_back();
}

int64_t Checkpoints::MemoryBytes() const {
  int64_t bytes = 0;
  for (const auto& run : kept_) bytes += run->MemoryBytes();
  return bytes;
}

}  // namespace evictlab
