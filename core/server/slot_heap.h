#pragma once

#include <cstdint>

#include "server/entry.h"

namespace evictlab {

// A binary heap of slots, lowest priority on top, in which any slot can be found and changed.
class SlotHeap {
 public:
  struct Item {
    int64_t priority;
    Slot slot;
  };

  size_t size() const { return items_.size(); }
  bool empty() const { return items_.empty(); }
  const Item& top() const { return items_.front(); }
  bool Contains(Slot slot) const { return slot < places_.size() && places_[slot] != kAbsent; }
  int64_t PriorityOf(Slot slot) const { return items_[places_[slot]].priority; }

  // Adds the slot, or changes its priority.
  void Set(Slot slot, int64_t priority);
  // The slot is in the heap.
  void Erase(Slot slot);

 private:
  static constexpr uint32_t kAbsent = 0xFFFFFFFF;

  void Settle(size_t hole, Item item);
  void Put(size_t place, Item item);

  LargeArray<Item> items_;
  LargeArray<uint32_t> places_;  // By Slot.
};

}  // namespace evictlab
