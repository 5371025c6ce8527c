#pragma once

#include <span>
#include <string>
#include <string_view>

#include "study/simulation.h"

namespace evictlab {

// Text as a cell: quoted where it must be, and never read as a formula by a spreadsheet.
std::string CsvText(std::string_view text);
// Cells are numbers, or come from CsvText.
std::string CsvRow(std::span<const std::string> cells);

// A row for each sample.
std::string TimelineCsv(const RunResult& run);
// A row for each run: the settings that vary, then its totals.
std::string RunsCsv(std::span<const RunResult> runs, std::span<const Setting> varied);

// Bytes and counts as plain numbers, and the rest as in redis.conf.
std::string CsvSetting(const Settings& settings, Setting setting);

}  // namespace evictlab
