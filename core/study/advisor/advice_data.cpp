// Advice as JSON and CSV.

#include "base/text.h"
#include "study/advisor/advice_report.h"
#include "study/columns.h"
#include "study/csv.h"
#include "study/report.h"

namespace evictlab {
namespace {

constexpr std::array<std::string_view, 5> kObstacleNames{"", "loses_kept_keys", "rejects_writes",
                                                         "no_headroom", "not_redis"};

std::string_view NameOf(Obstacle obstacle) { return kObstacleNames[static_cast<size_t>(obstacle)]; }

void WriteSentences(JsonWriter& json, std::string_view name, std::span<const Message> sentences) {
  json.Key(name).BeginArray();
  for (const Message& sentence : sentences) json.Value(sentence.English());
  json.End();
}

void WriteCounts(JsonWriter& json, const Trial::Class& counts) {
  json.Key("misses_by_cause").BeginObject(JsonWriter::kOneLine);
  for (size_t i = 0; i < kMissCauseCount; ++i) {
    json.Field(kMissCauseFields[i], counts.misses_by_cause[i]);
  }
  json.End()
      .Field("evicted_keys", counts.evicted_keys)
      .Field("expired_keys", counts.expired_keys)
      .Field("rejected_writes", counts.rejected_writes)
      .Field("keys", counts.keys);
}

void WritePrediction(JsonWriter& json, const Prediction& prediction) {
  json.Key("config");
  WriteConfig(json, prediction.settings);
  json.Field("hit_ratio", prediction.estimate.hit_ratio)
      .Field("low", prediction.estimate.low)
      .Field("high", prediction.estimate.high)
      .Field("used_memory", prediction.trial.used_memory);
  if (prediction.obstacle != Obstacle::kNone) json.Field("ruled_out", NameOf(prediction.obstacle));
  WriteCounts(json, prediction.trial.Total());
}

}  // namespace

std::string_view NameOf(AdviceVerdict verdict) {
  constexpr std::array<std::string_view, 3> kNames{"reachable", "unreachable", "capture_longer"};
  return kNames[static_cast<size_t>(verdict)];
}

std::string AdviceJson(const Advice& advice) {
  JsonWriter json;
  json.BeginObject()
      .Field("format", kReportFormat)
      .Field("verdict", NameOf(advice.verdict))
      .Field("target_hit_ratio", advice.target_hit_ratio)
      .Field("seed", advice.seed)
      .Field("summary", advice.headline.English());
  WriteSentences(json, "reasons", advice.reasons);
  WriteSentences(json, "warnings", advice.warnings);
  json.Key("recommended");
  if (advice.verdict == AdviceVerdict::kReachable) {
    WriteConfig(json, advice.best.settings);
  } else {
    json.Null();
  }
  json.Key("redis_conf").BeginArray();
  for (const std::string& line : advice.conf_lines) json.Value(line);
  json.End();

  json.Key("best").BeginObject();
  WritePrediction(json, advice.best);
  json.Key("classes").BeginArray();
  for (size_t i = 0; i < advice.class_names.size(); ++i) {
    if (advice.best.trial.classes[i].empty()) continue;
    json.BeginObject(JsonWriter::kOneLine).Field("name", Printable(advice.class_names[i], 200));
    WriteCounts(json, advice.best.trial.classes[i]);
    json.End();
  }
  json.End().End();

  json.Key("predictions").BeginArray();
  for (const Prediction& prediction : advice.predictions) {
    json.BeginObject(JsonWriter::kOneLine);
    WritePrediction(json, prediction);
    json.End();
  }
  json.End();
  WriteChecks(json, advice.checks);
  WriteSentences(json, "assumptions", advice.assumptions);
  return json.End().Take();
}

std::string AdviceCsv(const Advice& advice) {
  std::vector<std::string> cells;
  for (const Setting setting : advice.varied) cells.emplace_back(Describe(setting).name);
  cells.insert(cells.end(), {"hit_ratio", "low", "high", "recommended", "ruled_out"});
  std::string csv = CsvRow(cells);
  for (const Prediction& prediction : advice.predictions) {
    cells.clear();
    for (const Setting setting : advice.varied) {
      cells.push_back(CsvSetting(prediction.settings, setting));
    }
    const Estimate& estimate = prediction.estimate;
    cells.insert(
        cells.end(),
        {SpellDecimal(estimate.hit_ratio), SpellDecimal(estimate.low), SpellDecimal(estimate.high),
         advice.Recommends(prediction) ? "yes" : "no", std::string(NameOf(prediction.obstacle))});
    csv += CsvRow(cells);
  }
  return csv;
}

}  // namespace evictlab
