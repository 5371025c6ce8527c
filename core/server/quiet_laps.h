#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "server/expire_cycle.h"
#include "server/store.h"

namespace evictlab {

// Skips the cron runs of an idle stretch without changing a result. While no key dies, the expire
// cycle's cursors go round and round over the same keys. Once they are back where they were, the
// runs in between make a lap that repeats, at the same cost, until a key seen in it dies. So whole
// laps can be added to the counters and the clock instead of being run.
class QuietLaps {
 public:
  // Comes after each cron run that changed no key or table, with `spare_ns` between the next one
  // and the end of the stretch. Returns the time skipped, which has been spent on the store's
  // clock.
  int64_t AfterQuietRun(Store& store, ExpireCycle& cycle, int64_t spare_ns);
  // Something has changed, so any lap starts afresh.
  void Interrupt() { runs_ = patience_ = 0; }

 private:
  void MarkStart(Store& store, ExpireCycle& cycle);
  bool IsBackAtStart(Store& store, const ExpireCycle& cycle) const;
  void Repeat(Store& store, int64_t laps) const;

  // The start moves up after twice as many runs each time, which finds a lap of any length.
  int64_t runs_ = 0;
  int64_t patience_ = 0;

  int64_t start_ns_ = 0;
  int64_t next_db_ = 0;
  Random random_{0};
  std::vector<uint32_t> cursors_;
  ServerStats stats_;
  std::vector<int64_t> expiry_cpu_ns_;  // By KeyClass.
};

}  // namespace evictlab
