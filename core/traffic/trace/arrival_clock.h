#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/message.h"
#include "server/request.h"

namespace evictlab {

// Turns a file's stamps into arrival times that never go back. A trace with no times arrives at a
// steady rate. Until a trace shows a fraction of a second, its clock is taken to count whole ones,
// and each second's requests are spread over it, which means holding them until the second ends.
class ArrivalClock {
 public:
  // Bounds what is held, should a whole file have one stamp.
  static constexpr size_t kMaxSpread = 4'000'000;

  // `rate` is given for a trace with no times.
  explicit ArrivalClock(std::optional<double> rate) : rate_(rate) {}

  // `requests` starts with those held back by the last call. Returns how many at the front now have
  // their final times: all of them if the trace has `ended`.
  size_t Settle(std::span<Request> requests, bool ended);
  std::vector<Message> Notes() const;

 private:
  void Pace(std::span<Request> requests);
  void KeepInOrder(std::span<Request> requests);
  size_t SettleWholeSeconds(std::span<Request> requests, bool ended);
  void Spread(std::span<Request> second);

  std::optional<double> rate_;
  int64_t paced_ = 0;
  bool whole_seconds_ = true;
  size_t held_ = 0;
  int64_t last_us_ = -1;
  bool second_is_full_ = false;

  int64_t late_ = 0;
  bool spread_any_ = false;
  bool crowded_ = false;
};

}  // namespace evictlab
