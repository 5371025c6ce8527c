#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "study/advisor/capture.h"
#include "study/advisor/evidence.h"
#include "study/advisor/fills.h"
#include "study/advisor/past.h"
#include "study/advisor/trial.h"

namespace evictlab {

struct ModelOptions {
  bool infer_fills = false;                  // For a MONITOR log.
  std::vector<std::optional<bool>> refills;  // The user's word, by KeyClass.
  bool may_sample = true;                    // If so, the capture's ids cease to name keys.
  std::span<const Outlook> outlooks = kOutlooks;
  Room room;  // For the largest cache that is likely to be tried.
  uint64_t seed = 1;
  JobRunner run_jobs = InSequence;
};

// A capture with the pasts that could have led to it, each adjusted until the captured settings
// give what the captured server did.
class CaptureModel final : public Workload {
 public:
  CaptureModel(Capture capture, const Evidence& evidence, ModelOptions options);

  void Prepare(std::span<const Settings> candidates) override;
  Trial Try(const Settings& settings, Outlook outlook) const override;
  Estimate Combine(const Settings& settings, const Trials& trials) const override;

  const Capture& capture() const { return capture_; }
  const Behaviour& behaviour() const { return behaviour_; }
  const Past& past(Outlook outlook) const { return story(outlook).past; }
  // The capture's, and perhaps one more for keys that only INFO knows of.
  const std::vector<std::string>& class_names() const { return class_names_; }
  // Whether the captured server was too new for its memory to say what it will need.
  bool still_filling() const {
    return observed_.history.value_or(1) < 1 && observed_.has_evicted != true;
  }
  std::vector<Check> Checks() const;
  std::vector<Message> Assumptions() const;

 private:
  // What INFO counts and no traffic explains.
  struct Padding {
    int64_t permanent = 0;
    int64_t expiring = 0;
    int64_t bytes = 0;  // Outside the keys.
  };
  struct Story {
    PastPlan plan;
    Padding padding;
    Past past;
    std::optional<Trial> baseline;  // Under the captured settings.
  };

  Story& story(Outlook outlook) { return stories_[static_cast<size_t>(outlook)]; }
  const Story& story(Outlook outlook) const { return stories_[static_cast<size_t>(outlook)]; }

  void ReadBehaviour();
  std::optional<double> ObservedBytesPerKey() const;
  bool NeverLosesPermanentKeys() const;
  void Build(Story& story) const;
  void AddIdleKeys(Story& story) const;
  Trial Run(const Settings& settings, const Past& past) const;
  void Retell(Story& story) const;
  void MatchSizes();
  void MatchKeyCount(Story& story) const;
  void MatchMemory(Story& story) const;
  void MatchMisses(Story& story) const;
  // All as shares of the reads.
  static constexpr double kLeastError = 0.002;  // Of the simulator, against a real server.
  double Noise(double miss_ratio) const;
  double LfuDoubt(const Settings& settings, const Trial& trial) const;
  double LfuOverrating(const Settings& settings, const Trial& trial) const;
  double UnseenReturns(const Trial& trial) const;

  Capture capture_;
  ModelOptions options_;
  Observation observed_;
  std::optional<Settings> captured_;
  bool misses_counted_by_info_ = false;
  Behaviour behaviour_;
  std::optional<Outline> outline_;
  std::vector<std::string> class_names_;
  std::array<Story, kOutlooks.size()> stories_;
};

// The first few, safe to print.
std::string ListClasses(const std::vector<std::string>& names);

}  // namespace evictlab
