#include "study/report.h"

#include "base/text.h"
#include "study/columns.h"
#include "study/findings.h"

namespace evictlab {
namespace {

double Seconds(int64_t us) { return static_cast<double>(us) / kUsPerSecond; }

// Left open, for the caller to add to.
JsonWriter& BeginDistribution(JsonWriter& json, std::string_view name, const Histogram& values) {
  return json.Key(name)
      .BeginObject(JsonWriter::kOneLine)
      .Field("count", values.count())
      .Field("mean", values.mean())
      .Field("p50", values.Percentile(0.5))
      .Field("p90", values.Percentile(0.9))
      .Field("p99", values.Percentile(0.99))
      .Field("max", values.max());
}

// The fields that the totals and each class have in common.
void WriteKeyFigures(JsonWriter& json, const RunResult& run, const ClassStats& stats,
                     const Population& census) {
  json.Field("hit_ratio", stats.hit_ratio())
      .Field("keyspace_hits", stats.keyspace_hits)
      .Field("keyspace_misses", stats.keyspace_misses());
  json.Key("misses_by_cause").BeginObject(JsonWriter::kOneLine);
  for (size_t cause = 0; cause < kMissCauseCount; ++cause) {
    json.Field(kMissCauseFields[cause], stats.misses_by_cause[cause]);
  }
  json.End()
      .Field("writes", stats.writes)
      .Field("rejected_writes", stats.rejected_writes)
      .Field("expired_keys", stats.expired_keys)
      .Field("expired_keys_active", stats.expired_keys_active)
      .Field("evicted_keys", stats.evicted_keys)
      .Field("evicted_dead_keys", stats.evicted_dead_keys)
      .Field("deleted_keys", stats.deleted_keys)
      .Field("dead_values_served", stats.dead_values_served)
      .Field("keys", census.stored.keys)
      .Field("expires", census.with_deadline.keys)
      .Field("stored_bytes", census.stored.bytes)
      .Field("stale_keys", census.stale.keys)
      .Field("stale_bytes", census.stale.bytes);
  BeginDistribution(json, "expiry_lag_ms", ExpiryLagMs(stats, census))
      .Field("still_waiting", census.waiting_ms.count())
      .End();
  BeginDistribution(json, "age_at_eviction_ms", stats.age_at_eviction_ms).End();
  BeginDistribution(json, "client_stall_us", stats.stall_us).End();
  json.Field("expiry_cpu_share", run.CpuShare(stats.expiry_cpu_ns))
      .Field("eviction_cpu_share", run.CpuShare(stats.eviction_cpu_ns));
}

void WriteMoment(JsonWriter& json, std::string_view name, const RunResult& run, int64_t unix_us) {
  json.Key(name);
  unix_us < 0 ? json.Null() : json.Value(Seconds(unix_us - run.plan.start_us));
}

void WriteMemory(JsonWriter& json, const MemoryParts& memory) {
  json.Key("memory")
      .BeginObject(JsonWriter::kOneLine)
      .Field("idle", memory.idle)
      .Field("client_buffers", memory.client_buffers)
      .Field("keys", memory.keys)
      .Field("tables", memory.tables)
      .End();
}

void WriteExpireCycles(JsonWriter& json, const ServerStats& stats) {
  constexpr std::array<std::string_view, kRoundOutcomeCount> kOutcomes{
      "repeat",       "repeat_empty", "few_dead",   "cursor_wrapped",
      "no_keys_left", "too_sparse",   "out_of_time"};
  json.Field("expired_time_cap_reached_count", stats.expired_time_cap_reached_count)
      .Field("expired_stale_perc", 100 * stats.expired_stale_fraction);
  json.Key("expire_cycles")
      .BeginObject()
      .Field("slow", stats.slow_cycles)
      .Field("fast", stats.fast_cycles)
      .Field("keys_examined", stats.keys_examined)
      .Field("longest_us", stats.longest_cycle_ns / kNsPerUs);
  json.Key("rounds_by_outcome").BeginObject(JsonWriter::kOneLine);
  for (size_t outcome = 0; outcome < kRoundOutcomeCount; ++outcome) {
    json.Field(kOutcomes[outcome], stats.rounds_by_outcome[outcome]);
  }
  json.End().End();
}

void WriteEvictions(JsonWriter& json, const RunResult& run) {
  const ServerStats& stats = run.stats;
  json.Key("evictions")
      .BeginObject()
      .Field("longest_us", stats.longest_eviction_ns / kNsPerUs)
      .Field("most_keys_at_once", stats.largest_eviction_keys)
      .Field("timeouts", stats.eviction_timeouts)
      .Field("keys_for_tables", stats.evicted_for_tables)
      .Field("keys_for_client_buffers", stats.evicted_for_client_buffers);
  WriteMoment(json, "first_time", run, stats.first_eviction_us);
  WriteMoment(json, "first_rejection_time", run, stats.first_rejection_us);
  json.End();
}

void WriteTimeline(JsonWriter& json, const RunResult& run) {
  json.BeginArray();
  for (const Sample& sample : run.timeline) {
    json.BeginObject(JsonWriter::kOneLine).Field("time", Seconds(sample.time_us));
    for (const SampleColumn& column : kSampleColumns) json.Field(column.name, sample.*column.value);
    json.End();
  }
  json.End();
}

void WriteFindings(JsonWriter& json, const RunResult& run) {
  json.BeginArray();
  for (const Finding& finding : FindingsOf(run)) {
    json.BeginObject()
        .Field("id", finding.id)
        .Field("what", finding.what.English())
        .Field("evidence", finding.evidence.English())
        .Field("change", finding.change.English())
        .End();
  }
  json.End();
}

void WriteOutcome(JsonWriter& json, const RunResult& run) {
  json.Field("profile", run.settings.profile().name).Field("seed", run.plan.seed);
  if (IsIdeal(run.settings.policy())) json.Field("note", kIdealPolicyNote);
  WriteConfig(json.Key("config"), run.settings);
  WriteTotals(json.Key("totals"), run);
  WriteClasses(json.Key("classes"), run);
}

}  // namespace

void WriteConfig(JsonWriter& json, const Settings& settings) {
  json.BeginObject();
  for (const SettingInfo& info : AllSettings()) {
    if (!HasSetting(settings.profile(), info.setting)) continue;
    const int64_t value = settings[info.setting];
    json.Key(info.name);
    IsSpeltAsNumber(info.setting) ? json.Value(value)
                                  : json.Value(SpellSettingValue(info.setting, value));
  }
  json.End();
}

void WriteTotals(JsonWriter& json, const RunResult& run) {
  const Stats& stats = run.stats;
  json.BeginObject()
      .Field("duration", Seconds(run.duration_us))
      .Field("requests", stats.requests)
      .Field("total_commands_processed", stats.commands);
  WriteKeyFigures(json, run, stats.Total(), run.TotalCensus());
  json.Field("used_memory", run.memory.total()).Field("used_memory_peak", stats.used_memory_peak);
  WriteMemory(json, run.memory);
  json.Field("table_resizes", stats.table_resizes);
  WriteExpireCycles(json, stats);
  WriteEvictions(json, run);
  if (run.settings.expiry() == Expiry::kTimer || run.final_settings.expiry() == Expiry::kTimer) {
    json.Key("timer_cpu_share")
        .BeginObject(JsonWriter::kOneLine)
        .Field("heap", run.CpuShare(stats.timer_heap_cpu_ns))
        .Field("list", run.CpuShare(stats.timer_list_cpu_ns))
        .End();
  }
  if (run.replica) {
    json.Key("replica")
        .BeginObject()
        .Field("missing_keys", run.replica->divergence.missing_keys)
        .Field("outdated_keys", run.replica->divergence.outdated_keys)
        .Field("evicted_keys", run.replica->evicted_keys)
        .Field("used_memory", run.replica->used_memory)
        .End();
  }
  json.End();
}

void WriteClasses(JsonWriter& json, const RunResult& run) {
  json.BeginArray();
  for (const size_t key_class : ClassesInUse(run)) {
    json.BeginObject().Field("name", Printable(run.class_names[key_class]));
    WriteKeyFigures(json, run, run.stats.classes[key_class], run.census[key_class]);
    json.End();
  }
  json.End();
}

void WriteChecks(JsonWriter& json, std::span<const Check> checks) {
  if (checks.empty()) return;
  json.Key("observed").BeginObject();
  for (const Check& check : checks) {
    json.Key(check.json_name()).BeginObject(JsonWriter::kOneLine).Field("observed", check.observed);
    json.Key("simulated");
    check.simulated ? json.Value(*check.simulated) : json.Null();
    json.End();
  }
  json.End();
}

std::string RunJson(const RunResult& run, std::span<const Check> checks) {
  JsonWriter json;
  json.BeginObject().Field("format", kReportFormat);
  WriteOutcome(json, run);
  WriteChecks(json, checks);
  WriteFindings(json.Key("findings"), run);
  WriteTimeline(json.Key("timeline"), run);
  return json.End().Take();
}

std::string RunsJson(std::span<const RunResult> runs, std::span<const Check> checks) {
  JsonWriter json;
  json.BeginObject().Field("format", kReportFormat).Key("runs").BeginArray();
  for (const RunResult& run : runs) {
    WriteOutcome(json.BeginObject(), run);
    json.End();
  }
  WriteChecks(json.End(), checks);
  return json.End().Take();
}

}  // namespace evictlab
