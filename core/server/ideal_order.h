#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "server/request.h"
#include "server/settings.h"
#include "server/slot_heap.h"

namespace evictlab {

// For each request of a run, when the value that it leaves behind is next needed.
class Future {
 public:
  static constexpr uint32_t kNever = 0xFFFFFFFF;

  // Takes every request of the run, in order. Throws InputError past 4,294,967,294 of them.
  void Append(std::span<const Request> requests);
  // Requests are numbered from 0.
  uint32_t NextUse(int64_t request) const {
    return request < static_cast<int64_t>(next_use_.size())
               ? next_use_[static_cast<size_t>(request)]
               : kNever;
  }

 private:
  LargeArray<uint32_t> next_use_;
  LargeArray<uint32_t> last_request_;  // By KeyId.
};

// The bookkeeping that Redis does without: every key in the exact order in which it should go.
//   ideal-lru  least recently used, from a linked list
//   ideal-lfu  fewest uses since it was stored, and of those the least recently used
//   belady     needed again furthest in the future
// None of it is charged to used_memory, so that policies are compared on equal room.
class IdealOrder {
 public:
  // Forgets every key. Under any other policy the order is inactive.
  void Restart(Policy policy);
  void Foresee(std::shared_ptr<const Future> future) { future_ = std::move(future); }

  bool active() const { return IsIdeal(policy_); }
  bool lacks_future() const { return policy_ == Policy::kBelady && future_ == nullptr; }

  // `request` numbers the request being served.
  void Add(Slot slot, int64_t request);
  void Use(Slot slot, int64_t request, bool touches);
  void Erase(Slot slot);
  // There is a key.
  Slot Victim() const {
    return policy_ == Policy::kIdealLru ? links_[kNoSlot].newer : heap_.top().slot;
  }

 private:
  struct Link {
    Slot older = kNoSlot;
    Slot newer = kNoSlot;
  };

  void Rank(Slot slot, int64_t uses);

  Policy policy_ = Policy::kNoEviction;
  LargeArray<Link> links_;  // By Slot: a ring through kNoSlot.
  SlotHeap heap_;
  int64_t ticks_ = 0;
  std::shared_ptr<const Future> future_;
};

}  // namespace evictlab
