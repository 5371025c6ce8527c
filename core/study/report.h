#pragma once

#include <string>

#include "study/json_writer.h"
#include "study/simulation.h"

namespace evictlab {

// The `format` of the JSON below. It changes only if a field changes meaning or goes.
inline constexpr int kReportFormat = 1;

// Results as data. The bytes are the same on every platform.

// {format, profile, seed, config, totals, classes, timeline}
std::string RunJson(const RunResult& run);

// The same fields but `format`, into an object that is open. A plan with no timeline writes none.
void WriteRun(JsonWriter& json, const RunResult& run);
// The parts, each one JSON value, for other reports.
void WriteConfig(JsonWriter& json, const Settings& settings);
void WriteTotals(JsonWriter& json, const RunResult& run);
void WriteClasses(JsonWriter& json, const RunResult& run);

}  // namespace evictlab
