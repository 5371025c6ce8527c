#include "server/slot_heap.h"

namespace evictlab {

void SlotHeap::Set(Slot slot, int64_t priority) {
  if (slot >= places_.size()) places_.resize(slot + 1, kAbsent);
  if (places_[slot] == kAbsent) {
    places_[slot] = static_cast<uint32_t>(items_.size());
    items_.emplace_back();
  }
  Settle(places_[slot], {priority, slot});
}

void SlotHeap::Erase(Slot slot) {
  const size_t hole = places_[slot];
  const Item last = items_.back();
  items_.pop_back();
  places_[slot] = kAbsent;
  if (last.slot != slot) Settle(hole, last);
}

void SlotHeap::Settle(size_t hole, Item item) {
  for (; hole > 0 && item.priority < items_[(hole - 1) / 2].priority; hole = (hole - 1) / 2) {
    Put(hole, items_[(hole - 1) / 2]);
  }
  for (size_t child = 2 * hole + 1; child < items_.size(); hole = child, child = 2 * hole + 1) {
    if (child + 1 < items_.size()) {
      child += static_cast<size_t>(items_[child + 1].priority < items_[child].priority);
    }
    if (item.priority <= items_[child].priority) break;
    Put(hole, items_[child]);
  }
  Put(hole, item);
}

void SlotHeap::Put(size_t place, Item item) {
  items_[place] = item;
  places_[item.slot] = static_cast<uint32_t>(place);
}

}  // namespace evictlab
