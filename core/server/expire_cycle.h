#pragma once

#include <cstdint>
#include <vector>

#include "server/sampling.h"
#include "server/store.h"

namespace evictlab {

// Updates the estimate that INFO shows as expired_stale_perc, after a cycle.
void BlendStaleEstimate(Stats& stats, double dead_fraction);

// Periodic deletion: finds the dead keys that no command will ever ask for again.
//
// Looking at every deadline would take too long, so the cycle polls. A round looks at about 20 keys
// of one database's expires dict and deletes the dead ones. If many were dead there are probably
// more, and another round follows; if few were, the cycle moves to the next database. The threshold
// is therefore a rule for stopping, not a bound on stale keys: below it, only 20 * hz keys a second
// are looked at, however many there are.
//
// Clients wait while it works, so it also has a time budget: a quarter of the cron's period for the
// slow cycle. When a cycle runs out of time, short fast cycles are squeezed in between batches of
// commands until one finishes its work.
class ExpireCycle {
 public:
  void RunSlow(Store& store);
  // Does nothing unless the last cycle ran out of time, and the last fast one began long enough
  // ago.
  void RunFastIfDue(Store& store);

  bool timed_out() const { return timed_out_; }
  int64_t next_db() const { return next_db_; }
  int64_t earliest_deadline_seen_ms() const { return earliest_deadline_seen_ms_; }
  void ForgetDeadlinesSeen() { earliest_deadline_seen_ms_ = kNoDeadline; }

 private:
  // One cycle's progress.
  struct Tally {
    int64_t began_ns;
    int64_t budget_ns;
    int64_t turns = 0;  // Rounds, and visits to databases with nothing to do.
    int64_t rounds = 0;
    int64_t sampled = 0;
    int64_t expired = 0;
  };
  struct Round {
    int sampled = 0;
    int dead = 0;
    int alive = 0;
    double ttl_sum_ms = 0;
    bool wrapped = false;
  };

  // An occupied bucket, and the cursor that leads to it.
  struct Stop {
    Chain chain;
    uint32_t cursor;
  };

  void Run(Store& store, bool fast, int64_t budget_ns);
  void VisitDatabase(Store& store, uint16_t db, Tally& tally);
  Round RunRound(Store& store, uint16_t db);
  bool AdvanceCursor(Store& store, uint16_t db, int wanted);
  void Examine(Store& store, Pick pick, int64_t now_ms, Round& round);
  static RoundOutcome Judge(const Store& store, const Round& round);

  int64_t next_db_ = 0;
  bool timed_out_ = false;
  int64_t next_fast_ns_ = 0;
  int64_t earliest_deadline_seen_ms_ = kNoDeadline;
  std::vector<Stop> stops_;
  std::vector<Pick> under_cursor_;
};

}  // namespace evictlab
