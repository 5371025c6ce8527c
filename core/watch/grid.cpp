#include "watch/grid.h"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

namespace evictlab {
namespace {

constexpr size_t kHeatProbes = 512;
// Looking up a key's heat misses the processor's cache, so a tile's is the mean of about this many.
constexpr size_t kHeatKeysPerTile = 32;

CellState StateAfter(Removal removal) {
  if (IsExpiry(removal)) return CellState::kExpired;
  return removal == Removal::kEviction ? CellState::kEvicted : CellState::kDeleted;
}

const HashTable* TableOf(const Keyspace& keyspace, uint16_t db, TableId id) {
  if (db >= keyspace.databases().size()) return nullptr;
  const HashTable& table = keyspace.databases()[db].tables[id];
  return table.buckets() == 0 ? nullptr : &table;
}

uint32_t BucketIn(const HashTable& table, const Keyspace& keyspace, KeyId key) {
  const uint32_t hash = keyspace.arena().Hash(key);
  const uint32_t old_bucket = hash & (table.buckets() - 1);
  if (!table.rehashing()) return old_bucket;
  bool in_old = old_bucket >= table.rehash_index();
  if (const Slot slot = keyspace.Find(key); in_old && slot != kNoSlot) {
    in_old = false;
    table.VisitBucket(keyspace.arena(), 0, hash,
                      [&](Slot met, uint32_t) { in_old |= met == slot; });
  }
  return in_old ? old_bucket : table.buckets() + (hash & (table.buckets(1) - 1));
}

}  // namespace

std::optional<uint32_t> BucketOf(const Keyspace& keyspace, uint16_t db, TableId id, KeyId key) {
  const HashTable* table = TableOf(keyspace, db, id);
  return table != nullptr ? std::optional(BucketIn(*table, keyspace, key)) : std::nullopt;
}

int64_t ShownNowUs(const LiveRun& run) {
  return std::max(run.position().time_us, run.server().now_us());
}

// Everything that one picture of one table needs to know.
class GridPainter::Brush {
 public:
  Brush(const Lab& lab, const GridView& view, uint16_t database, const HashTable& of_table)
      : run(lab.shown()),
        keyspace(run.server().keyspace()),
        table(of_table),
        db(database),
        now_us(ShownNowUs(run)),
        frequency(!view.recency_only && IsLfu(run.server().settings().policy())),
        now_ms_(now_us / kUsPerMs),
        fade_us_(view.fade_us),
        paused_(lab.paused()) {
    FindHeatScale();
  }

  bool Holds(const Entry& entry) const {
    return entry.in_use() && entry.db == db && (table.id() == kKeysTable || entry.has_deadline());
  }
  bool IsStale(const Entry& entry) const { return entry.IsDead(now_ms_); }

  float Heat(Slot slot) const {
    const float share = static_cast<float>(Warmth(slot)) / heat_scale_;
    return std::clamp(frequency ? share : 1 - share, 0.0F, 1.0F);
  }

  // Calls visit(cell) for each key that has just left the table, the latest first.
  template <typename Visit>
  void VisitDeparted(Visit visit) const {
    const auto& departures = run.digest().departures;
    for (size_t i = departures.size(); i-- > 0 && IsRecent(departures[i].time_us);) {
      const Departure& gone = departures[i];
      if (gone.db != db || (table.id() == kExpiresTable && !gone.had_deadline) ||
          keyspace.Find(gone.key) != kNoSlot) {
        continue;
      }
      const float age = static_cast<float>(now_us - gone.time_us) / static_cast<float>(fade_us_);
      visit(Cell{.key = gone.key,
                 .bucket = BucketIn(table, keyspace, gone.key),
                 .state = StateAfter(gone.removal),
                 .fade = 1 - age});
    }
  }

  // The key that the window follows.
  KeyId Focus() const {
    const Digest& digest = run.digest();
    const auto is_here = [&](const std::optional<Moment>& moment) {
      return moment && moment->key != kNoKey && moment->db == db &&
             (table.id() == kKeysTable || moment->has_deadline());
    };
    if (paused_ && is_here(digest.last_decision)) return digest.last_decision->key;
    const bool evicting = digest.eviction && IsRecent(digest.eviction->time_us);
    const bool in_cycle = digest.cycle && digest.cycle->running;
    if (table.id() == kKeysTable && evicting && !in_cycle && is_here(digest.eviction->victim)) {
      return digest.eviction->victim->key;
    }
    if ((table.id() == kExpiresTable || in_cycle) && digest.cycle && !digest.cycle->picks.empty()) {
      return digest.cycle->picks.back().key;
    }
    return is_here(digest.last_request) ? digest.last_request->key : kNoKey;
  }

