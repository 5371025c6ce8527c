// How a CaptureModel turns its three trials into a prediction and a range.

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "study/advisor/capture_model.h"
#include "study/subject.h"

namespace evictlab {
namespace {

// These are allowances for what the pasts do not model, each as a share of the misses concerned.
constexpr double kSimulatorDoubt = 0.015;
constexpr double kLeastLfuDoubt = 0.04;
constexpr double kMostDoubt = 0.25;
// Where most reads miss, the hits are the smaller and surer count, so doubt stops growing.
constexpr double kMostDoubtfulMisses = 0.25;

int64_t MissesBy(const Trial::Class& counts, MissCause cause) {
  return counts.misses_by_cause[static_cast<size_t>(cause)];
}

bool ReturnsAfterLongGaps(const GapCounts& gaps) {
  const auto sum = [](const auto& counts) {
    return std::accumulate(counts.begin(), counts.end(), 0.0);
  };
  return sum(gaps.lasting.ended) > sum(gaps.lasting.idle) / 100;
}

}  // namespace

// Two standard errors of a miss ratio, were misses independent.
double CaptureModel::Noise(double miss_ratio) const {
  const double reads =
      std::max(static_cast<double>(capture_.reads) / static_cast<double>(capture_.scale), 1.0);
  return 2 * std::sqrt((miss_ratio + 1 / reads) / reads);
}

// LFU goes by who was popular before the window, which is in doubt if that changes within it. A key
// that is not refilled misses on every read once it is lost, which multiplies the doubt.
double CaptureModel::LfuDoubt(const Settings& settings, const Trial& trial) const {
  const bool was_lfu = captured_ && IsLfu(captured_->policy());
  if (observed_.history == 0 || IsLfu(settings.policy()) == was_lfu) return 0;
  const double evicted = ShareOf(MissesBy(trial.Total(), MissCause::kEvicted), capture_.reads);
  double doubt = std::min(evicted, kMostDoubtfulMisses) *
                 std::min(kLeastLfuDoubt + outline_->churn, kMostDoubt);
  for (size_t i = 0; i < behaviour_.classes.size(); ++i) {
    const ClassBehaviour& of_class = behaviour_.classes[i];
    if (of_class.refills || !trial.classes[i].loses_keys) continue;
    doubt += kMostDoubt * ShareOf(of_class.reads * capture_.scale, capture_.reads);
  }
  return doubt;
}

// A burst of reads lifts a key's counter as lasting popularity would. The pasts give such keys more
// of a future than they may have, which flatters LFU.
double CaptureModel::LfuOverrating(const Settings& settings, const Trial& trial) const {
  if (!IsLfu(settings.policy()) || LfuDoubt(settings, trial) == 0) return 0;
  int64_t brief_keys = 0;
  int64_t repeats = 0;
  for (const std::vector<Track>& tracks : outline_->tracks) {
    for (const Track& track : tracks) {
      if (!std::has_single_bit(track.sixteenths)) continue;
      ++brief_keys;
      repeats += track.requests - 1;
    }
  }
  const double evicted = ShareOf(MissesBy(trial.Total(), MissCause::kEvicted), capture_.reads);
  return std::min(evicted, kMostDoubtfulMisses) * std::min(ShareOf(repeats, brief_keys), 1.0) *
         kMostDoubt / 2;
}

// The pasts assume that the hazard never rises, but keys do come back in cycles. Only a cache that
// holds more than the window and the captured server did can gain by a cycle that neither shows.
double CaptureModel::UnseenReturns(const Trial& trial) const {
  if (observed_.history == 0) return 0;
  int64_t misses = 0;
  for (size_t i = 0; i < outline_->gaps.size(); ++i) {
    if (!ReturnsAfterLongGaps(outline_->gaps[i])) continue;
    misses += MissesBy(trial.classes[i], MissCause::kEvicted) +
              MissesBy(trial.classes[i], MissCause::kFirstSeen);
  }
  const int64_t keys_seen = std::max(capture_.keys * capture_.scale, observed_.keys.value_or(0));
  const double beyond = std::clamp(ShareOf(trial.Total().keys, keys_seen) - 1, 0.0, 1.0);
  return beyond * kMostDoubt * ShareOf(misses, capture_.reads);
}

Estimate CaptureModel::Combine(const Settings& settings, const Trials& trials) const {
  // What a past still gets wrong about the captured server, it gets wrong about the others too,
  // though by less where there are fewer misses to be wrong about.
  std::array<double, kOutlooks.size() + 1> misses{};
  for (size_t i = 0; i < trials.size(); ++i) {
    misses[i] = trials[i].miss_ratio;
    const std::optional<Trial>& baseline = stories_[i].baseline;
    if (!baseline || !observed_.miss_ratio) continue;
    const double error = *observed_.miss_ratio - baseline->miss_ratio;
    misses[i] +=
        error * std::min((misses[i] + kLeastError) / (baseline->miss_ratio + kLeastError), 1.0);
  }
  misses.back() = trials[0].miss_ratio;
  const auto [fewest, most] = std::ranges::minmax(misses);

  // With no past and no sampling, only the choice of victims is left to chance.
  const bool left_to_chance = observed_.history != 0 || capture_.scale > 1;
  const double evicted = ShareOf(MissesBy(trials[0].Total(), MissCause::kEvicted), capture_.reads);
  // Chance and the simulator's own error are independent of the past, so they add in squares.
  const auto reach = [&](double extreme, double doubt) {
    const double some = std::clamp(extreme, 0.0, 1.0);
    const double error = kLeastError + Noise(left_to_chance ? some : evicted) +
                         std::min(some, kMostDoubtfulMisses) * kSimulatorDoubt;
    const double unknown = std::abs(extreme - misses[0]) + doubt;
    return std::sqrt(error * error + unknown * unknown);
  };
  const auto hit_ratio = [](double miss_ratio) { return std::clamp(1 - miss_ratio, 0.0, 1.0); };
  const double lfu_doubt = LfuDoubt(settings, trials[0]);
  return {.hit_ratio = hit_ratio(misses[0]),
          .low = hit_ratio(misses[0] + reach(most, lfu_doubt + LfuOverrating(settings, trials[0]))),
          .high = hit_ratio(misses[0] - reach(fewest, lfu_doubt + UnseenReturns(trials[0])))};
}

}  // namespace evictlab
