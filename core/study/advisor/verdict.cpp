#include "study/advisor/verdict.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "phrases/advisor.h"
#include "study/advisor/advice_report.h"
#include "study/advisor/capture_model.h"
#include "study/advisor/search.h"

namespace evictlab {
namespace {

// An answer of "somewhere between x and more than this many times x" is no answer.
constexpr double kWidestUsefulSpread = 2.5;
constexpr double kCloseCall = 0.03;

class Judge {
 public:
  Judge(const Search& search, const Question& question, const Setup& setup, Advice& advice)
      : search_(search),
        question_(question),
        setup_(setup),
        advice_(advice),
        target_(FormatTarget(question.target_hit_ratio)) {}

  void Rule() {
    std::optional<Prediction> sure = search_.Cheapest(&Estimate::low);
    const std::optional<Prediction> possible = search_.Cheapest(&Estimate::high);
    const bool is_capture = setup_.window_us > 0;
    if (!sure && !is_capture) sure = search_.Cheapest(&Estimate::hit_ratio);
    const std::optional<Prediction>& ceiling = search_.ceiling();
    const auto today =
        std::ranges::find(advice_.predictions, search_.current(), &Prediction::settings);
    if (setup_.still_filling && question_.combinations.empty() &&
        today != advice_.predictions.end() && search_.Meets(*today, &Estimate::low)) {
      Recommend(*today);
      advice_.reasons.resize(1);
      advice_.reasons.push_back(Say(phrases::kStillFilling));
    } else if (sure && !(is_capture && IsVague(*sure, *possible))) {
      Recommend(*sure);
    } else if (is_capture && (possible || (ceiling && Straddles(ceiling->estimate)))) {
      AskForMore(sure, possible);
    } else {
      GiveUp();
    }
  }

 private:
  bool Straddles(const Estimate& estimate) const {
    return estimate.low < question_.target_hit_ratio && estimate.high >= question_.target_hit_ratio;
  }

  bool IsVague(const Prediction& sure, const Prediction& possible) const {
    const int64_t enough = sure.settings.maxmemory();
    return question_.combinations.empty() && enough > search_.current().maxmemory() &&
           sure.estimate.high - sure.estimate.low > 0.05 &&
           static_cast<double>(enough) >
               kWidestUsefulSpread * static_cast<double>(possible.settings.maxmemory());
  }

  Message Name(const Prediction& prediction) const {
    return DescribeConfig(prediction.settings, advice_.varied);
  }
  Message Expect(const Prediction& prediction) const {
    const Estimate& estimate = prediction.estimate;
    return Say(phrases::kExpect, Name(prediction), FormatPercent(estimate.hit_ratio),
               FormatPercent(estimate.low), FormatPercent(estimate.high));
  }

  // The highest hit ratio, for the least memory that comes near it.
  Prediction Best() const {
    const auto score = [](const Prediction& prediction) {
      return prediction.estimate.hit_ratio + (prediction.obstacle == Obstacle::kNone ? 1 : 0);
    };
    const double top = score(*std::ranges::max_element(advice_.predictions, {}, score));
    return *std::ranges::min_element(advice_.predictions, {}, [&](const Prediction& prediction) {
      return std::pair(score(prediction) < top - 0.0005,
                       static_cast<uint64_t>(prediction.settings.maxmemory() - 1));
    });
  }

