#include "compare_command.h"

#include <array>

#include "experiment.h"
#include "output.h"
#include "study/csv.h"
#include "study/report.h"
#include "study/runs_page.h"

namespace evictlab {
namespace {

class CompareCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Example("evictlab compare web-cache", "Every policy on a built-in scenario");
    arguments.Example(
        "evictlab compare --trace a.csv --maxmemory 64mb --policies allkeys-lru,belady",
        "Two of them on your own traffic");
    arguments.Group("What to compare");
    arguments.Option("--policies", "A,B,C", policies_,
                     "Default: all that the profile has, and the ideal baselines ideal-lru, "
                     "ideal-lfu and belady, which are not Redis settings.");
    output_.Declare(arguments, "policy");
    options_.Declare(arguments);
  }

  ExitStatus Run() override {
    output_.Check(options_.files());
    Experiment experiment = options_.Read();
    const Settings configured = experiment.settings.Resolve();
    std::vector<Settings> configs;
    for (const int64_t policy : Policies(configured.profile())) {
      configs.push_back(experiment.settings.Resolve({{Setting::kMaxmemoryPolicy, policy}}));
    }
    experiment.plan.timeline = output_.wants_html();
    const std::vector<RunResult> runs = experiment.Run(configs);
    const Subject subject = experiment.Describe();
    output_.Emit({.page = [&] { return ComparePage(subject, runs, configured.policy()); },
                  .json = [&] { return RunsJson(runs, subject.checks); },
                  .csv = [&] { return RunsCsv(runs, std::array{Setting::kMaxmemoryPolicy}); },
                  .notes = subject.notes});
    return ExitStatus::kDone;
  }

 private:
  std::vector<int64_t> Policies(const Profile& profile) const {
    if (policies_) return ParseVariation("maxmemory-policy=" + *policies_).values;
    std::vector<int64_t> policies;
    for (int64_t policy = 0; policy <= Describe(Setting::kMaxmemoryPolicy).max; ++policy) {
      if (HasPolicy(profile, static_cast<Policy>(policy))) policies.push_back(policy);
    }
    return policies;
  }

  std::optional<std::string> policies_;
  OutputOptions output_;
  ExperimentOptions options_;
};

}  // namespace

std::unique_ptr<Command> MakeCompareCommand() { return std::make_unique<CompareCommand>(); }

}  // namespace evictlab
