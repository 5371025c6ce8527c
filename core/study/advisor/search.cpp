#include "study/advisor/search.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace evictlab {
namespace {

// Multiples of today's memory.
constexpr std::array kUsualSizes{0.5, 0.75, 1.0, 1.5, 2.0, 3.0};
constexpr int kMostDoublings = 6;
// A server that cannot evict refuses writes when full, so it must not be sized to the brim.
constexpr double kFullestWithoutEviction = 0.8;
// A change of policy must save this much to be worth the trouble.
constexpr double kWorthwhileSaving = 0.03;

// To the nearest size that someone would type, within 3%.
int64_t RoundSize(double bytes) {
  int64_t step = 1'024;
  while (step < (1 << 20) && static_cast<double>(32 * step) <= bytes) step *= 2;
  for (const int shift : {20, 30}) {
    for (const int64_t units : {1, 2, 5, 10, 20, 50, 100, 200}) {
      if (static_cast<double>(20 * units << shift) <= bytes) step = units << shift;
    }
  }
  return std::llround(bytes / static_cast<double>(step)) * step;
}

// Memory, or keys; no limit costs the most.
double CostOf(const Settings& settings) {
  const int64_t limit =
      settings.maxmemory() > 0 ? settings.maxmemory() : settings[Setting::kMaxKeys];
  return limit > 0 ? static_cast<double>(limit) : 1e30;
}

Settings Combined(const Assignments& current, const Assignments& changes) {
  Assignments all = current;
  all.insert(all.end(), changes.begin(), changes.end());
  // A limit is asked about, and no policy is stated: the question is about a cache.
  if (std::ranges::count(all, Setting::kMaxmemoryPolicy, &Assignment::setting) == 0) {
    all.push_back({Setting::kMaxmemoryPolicy, static_cast<int64_t>(Policy::kAllKeysLru)});
  }
  return Settings(all);
}

}  // namespace

std::vector<Settings> FirstCandidates(const Question& question) {
  std::vector<Settings> candidates;
  for (const Assignments& changes : question.combinations) {
    candidates.push_back(Combined(question.current, changes));
  }
  if (candidates.empty()) {
    Settings& largest = candidates.emplace_back(question.current);
    const double bytes = static_cast<double>(largest.maxmemory()) * kUsualSizes.back();
    largest.Set({Setting::kMaxmemory, RoundSize(bytes)});
  }
  return candidates;
}

Search::Search(Workload& workload, const Question& question, LossTest loses_kept_keys)
    : workload_(workload),
      question_(question),
      loses_kept_keys_(std::move(loses_kept_keys)),
      current_(question.current),
      knows_policy_(std::ranges::count(question.current, Setting::kMaxmemoryPolicy,
                                       &Assignment::setting) > 0) {
  if (!question.combinations.empty()) {
    predictions_ = Predict(FirstCandidates(question));
    return;
  }
  SearchSizes();
  Refine();
  std::ranges::sort(predictions_, {}, [](const Prediction& prediction) {
    return std::pair(prediction.settings.policy(), CostOf(prediction.settings));
  });
}

std::vector<Prediction> Search::Predict(std::span<const Settings> candidates) {
  workload_.Prepare(candidates);
  std::vector<Trials> trials(candidates.size());
  question_.run_jobs(candidates.size() * kOutlooks.size(), [&](size_t job) {
    const size_t candidate = job / kOutlooks.size();
    const size_t outlook = job % kOutlooks.size();
    trials[candidate][outlook] = workload_.Try(candidates[candidate], kOutlooks[outlook]);
  });
  std::vector<Prediction> predictions;
  for (size_t i = 0; i < candidates.size(); ++i) {
    predictions.push_back({candidates[i], workload_.Combine(candidates[i], trials[i]), trials[i][0],
                           ObstacleTo(candidates[i], trials[i])});
  }
  return predictions;
}

