#include <algorithm>

#include "study/inspect/pages.h"
#include "study/json_writer.h"
#include "study/report.h"

namespace evictlab {
namespace {

double Seconds(int64_t us) { return static_cast<double>(us) / kUsPerSecond; }

void WriteDistribution(JsonWriter& json, std::string_view name, const Histogram& values) {
  json.Key(name).BeginObject(JsonWriter::kOneLine).Field("keys", values.count());
  if (values.count() > 0) {
    json.Field("mean", values.mean())
        .Field("p50", values.Percentile(0.5))
        .Field("p90", values.Percentile(0.9))
        .Field("p99", values.Percentile(0.99))
        .Field("max", values.max());
  }
  json.End();
}

void WriteUsage(JsonWriter& json, const TraceSummary::Usage& usage) {
  json.Field("keys", usage.keys)
      .Field("reads", usage.reads)
      .Field("writes", usage.writes)
      .Field("deletes", usage.deletes)
      .Field("ttl_changes", usage.ttl_changes);
  WriteDistribution(json, "value_bytes", usage.value_bytes);
  WriteDistribution(json, "ttl_ms", usage.ttl_ms);
}

void WriteNotes(JsonWriter& json, const std::vector<Message>& notes) {
  json.Key("notes").BeginArray();
  for (const Message& note : notes) json.Value(note.English());
  json.End();
}

// Only what the file sets.
void WriteAssignments(JsonWriter& json, const Assignments& assignments) {
  json.Key("config").BeginObject();
  for (const SettingInfo& info : AllSettings()) {
    const std::optional<int64_t> value = LastValueOf(assignments, info.setting);
    if (!value) continue;
    if (info.choices.empty()) {
      json.Field(info.name, *value);
    } else {
      json.Field(info.name, SpellSettingValue(info.setting, *value));
    }
  }
  json.End();
}

void Write(JsonWriter& json, const TraceSummary& trace) {
  json.Field("kind", "trace")
      .Field("trace_format", NameOf(trace.format))
      .Field("requests", trace.requests)
      .Field("seconds", Seconds(trace.duration_us))
      .Field("databases", trace.databases);
  WriteUsage(json, trace.all);
  json.Field("keys_used_once", trace.keys_used_once).Field("first_reads", trace.first_reads);
  if (trace.zipf_exponent) json.Field("zipf_exponent", *trace.zipf_exponent);

  json.Key("classes").BeginArray();
  for (const TraceSummary::Usage& usage : trace.classes) {
    WriteUsage(json.BeginObject().Field("name", usage.name), usage);
    json.End();
  }
  json.End().Key("popularity").BeginArray();
  for (const TraceSummary::HotSet& set : trace.hot_sets) {
    json.BeginObject(JsonWriter::kOneLine)
        .Field("share", set.share)
        .Field("keys", set.keys)
        .Field("bytes", set.bytes)
        .End();
  }
  json.End().Key("working_set").BeginArray();
  for (const TraceSummary::Growth& point : trace.growth) {
    json.BeginObject(JsonWriter::kOneLine)
        .Field("requests", point.requests)
        .Field("seconds", Seconds(point.duration_us))
        .Field("keys", point.keys)
        .Field("bytes", point.bytes)
        .End();
  }
  json.End().Key("commands").BeginArray();
  for (const CommandCount& command : trace.commands) {
    json.BeginObject(JsonWriter::kOneLine)
        .Field("name", command.name)
        .Field("calls", command.calls)
        .Field("coverage", NameOf(command.coverage))
        .End();
  }
  json.End();
  WriteNotes(json, trace.notes);
}

void Write(JsonWriter& json, const Conf& conf) {
  WriteAssignments(json.Field("kind", "conf"), conf.assignments);
  WriteNotes(json, conf.notes);
}

void Write(JsonWriter& json, const Info& info) {
  json.Field("kind", "info");
  if (!info.version.empty()) json.Field("server", info.server).Field("version", info.version);
  WriteAssignments(json, info.assignments);
  for (const char* field : {"uptime_in_seconds", "used_memory", "keyspace_hits", "keyspace_misses",
                            "expired_keys", "evicted_keys"}) {
    if (const std::optional<int64_t> value = info.Integer(field)) json.Field(field, *value);
  }
  const std::optional<double> hits = info.Number("keyspace_hits");
  const std::optional<double> misses = info.Number("keyspace_misses");
  if (hits && misses && *hits + *misses > 0) json.Field("hit_ratio", *hits / (*hits + *misses));
  if (const std::optional<int64_t> keys = info.keys())
    json.Field("keys", *keys).Field("expires", info.expires().value_or(0));
  WriteNotes(json, info.notes);
}

}  // namespace

std::string InspectionJson(std::span<const Inspection> files) {
  JsonWriter json;
  json.BeginObject().Field("format", kReportFormat).Key("files").BeginArray();
  for (const Inspection& file : files) {
    json.BeginObject().Field("name", file.name);
    std::visit([&](const auto& content) { Write(json, content); }, file.content);
    json.End();
  }
  return json.End().End().Take();
}

}  // namespace evictlab