  void Mark(std::vector<Cell>& cells) const {
    std::vector<std::pair<KeyId, CellMark>> marks;
    const Digest& digest = run.digest();
    if (digest.last_request && IsRecent(digest.last_request->time_us)) {
      const bool read = digest.last_request->As<KeyRead>() != nullptr;
      marks.emplace_back(digest.last_request->key, read ? CellMark::kRead : CellMark::kWritten);
    }
    if (digest.cycle && (digest.cycle->running || IsRecent(digest.cycle->time_us))) {
      for (const auto& pick : digest.cycle->picks)
        marks.emplace_back(pick.key, CellMark::kExamined);
    }
    for (const PoolEntry& entry : run.server().eviction_pool()) {
      marks.emplace_back(entry.key, CellMark::kPooled);
    }
    if (const auto& eviction = digest.eviction;
        eviction && (!eviction->outcome || IsRecent(eviction->time_us))) {
      for (const Moment& one : eviction->sample) marks.emplace_back(one.key, CellMark::kSampled);
      if (eviction->victim) marks.emplace_back(eviction->victim->key, CellMark::kVictim);
    }

    const KeyId current = digest.last_decision ? digest.last_decision->key : kNoKey;
    for (Cell& cell : cells) {
      cell.current = cell.key == current;
      for (const auto& [key, mark] : marks) {
        if (key == cell.key) cell.mark = std::max(cell.mark, mark);
      }
    }
  }

  const LiveRun& run;
  const Keyspace& keyspace;
  const HashTable& table;
  const uint16_t db;
  const int64_t now_us;
  const bool frequency;

 private:
  bool IsRecent(int64_t time_us) const { return now_us - time_us < fade_us_; }

  int64_t Warmth(Slot slot) const {
    return frequency ? run.server().store().Frequency(slot)
                     : run.recency().IdleUs(keyspace[slot].key, now_us);
  }

  // Heat is relative, so that it shows whether keys are used every second or every day: a key is
  // cold at twice the mean idle time, and hot at twice the mean counter.
  void FindHeatScale() {
    const size_t slots = keyspace.entries().size();
    double sum = 0;
    int count = 0;
    for (size_t slot = 1; slot < slots; slot += slots / kHeatProbes + 1) {
      if (!keyspace.entries()[slot].in_use()) continue;
      sum += static_cast<double>(Warmth(static_cast<Slot>(slot)));
      ++count;
    }
    const double least = frequency ? 3 * LfuRules::kNewCounter : 1;
    heat_scale_ = static_cast<float>(std::max(least, 2 * sum / std::max(count, 1)));
  }

