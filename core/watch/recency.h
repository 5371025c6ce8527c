#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/units.h"
#include "server/entry.h"

namespace evictlab {

class Server;

// A key's place in true LRU order among those that the policy may evict. 1 is the least recent.
struct Rank {
  int64_t place = 0;
  int64_t of = 0;
  bool exact = true;  // Otherwise it is estimated from an even spread of the keys.
};

// When each key was last used, exactly: what Redis's 24 bits only approximate.
class Recency {
 public:
  void Use(KeyId key, int64_t time_us) {
    if (key >= stamps_.size()) [[unlikely]] {
      stamps_.resize(size_t{key} + 1);
    }
    latest_ = std::max(latest_ + 1, time_us * kNsPerUs);
    stamps_[key] = latest_;
  }

  int64_t IdleUs(KeyId key, int64_t now_us) const {
    return key < stamps_.size() ? std::max<int64_t>(now_us - stamps_[key] / kNsPerUs, 0) : 0;
  }

  // Looks at no more than `max_probes` slots.
  Rank RankOf(const Server& server, Slot victim, size_t max_probes) const;

  int64_t MemoryBytes() const { return std::ssize(stamps_) * int64_t{sizeof(int64_t)}; }

 private:
  int64_t StampOf(KeyId key) const { return key < stamps_.size() ? stamps_[key] : 0; }

  // By KeyId: nanoseconds, nudged so that no two are equal.
  std::vector<int64_t> stamps_;
  int64_t latest_ = 0;
};

}  // namespace evictlab
