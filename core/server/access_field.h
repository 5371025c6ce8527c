#pragma once

#include <algorithm>
#include <cstdint>

#include "base/random.h"

namespace evictlab {

// Every value has one 24-bit field, and the policy decides how it is read. Changing the policy
// converts nothing: the same bits are simply read the other way.

// Ticks from `stamp` to `now` on a clock that wraps after `max`. Redis is one tick short across a
// wrap; Valkey is exact.
constexpr uint32_t TicksSince(uint32_t stamp, uint32_t now, uint32_t max, bool wraps_exactly) {
  if (now >= stamp) [[likely]] {
    return now - stamp;
  }
  return now + (max - stamp) + (wraps_exactly ? 1 : 0);
}

// As an LRU stamp, the field is the Unix second of the last use. Keys used within one second look
// alike, and the clock wraps every 194 days.
inline constexpr uint32_t kLruClockMax = (1U << 24) - 1;

// As an LFU field, it is a 16-bit Unix minute above an 8-bit Morris counter. Each use first takes a
// point off for every `decay_minutes` since the last use, and then adds one with a chance that
// falls as the counter rises. Eight bits can thus tell ten uses from a hundred thousand. A new key
// starts at 5, not 0, so that it has time to earn its place.
struct LfuRules {
  static constexpr uint32_t kNewCounter = 5;
  static constexpr uint32_t kMaxCounter = 255;
  static constexpr uint32_t kMaxMinute = 0xFFFF;

  uint32_t log_factor = 10;
  uint32_t decay_minutes = 1;
  bool wraps_exactly = false;

  static constexpr uint32_t MinuteOf(uint32_t field) { return field >> 8; }
  static constexpr uint32_t CounterOf(uint32_t field) { return field & kMaxCounter; }
  static constexpr uint32_t Field(uint32_t minute, uint32_t counter) {
    return minute << 8 | counter;
  }

  constexpr uint32_t Decayed(uint32_t field, uint32_t minute) const {
    const uint32_t elapsed = TicksSince(MinuteOf(field), minute, kMaxMinute, wraps_exactly);
    const uint32_t loss = decay_minutes <= 1 ? elapsed * decay_minutes : elapsed / decay_minutes;
    return CounterOf(field) - std::min(CounterOf(field), loss);
  }

  // A use raises `counter` once in this many tries.
  constexpr int64_t OneIn(uint32_t counter) const {
    return int64_t{std::max(counter, kNewCounter) - kNewCounter} * log_factor + 1;
  }

  constexpr uint32_t Touched(uint32_t field, uint32_t minute, Random& random) const {
    const uint32_t counter = Decayed(field, minute);
    const bool heads = random.Unit() * static_cast<double>(OneIn(counter)) < 1;
    return Field(minute, std::min(counter + static_cast<uint32_t>(heads), kMaxCounter));
  }
};

}  // namespace evictlab
