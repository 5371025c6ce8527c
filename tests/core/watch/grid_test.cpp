#include "watch/grid.h"

#include <doctest/doctest.h>

#include "lab_fixture.h"

namespace evictlab {
namespace {

TEST_CASE("the window and the overview agree on every bucket, through growth and rehashing") {
  for (const char* settings : {"{}", R"({"profile": "valkey-9.1", "activerehashing": "no"})"}) {
    OpenLab lab(kBusyScenario, settings);
    GridPainter painter;
    int rehashing_seen = 0;
    for (int frame = 0; frame < 120; ++frame) {
      lab.Advance(frame < 60 ? 7'000 : 100'000, kPlenty);
      const TableId table = frame % 2 == 0 ? kKeysTable : kExpiresTable;
      const Grid grid = painter.Paint(lab, {.table = table, .tiles = 4'096, .buckets = 4'096});
      rehashing_seen += grid.rehash_split ? 1 : 0;
      std::vector<float> stored(grid.buckets);
      uint32_t keys = 0;
      for (const Cell& cell : grid.cells) {
        stored[cell.bucket] += cell.slot != kNoSlot ? 1 : 0;
        keys += cell.slot != kNoSlot ? 1 : 0;
      }
      const Keyspace& keyspace = lab.server().keyspace();
      CHECK(keys == (table == kKeysTable ? keyspace.keys() : keyspace.expires()));
      CHECK(std::ranges::equal(stored, grid.overview.tiles, {}, {}, &Overview::Tile::keys));
    }
    CHECK(rehashing_seen > 0);
  }
}

TEST_CASE("the window follows a step, and a victim fades where it was") {
  OpenLab lab(kBusyScenario);
  GridPainter painter;
  lab.Seek(2 * kSecond, kPlenty);
  while (lab.StepAndSay(StepKind::kEvictionDecision).find("is evicted") == std::string::npos) {
  }
  const KeyId key = lab.shown().digest().eviction->victim->key;
  const auto victim_cell = [&](std::optional<uint32_t> start) {
    const Grid grid = painter.Paint(lab, {.buckets = 16, .start = start});
    const auto cell = std::ranges::find(grid.cells, key, &Cell::key);
    REQUIRE(cell != grid.cells.end());
    return *cell;
  };
  const Cell chosen = victim_cell(std::nullopt);
  CHECK(chosen.current);
  CHECK(chosen.mark == CellMark::kVictim);
  CHECK(chosen.slot != kNoSlot);
  lab.Step(StepKind::kEviction, kPlenty);
  const Cell gone = victim_cell(chosen.bucket);
  CHECK(gone.state == CellState::kEvicted);
  CHECK(gone.depth == chosen.depth);
  CHECK(gone.fade > 0.99);
}

TEST_CASE("a large table's overview takes several calls, and then counts every key") {
  OpenLab lab(R"({"format": 1, "duration": "3s", "settings": {"expiry": "lazy"},
      "streams": [{"name": "k", "keys": 150000, "preload": true, "rate": 1, "op": "peek"}]})");
  lab.Seek(3 * kSecond, kPlenty);
  GridPainter painter;
  CHECK_FALSE(painter.Paint(lab, {}).overview.settled);
  Grid grid;
  do {
    grid = painter.Paint(lab, {});
  } while (!grid.overview.settled);
  float keys = 0;
  for (const Overview::Tile& tile : grid.overview.tiles) keys += tile.keys;
  CHECK(keys == 150'000);
}

TEST_CASE("under exact LRU the survivors are the last keys written") {
  OpenLab lab(R"({"format": 1, "duration": "1s",
      "settings": {"max-keys": 50, "maxmemory-policy": "ideal-lru"},
      "streams": [{"name": "k", "pattern": "scan", "keys": 100, "op": "set", "rate": 1000}]})");
  lab.Seek(kSecond, kPlenty);
  JsonWriter json;
  Numbers numbers;
  WriteSurvivors(json, numbers, lab.shown(), 4);
  const Numbers kept{0, 0, 1, 1};
  REQUIRE(numbers.size() == 8);
  for (size_t tile = 0; tile < 4; ++tile) CHECK(numbers[tile] == doctest::Approx(kept[tile]));
}

}  // namespace
}  // namespace evictlab
