#include "server/quiet_laps.h"

#include <algorithm>

namespace evictlab {

int64_t QuietLaps::AfterQuietRun(Store& store, ExpireCycle& cycle, int64_t spare_ns) {
  if (patience_ > 0 && (++runs_, IsBackAtStart(store, cycle))) {
    const int64_t now_ms = store.clock().ms();
    const int64_t calm_ms =
        std::min(cycle.earliest_deadline_seen_ms() - now_ms - 1, spare_ns / kNsPerMs + 1);
    const int64_t lap_ns = store.clock().ns() - start_ns_;
    const int64_t laps = std::min(spare_ns, std::max<int64_t>(calm_ms, 0) * kNsPerMs) / lap_ns;
    Repeat(store, laps);
    Interrupt();
    return laps * lap_ns;
  }
  if (runs_ == patience_) MarkStart(store, cycle);
  return 0;
}

void QuietLaps::MarkStart(Store& store, ExpireCycle& cycle) {
  runs_ = 0;
  patience_ = std::max<int64_t>(2 * patience_, 64);
  start_ns_ = store.clock().ns();
  next_db_ = cycle.next_db();
  random_ = store.random();
  stats_ = store.stats();
  cursors_.clear();
  for (const Database& database : store.keyspace().databases())
    cursors_.push_back(database.expire_cursor);
  expiry_cpu_ns_.clear();
  for (const ClassStats& stats : store.stats().classes)
    expiry_cpu_ns_.push_back(stats.expiry_cpu_ns);
  cycle.ForgetDeadlinesSeen();
}

bool QuietLaps::IsBackAtStart(Store& store, const ExpireCycle& cycle) const {
  const auto same_place = [](const Database& database, uint32_t cursor) {
    const HashTable& table = database.expires();
    return ((database.expire_cursor ^ cursor) &
            (std::max(table.buckets(0), table.buckets(1)) - 1)) == 0;
  };
  return cycle.next_db() == next_db_ && store.random() == random_ &&
         std::ranges::equal(store.keyspace().databases(), cursors_, same_place);
}

void QuietLaps::Repeat(Store& store, int64_t laps) const {
  const auto extend = [laps](int64_t& now, int64_t at_start) { now += laps * (now - at_start); };
  Stats& stats = store.stats();
  extend(stats.slow_cycles, stats_.slow_cycles);
  extend(stats.keys_examined, stats_.keys_examined);
  for (size_t i = 0; i < kRoundOutcomeCount; ++i)
    extend(stats.rounds_by_outcome[i], stats_.rounds_by_outcome[i]);
  for (size_t i = 0; i < expiry_cpu_ns_.size(); ++i)
    extend(stats.classes[i].expiry_cpu_ns, expiry_cpu_ns_[i]);
  for (int64_t runs = laps * runs_;
       runs > 0 && stats.expired_stale_fraction > 0 && store.runs_cycles(); --runs) {
    BlendStaleEstimate(stats, 0);
  }

  const int64_t skipped_ns = laps * (store.clock().ns() - start_ns_);
  store.clock().Spend(skipped_ns);
  for (size_t db = 0; db < cursors_.size(); ++db) {
    Database& database = store.keyspace().database(db);
    // Only a linear cursor ever differs, in the bits above its table.
    database.expire_cursor += static_cast<uint32_t>(laps) * (database.expire_cursor - cursors_[db]);
    // INFO's avg_ttl is a moving average, which would have followed the TTLs down.
    database.avg_ttl_ms = std::max<int64_t>(database.avg_ttl_ms - skipped_ns / kNsPerMs, 0);
  }
}

}  // namespace evictlab
