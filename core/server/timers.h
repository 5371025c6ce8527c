#pragma once

#include <cstdint>
#include <vector>

#include "server/clock.h"
#include "server/settings.h"
#include "server/slot_heap.h"
#include "server/stats.h"

namespace evictlab {

// One timer for each key with a TTL: the way of expiring keys that Redis does not use.
//
// No key ever lingers, and the price is CPU. Redis's event loop keeps its few timers in an unsorted
// list, which it searches on every turn for the next one due; with a timer per key, that is a walk
// over all of them between any two requests. A heap costs only log n steps for each change. Both
// bills are kept, and the one for the chosen `timer-queue` is paid in virtual time.
class Timers {
 public:
  // Forgets every timer.
  void Restart(bool active);
  void Price(const Settings& settings);

  bool active() const { return active_; }
  // kNoDeadline if there is no timer.
  int64_t next_deadline_ms() const { return heap_.empty() ? kNoDeadline : heap_.top().priority; }
  Slot next_slot() const { return heap_.top().slot; }

  // Starts, moves or (with kNoDeadline) cancels a key's timer.
  void Set(Slot slot, KeyClass key_class, int64_t deadline_ms, bool fired, Clock& clock,
           Stats& stats);
  void ChargeLoopTurn(Clock& clock, Stats& stats) const;

 private:
  void Charge(size_t key_class, int64_t heap_steps, int64_t list_steps, Clock& clock,
              Stats& stats) const;

  bool active_ = false;
  TimerQueue queue_ = TimerQueue::kHeap;
  int64_t step_ns_ = 0;
  SlotHeap heap_;
  std::vector<int64_t> timers_by_class_;
};

}  // namespace evictlab
