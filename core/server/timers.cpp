#include "server/timers.h"

#include <bit>

namespace evictlab {

void Timers::Restart(bool active) {
  active_ = active;
  heap_ = {};
  timers_by_class_.clear();
}

void Timers::Price(const Settings& settings) {
  queue_ = static_cast<TimerQueue>(settings[Setting::kTimerQueue]);
  step_ns_ = settings[Setting::kCostTimerStep];
}

[[gnu::noinline]] void Timers::Set(Slot slot, KeyClass key_class, int64_t deadline_ms, bool fired,
                                   Clock& clock, Stats& stats) {
  const bool had_timer = heap_.Contains(slot);
  const bool has_timer = deadline_ms != kNoDeadline;
  if (!had_timer && !has_timer) return;
  // The list is searched, halfway on average, for a timer that changes before it fires.
  const auto timers = static_cast<int64_t>(heap_.size());
  Charge(key_class, static_cast<int64_t>(std::bit_width(heap_.size() + 1)),
         had_timer && !fired ? timers / 2 + 1 : 1, clock, stats);

  if (key_class >= timers_by_class_.size()) timers_by_class_.resize(key_class + 1);
  timers_by_class_[key_class] += static_cast<int>(has_timer) - static_cast<int>(had_timer);
  if (has_timer) {
    heap_.Set(slot, deadline_ms);
  } else {
    heap_.Erase(slot);
  }
}

void Timers::ChargeLoopTurn(Clock& clock, Stats& stats) const {
  for (size_t key_class = 0; key_class < timers_by_class_.size(); ++key_class) {
    Charge(key_class, 0, timers_by_class_[key_class], clock, stats);
  }
}

void Timers::Charge(size_t key_class, int64_t heap_steps, int64_t list_steps, Clock& clock,
                    Stats& stats) const {
  stats.timer_heap_cpu_ns += heap_steps * step_ns_;
  stats.timer_list_cpu_ns += list_steps * step_ns_;
  const int64_t paid_ns = (queue_ == TimerQueue::kHeap ? heap_steps : list_steps) * step_ns_;
  stats.classes[key_class].expiry_cpu_ns += paid_ns;
  clock.Spend(paid_ns);
}

}  // namespace evictlab