Obstacle Search::ObstacleTo(const Settings& settings, const Trials& trials) const {
  if (IsIdeal(settings.policy())) return Obstacle::kNotRedis;
  for (const Assignment& change : settings.Changes()) {
    if (Describe(change.setting).group == SettingGroup::kTeaching &&
        change.setting != Setting::kMaxKeys) {
      return Obstacle::kNotRedis;
    }
  }
  if (std::ranges::any_of(trials, loses_kept_keys_)) return Obstacle::kLosesKeptKeys;
  for (const Trial& trial : trials) {
    if (trial.Total().rejected_writes > 0) return Obstacle::kRejectsWrites;
  }
  const double fullest = kFullestWithoutEviction * static_cast<double>(settings.maxmemory());
  if (settings.policy() == Policy::kNoEviction && settings.maxmemory() > 0 &&
      static_cast<double>(trials[0].used_memory_peak) > fullest) {
    return Obstacle::kNoHeadroom;
  }
  return Obstacle::kNone;
}

bool Search::Meets(const Prediction& prediction, double Estimate::* bound) const {
  return prediction.obstacle == Obstacle::kNone &&
         prediction.estimate.*bound >= question_.target_hit_ratio;
}

bool Search::IsPreferred(Policy policy) const {
  // Whoever lists the settings to try, or the keys to keep, has said what may be evicted.
  if (!knows_policy_ || !question_.combinations.empty() || !question_.keep.empty()) return true;
  if (current_.policy() == Policy::kNoEviction) return policy == Policy::kNoEviction;
  return !IsVolatile(current_.policy()) || IsVolatile(policy);
}

std::vector<Policy> Search::Policies() const {
  std::vector<Policy> policies{Policy::kAllKeysLru, Policy::kAllKeysLfu};
  if (!question_.keep.empty() || (knows_policy_ && IsVolatile(current_.policy()))) {
    policies.insert(policies.end(), {Policy::kVolatileLru, Policy::kVolatileLfu});
  }
  if (knows_policy_ && std::ranges::count(policies, current_.policy()) == 0) {
    policies.push_back(current_.policy());
  }
  return policies;
}

std::optional<Prediction> Search::Cheapest(double Estimate::* bound, bool any_policy) const {
  const auto rank = [&](const Prediction& prediction) {
    const Policy policy = prediction.settings.policy();
    const Policy usual = knows_policy_ ? current_.policy() : Policy::kAllKeysLru;
    return std::tuple(!any_policy && !IsPreferred(policy),
                      CostOf(prediction.settings) * (policy == usual ? 1 - kWorthwhileSaving : 1),
                      -prediction.estimate.hit_ratio);
  };
  const Prediction* best = nullptr;
  for (const Prediction& prediction : predictions_) {
    if (Meets(prediction, bound) && (best == nullptr || rank(prediction) < rank(*best))) {
      best = &prediction;
    }
  }
  return best == nullptr ? std::nullopt : std::optional(*best);
}

Settings Search::With(Policy policy, int64_t maxmemory) const {
  return Combined(question_.current, {{Setting::kMaxmemoryPolicy, static_cast<int64_t>(policy)},
                                      {Setting::kMaxmemory, maxmemory}});
}

// Less memory for a server that cannot evict only brings its first refused write nearer.
bool Search::IsRiskyCut(Policy policy, int64_t maxmemory) const {
  return policy == Policy::kNoEviction && maxmemory > 0 &&
         (current_.maxmemory() == 0 || maxmemory < current_.maxmemory());
}

void Search::AddSizes(std::span<const int64_t> sizes) {
  std::vector<Settings> candidates;
  for (const int64_t size : sizes) {
    for (const Policy policy : Policies()) {
      if (IsRiskyCut(policy, size)) continue;
      const Settings settings = With(policy, size);
      if (std::ranges::count(predictions_, settings, &Prediction::settings) == 0 &&
          std::ranges::count(candidates, settings) == 0) {
        candidates.push_back(settings);
      }
    }
  }
  for (Prediction& prediction : Predict(candidates)) predictions_.push_back(std::move(prediction));
}

