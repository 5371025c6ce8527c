#include "sweep_command.h"

#include "experiment.h"
#include "output.h"
#include "study/csv.h"
#include "study/report.h"
#include "study/runs_page.h"

namespace evictlab {
namespace {

class SweepCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Example("evictlab sweep web-cache --vary maxmemory=2mb..16mb", "A hit-ratio curve");
    arguments.Example(
        "evictlab sweep ttl-avalanche --vary hz=10,50 --vary active-expire-effort=1,10",
        "Every combination of two settings");
    arguments.Group("What to vary");
    arguments.Option("--vary", "NAME=VALUES", vary_,
                     "Any setting, with values as A,B,C or as LOW..HIGH, which is " +
                         std::to_string(kRangeSteps) +
                         " geometric steps. Repeat it to try every combination.");
    output_.Declare(arguments, "combination");
    options_.Declare(arguments);
  }

  ExitStatus Run() override {
    if (vary_.empty())
      RefuseUsage("Say what to vary, as in --vary maxmemory=2mb..16mb or --vary hz=1,10,100.");
    output_.Check(options_.files());
    const std::vector<Variation> variations = ParseVariations(vary_);
    const std::vector<Assignments> combinations = Combinations(variations);
    Experiment experiment = options_.Read();
    std::vector<Settings> configs;
    for (const Assignments& combination : combinations)
      configs.push_back(experiment.settings.Resolve(combination));
    std::vector<Setting> varied;
    for (const Variation& variation : variations) varied.push_back(variation.setting);

    experiment.plan.timeline = false;
    const std::vector<RunResult> runs = experiment.Run(configs);
    const Subject subject = experiment.Describe();
    output_.Emit({.page = [&] { return SweepPage(subject, runs, variations); },
                  .json = [&] { return RunsJson(runs, subject.checks); },
                  .csv = [&] { return RunsCsv(runs, varied); },
                  .notes = subject.notes});
    return ExitStatus::kDone;
  }

 private:
  std::vector<std::string> vary_;
  OutputOptions output_;
  ExperimentOptions options_;
};

}  // namespace

std::unique_ptr<Command> MakeSweepCommand() { return std::make_unique<SweepCommand>(); }

}  // namespace evictlab
