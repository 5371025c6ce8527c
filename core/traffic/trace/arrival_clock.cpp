#include "traffic/trace/arrival_clock.h"

#include <cmath>

#include "base/error.h"
#include "base/units.h"
#include "phrases/trace.h"

namespace evictlab {

size_t ArrivalClock::Settle(std::span<Request> requests, bool ended) {
  if (rate_) {
    Pace(requests);
  } else if (whole_seconds_) {
    return SettleWholeSeconds(requests, ended);
  } else {
    KeepInOrder(requests);
  }
  return requests.size();
}

void ArrivalClock::Pace(std::span<Request> requests) {
  const double rate = rate_.value_or(1);
  const auto time_us = [rate](int64_t index) { return static_cast<double>(index) * 1e6 / rate; };
  if (time_us(paced_ + std::ssize(requests)) > static_cast<double>(kMaxTimeUs)) {
    Refuse(phrases::kTraceRunsTooLong);
  }
  for (Request& request : requests) request.time_us = static_cast<int64_t>(time_us(paced_++));
}

void ArrivalClock::KeepInOrder(std::span<Request> requests) {
  int64_t last_us = last_us_;
  for (Request& request : requests) {
    if (request.time_us < last_us) [[unlikely]] {
      request.time_us = last_us;
      ++late_;
    }
    last_us = request.time_us;
  }
  last_us_ = last_us;
}

size_t ArrivalClock::SettleWholeSeconds(std::span<Request> requests, bool ended) {
  size_t settled = 0;
  for (size_t i = held_; i < requests.size(); ++i) {
    const int64_t time_us = requests[i].time_us;
    if (time_us > last_us_) [[unlikely]] {
      if (time_us % kUsPerSecond != 0) {
        whole_seconds_ = false;
        if (second_is_full_) last_us_ += kUsPerSecond - 1;
        KeepInOrder(requests.subspan(settled));
        return requests.size();
      }
      Spread(requests.subspan(settled, i - settled));
      settled = i;
      last_us_ = time_us;
      second_is_full_ = false;
    } else if (time_us < last_us_ || second_is_full_ || i - settled == kMaxSpread) [[unlikely]] {
      late_ += time_us < last_us_ ? 1 : 0;
      requests[i].time_us = last_us_;
      if (!second_is_full_ && i - settled < kMaxSpread) continue;
      Spread(requests.subspan(settled, i - settled));
      requests[i].time_us += kUsPerSecond - 1;
      settled = i + 1;
      second_is_full_ = crowded_ = true;
    }
  }
  if (ended) {
    Spread(requests.subspan(settled));
    settled = requests.size();
  }
  held_ = requests.size() - settled;
  return settled;
}

// Request i of n comes i / n of a second in, rounded down. The step is rounded up by too little to
// change that: under 2^-44 us, where the exact offsets are multiples of 1 / n > 2^-22.
void ArrivalClock::Spread(std::span<Request> second) {
  if (second.size() < 2) return;
  constexpr int kFractionBits = 44;
  const uint64_t step = ((uint64_t{kUsPerSecond} << kFractionBits) / second.size()) + 1;
  uint64_t offset = 0;
  for (Request& request : second) {
    request.time_us += static_cast<int64_t>(offset >> kFractionBits);
    offset += step;
  }
  spread_any_ = true;
}

std::vector<Message> ArrivalClock::Notes() const {
  std::vector<Message> notes;
  if (rate_) {
    const bool whole = *rate_ == std::floor(*rate_);
    notes.push_back(Say(phrases::kNoteRate, whole ? FormatCount(static_cast<int64_t>(*rate_))
                                                  : FormatFixed(*rate_, 3)));
  }
  if (spread_any_) notes.emplace_back(phrases::kNoteSpread);
  if (crowded_) notes.push_back(Say(phrases::kNoteCrowdedSecond, kMaxSpread));
  if (late_ > 0) notes.push_back(Say(phrases::kNoteLateRows, late_));
  return notes;
}

}  // namespace evictlab
