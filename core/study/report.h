#pragma once

#include <span>
#include <string>

#include "study/advisor/evidence.h"
#include "study/json_writer.h"
#include "study/simulation.h"

namespace evictlab {

// The `format` of the JSON below. It changes only if a field changes meaning or goes.
inline constexpr int kReportFormat = 1;

// Results as data. The bytes are the same on every platform.

// {format, profile, seed, config, totals, classes, observed, findings, timeline}
std::string RunJson(const RunResult& run, std::span<const Check> checks = {});
// {format, runs: [{profile, seed, config, totals, classes}], observed}
std::string RunsJson(std::span<const RunResult> runs, std::span<const Check> checks = {});

// The field `observed`, if there are checks.
void WriteChecks(JsonWriter& json, std::span<const Check> checks);
// The parts, each one JSON value, for other reports.
void WriteConfig(JsonWriter& json, const Settings& settings);
void WriteTotals(JsonWriter& json, const RunResult& run);
void WriteClasses(JsonWriter& json, const RunResult& run);

}  // namespace evictlab
