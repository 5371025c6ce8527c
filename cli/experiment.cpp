#include "experiment.h"

#include <algorithm>
#include <filesystem>
#include <limits>

#include "base/text.h"
#include "input_file.h"
#include "option_values.h"
#include "parallel_runs.h"
#include "study/advisor/replay.h"
#include "traffic/scenario/builtin.h"
#include "traffic/scenario/scenario_source.h"

namespace evictlab {
namespace {

constexpr int64_t kMaxThreads = 1'024;

// A scenario's requests, with a progress line that follows their time.
class ReportingSource final : public Source {
 public:
  ReportingSource(const Scenario& scenario, const RunPlan& plan, Progress& progress)
      : source_(scenario, plan.seed, *plan.duration_us),
        duration_us_(*plan.duration_us),
        progress_(progress) {}

  size_t Read(std::span<Request> out) override {
    const size_t count = source_.Read(out);
    if (count > 0) progress_.Update(ShareOf(out[0].time_us - start_us(), duration_us_));
    return count;
  }
  const KeyNames& names() const override { return source_.names(); }
  int64_t start_us() const override { return source_.start_us(); }

 private:
  ScenarioSource source_;
  int64_t duration_us_;
  Progress& progress_;
};

bool LooksLikeFile(std::string_view name) {
  std::error_code ignored;
  return name == "-" || name.find('.') != std::string_view::npos || name.starts_with('/') ||
         std::filesystem::is_regular_file(name, ignored);
}

bool IsLiteralReplay(const std::optional<std::string>& mode) {
  if (!mode || EqualsIgnoringCase(*mode, "application")) return false;
  if (EqualsIgnoringCase(*mode, "literal")) return true;
  RefuseUsage("--replay takes application or literal, not “" + Printable(*mode) + "”.");
}

}  // namespace

Scenario LoadScenario(const std::string& choice) {
  const auto [name, variant] = SplitVariant(choice);
  if (IsBuiltinScenario(name) || !LooksLikeFile(name)) return BuiltinScenario(choice);
  const std::string path(name);
  std::string head(256, '\0');
  if (CanReadTwice(path)) {
    head.resize(OpenInputFile(path)->Read(head));
    if (head.find('{') == std::string::npos && !path.ends_with(".json")) {
      RefuseUsage(
          InputName(path) +
          " is not a scenario, which is a JSON object. If it is a trace, give it as --trace " +
          Printable(path, 200) + ".");
    }
  }
  const Document file = ReadDocumentFile(path);
  return ParseScenario(file.text, file.name, variant);
}

Source& Experiment::Open(std::span<const Settings> configs) {
  if (scenario) {
    source_ = std::make_unique<ReportingSource>(*scenario, plan, *progress);
  } else if (infers) {
    Replay replay = ReplayAsApplication(std::move(trace), evidence, configs, plan.seed);
    source_ = std::move(replay.source);
    plan.warm_up_us = replay.warm_up_us;
    subject_.checks = std::move(replay.checks);
    subject_.notes.insert(subject_.notes.end(), replay.notes.begin(), replay.notes.end());
  }
  Source& source = source_ ? *source_ : *trace;
  plan.start_us = source.start_us();
  return source;
}

std::vector<RunResult> Experiment::Run(std::span<const Settings> configs) {
  Source& source = Open(configs);
  return RunAll(source, configs, plan, threads);
}

Subject Experiment::Describe() const {
  Subject subject = subject_;
  if (trace) std::ranges::move(trace->Notes(), std::back_inserter(subject.notes));
  return subject;
}

void ExperimentOptions::Declare(Arguments& arguments) {
  arguments.Group("Traffic");
  arguments.Option("SCENARIO", "", scenario_,
                   "A built-in scenario or a JSON file, as NAME or NAME:VARIANT. Default: " +
                       std::string(kDefaultScenario) + ". “evictlab scenarios” lists them.");
  arguments.Option("--trace", "FILE", trace_,
                   "Requests from a file, or - for standard input: CSV, a MONITOR log and more, "
                   "plain, gzip or zstd.");
  arguments.Option(
      "--format", "NAME", format_,
      "The trace's format, if it is not recognised: " + Join(kTraceFormatNames, ", ") + ".");
  arguments.Option("--rate", "N", rate_,
                   "Requests a second, for a trace with no times. Default: 10000.");
  arguments.Option("--value-size", "SIZE", value_size_,
                   "The size of values, for a trace with no sizes. Default: 100.");
  arguments.Option("--duration", "TIME", duration_,
                   "How long to run, such as 50s or 2h. It may go past the last request.");
  arguments.Option("--seed", "N", seed_,
                   "Decides every random choice. Default: the scenario's, or 1.");
  arguments.Option("--threads", "N", threads_, "Default: every core. Results do not depend on it.");

  arguments.Group("MONITOR logs");
  arguments.Option("--replay", "MODE", replay_,
                   "application (the default) reads the log as the behaviour of an application on "
                   "a warm server. "
                   "literal runs its commands as they stand, on an empty one.");
  arguments.Option(
      "--refill", "PREFIX", refill_,
      "The application stores these keys again after a miss, whatever the log suggests.");
  arguments.Option("--no-refill", "PREFIX", no_refill_,
                   "It does not, as with sessions and locks. Both can be repeated.");
  settings_.Declare(arguments);
}

Experiment ExperimentOptions::Read() const {
  if (scenario_ && trace_) {
    RefuseUsage("Give a scenario or --trace, not both: “" + Printable(*scenario_) +
                "” was taken for a scenario.");
  }
  if (std::ranges::count(files(), "-") > 1)
    RefuseUsage("Only one input can come from standard input.");
  Experiment experiment;
  experiment.threads = threads_
                           ? static_cast<int>(IntegerOption("--threads", *threads_, 1, kMaxThreads))
                           : DefaultThreads();
  if (duration_) experiment.plan.duration_us = DurationOptionUs("--duration", *duration_);
  experiment.settings = settings_.Read();
  experiment.subject_.notes = experiment.settings.Notes();
  trace_ ? ReadTrace(experiment) : ReadScenario(experiment);
  if (seed_) {
    experiment.plan.seed = static_cast<uint64_t>(
        IntegerOption("--seed", *seed_, 0, std::numeric_limits<int64_t>::max()));
  }
  if (!experiment.infers && !(refill_.empty() && no_refill_.empty())) {
    RefuseUsage(
        "--refill and --no-refill apply only to a MONITOR log, and not with --replay literal.");
  }
  return experiment;
}

std::vector<std::string> ExperimentOptions::files() const {
  std::vector<std::string> paths = settings_.files();
  if (scenario_) paths.emplace_back(SplitVariant(*scenario_).name);
  if (trace_) paths.push_back(*trace_);
  return paths;
}

void ExperimentOptions::ReadTrace(Experiment& experiment) const {
  const bool literal = IsLiteralReplay(replay_);
  TraceOptions options;
  if (format_) options.format = ParseTraceFormat(*format_);
  if (rate_) options.rate = PositiveOption("--rate", *rate_);
  if (value_size_) {
    options.default_value_bytes =
        static_cast<uint32_t>(BytesOption("--value-size", *value_size_, kMaxValueBytes));
  }
  experiment.trace = OpenTraceFile(
      *trace_, options,
      [progress = experiment.progress](int64_t done, std::optional<int64_t> total) {
        progress->Update(total ? ShareOf(done, *total) : -1, FormatBytes(done) + " read");
      });
  experiment.infers = !literal && experiment.trace->format() == TraceFormat::kMonitor;
  experiment.subject_.name = InputName(std::filesystem::path(*trace_).filename());

  Evidence& evidence = experiment.evidence;
  evidence.dumps = experiment.settings.infos;
  evidence.captured = experiment.settings.Captured();
  for (const std::string& prefix : refill_) evidence.refill_rules.push_back({prefix, true});
  for (const std::string& prefix : no_refill_) evidence.refill_rules.push_back({prefix, false});
}

void ExperimentOptions::ReadScenario(Experiment& experiment) const {
  if (format_ || rate_ || value_size_ || replay_) {
    RefuseUsage(
        "--format, --rate, --value-size and --replay describe a trace, but there is no --trace.");
  }
  const Scenario& scenario =
      experiment.scenario.emplace(LoadScenario(scenario_.value_or(std::string(kDefaultScenario))));
  experiment.settings.scenario = scenario.settings;
  experiment.plan.seed = scenario.seed.value_or(kDefaultSeed);
  if (!duration_) experiment.plan.duration_us = scenario.duration_us;
  experiment.subject_.name =
      Printable(scenario.name + (scenario.variant.empty() ? "" : ":" + scenario.variant));
  experiment.subject_.title = Printable(scenario.title.english, 200);
  experiment.subject_.description = Printable(scenario.description.english, 4'000);
}

}  // namespace evictlab
