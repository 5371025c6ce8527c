#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "server/request.h"

namespace evictlab {

struct PoolEntry {
  int64_t score;
  KeyId key;
};

// The best candidates of past samples, lowest score first. It holds names and scores as they were
// when sampled and never looks at them again: a key used since is evicted all the same, a key may
// be in it twice, and an entry for a key that has gone keeps its place until it reaches the top.
class EvictionPool {
 public:
  static constexpr size_t kMaxCapacity = 64;

  std::span<const PoolEntry> entries() const { return {entries_.data(), size_}; }
  bool empty() const { return size_ == 0; }

  // Keeps the best entries.
  void SetCapacity(size_t capacity) {
    capacity_ = capacity;
    const size_t excess = size_ - std::min(size_, capacity);
    size_ -= excess;
    for (size_t i = 0; i < size_; ++i) entries_[i] = entries_[i + excess];
  }

  // Goes in below entries of equal score, so that of those the first to come is the first to leave.
  bool Offer(PoolEntry offer) {
    size_t place = 0;
    if (size_ == capacity_) {
      if (offer.score <= entries_[0].score) return false;
      for (; place + 1 < size_ && entries_[place + 1].score < offer.score; ++place)
        entries_[place] = entries_[place + 1];
    } else {
      for (place = size_++; place > 0 && entries_[place - 1].score >= offer.score; --place)
        entries_[place] = entries_[place - 1];
    }
    entries_[place] = offer;
    return true;
  }

  PoolEntry TakeBest() { return entries_[--size_]; }

 private:
  std::array<PoolEntry, kMaxCapacity> entries_{};
  size_t size_ = 0;
  size_t capacity_ = 1;
};

}  // namespace evictlab