  void Recommend(const Prediction& best) {
    const Settings& current = search_.current();
    advice_.verdict = AdviceVerdict::kReachable;
    advice_.best = best;
    advice_.headline = Say(best.settings == current ? phrases::kAlreadyMet : phrases::kReachable,
                           target_, Name(best));
    advice_.reasons.push_back(Expect(best));
    for (const Prediction& now : advice_.predictions) {
      if (now.settings != current || now.settings == best.settings) continue;
      advice_.reasons.push_back(
          Say(phrases::kToday, Name(now), FormatPercent(now.estimate.hit_ratio)));
      break;
    }
    const Prediction cheaper = search_.Cheapest(&Estimate::low, true).value_or(best);
    if (cheaper.settings != best.settings && !NewlyEvictable(cheaper).empty()) {
      advice_.reasons.push_back(
          Say(phrases::kCheaperIfEvictable, Name(cheaper), NewlyEvictable(cheaper)));
    }
    if (const Message exposed = NewlyEvictable(best); !exposed.empty()) {
      advice_.warnings.push_back(Say(phrases::kBecomeEvictable, NameOf(current.policy()),
                                     NameOf(best.settings.policy()), exposed));
    }
    if (search_.knows_policy() && IsLfu(best.settings.policy()) && !IsLfu(current.policy())) {
      advice_.reasons.push_back(Say(phrases::kLfuTakesTime));
    }
    for (const SettingInfo& info : AllSettings()) {
      const Setting setting = info.setting;
      const bool always = setting == Setting::kMaxmemory || setting == Setting::kMaxmemoryPolicy;
      if (info.group == SettingGroup::kRedis &&
          (always || std::ranges::count(advice_.varied, setting) > 0)) {
        advice_.conf_lines.push_back(std::string(info.name) + " " +
                                     SpellSettingValue(setting, best.settings[setting]));
      }
    }
  }

  // The keys that are safe under today's policy and would not be under the prediction's.
  Message NewlyEvictable(const Prediction& prediction) const {
    const Policy from = search_.current().policy();
    const Policy to = prediction.settings.policy();
    const bool from_none = from == Policy::kNoEviction;
    if (!search_.knows_policy() || to == Policy::kNoEviction ||
        !(from_none || (IsVolatile(from) && !IsVolatile(to)))) {
      return {};
    }
    const Phrase& which = !from_none       ? phrases::kKeysWithoutTtl
                          : IsVolatile(to) ? phrases::kKeysWithTtl
                                           : phrases::kAllKeys;
    std::vector<std::string> names;
    for (size_t i = 0; i < setup_.class_names.size(); ++i) {
      const Trial::Class& part = prediction.trial.classes[i];
      const bool wiped_out = part.keys == 0 && part.loses_keys;
      const int64_t exposed = !from_none       ? part.keys - part.expires
                              : IsVolatile(to) ? part.expires
                                               : part.keys;
      if (exposed > 0 || wiped_out) names.push_back(setup_.class_names[i]);
    }
    if (names.empty()) return which;
    return Say(phrases::kIncluding, which, ListClasses(names));
  }

