// The event loop. Each turn serves the requests that have arrived, runs the timers that are due,
// tries a fast expire cycle, and sleeps until the next request or timer.

#include "server/server.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "phrases/server.h"
#include "server/quiet_laps.h"

namespace evictlab {

Server::Server(const Settings& settings, uint64_t seed, int64_t start_us, Role role)
    : store_(settings, seed, start_us, role),
      evictor_(store_.random()),
      unhindered_ns_(store_.clock().ns()) {
  if (role == Role::kPrimary && settings[Setting::kReplica] != 0) {
    replica_.emplace_back(ReplicaSettings(settings), seed, start_us, Role::kReplica);
  }
  // A real server's cron has no set phase. Half a period in, samples on whole seconds see neither
  // the best nor the worst moment between two cycles.
  next_cron_ns_ = store_.clock().ns() + kNsPerSecond / settings.EffectiveHz() / 2;
  Reconfigure(settings);
}

void Server::Configure(Assignment assignment) {
  const SettingInfo& info = Describe(assignment.setting);
  Settings changed = settings();
  changed.Set(assignment);
  if (!info.live && changed != settings()) Refuse(phrases::kSettingNotLive, info.name);
  if (changed.policy() == Policy::kBelady && settings().policy() != Policy::kBelady)
    Refuse(phrases::kBeladyNeedsFuture);
  Reconfigure(changed);
  store_.Emit(SettingChanged{assignment.setting});
  // Lowering the limit starts eviction without waiting for a command.
  if (assignment.setting == Setting::kMaxmemory && store_.headroom() < 0)
    eviction_unfinished_ = true;
  NoteWhatIsPending();
}

void Server::Reconfigure(const Settings& settings) {
  store_.Configure(settings);
  evictor_.Configure(settings);
  cron_period_ns_ = kMsPerSecond / settings.EffectiveHz() * kNsPerMs;
  for (Server& replica : replica_) replica.Reconfigure(ReplicaSettings(settings));
  NoteWhatIsPending();
}

void Server::Foresee(std::shared_ptr<const Future> future) { store_.Foresee(std::move(future)); }

void Server::Watch(Observer* observer) { store_.Watch(observer); }

void Server::ResetStats() {
  store_.ResetStats();
  for (Server& replica : replica_) replica.ResetStats();
}

void Server::AdvanceTo(int64_t time_us) {
  RunLoopUntil(time_us * kNsPerUs);
  store_.clock().WaitUntil(time_us * kNsPerUs);
  for (Server& replica : replica_) replica.AdvanceTo(time_us);
}

int64_t Server::next_wake_us() const {
  const bool turn_has_work =
      turn_began_ns_ != kNoTurn && store_.runs_cycles() && expire_cycle_.timed_out();
  return (turn_has_work ? store_.clock().ns() : NextWakeNs()) / kNsPerUs;
}

int64_t Server::NextWakeNs() const {
  if (eviction_unfinished_) return store_.clock().ns();
  int64_t wake_ns = next_cron_ns_;
  const int64_t deadline_ms = store_.timers().next_deadline_ms();
  if (deadline_ms < wake_ns / kNsPerMs) wake_ns = (deadline_ms + 1) * kNsPerMs;
  return std::max(wake_ns, store_.clock().ns());
}

[[gnu::noinline]] void Server::NoteWhatIsPending() {
  const bool busy = eviction_unfinished_ || store_.timers().active() ||
                    (store_.runs_cycles() && expire_cycle_.timed_out());
  calm_until_ns_ = busy ? 0 : next_cron_ns_;
}

[[gnu::noinline]] void Server::RunLoopUntil(int64_t time_ns) {
  Clock& clock = store_.clock();
  if (turn_began_ns_ != kNoTurn) {
    // A flood of requests does not starve the cron, since a turn reads only so much from each
    // client.
    if (time_ns <= turn_began_ns_ && clock.ns() < next_cron_ns_) return;
    turn_began_ns_ = kNoTurn;
    if (clock.ns() >= next_cron_ns_) RunCron();
    EndTurn();
  }
  QuietLaps laps;
  for (int64_t wake_ns = NextWakeNs(); wake_ns < time_ns; wake_ns = NextWakeNs()) {
    clock.WaitUntil(wake_ns);
    const bool quiet = clock.ns() >= next_cron_ns_ && !RunCron() && !eviction_unfinished_;
    EndTurn();
    // The last run before the time is never skipped, so that it refreshes the LRU clock.
    const int64_t spare_ns = time_ns - 1 - next_cron_ns_;
    const bool must_run = keyspace().expires() > 0 &&
                          (store_.timers().active() || (store_.runs_cycles() && store_.watched()));
    if (quiet && !must_run && spare_ns > cron_period_ns_) {
      next_cron_ns_ += laps.AfterQuietRun(store_, expire_cycle_, spare_ns);
    } else {
      laps.Interrupt();
    }
  }
}

void Server::EndTurn() {
  if (store_.timers().active()) {
    FireTimers();
    store_.ChargeTimerSearch();
  }
  if (eviction_unfinished_) MakeRoom(0);
  if (store_.runs_cycles()) expire_cycle_.RunFastIfDue(store_);
  if (!replica_.empty()) FeedReplica();
  NoteWhatIsPending();
}

// Returns whether it changed a key or a table, or left work undone.
bool Server::RunCron() {
  store_.RefreshLruClock();
  bool busy = false;
  if (store_.runs_cycles()) {
    const int64_t keys = keyspace().keys();
    const bool was_behind = expire_cycle_.timed_out();
    // Random picks move a rehash along.
    busy = keyspace().arena().rehashing_tables > 0 && keyspace().expires() > 0;
    expire_cycle_.RunSlow(store_);
    busy |= was_behind || expire_cycle_.timed_out() || keyspace().keys() != keys;
  }
  busy |= store_.ResizeTables();
  if (keyspace().arena().rehashing_tables > 0 && settings()[Setting::kActiveRehashing] != 0) {
    RehashForAMillisecond();
    busy = true;
  }
  // The period runs from the end of this run, so a saturated cycle takes 20% of the CPU, not 25%.
  next_cron_ns_ = store_.clock().ns() + cron_period_ns_;
  return busy;
}

void Server::RehashForAMillisecond() {
  constexpr uint32_t kBucketsPerClockCheck = 100;
  Clock& clock = store_.clock();
  const int64_t stop_ns = clock.ns() + kNsPerMs;
  for (size_t db = 0; db < keyspace().databases().size(); ++db) {
    for (HashTable& table : store_.keyspace().database(db).tables) {
      if (!table.rehashing()) continue;
      while (table.rehashing() && clock.ns() < stop_ns) {
        clock.Spend(table.Rehash(store_.keyspace().arena(), kBucketsPerClockCheck) *
                    settings()[Setting::kCostRehash]);
      }
      // Before tables resized eagerly, a run worked on one table only.
      if (store_.profile().resizing != Resizing::kEager) return;
    }
  }
}

[[gnu::noinline]] void Server::FireTimers() {
  const Timers& timers = store_.timers();
  while (timers.next_deadline_ms() < store_.clock().ms())
    store_.Remove(timers.next_slot(), Removal::kTimerExpiry);
}

bool Server::MakeRoom(int64_t argument_bytes) {
  const int64_t excess = argument_bytes - store_.headroom();
  const EvictionOutcome outcome =
      excess > 0 ? evictor_.FreeBytes(store_, excess) : EvictionOutcome::kEnoughFreed;
  if (eviction_unfinished_ != (outcome == EvictionOutcome::kOutOfTime)) {
    eviction_unfinished_ = !eviction_unfinished_;
    NoteWhatIsPending();
  }
  return outcome == EvictionOutcome::kEnoughFreed || outcome == EvictionOutcome::kOutOfTime;
}

}  // namespace evictlab
