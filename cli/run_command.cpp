#include "run_command.h"

#include "experiment.h"
#include "explainer.h"
#include "option_values.h"
#include "output.h"
#include "study/csv.h"
#include "study/report.h"
#include "study/run_page.h"
#include "terminal_page.h"

namespace evictlab {
namespace {

constexpr int64_t kMaxSteps = 1'000'000;

class RunCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Example("evictlab run web-cache --maxmemory-policy allkeys-lfu",
                      "A built-in scenario, with one setting changed");
    arguments.Example("evictlab run ttl-avalanche --profile redis-5.0 --explain",
                      "Each expire cycle, in words");
    arguments.Example("evictlab run --trace requests.csv --conf redis.conf --html report.html",
                      "Your own traffic and settings");

    output_.Declare(arguments, "sample of the timeline");
    arguments.Option("--interval", "TIME", interval_,
                     "Time between samples. By default there are at most about 1,000.");
    arguments.Flag("--explain", explain_,
                   "Narrate the first few expire cycles and evictions of each kind.");
    arguments.Option("--explain-from", "TIME", explain_from_,
                     "Narrate from this moment of the run.");
    arguments.Option("--explain-steps", "N", explain_steps_,
                     "Narrate them all, up to this many steps.");
    arguments.Option("--explain-key", "KEY", explain_keys_,
                     "Tell one key's life. Can be repeated.");
    options_.Declare(arguments);
  }

  ExitStatus Run() override {
    output_.Check(options_.files());
    const ExplainRequest request = ReadExplainRequest();
    Experiment experiment = options_.Read();
    if (interval_) experiment.plan.interval_us = DurationOptionUs("--interval", *interval_);
    const Settings settings = experiment.settings.Resolve();

    RunResult run;
    std::vector<Page::Section> explanation;
    if (request.narrate || !request.keys.empty()) {
      Source& source = experiment.Open({&settings, 1});
      Simulation simulation(settings, experiment.plan);
      Explainer explainer(request, simulation, source.names());
      run = RunToEnd(source, simulation);
      explanation = explainer.Sections();
    } else {
      run = std::move(experiment.Run({&settings, 1}).front());
    }
    Report(experiment.Describe(), run, explanation);
    return ExitStatus::kDone;
  }

 private:
  ExplainRequest ReadExplainRequest() const {
    return {.narrate = explain_ || explain_from_ || explain_steps_,
            .from_us = explain_from_ ? DurationOptionUs("--explain-from", *explain_from_, 0) : 0,
            .steps = explain_steps_ ? std::optional(IntegerOption("--explain-steps",
                                                                  *explain_steps_, 1, kMaxSteps))
                                    : std::nullopt,
            .keys = explain_keys_};
  }

  void Report(const Subject& subject, const RunResult& run,
              const std::vector<Page::Section>& explanation) const {
    const auto page = [&] {
      Page whole = RunPage(subject, run);
      whole.sections.insert(whole.sections.end(), explanation.begin(), explanation.end());
      return whole;
    };
    output_.Emit({.page = page,
                  .json = [&] { return RunJson(run, subject.checks); },
                  .csv = [&] { return TimelineCsv(run); },
                  .notes = subject.notes});
    if (!output_.prints_data()) return;
    for (const Page::Section& section : explanation) PrintAside(TerminalSection(section));
  }

  OutputOptions output_;
  ExperimentOptions options_;
  std::optional<std::string> interval_;
  bool explain_ = false;
  std::optional<std::string> explain_from_;
  std::optional<std::string> explain_steps_;
  std::vector<std::string> explain_keys_;
};

}  // namespace

std::unique_ptr<Command> MakeRunCommand() { return std::make_unique<RunCommand>(); }

}  // namespace evictlab
