#include "study/csv.h"

#include <utility>
#include <vector>

#include "study/columns.h"
#include "study/json_writer.h"

namespace evictlab {
namespace {

using Fields = std::vector<std::pair<std::string, std::string>>;

Fields FieldsOf(const RunResult& run, std::span<const Setting> varied) {
  Fields fields;
  const auto count = [&](std::string name, int64_t value) {
    fields.emplace_back(std::move(name), std::to_string(value));
  };
  const auto decimal = [&](std::string name, double value) {
    fields.emplace_back(std::move(name), SpellDecimal(value));
  };
  for (const Setting setting : varied) {
    fields.emplace_back(Describe(setting).name, CsvSetting(run.settings, setting));
  }
  const ClassStats total = run.stats.Total();
  const Population census = run.TotalCensus();
  const Histogram lag = ExpiryLagMs(total, census);
  decimal("hit_ratio", total.hit_ratio());
  count("keyspace_hits", total.keyspace_hits);
  count("keyspace_misses", total.keyspace_misses());
  for (size_t cause = 0; cause < kMissCauseCount; ++cause) {
    count("misses_" + std::string(kMissCauseFields[cause]), total.misses_by_cause[cause]);
  }
  count("expired_keys", total.expired_keys);
  count("evicted_keys", total.evicted_keys);
  count("rejected_writes", total.rejected_writes);
  count("used_memory", run.memory.total());
  count("used_memory_peak", run.stats.used_memory_peak);
  count("keys", census.stored.keys);
  count("expires", census.with_deadline.keys);
  count("stale_keys", census.stale.keys);
  count("stale_bytes", census.stale.bytes);
  decimal("expiry_lag_ms_mean", lag.mean());
  count("expiry_lag_ms_p99", lag.Percentile(0.99));
  count("age_at_eviction_ms_p50", total.age_at_eviction_ms.Percentile(0.5));
  count("client_stall_us_max", total.stall_us.max());
  decimal("expiry_cpu_share", run.CpuShare(total.expiry_cpu_ns));
  decimal("eviction_cpu_share", run.CpuShare(total.eviction_cpu_ns));
  fields.emplace_back("note", CsvText(IsIdeal(run.settings.policy()) ? kIdealPolicyNote : ""));
  return fields;
}

}  // namespace

std::string CsvText(std::string_view text) {
  const bool is_formula =
      !text.empty() && std::string_view("=+-@\t\r").find(text[0]) != std::string_view::npos;
  // Spreadsheets split at semicolons in many countries.
  if (!is_formula && text.find_first_of(",;\t\"\r\n") == std::string_view::npos)
    return std::string(text);
  std::string cell = is_formula ? "\"'" : "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

std::string CsvRow(std::span<const std::string> cells) {
  std::string row;
  for (size_t i = 0; i < cells.size(); ++i) row += (i > 0 ? "," : "") + cells[i];
  return row + '\n';
}

std::string TimelineCsv(const RunResult& run) {
  std::vector<std::string> cells{"time"};
  for (const SampleColumn& column : kSampleColumns) cells.emplace_back(column.name);
  std::string out = CsvRow(cells);
  for (const Sample& sample : run.timeline) {
    cells = {SpellDecimal(static_cast<double>(sample.time_us) / kUsPerSecond)};
    for (const SampleColumn& column : kSampleColumns)
      cells.push_back(std::to_string(sample.*column.value));
    out += CsvRow(cells);
  }
  return out;
}

std::string RunsCsv(std::span<const RunResult> runs, std::span<const Setting> varied) {
  std::string out;
  for (const RunResult& run : runs) {
    std::vector<std::string> names;
    std::vector<std::string> values;
    for (auto& [name, value] : FieldsOf(run, varied)) {
      names.push_back(std::move(name));
      values.push_back(std::move(value));
    }
    if (out.empty()) out = CsvRow(names);
    out += CsvRow(values);
  }
  return out;
}

std::string CsvSetting(const Settings& settings, Setting setting) {
  const int64_t value = settings[setting];
  return IsSpeltAsNumber(setting) ? std::to_string(value) : SpellSettingValue(setting, value);
}

}  // namespace evictlab
