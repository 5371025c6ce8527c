#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "study/advisor/evidence.h"
#include "study/advisor/trial.h"
#include "traffic/scenario/scenario.h"
#include "traffic/trace/trace.h"

namespace evictlab {

struct Question {
  double target_hit_ratio = 0.9;
  // The server as it is now, from every source.
  Assignments current;
  // What to try on top of that. If empty, policies and sizes are searched.
  std::vector<Assignments> combinations;
  std::vector<std::string> keep;  // Prefixes of keys that must never be lost.
  Evidence evidence;
  uint64_t seed = 1;
  JobRunner run_jobs = InSequence;
};

// "0.9", "90%" or "90". Throws InputError.
double ParseHitRatio(std::string_view text);

// Why a configuration is not recommended, whatever its hit ratio.
enum class Obstacle : uint8_t { kNone, kLosesKeptKeys, kRejectsWrites, kNoHeadroom, kNotRedis };

struct Prediction {
  Settings settings;
  Estimate estimate;
  Trial trial;  // The central one.
  Obstacle obstacle = Obstacle::kNone;
};

enum class AdviceVerdict : uint8_t { kReachable, kUnreachable, kCaptureLonger };

struct Advice {
  AdviceVerdict verdict = AdviceVerdict::kUnreachable;
  double target_hit_ratio = 0;
  uint64_t seed = 0;
  Settings current;
  Message headline;
  std::vector<Message> reasons;
  std::vector<Message> warnings;  // About keys that the recommendation puts at risk.

  // Under kReachable, the recommendation. Otherwise the best that was tried.
  Prediction best;
  std::vector<std::string> conf_lines;  // Under kReachable.
  std::vector<Prediction> predictions;
  std::vector<Setting> varied;  // What the predictions differ in.

  std::vector<std::string> class_names;  // Users' raw bytes.
  std::vector<Check> checks;
  std::vector<Message> assumptions;

  bool Recommends(const Prediction& prediction) const {
    return verdict == AdviceVerdict::kReachable && prediction.settings == best.settings;
  }
};

// Predicts the hit ratio over the trace, on servers that had been running before it began.
Advice Advise(Trace& trace, const Question& question);
// A scenario states its own past, so it is simply run, with three seeds.
Advice Advise(const Scenario& scenario, int64_t duration_us, const Question& question);

}  // namespace evictlab
