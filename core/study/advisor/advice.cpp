#include "study/advisor/advice.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "phrases/advisor.h"
#include "study/advisor/capture_model.h"
#include "study/advisor/prefix_classes.h"
#include "study/advisor/search.h"
#include "study/advisor/verdict.h"
#include "traffic/scenario/scenario_source.h"

namespace evictlab {
namespace {

// A longer trace is sampled as it is read.
constexpr size_t kMostRequestsHeld = 2'000'000;
// A simulated hit ratio this far from the observed one means that some evidence is wrong.
constexpr double kPoorMatch = 0.03;

// Which classes hold the keys to keep. They are the prefixes from number `first` on.
Kept FindKept(const PrefixClasses& classes, size_t first, const Question& question,
              const std::vector<bool>& class_is_simulated) {
  Kept kept{.classes = std::vector<bool>(class_is_simulated.size())};
  for (size_t i = 0; i < question.keep.size(); ++i) {
    bool found = false;
    for (size_t key_class = 0; key_class < kept.classes.size(); ++key_class) {
      if (!class_is_simulated[key_class] || !classes.Matches(key_class, first + i)) continue;
      kept.classes[key_class] = found = true;
    }
    if (!found) kept.unseen_prefixes.push_back(question.keep[i]);
  }
  return kept;
}

class ScenarioWorkload final : public Workload {
 public:
  ScenarioWorkload(const Scenario& scenario, int64_t duration_us, const Question& question)
      : scenario_(scenario),
        duration_us_(duration_us),
        seed_(question.seed),
        first_source_(scenario, seed_, duration_us),
        classes_(first_source_, question.keep) {
    std::vector<Request> batch(kBatch);
    while (const size_t count = classes_.Read(batch)) {
      reads_ += std::ranges::count_if(std::span(batch).first(count), IsRead, &Request::op);
    }
    class_count_ = classes_.ClassNames().size();
  }

  Trial Try(const Settings& settings, Outlook outlook) const override {
    const uint64_t seed = seed_ + static_cast<uint64_t>(outlook);
    TrialServer server(settings, seed, kScenarioStartUs);
    if (settings.policy() == Policy::kBelady) {
      auto future = std::make_shared<Future>();
      Play(seed, [&](std::span<const Request> requests) { future->Append(requests); });
      server.Foresee(std::move(future));
    }
    Play(seed, [&](std::span<const Request> requests) { server.Serve(requests); });
    return server.Finish(kScenarioStartUs + duration_us_, class_count_);
  }

  Estimate Combine(const Settings& /*settings*/, const Trials& trials) const override {
    const auto [fewest, most] =
        std::minmax({trials[0].miss_ratio, trials[1].miss_ratio, trials[2].miss_ratio});
    const double noise = std::sqrt(most * (1 - most) / static_cast<double>(reads_));
    return {1 - trials[0].miss_ratio, std::max(1 - most - noise, 0.0),
            std::min(1 - fewest + noise, 1.0)};
  }

  const PrefixClasses& classes() const { return classes_; }
  int64_t reads() const { return reads_; }

 private:
  static constexpr size_t kBatch = 1024;

  void Play(uint64_t seed, const std::function<void(std::span<const Request>)>& take) const {
    ScenarioSource traffic(scenario_, seed, duration_us_);
    PrefixClasses source(traffic, classes_);
    std::vector<Request> batch(kBatch);
    while (const size_t count = source.Read(batch)) take(std::span(batch).first(count));
  }

  const Scenario& scenario_;
  int64_t duration_us_;
  uint64_t seed_;
  ScenarioSource first_source_;
  PrefixClasses classes_;
  size_t class_count_ = 0;
  int64_t reads_ = 0;
};

}  // namespace

double ParseHitRatio(std::string_view text) {
  std::string_view digits = Trim(text);
  const bool percent = digits.ends_with('%');
  if (percent) digits = Trim(digits.substr(0, digits.size() - 1));
  double value = 0;
  const char* end = digits.data() + digits.size();
  const auto parsed = fast_float::from_chars(digits.data(), end, value);
  // 1.5 is likelier a slip than a wish for 1.5%.
  if (percent || value >= 10) value /= 100;
  if (parsed.ec != std::errc() || parsed.ptr != end || !(value > 0 && value <= 1)) {
    Refuse(phrases::kBadTarget, Printable(text));
  }
  return value;
}

Advice Advise(Trace& trace, const Question& question) {
  const std::vector<RefillRule>& rules = question.evidence.refill_rules;
  std::vector<std::string> prefixes = PrefixesOf(rules);
  prefixes.insert(prefixes.end(), question.keep.begin(), question.keep.end());
  ModelOptions options{.infer_fills = trace.format() == TraceFormat::kMonitor,
                       .seed = question.seed,
                       .run_jobs = question.run_jobs};
  for (const Settings& settings : FirstCandidates(question)) {
    options.room.Include(Room::For(settings));
  }
  PrefixClasses source(trace, std::move(prefixes));
  Capture capture = ReadCapture(source, kMostRequestsHeld);
  if (capture.reads == 0) Refuse(phrases::kNothingRead);
  options.refills = source.RefillsByClass(rules);
  CaptureModel model(std::move(capture), question.evidence, std::move(options));

  Setup setup{.class_names = model.class_names(),
              .window_us = model.capture().span_us(),
              .still_filling = model.still_filling()};
  std::vector<bool> class_is_simulated(setup.class_names.size());
  for (const KeyFacts& key : model.behaviour().keys) {
    if (!key.used) continue;
    class_is_simulated[key.key_class] = true;
    setup.window_bytes +=
        (key.value_bytes + key.key_bytes + kLeastKeyOverhead) * model.capture().scale;
  }
  setup.kept = FindKept(source, rules.size(), question, class_is_simulated);

  Advice advice = Decide(model, question, setup);
  advice.checks = model.Checks();
  for (const Check& check : advice.checks) {
    if (check.figure != Check::kHitRatio ||
        std::abs(check.simulated.value_or(check.observed) - check.observed) < kPoorMatch)
      continue;
    advice.warnings.push_back(
        Say(phrases::kPoorMatch, check.Format(*check.simulated), check.Format(check.observed)));
  }
  for (const std::vector<Message>& notes : {model.Assumptions(), trace.Notes()}) {
    advice.assumptions.insert(advice.assumptions.end(), notes.begin(), notes.end());
  }
  advice.assumptions.push_back(Say(phrases::kWindowIsTypical, FormatDurationUs(setup.window_us)));
  return advice;
}

Advice Advise(const Scenario& scenario, int64_t duration_us, const Question& question) {
  ScenarioWorkload workload(scenario, duration_us, question);
  if (workload.reads() == 0) Refuse(phrases::kNothingRead);
  Setup setup{.class_names = workload.classes().ClassNames()};
  setup.kept =
      FindKept(workload.classes(), 0, question, std::vector<bool>(setup.class_names.size(), true));
  Advice advice = Decide(workload, question, setup);
  advice.assumptions.push_back(Say(phrases::kScenarioAsWritten, FormatDurationUs(duration_us)));
  return advice;
}

}  // namespace evictlab
