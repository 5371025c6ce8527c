// The grid, single keys and survivors.

#include <algorithm>
#include <limits>

#include "traffic/scenario/field.h"
#include "traffic/scenario/vocabulary.h"
#include "watch/lab_json.h"

namespace evictlab {
namespace {

using vocabulary::Words;

constexpr size_t kMaxNamedCells = 256;
constexpr double kNone = std::numeric_limits<double>::quiet_NaN();
constexpr auto kTables = Words("keys", "expires");
// A key that is not stored, in the order of MissCause.
constexpr auto kAbsences = Words("absent", "expired", "evicted", "deleted", "absent");

std::optional<double> SecondsLeft(const Entry& entry, int64_t now_us) {
  if (!entry.has_deadline()) return std::nullopt;
  return Seconds(entry.deadline_ms * kUsPerMs - now_us / kUsPerMs * kUsPerMs);
}

void WriteAccessField(JsonWriter& json, const Store& store, Slot slot) {
  const uint32_t field = store.keyspace()[slot].access;
  json.Field("field", field);
  if (slot == kNoSlot) {
    json.Key("lru").Null().Key("lfu").Null();
  } else if (IsLfu(store.policy())) {
    const uint32_t decayed = store.Frequency(slot);
    const auto one_in = static_cast<double>(store.lfu().OneIn(decayed));
    json.Key("lru").Null().Key("lfu").BeginObject();
    json.Field("minute", LfuRules::MinuteOf(field))
        .Field("clock", store.lfu_minute())
        .Field("counter", LfuRules::CounterOf(field))
        .Field("decayed", decayed)
        .Field("odds", decayed == LfuRules::kMaxCounter ? 0 : 1 / one_in)
        .End();
  } else {
    json.Key("lfu").Null().Key("lru").BeginObject();
    json.Field("stamp", field)
        .Field("clock", store.lru_clock())
        .Field("idle", store.IdleSeconds(slot))
        .End();
  }
}

}  // namespace

GridView ReadGridView(std::string_view json) {
  const JsonNode document = ParseDocument(json, "view");
  const Field field(document, "view");
  field.Allow(Words("table", "db", "tiles", "buckets", "start", "heat", "fadeSeconds"));
  GridView view;
  const auto count = [](const Field& of, int64_t max) {
    return static_cast<uint32_t>(std::min(of.Number(0, 0x1p53), static_cast<double>(max)));
  };
  if (const auto table = field.Find("table")) view.table = TableId(table->OneOf(kTables));
  if (const auto db = field.Find("db")) view.db = count(*db, kMaxDatabases - 1);
  if (const auto tiles = field.Find("tiles")) view.tiles = count(*tiles, GridView::kMaxTiles);
  if (const auto size = field.Find("buckets")) view.buckets = count(*size, GridView::kMaxBuckets);
  if (const auto start = field.Find("start"); start && start->node().text != "follow") {
    view.start = count(*start, std::numeric_limits<int32_t>::max());
  }
  if (const auto heat = field.Find("heat")) {
    view.recency_only = heat->OneOf(Words("recency", "frequency")) == 0;
  }
  if (const auto fade = field.Find("fadeSeconds")) {
    view.fade_us = 1 + static_cast<int64_t>(fade->Number(0, 1e9) * kUsPerSecond);
  }
  return view;
}

void WriteGrid(JsonWriter& json, Numbers& numbers, const LiveRun& run, const Grid& grid,
               TableId id) {
  json.BeginObject()
      .Field("table", kTables[id])
      .Field("db", grid.db)
      .Field("buckets", grid.buckets)
      .Field("keys", grid.keys)
      .Field("heat", grid.heat_is_frequency ? "frequency" : "recency")
      .Field("tiles", grid.overview.tiles.size())
      .Field("bucketsPerTile", grid.overview.buckets_per_tile)
      .Field("settled", grid.overview.settled)
      .Field("windowStart", grid.window_start)
      .Field("windowBuckets", grid.window_buckets);
  WriteOptional(json, "rehashSplit", grid.rehash_split);
  WriteOptional(json, "focus", grid.focus);
  json.Key("names").BeginArray();
  if (grid.cells.size() <= kMaxNamedCells) {
    for (const Cell& cell : grid.cells) json.Value(ShownName(run.catalog(), cell.key));
  }
  json.End().End();

  using Tile = Overview::Tile;
  for (const auto column :
       {&Tile::keys, &Tile::stale, &Tile::expired, &Tile::evicted, &Tile::heat}) {
    for (const Tile& tile : grid.overview.tiles) numbers.push_back(tile.*column);
  }
  const Store& store = run.server().store();
  const int64_t now_us = ShownNowUs(run);
  const auto number = [](auto value) { return static_cast<double>(value); };
  for (const Cell& cell : grid.cells) {
    const bool counted = cell.slot != kNoSlot && IsLfu(store.policy());
    numbers.insert(numbers.end(), {number(cell.key), number(cell.bucket), number(cell.depth),
                                   number(cell.state), number(cell.mark), number(cell.current),
                                   cell.heat, cell.fade, number(run.catalog().ClassOf(cell.key)),
                                   SecondsLeft(store.keyspace()[cell.slot], now_us).value_or(kNone),
                                   counted ? store.Frequency(cell.slot) : kNone,
                                   Seconds(run.recency().IdleUs(cell.key, now_us))});
  }
}

void WriteKeyDetail(JsonWriter& json, const LiveRun& run, KeyId key) {
  const Keyspace& keyspace = run.server().keyspace();
  const Slot slot = keyspace.Find(key);
  const Entry& entry = keyspace[slot];
  const int64_t now_us = ShownNowUs(run);
  const std::string_view stored = entry.IsDead(now_us / kUsPerMs) ? "stale" : "live";
  json.BeginObject()
      .Field("key", key)
      .Field("name", ShownName(run.catalog(), key))
      .Field("class", run.catalog().ClassOf(key))
      .Field("state",
             slot != kNoSlot ? stored : kAbsences[static_cast<size_t>(keyspace.WhyAbsent(key))])
      .Field("db", entry.db)
      .Field("bytes", slot != kNoSlot ? keyspace.BytesOf(slot) : 0)
      .Field("idle", slot != kNoSlot ? Seconds(run.recency().IdleUs(key, now_us)) : 0);
  WriteOptional(json, "ttl", SecondsLeft(entry, now_us));
  WriteAccessField(json, run.server().store(), slot);
  json.End();
}

void WriteSurvivors(JsonWriter& json, Numbers& numbers, const LiveRun& run, uint32_t max_tiles) {
  // Keys get their ids in order of first use.
  const Keyspace& keyspace = run.server().keyspace();
  const auto was_written = [&](KeyId key) {
    if (keyspace.Find(key) != kNoSlot) return true;
    const MissCause cause = keyspace.WhyAbsent(key);
    return cause != MissCause::kFirstSeen && cause != MissCause::kWriteRejected;
  };
  const auto known = static_cast<KeyId>(run.catalog().size());
  uint32_t written = 0;
  for (KeyId key = 0; key < known; ++key) written += was_written(key) ? 1 : 0;
  const uint32_t per_tile = std::max((written + max_tiles - 1) / max_tiles, 1U);
  const uint32_t tiles = (written + per_tile - 1) / per_tile;

  numbers.assign(size_t{2} * tiles, 0);
  uint32_t place = 0;
  for (KeyId key = 0; key < known; ++key) {
    if (!was_written(key)) continue;
    const uint32_t tile = place / per_tile;
    if (place++ % per_tile == 0) numbers[tiles + tile] = run.catalog().ClassOf(key);
    if (keyspace.Find(key) != kNoSlot) {
      numbers[tile] += 1.0 / std::min(per_tile, written - tile * per_tile);
    }
  }
  json.BeginObject().Field("keysPerTile", per_tile).Field("written", written).End();
}

}  // namespace evictlab