void Search::SearchSizes() {
  const Settings unlimited = With(Policy::kAllKeysLru, 0);
  const int64_t idle = current_[Setting::kIdleMemory];
  int64_t reference = current_.maxmemory();
  if (reference <= idle) {
    ceiling_ = Predict({&unlimited, 1})[0];
    // The largest usual size then holds everything.
    const auto data = static_cast<double>(ceiling_->trial.used_memory_peak - idle + 196'608);
    reference = RoundSize(static_cast<double>(idle) + 1.1 * data / kUsualSizes.back());
  }
  // Where the empty server is a large part of the memory, it is the data that is halved.
  const int64_t fixed = reference < 8 * idle ? idle : 0;
  const auto size = [&](double factor) {
    const double bytes =
        static_cast<double>(fixed) + factor * static_cast<double>(reference - fixed);
    return factor == 1 ? reference : RoundSize(bytes);
  };
  std::vector<int64_t> sizes;
  for (const double factor : kUsualSizes) sizes.push_back(size(factor));
  AddSizes(sizes);
  if (knows_policy_ && current_.maxmemory() == 0)
    predictions_.push_back(Predict({&current_, 1})[0]);

  double factor = kUsualSizes.front();
  for (int i = 0; i < kMostDoublings; ++i) {
    const std::optional<Prediction> cheapest = Cheapest(&Estimate::low);
    if (!cheapest || cheapest->settings.maxmemory() != size(factor)) break;
    factor /= 2;
    if (size(factor) < idle + 65'536) break;
    AddSizes({{size(factor)}});
  }
  factor = kUsualSizes.back();
  for (int i = 0; i < kMostDoublings; ++i) {
    const std::optional<Prediction> cheapest = Cheapest(&Estimate::low);
    if (cheapest && IsPreferred(cheapest->settings.policy())) break;
    if (!ceiling_) ceiling_ = Predict({&unlimited, 1})[0];
    if (ceiling_->estimate.low < question_.target_hit_ratio) break;
    factor *= 2;
    AddSizes({{size(factor)}});
  }
}

// Bisects between the cheapest size that is sure and the size before it.
void Search::Refine() {
  const std::optional<Prediction> cheapest = Cheapest(&Estimate::low);
  if (!cheapest) return;
  int64_t enough = cheapest->settings.maxmemory();
  if (enough == 0 || IsRiskyCut(cheapest->settings.policy(), enough - 1)) return;
  int64_t too_little = 0;
  std::vector<Policy> rivals;
  for (const Prediction& prediction : predictions_) {
    const int64_t size = prediction.settings.maxmemory();
    const Policy policy = prediction.settings.policy();
    if (size < enough) too_little = std::max(too_little, size);
    if (size == enough && Meets(prediction, &Estimate::low) &&
        IsPreferred(policy) == IsPreferred(cheapest->settings.policy())) {
      rivals.push_back(policy);
    }
  }
  std::vector<Prediction> at_enough;
  while (too_little > 0) {
    const int64_t middle = RoundSize(static_cast<double>(too_little + enough) / 2);
    if (middle <= too_little || middle >= enough) break;
    std::vector<Settings> candidates;
    for (const Policy policy : rivals) candidates.push_back(With(policy, middle));
    std::vector<Prediction> tried = Predict(candidates);
    std::vector<Policy> passed;
    for (const Prediction& prediction : tried) {
      if (Meets(prediction, &Estimate::low)) passed.push_back(prediction.settings.policy());
    }
    if (passed.empty()) {
      too_little = middle;
    } else {
      enough = middle;
      rivals = std::move(passed);
      at_enough = std::move(tried);
    }
  }
  predictions_.insert(predictions_.end(), at_enough.begin(), at_enough.end());
  AddSizes({{enough}});
}

}  // namespace evictlab
