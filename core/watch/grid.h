#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "watch/lab.h"

namespace evictlab {

enum class CellState : uint8_t { kLive, kStale, kExpired, kEvicted, kDeleted };
// In order of rising precedence.
enum class CellMark : uint8_t { kNone, kRead, kWritten, kExamined, kPooled, kSampled, kVictim };

struct GridView {
  static constexpr uint32_t kMaxTiles = 65'536;
  static constexpr uint32_t kMaxBuckets = 4'096;

  TableId table = kKeysTable;
  std::optional<uint16_t> db;  // Without it, where the action is.
  uint32_t tiles = 1'024;
  uint32_t buckets = 256;
  std::optional<uint32_t> start;  // Without it, the window follows the action.
  bool recency_only = false;      // Otherwise heat is frequency under an LFU policy.
  int64_t fade_us = kUsPerSecond;
};

struct Cell {
  KeyId key = 0;
  uint32_t bucket = 0;
  uint32_t depth = 0;
  Slot slot = kNoSlot;  // None for a key that has just gone.
  CellState state = CellState::kLive;
  CellMark mark = CellMark::kNone;
  bool current = false;
  float heat = 0;
  float fade = 0;
};

struct Overview {
  struct Tile {
    float keys = 0;
    float stale = 0;
    float expired = 0;
    float evicted = 0;
    float heat = 0;
    float heat_samples = 0;
  };

  uint32_t buckets_per_tile = 1;
  std::vector<Tile> tiles;
  bool settled = true;  // Otherwise it is a little behind the run.
};

// A hash table as a picture: the whole of it in tiles, and a window of it key by key. While the
// table is rehashed, the new array's buckets follow the old one's.
struct Grid {
  uint16_t db = 0;
  uint32_t buckets = 0;
  std::optional<uint32_t> rehash_split;
  uint32_t keys = 0;
  bool heat_is_frequency = false;
  Overview overview;
  uint32_t window_start = 0;
  uint32_t window_buckets = 0;
  // By bucket. Within one, by age, so that a key keeps its place while others come and go.
  std::vector<Cell> cells;
  std::optional<uint32_t> focus;
};

// Where the key is in its table, or was if it has gone. Empty if the table has no buckets.
std::optional<uint32_t> BucketOf(const Keyspace& keyspace, uint16_t db, TableId id, KeyId key);
// Unix time as the picture has it: the server may be a little ahead of the arrivals.
int64_t ShownNowUs(const LiveRun& run);

// Draws one table of a lab, frame after frame. The overview of a large table takes several calls,
// each of bounded work, and the last finished one is shown meanwhile.
class GridPainter {
 public:
  static constexpr size_t kSlotsAtOnce = 66'000;

  Grid Paint(const Lab& lab, const GridView& view);

 private:
  class Brush;

  void Sweep(const Brush& brush, const Lab& lab, const GridView& view);

  uint32_t window_start_ = 0;
  Overview finished_;
  Overview sweeping_;
  size_t next_slot_ = 0;
  std::array<int64_t, 4> swept_view_{-1};
  int64_t sweep_revision_ = -1;
  int64_t finished_revision_ = -1;
};

}  // namespace evictlab
