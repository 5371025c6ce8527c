#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "study/advisor/advice.h"

namespace evictlab {

// Tries configurations on a workload, to find the least memory that is sure to meet a target.
class Search {
 public:
  // Whether a trial lost a key that must be kept.
  using LossTest = std::function<bool(const Trial&)>;

  Search(Workload& workload, const Question& question, LossTest loses_kept_keys);

  // In the question's order, if it has combinations; otherwise by policy and memory.
  const std::vector<Prediction>& predictions() const { return predictions_; }
  // The cheapest prediction with no obstacle whose `bound` meets the target. Policies that leave
  // the same keys evictable as now come first, unless `any_policy`.
  std::optional<Prediction> Cheapest(double Estimate::* bound, bool any_policy = false) const;
  bool Meets(const Prediction& prediction, double Estimate::* bound) const;
  // With no memory limit. Only searched for when no size met the target.
  const std::optional<Prediction>& ceiling() const { return ceiling_; }

  const Settings& current() const { return current_; }
  // False where nothing states the policy, and Redis's default would be only a guess.
  bool knows_policy() const { return knows_policy_; }

 private:
  std::vector<Prediction> Predict(std::span<const Settings> candidates);
  Obstacle ObstacleTo(const Settings& settings, const Trials& trials) const;

  bool IsPreferred(Policy policy) const;
  std::vector<Policy> Policies() const;
  Settings With(Policy policy, int64_t maxmemory) const;
  bool IsRiskyCut(Policy policy, int64_t maxmemory) const;
  void AddSizes(std::span<const int64_t> sizes);
  void SearchSizes();
  void Refine();

  Workload& workload_;
  const Question& question_;
  LossTest loses_kept_keys_;
  Settings current_;
  bool knows_policy_;
  std::vector<Prediction> predictions_;
  std::optional<Prediction> ceiling_;
};

// The settings that a question is sure to try, or the largest of them.
std::vector<Settings> FirstCandidates(const Question& question);

}  // namespace evictlab
