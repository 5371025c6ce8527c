// Whole runs: what `evictlab run`, `compare` and `sweep` print with --json.

#include <emscripten/bind.h>

#include <memory>
#include <optional>

#include "answer.h"
#include "phrases/lab.h"
#include "study/advisor/replay.h"
#include "study/report.h"
#include "study/variation.h"
#include "traffic/scenario/field.h"
#include "traffic/scenario/scenario_source.h"
#include "traffic/scenario/vocabulary.h"
#include "watch/saved.h"

namespace evictlab {
namespace {

using vocabulary::Words;

constexpr size_t kMaxListed = 64;
constexpr size_t kMaxItemBytes = 10'000;

// One experiment, with the meaning that the command line gives to the same options.
class Study {
 public:
  Study(const std::string& options, const std::string& trace)
      : document_(ParseDocument(options, "options")),
        options_(document_, "options"),
        trace_(trace) {
    options_.Allow(Words("scenario", "settings", "seed", "duration", "interval", "trace", "format",
                         "rate", "valueSize", "replay", "vary", "policies"));
    if (has_trace() && options_.Find("scenario")) Refuse(phrases::lab::kScenarioOrTrace);
    script_ = ReadRunOptions(options_);
    if (!script_.inputs.empty()) Refuse(phrases::lab::kHasInputs);
    plan_.seed = script_.seed;
    if (!has_trace()) plan_.duration_us = script_.duration_us;
    if (const auto duration = options_.Find("duration"))
      plan_.duration_us = duration->DurationUs(1);
    if (const auto interval = options_.Find("interval"))
      plan_.interval_us = interval->DurationUs(1);
  }

  std::string Run() {
    const std::vector<RunResult> runs = RunEach({{}});
    return RunJson(runs.front(), checks_);
  }

  std::string Compare() {
    Variation policies{Setting::kMaxmemoryPolicy, {}};
    if (const auto listed = options_.Find("policies")) {
      for (const Field& name : listed->Items(kMaxListed)) {
        policies.values.push_back(ParseSettingValue(policies.setting, name.Spelling()));
      }
    } else {
      const Profile& profile = Resolve({}).profile();
      for (int64_t policy = 0; policy <= Describe(policies.setting).max; ++policy) {
        if (HasPolicy(profile, static_cast<Policy>(policy))) policies.values.push_back(policy);
      }
    }
    return Vary({policies});
  }

  std::string Sweep() {
    std::vector<std::string> texts;
    for (const Field& item : options_.Need("vary").Items(kMaxListed)) {
      texts.push_back(item.Text(kMaxItemBytes));
    }
    return Vary(ParseVariations(texts));
  }

 private:
  bool has_trace() const { return options_.Find("trace").has_value(); }

  Settings Resolve(const Assignments& varied) const {
    Assignments all = has_trace() ? Assignments() : script_.scenario.settings;
    all.insert(all.end(), script_.overrides.begin(), script_.overrides.end());
    all.insert(all.end(), varied.begin(), varied.end());
    return Settings(all);
  }

  std::string Vary(const std::vector<Variation>& variations) {
    plan_.timeline = false;
    const std::vector<RunResult> runs = RunEach(Combinations(variations));
    return RunsJson(runs, checks_);
  }

  // One after another, so that only one server is in memory at a time.
  std::vector<RunResult> RunEach(const std::vector<Assignments>& combinations) {
    std::vector<Settings> configs;
    for (const Assignments& combination : combinations) configs.push_back(Resolve(combination));
    std::vector<RunResult> runs;
    for (const Settings& settings : configs) {
      const std::unique_ptr<Source> source = Open(configs);
      runs.push_back(RunToEnd(*source, settings, plan_));
    }
    return runs;
  }

  std::unique_ptr<Source> Open(std::span<const Settings> configs) {
    if (!has_trace()) {
      return std::make_unique<ScenarioSource>(script_.scenario, plan_.seed, *plan_.duration_us);
    }
    const auto replay = options_.Find("replay");
    TraceOptions how{
        .name = "trace",
        .with_origins = !replay || replay->OneOf(Words("application", "literal")) == 0};
    if (const auto format = options_.Find("format"))
      how.format = ParseTraceFormat(format->Spelling());
    if (const auto rate = options_.Find("rate")) how.rate = rate->Number(1e-6, 1e9);
    if (const auto size = options_.Find("valueSize")) {
      how.default_value_bytes = static_cast<uint32_t>(size->Bytes(kMaxValueBytes));
    }
    std::unique_ptr<Trace> trace = OpenTrace(std::make_unique<BytesInMemory>(trace_), how);
    if (!how.with_origins || trace->format() != TraceFormat::kMonitor) return trace;

    Evidence evidence{.captured = script_.overrides};
    std::erase_if(evidence.captured,
                  [](Assignment one) { return one.setting != Setting::kProfile; });
    Replay inferred = ReplayAsApplication(std::move(trace), evidence, configs, plan_.seed);
    plan_.warm_up_us = inferred.warm_up_us;
    checks_ = std::move(inferred.checks);
    return std::move(inferred.source);
  }

  const JsonNode document_;
  const Field options_;
  const std::string& trace_;
  Script script_;
  RunPlan plan_;
  std::vector<Check> checks_;
};

template <std::string (Study::*kCommand)()>
std::string AnswerStudy(const std::string& options, const std::string& trace) {
  return Answer([&](JsonWriter& json) { json.Value((Study(options, trace).*kCommand)()); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(study) {
  emscripten::function("run", &AnswerStudy<&Study::Run>);
  emscripten::function("compare", &AnswerStudy<&Study::Compare>);
  emscripten::function("sweep", &AnswerStudy<&Study::Sweep>);
}

}  // namespace evictlab
