// Captures whose right answers are known: every range must hold the truth.

#include <doctest/doctest.h>

#include <cmath>

#include "base/portable_math.h"
#include "known_answer.h"

namespace evictlab::testing {
namespace {

// A key with its share of the tables.
constexpr int64_t kBytesPerKey = 165;

// Asks about half to 2.5 times the captured memory.
Advice Predict(KnownAnswer& known, int64_t keys, Policy policy = Policy::kAllKeysLru) {
  known.Capture(ServerWith(Policy::kAllKeysLru, keys * kBytesPerKey));
  Question question = known.Ask(0.9);
  for (const int64_t halves : {1, 3, 5}) {
    question.combinations.push_back(ServerWith(policy, keys * kBytesPerKey * halves / 2));
  }
  return known.Advise(question);
}

void CheckAgainstTruth(const KnownAnswer& known, const Advice& advice, double most_error = 0.02,
                       double widest = 0.05) {
  REQUIRE(advice.predictions.size() == 3);
  for (const Prediction& prediction : advice.predictions) {
    const double truth = known.TrueHitRatio(prediction.settings);
    const Estimate& estimate = prediction.estimate;
    CAPTURE(prediction.settings.maxmemory());
    CHECK(estimate.low <= truth);
    CHECK(truth <= estimate.high);
    CHECK(std::abs(estimate.hit_ratio - truth) <= most_error);
    CHECK(estimate.high - estimate.low <= widest);
  }
}

void AddZipf(KnownAnswer& known, uint32_t keys, double rate, int64_t ttl_ms = 0) {
  const Zipf zipf(keys, 0.9);
  known.Every(rate, [&](double at) { known.Cached(at, "item", zipf(known.random), ttl_ms); });
}

TEST_CASE("a warm cache is predicted beyond the keys that its capture saw") {
  KnownAnswer known(60, 40);
  AddZipf(known, 12'000, 1'000);
  CheckAgainstTruth(known, Predict(known, 5'000));
  CheckAgainstTruth(known, Predict(known, 5'000, Policy::kAllKeysLfu));
}

TEST_CASE("keys that are asked for in bursts") {
  KnownAnswer known(100, 40);
  const Zipf zipf(12'000, 0.8);
  known.Every(400, [&](double at) {
    const uint32_t key = zipf(known.random);
    do {
      known.Cached(at, "item", key);
      at -= Log(1 - known.random.Unit()) / 2;
    } while (known.random.Unit() < 0.6);
  });
  CheckAgainstTruth(known, Predict(known, 3'500));
}

TEST_CASE("traffic that comes in bursts") {
  KnownAnswer known(100, 40);
  const Zipf zipf(12'000, 0.9);
  known.Every(3'000, [&](double at) {
    if (std::fmod(at, 17) < 3 || known.random.Unit() < 0.15)
      known.Cached(at, "item", zipf(known.random));
  });
  CheckAgainstTruth(known, Predict(known, 3'500));
}

TEST_CASE("a hot set that moves") {
  KnownAnswer known(100, 40);
  known.Every(1'000, [&](double at) {
    const auto first_hot = static_cast<uint32_t>(at / 12) * 600;
    const bool hot = known.random.Unit() < 0.85;
    known.Cached(at, "item",
                 hot ? first_hot + known.random.Below(600) : known.random.Below(20'000));
  });
  CheckAgainstTruth(known, Predict(known, 2'400));
  CheckAgainstTruth(known, Predict(known, 2'400, Policy::kAllKeysLfu), 0.05, 0.2);
}

TEST_CASE("TTLs longer than the capture expire in the middle of it") {
  KnownAnswer known(130, 20);
  AddZipf(known, 6'000, 1'000, 45'000);
  CheckAgainstTruth(known, Predict(known, 3'000));
}

TEST_CASE("a target that TTLs rule out is unreachable") {
  KnownAnswer known(30, 20);
  AddZipf(known, 6'000, 1'000, 8'000);
  CheckAgainstTruth(known, Predict(known, 2'000));
  const Advice advice = known.Advise(known.Ask(0.9));
  CHECK(advice.verdict == AdviceVerdict::kUnreachable);
  CHECK(advice.reasons.back().id() == "advise.caused-by-ttl");
  CHECK(known.TrueHitRatio(Settings()) < 0.9);
}

TEST_CASE("a target that first-time keys rule out is unreachable") {
  KnownAnswer known(30, 20);
  AddZipf(known, 500, 400);
  uint32_t next = 0;
  known.Every(100, [&](double at) { known.Cached(at, "search", next++); });
  known.Capture(ServerWith(Policy::kAllKeysLru, 1'500 * kBytesPerKey));
  const Advice advice = known.Advise(known.Ask(0.9));
  CHECK(advice.verdict == AdviceVerdict::kUnreachable);
  CHECK(advice.reasons.back().id() == "advise.caused-by-first-use");
  CHECK(advice.reasons.back().English().find("search:*") != std::string::npos);
}

TEST_CASE("a capture that is too short has wide ranges, and says so") {
  KnownAnswer known(80, 1.5);
  AddZipf(known, 20'000, 1'000);
  CheckAgainstTruth(known, Predict(known, 7'000), 0.1, 0.4);
  const Advice advice = known.Advise(known.Ask(0.85));
  CHECK(advice.verdict == AdviceVerdict::kCaptureLonger);
  CHECK(advice.conf_lines.empty());
}

TEST_CASE("the recommendation meets the target, and a fifth less data would not") {
  KnownAnswer known(30, 20);
  AddZipf(known, 6'000, 1'000);
  known.Capture(ServerWith(Policy::kAllKeysLru, 2'000 * kBytesPerKey));
  const Advice advice = known.Advise(known.Ask(0.85));
  REQUIRE(advice.verdict == AdviceVerdict::kReachable);
  const Settings& best = advice.best.settings;
  CHECK(known.TrueHitRatio(best) >= 0.85);
  const int64_t data = best.maxmemory() - best[Setting::kIdleMemory];
  CHECK(known.TrueHitRatio(Settings(ServerWith(best.policy(), data * 4 / 5))) < 0.85);
}

TEST_CASE("a server that began empty is recognised without INFO") {
  KnownAnswer known(0, 20);
  AddZipf(known, 6'000, 1'000);
  known.Capture(ServerWith(Policy::kAllKeysLru, 2'000 * kBytesPerKey));
  const Settings roomy(ServerWith(Policy::kAllKeysLru, 9'000 * kBytesPerKey));
  const Advice advice = known.Advise({.combinations = {roomy.Changes()}});
  CHECK(advice.predictions[0].estimate.hit_ratio == doctest::Approx(known.TrueHitRatio(roomy)));
}

}  // namespace
}  // namespace evictlab::testing
