#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "study/json_writer.h"
#include "watch/grid.h"
#include "watch/lab.h"

namespace evictlab {

// A lab as the JSON that web/src/engine/types.ts describes. Each function writes one value. Long
// columns of figures go to `numbers` instead, in the order given here, with NaN for none.
using Numbers = std::vector<double>;

// {en, zh}
void WriteText(JsonWriter& json, const Message& text);
void WriteLines(JsonWriter& json, std::span<const Line> lines);
void WriteSettingsTable(JsonWriter& json);
void WriteScenarioSummary(JsonWriter& json, const Scenario& scenario);

// All of a Frame but its grid.
void WriteFrame(JsonWriter& json, const Lab& lab);
void WriteTotals(JsonWriter& json, const LiveRun& run);
void WriteClasses(JsonWriter& json, const LiveRun& run);
void WriteCensus(JsonWriter& json, const LiveRun& run);
void WriteKeyDetail(JsonWriter& json, const LiveRun& run, KeyId key);
// The columns' names; `numbers` gets one column after another.
void WriteTimeline(JsonWriter& json, Numbers& numbers, const LiveRun& run, size_t most_points);
// `numbers` gets the column of kept shares, then that of classes.
void WriteSurvivors(JsonWriter& json, Numbers& numbers, const LiveRun& run, uint32_t max_tiles);

// Throws InputError.
GridView ReadGridView(std::string_view json);
// `numbers` gets the overview's five columns, then a row for each cell: key, bucket, depth, state,
// mark, current, heat, fade, class, ttl, counter, idle.
void WriteGrid(JsonWriter& json, Numbers& numbers, const LiveRun& run, const Grid& grid,
               TableId id);

// ---- Shared by the writers

inline double Seconds(int64_t us) { return static_cast<double>(us) / kUsPerSecond; }
inline double SecondsIn(int64_t unix_us) { return Seconds(unix_us - kScenarioStartUs); }
inline double Milliseconds(int64_t ns) { return static_cast<double>(ns) / kNsPerMs; }

template <typename T>
void WriteOptional(JsonWriter& json, std::string_view name, const std::optional<T>& value) {
  json.Key(name);
  value ? json.Value(*value) : json.Null();
}

}  // namespace evictlab
