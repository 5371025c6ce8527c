#include "server/expire_cycle.h"

#include <algorithm>

namespace evictlab {
namespace {

constexpr int64_t kDatabasesPerCycle = 16;
constexpr int64_t kTurnsPerClockCheck = 16;

bool TooSparse(const HashTable& table) {
  const int64_t buckets = int64_t{table.buckets(0)} + table.buckets(1);
  return buckets > 4 && int64_t{table.size()} * 100 < buckets;
}

void BlendAverageTtl(Database& database, double mean_ms) {
  const auto mean = static_cast<int64_t>(std::min(mean_ms, 9e18));
  if (database.avg_ttl_ms == 0) database.avg_ttl_ms = mean;
  database.avg_ttl_ms += (mean - database.avg_ttl_ms) / 50;
}

}  // namespace

void BlendStaleEstimate(Stats& stats, double dead_fraction) {
  stats.expired_stale_fraction = 0.95 * stats.expired_stale_fraction + 0.05 * dead_fraction;
  if (stats.expired_stale_fraction < 1e-12) stats.expired_stale_fraction = 0;
}

void ExpireCycle::RunSlow(Store& store) {
  Run(store, false, store.settings()[Setting::kExpireBudget]);
}

void ExpireCycle::RunFastIfDue(Store& store) {
  if (!timed_out_ || store.clock().ns() < next_fast_ns_) return;
  const int64_t budget_ns = (750 + 250 * store.settings()[Setting::kActiveExpireEffort]) * kNsPerUs;
  next_fast_ns_ = store.clock().ns() + 2 * budget_ns;
  Run(store, true, budget_ns);
}

void ExpireCycle::Run(Store& store, bool fast, int64_t budget_ns) {
  const bool has_work = store.keyspace().expires() > 0;
  if (has_work) store.Emit(CycleBegan{fast, budget_ns});
  Tally tally{.began_ns = store.clock().ns(), .budget_ns = budget_ns};

  // Older versions spend their allowance of databases on empty ones too.
  const bool counts_empty = store.profile().expire_walk != ExpireWalk::kScanToWrap;
  const int64_t databases = store.settings()[Setting::kDatabases];
  const auto in_use = static_cast<int64_t>(store.keyspace().databases().size());
  int64_t allowance = timed_out_ ? databases : std::min(databases, kDatabasesPerCycle);
  timed_out_ = false;
  for (int64_t unvisited = databases; allowance > 0 && unvisited > 0 && !timed_out_;) {
    const int64_t db = next_db_;
    int64_t visited = 1;
    if (db < in_use) {
      const bool empty = store.keyspace().table(static_cast<size_t>(db), kExpiresTable).size() == 0;
      if (counts_empty || !empty) --allowance;
      VisitDatabase(store, static_cast<uint16_t>(db), tally);
    } else {
      visited = std::min(databases - db, counts_empty ? allowance : unvisited);
      if (counts_empty) allowance -= visited;
      tally.turns += visited;
    }
    unvisited -= visited;
    next_db_ = db + visited == databases ? 0 : db + visited;
  }

  Stats& stats = store.stats();
  BlendStaleEstimate(stats, tally.expired == 0 ? 0
                                               : static_cast<double>(tally.expired) /
                                                     static_cast<double>(tally.sampled));
  if (!has_work) return;
  const int64_t elapsed_ns = store.clock().ns() - tally.began_ns;
  ++(fast ? stats.fast_cycles : stats.slow_cycles);
  stats.expired_time_cap_reached_count += static_cast<int>(timed_out_);
  stats.keys_examined += tally.sampled;
  stats.longest_cycle_ns = std::max(stats.longest_cycle_ns, elapsed_ns);
  store.Emit(CycleEnded{fast, timed_out_, tally.rounds, tally.sampled, tally.expired, elapsed_ns});
}

void ExpireCycle::VisitDatabase(Store& store, uint16_t db, Tally& tally) {
  Database& database = store.keyspace().database(db);
  const auto repeat_percent = static_cast<int>(store.settings()[Setting::kExpireRepeatPercent]);
  for (bool again = true; again;) {
    ++tally.turns;
    if (database.expires().size() == 0) {
      database.avg_ttl_ms = 0;
      return;
    }
    Round round;
    RoundOutcome outcome = RoundOutcome::kTooSparse;
    if (!TooSparse(database.expires())) {
      round = RunRound(store, db);
      outcome = Judge(store, round);
      ++tally.rounds;
      tally.sampled += round.sampled;
      tally.expired += round.dead;
      if (round.alive > 0) BlendAverageTtl(database, round.ttl_sum_ms / round.alive);
    } else if (store.profile().expire_walk == ExpireWalk::kScanToWrap) {
      database.expire_cursor = 0;
    }
    again = outcome == RoundOutcome::kRepeat || outcome == RoundOutcome::kRepeatEmpty;
    if (again && database.expires().size() == 0) outcome = RoundOutcome::kNoKeysLeft;

    // Reading the clock costs time too, so the budget can be overrun by up to 16 rounds.
    const int64_t elapsed_ns = store.clock().ns() - tally.began_ns;
    if (outcome != RoundOutcome::kTooSparse && tally.turns % kTurnsPerClockCheck == 0 &&
        elapsed_ns > tally.budget_ns) {
      outcome = RoundOutcome::kOutOfTime;
      timed_out_ = true;
      again = false;
    }
    ++store.stats().rounds_by_outcome[static_cast<size_t>(outcome)];
    store.Emit(RoundEnded{db, round.sampled, round.dead, repeat_percent, elapsed_ns, outcome});
  }
}

ExpireCycle::Round ExpireCycle::RunRound(Store& store, uint16_t db) {
  HashTable& table = store.keyspace().table(db, kExpiresTable);
  const Profile& profile = store.profile();
  const auto wanted = static_cast<int>(
      std::min<int64_t>(store.settings()[Setting::kExpireKeysPerRound], table.size()));
  const int64_t now_ms = store.clock().ms() + (profile.cycle_deletes_at_deadline ? 1 : 0);
  store.Emit(RoundBegan{db, wanted});

  Round round;
  if (profile.expire_walk == ExpireWalk::kRandomPicks) {
    while (round.sampled < wanted) {
      Examine(store,
              PickRandomKey(table, store.keyspace().arena(), profile.sampling, store.random()),
              now_ms, round);
    }
    return round;
  }
  round.wrapped = AdvanceCursor(store, db, wanted);
  for (const Pick pick : under_cursor_) {
    // During a rehash the cursor can pass a key twice.
    if (store.keyspace()[pick.slot].in_use()) Examine(store, pick, now_ms, round);
  }
  return round;
}

// Takes whole buckets, so it often yields more keys than were wanted. Returns whether the database
// is finished for this cycle.
bool ExpireCycle::AdvanceCursor(Store& store, uint16_t db, int wanted) {
  const HashTable& table = store.keyspace().table(db, kExpiresTable);
  const Entry* const entries = store.keyspace().entries().data();
  const ExpireWalk walk = store.profile().expire_walk;
  uint32_t cursor = store.keyspace().database(db).expire_cursor;

  // First the occupied buckets, as many as could be needed, with no branch on whether one is empty.
  size_t found = 0;
  int step = 0;
  const auto take = [&](Chain chain) {
    if (found + 1 >= stops_.size()) stops_.resize(2 * found + 64);
    __builtin_prefetch(&entries[chain.head]);
    stops_[found] = {chain, cursor};
    found += static_cast<size_t>(chain.head != kNoSlot);
  };
  const auto step_from = [&](uint32_t from, auto&& visit) {
    if (walk != ExpireWalk::kLinearCursor) return table.ScanStep(from, visit);
    visit(table.ChainAt(0, from));
    if (table.rehashing()) visit(table.ChainAt(1, from));
    return from + 1;
  };
  const int step_cost = walk == ExpireWalk::kLinearCursor && table.rehashing() ? 2 : 1;
  const int step_limit = wanted * store.profile().buckets_per_wanted_key;
  const bool stops_at_wrap = walk == ExpireWalk::kScanToWrap;
  do {
    cursor = step_from(cursor, take);
    step += step_cost;
  } while (found < static_cast<size_t>(wanted) && step < step_limit &&
           (cursor != 0 || !stops_at_wrap));

  // Then their keys, up to the end of the step that makes enough.
  under_cursor_.clear();
  const Stop* stop = stops_.data();
  const Stop* const end = stop + found;
  Slot next = kNoSlot;
  while (true) {
    const auto ended = static_cast<uint32_t>(next == kNoSlot);
    if (stop == end || std::ssize(under_cursor_) >= wanted) [[unlikely]] {
      if (ended != 0 && (stop == end || stop->cursor != stop[-1].cursor)) break;
    }
    stop += ended;
    const Pick pick{next | (stop[-1].chain.head & -ended), stop[-1].chain.bucket};
    under_cursor_.push_back(pick);
    next = entries[pick.slot].next[kExpiresTable];
  }
  if (std::ssize(under_cursor_) >= wanted)
    cursor = step_from(stop[-1].cursor, [](Chain /*chain*/) {});
  store.keyspace().database(db).expire_cursor = cursor;
  return stops_at_wrap && cursor == 0;
}

void ExpireCycle::Examine(Store& store, Pick pick, int64_t now_ms, Round& round) {
  const Entry& entry = store.keyspace()[pick.slot];
  const bool dead = entry.IsDead(now_ms);
  const int64_t cost_ns = store.settings()[Setting::kCostExamine];
  store.clock().Spend(cost_ns);
  store.StatsOf(pick.slot).expiry_cpu_ns += cost_ns;
  ++round.sampled;
  store.Emit(KeyExamined{pick.slot, pick.bucket, dead});
  if (dead) {
    ++round.dead;
    store.Remove(pick.slot, Removal::kCycleExpiry);
  } else {
    ++round.alive;
    earliest_deadline_seen_ms_ = std::min(earliest_deadline_seen_ms_, entry.deadline_ms);
    round.ttl_sum_ms += static_cast<double>(entry.deadline_ms - now_ms);
  }
}

RoundOutcome ExpireCycle::Judge(const Store& store, const Round& round) {
  const int64_t percent = store.settings()[Setting::kExpireRepeatPercent];
  if (round.wrapped) return RoundOutcome::kCursorWrapped;
  if (round.sampled == 0) return RoundOutcome::kRepeatEmpty;
  // With random picks the test is a count (more than 5), however few keys there were to pick.
  const bool many_dead =
      store.profile().expire_walk == ExpireWalk::kRandomPicks
          ? round.dead > store.settings()[Setting::kExpireKeysPerRound] * percent / 100
          : round.dead * 100 / round.sampled > percent;
  return many_dead ? RoundOutcome::kRepeat : RoundOutcome::kFewDead;
}

}  // namespace evictlab
