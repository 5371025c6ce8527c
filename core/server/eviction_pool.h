#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "server/entry.h"

namespace evictlab {

struct PoolEntry {
  int64_t score;
  KeyId key;
  Slot slot = kNoSlot;  // Where the key was when sampled, which saves looking for it.
};

// The best candidates of past samples, lowest score first. It holds names and scores as they were
// when sampled and never looks at them again: a key used since is evicted all the same, a key may
// be in it twice, and an entry for a key that has gone keeps its place until it reaches the top.
class EvictionPool {
 public:
  static constexpr size_t kMaxCapacity = 64;

  std::span<const PoolEntry> entries() const { return {cells_.data() + begin_, end_ - begin_}; }
  bool empty() const { return begin_ == end_; }
  const PoolEntry& best() const { return cells_[end_ - 1]; }

  // Keeps the best entries.
  void SetCapacity(size_t capacity) {
    capacity_ = capacity;
    begin_ = end_ - std::min(end_ - begin_, capacity);
  }

  // Goes in below entries of equal score, so that of those the first to come is the first to leave.
  bool Offer(PoolEntry offer) {
    if (end_ - begin_ < capacity_) {
      if (begin_ == 0) MoveToEnd();
      --begin_;
    } else if (offer.score <= cells_[begin_].score) {
      return false;
    }
    PoolEntry* hole = &cells_[begin_];
    for (const PoolEntry* last = &best(); hole != last && hole[1].score < offer.score; ++hole)
      *hole = hole[1];
    *hole = offer;
    return true;
  }

  PoolEntry TakeBest() { return cells_[--end_]; }

 private:
  void MoveToEnd() {
    std::copy_backward(cells_.begin(), cells_.begin() + static_cast<ptrdiff_t>(end_), cells_.end());
    begin_ = cells_.size() - end_;
    end_ = cells_.size();
  }

  // Entries come in near the bottom and leave at the top, so they slide down a longer array.
  std::array<PoolEntry, 2 * kMaxCapacity> cells_{};
  size_t begin_ = 0;
  size_t end_ = 0;
  size_t capacity_ = 1;
};

}  // namespace evictlab