  void AskForMore(const std::optional<Prediction>& sure,
                  const std::optional<Prediction>& possible) {
    const std::optional<Prediction> likely = search_.Cheapest(&Estimate::hit_ratio);
    advice_.verdict = AdviceVerdict::kCaptureLonger;
    advice_.best = likely.value_or(Best());
    advice_.headline = Say(phrases::kCaptureLonger, FormatDurationUs(setup_.window_us), target_);
    advice_.reasons.push_back(Expect(advice_.best));
    if (sure && possible) {
      advice_.reasons.push_back(Say(phrases::kSomewhereBetween, Name(*possible), Name(*sure)));
    }
    const Estimate& estimate = advice_.best.estimate;
    if (estimate.high - estimate.low < kCloseCall && Straddles(estimate)) {
      advice_.reasons.push_back(Say(phrases::kTooCloseToCall));
      return;
    }
    // New keys come ever more slowly, so filling the cache takes longer than in proportion.
    const double sizes = static_cast<double>(advice_.best.trial.used_memory -
                                             advice_.best.settings[Setting::kIdleMemory]) /
                         static_cast<double>(std::max<int64_t>(setup_.window_bytes, 1));
    const double seconds =
        static_cast<double>(setup_.window_us) / kUsPerSecond * std::clamp(2 * sizes, 4.0, 1'000.0);
    const double step = seconds < 60 ? 5 : seconds < 3'600 ? 60 : 3'600;
    advice_.reasons.push_back(
        Say(phrases::kCaptureFor, FormatBytes(setup_.window_bytes),
            FormatDurationMs(std::llround(std::ceil(seconds / step) * step * kMsPerSecond))));
    if (question_.evidence.dumps.size() < 2) advice_.reasons.push_back(Say(phrases::kAddInfo));
  }

  void GiveUp() {
    const std::optional<Prediction>& ceiling = search_.ceiling();
    const bool beyond_any_size =
        ceiling && ceiling->estimate.hit_ratio < question_.target_hit_ratio;
    advice_.verdict = AdviceVerdict::kUnreachable;
    advice_.best = beyond_any_size ? *ceiling : Best();
    const Trial::Class total = advice_.best.trial.Total();
    const auto cause = static_cast<MissCause>(std::ranges::max_element(total.misses_by_cause) -
                                              total.misses_by_cause.begin());
    const auto blocked = std::ranges::find_if(advice_.predictions, [&](const Prediction& tried) {
      return tried.estimate.hit_ratio >= question_.target_hit_ratio;
    });
    advice_.headline =
        Say(beyond_any_size ? phrases::kUnreachable : phrases::kUnreachableAsTried, target_);
    advice_.reasons.push_back(Expect(advice_.best));
    if (blocked != advice_.predictions.end()) {
      advice_.reasons.push_back(
          Say(phrases::kWouldButFor, Name(*blocked), DescribeObstacle(blocked->obstacle)));
      return;
    }
    constexpr std::array kRemedies{&phrases::kCausedByFirstUse, &phrases::kCausedByTtl,
                                   &phrases::kCausedByEviction, &phrases::kCausedByDeletion,
                                   &phrases::kCausedByRejection};
    const double share = static_cast<double>(total.misses_by_cause[static_cast<size_t>(cause)]) /
                         static_cast<double>(std::max<int64_t>(total.misses(), 1));
    advice_.reasons.push_back(
        Say(*kRemedies[static_cast<size_t>(cause)], FormatPercent(share, 0), Culprit(cause)));
  }

  std::string Culprit(MissCause cause) const {
    const std::vector<Trial::Class>& classes = advice_.best.trial.classes;
    const auto worst = std::ranges::max_element(classes, {}, [cause](const Trial::Class& part) {
      return part.misses_by_cause[static_cast<size_t>(cause)];
    });
    return Printable(setup_.class_names[static_cast<size_t>(worst - classes.begin())]);
  }

  const Search& search_;
  const Question& question_;
  const Setup& setup_;
  Advice& advice_;
  std::string target_;
};

std::vector<Setting> Varied(const Question& question) {
  if (question.combinations.empty()) return {Setting::kMaxmemoryPolicy, Setting::kMaxmemory};
  std::vector<Setting> varied;
  for (const Assignment& assignment : question.combinations.front()) {
    varied.push_back(assignment.setting);
  }
  return varied;
}

}  // namespace

Advice Decide(Workload& workload, const Question& question, const Setup& setup) {
  const Search search(workload, question, [&kept = setup.kept](const Trial& trial) {
    for (size_t i = 0; i < trial.classes.size(); ++i) {
      if (trial.classes[i].loses_keys && (kept.classes[i] || !kept.unseen_prefixes.empty())) {
        return true;
      }
    }
    return false;
  });
  Advice advice{.target_hit_ratio = question.target_hit_ratio,
                .seed = question.seed,
                .current = search.current(),
                .predictions = search.predictions(),
                .varied = Varied(question),
                .class_names = setup.class_names};
  Judge(search, question, setup, advice).Rule();
  for (const std::string& prefix : setup.kept.unseen_prefixes) {
    advice.warnings.push_back(Say(phrases::kKeptPrefixUnseen, Printable(prefix)));
  }
  if (!search.knows_policy() && std::ranges::count(advice.varied, Setting::kMaxmemoryPolicy) == 0) {
    advice.assumptions.push_back(Say(phrases::kPolicyAssumed));
  }
  return advice;
}

}  // namespace evictlab
