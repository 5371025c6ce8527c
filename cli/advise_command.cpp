#include "advise_command.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "experiment.h"
#include "output.h"
#include "parallel_runs.h"
#include "study/advisor/advice.h"
#include "study/advisor/advice_report.h"
#include "study/variation.h"

namespace evictlab {
namespace {

// The policy is there only if someone stated it, since noeviction by default is not a choice.
Assignments Current(const SettingsLayers& layers) {
  const Settings settings = layers.Resolve();
  Assignments current = settings.Changes();
  for (const Assignments& layer : {layers.scenario, layers.Captured(), layers.flags}) {
    if (std::ranges::count(layer, Setting::kMaxmemoryPolicy, &Assignment::setting) > 0) {
      current.push_back({Setting::kMaxmemoryPolicy, settings[Setting::kMaxmemoryPolicy]});
    }
  }
  return current;
}

class AdviseCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Example(
        "evictlab advise --trace monitor.log --info before.info --info after.info "
        "--target-hit-ratio 0.9",
        "The policy and memory that give 90%");
    arguments.Example(
        "evictlab advise --trace monitor.log --info after.info --target-hit-ratio 95% --keep "
        "session:",
        "The same, without ever losing a session");
    arguments.Example("evictlab advise web-cache --target-hit-ratio 0.8 --vary maxmemory=8mb..64mb",
                      "The least of these sizes that will do");

    arguments.Option(
        "--target-hit-ratio", "RATIO", target_,
        "Such as 0.9 or 90%. The exit status is 1 unless a setting is found that meets it.");
    arguments.Option("--vary", "NAME=A,B,C", variations_,
                     "Try only these values; LOW..HIGH is 8 geometric steps. Can be repeated. By "
                     "default, policies and sizes are searched.");
    arguments.Option("--keep", "PREFIX", keep_,
                     "Rule out any setting that loses keys with this prefix. Can be repeated.");
    output_.Declare(arguments, "prediction");
    options_.Declare(arguments);
  }

  ExitStatus Run() override {
    if (!target_) RefuseUsage("Say what to aim for, as in --target-hit-ratio 0.9.");
    Question question{.target_hit_ratio = ParseHitRatio(*target_), .keep = keep_};
    if (!variations_.empty()) question.combinations = Combinations(ParseVariations(variations_));
    output_.Check(options_.files());
    Experiment experiment = options_.Read();
    const Subject subject = experiment.Describe();
    Advice advice = Ask(experiment, std::move(question));
    std::ranges::move(experiment.settings.Notes(), std::back_inserter(advice.assumptions));

    output_.Emit({[&] { return AdvicePage(advice, subject.name, Language::kEnglish); },
                  [&] { return AdviceJson(advice); }, [&] { return AdviceCsv(advice); },
                  advice.warnings});
    return advice.verdict == AdviceVerdict::kReachable ? ExitStatus::kDone : ExitStatus::kNotMet;
  }

 private:
  static Advice Ask(Experiment& experiment, Question question) {
    question.current = Current(experiment.settings);
    question.evidence = experiment.evidence;
    question.seed = experiment.plan.seed;
    size_t trials = 0;
    question.run_jobs = [&](size_t count, const std::function<void(size_t)>& job) {
      experiment.progress->Update(-1, Counted(static_cast<int64_t>(trials), "trial"));
      ParallelFor(count, experiment.threads, job);
      trials += count;
    };
    if (experiment.scenario)
      return Advise(*experiment.scenario, *experiment.plan.duration_us, question);
    if (experiment.plan.duration_us) {
      RefuseUsage(
          "advise predicts the hit ratio over the whole trace, so it takes no --duration with "
          "one.");
    }
    if (experiment.trace->format() == TraceFormat::kMonitor && !experiment.infers) {
      RefuseUsage(
          "A literal replay keeps the captured server's own misses, so it cannot size another. "
          "Leave out --replay literal, or use it with run.");
    }
    return Advise(*experiment.trace, question);
  }

  std::optional<std::string> target_;
  std::vector<std::string> variations_;
  std::vector<std::string> keep_;
  OutputOptions output_;
  ExperimentOptions options_;
};

}  // namespace

std::unique_ptr<Command> MakeAdviseCommand() { return std::make_unique<AdviseCommand>(); }

}  // namespace evictlab