  int64_t now_ms_;
  int64_t fade_us_;
  bool paused_;
  float heat_scale_ = 1;
};

Grid GridPainter::Paint(const Lab& lab, const GridView& view) {
  const Keyspace& keyspace = lab.shown().server().keyspace();
  Grid grid{.db = view.db.value_or(lab.shown().digest().active_db)};
  const HashTable* table = TableOf(keyspace, grid.db, view.table);
  if (table == nullptr) return grid;

  const Brush brush(lab, view, grid.db, *table);
  grid.buckets = table->buckets(0) + table->buckets(1);
  if (table->rehashing()) grid.rehash_split = table->buckets(0);
  grid.keys = table->size();
  grid.heat_is_frequency = brush.frequency;
  if (const KeyId key = brush.Focus(); key != kNoKey) grid.focus = BucketIn(*table, keyspace, key);

  if (view.tiles > 0) {
    Sweep(brush, lab, view);
    grid.overview = finished_;
    grid.overview.settled = finished_revision_ == lab.revision();
    brush.VisitDeparted([&](const Cell& cell) {
      const size_t tile = cell.bucket / grid.overview.buckets_per_tile;
      if (tile >= grid.overview.tiles.size()) return;
      grid.overview.tiles[tile].expired += cell.state == CellState::kExpired ? 1 : 0;
      grid.overview.tiles[tile].evicted += cell.state == CellState::kEvicted ? 1 : 0;
    });
  }
  if (view.buckets == 0) return grid;

  grid.window_buckets = std::min(view.buckets, grid.buckets);
  if (view.start) {
    window_start_ = *view.start;
  } else if (grid.focus && *grid.focus - window_start_ >= grid.window_buckets) {
    window_start_ = *grid.focus / grid.window_buckets * grid.window_buckets;
  }
  grid.window_start = window_start_ = std::min(window_start_, grid.buckets - grid.window_buckets);

  std::vector<Cell>& cells = grid.cells;
  for (uint32_t at = window_start_; at < window_start_ + grid.window_buckets; ++at) {
    const bool in_new = at >= table->buckets();
    table->VisitBucket(keyspace.arena(), in_new ? 1 : 0, in_new ? at - table->buckets() : at,
                       [&](Slot slot, uint32_t) {
                         const bool stale = brush.IsStale(keyspace[slot]);
                         cells.push_back({.key = keyspace[slot].key,
                                          .bucket = at,
                                          .slot = slot,
                                          .state = stale ? CellState::kStale : CellState::kLive,
                                          .heat = brush.Heat(slot)});
                       });
  }
  brush.VisitDeparted([&](const Cell& cell) {
    if (cell.bucket - window_start_ < grid.window_buckets) cells.push_back(cell);
  });
  // A heap sort is a tenth of std::sort's code.
  const auto before = [](const Cell& a, const Cell& b) {
    return std::tie(a.bucket, a.key, b.fade) < std::tie(b.bucket, b.key, a.fade);
  };
  std::ranges::make_heap(cells, before);
  std::ranges::sort_heap(cells, before);
  cells.erase(std::unique(cells.begin(), cells.end(),
                          [](const Cell& a, const Cell& b) { return a.key == b.key; }),
              cells.end());
  for (size_t i = 1; i < cells.size(); ++i) {
    if (cells[i].bucket == cells[i - 1].bucket) cells[i].depth = cells[i - 1].depth + 1;
  }
  brush.Mark(cells);
  return grid;
}

// Goes through the entries in the order that they lie in memory, which is many times faster than
// following the chains.
void GridPainter::Sweep(const Brush& brush, const Lab& lab, const GridView& view) {
  const Entries& entries = brush.keyspace.entries();
  const uint32_t buckets = brush.table.buckets(0) + brush.table.buckets(1);
  const std::array<int64_t, 4> asked{brush.db, view.tiles, brush.frequency ? 1 : 0, buckets};
  if (std::exchange(swept_view_, asked) != asked || entries.size() <= kSlotsAtOnce) {
    next_slot_ = 0;
    finished_revision_ = -1;
  }
  if (finished_revision_ == lab.revision()) return;
  if (next_slot_ == 0) {
    sweeping_.buckets_per_tile = (buckets - 1) / view.tiles + 1;
    sweeping_.tiles.assign((buckets - 1) / sweeping_.buckets_per_tile + 1, {});
    sweep_revision_ = lab.revision();
  }

  // Telling which array a key is in costs a walk along its chain.
  const bool large = entries.size() > kSlotsAtOnce;
  const size_t portion = !large ? kSlotsAtOnce : kSlotsAtOnce / (brush.table.rehashing() ? 8 : 2);
  const size_t stop = std::min(entries.size(), next_slot_ + portion);
  const size_t heat_every = std::bit_floor(brush.table.size() / view.tiles / kHeatKeysPerTile | 1);
  for (; next_slot_ < stop; ++next_slot_) {
    const Entry& entry = entries[next_slot_];
    if (!brush.Holds(entry)) continue;
    const uint32_t bucket = BucketIn(brush.table, brush.keyspace, entry.key);
    Overview::Tile& tile = sweeping_.tiles[bucket / sweeping_.buckets_per_tile];
    tile.keys += 1;
    tile.stale += brush.IsStale(entry) ? 1 : 0;
    if ((next_slot_ & (heat_every - 1)) != 0) continue;
    tile.heat += brush.Heat(static_cast<Slot>(next_slot_));
    tile.heat_samples += 1;
  }
  if (next_slot_ < entries.size()) return;

  for (Overview::Tile& tile : sweeping_.tiles) tile.heat /= std::max(tile.heat_samples, 1.0F);
  std::swap(finished_, sweeping_);
  finished_revision_ = sweep_revision_;
  next_slot_ = 0;
}

}  // namespace evictlab
