// What is inferred about an application, and what advice may and may not do to its keys.

#include <doctest/doctest.h>

#include <algorithm>

#include "base/error.h"
#include "known_answer.h"
#include "study/advisor/advice_report.h"
#include "study/advisor/dropped_files.h"
#include "study/advisor/replay.h"
#include "study/simulation.h"

namespace evictlab::testing {
namespace {

bool Mentions(const std::vector<Message>& messages, std::string_view id, std::string_view text) {
  return std::ranges::any_of(messages, [&](const Message& message) {
    return message.id() == id && message.English().find(text) != std::string::npos;
  });
}

// Cached pages with a TTL, and accounts that have none and are saved back after some reads.
KnownAnswer Shop(Policy policy) {
  KnownAnswer known(20, 10);
  const Zipf zipf(4'000, 0.9);
  for (uint32_t i = 0; i < 300; ++i) known.Send(0, Op::kSet, "account", i);
  known.Every(800, [&](double at) { known.Cached(at, "page", zipf(known.random), 600'000); });
  known.Every(40, [&](double at) {
    const uint32_t account = known.random.Below(300);
    known.Send(at, Op::kGet, "account", account);
    if (known.random.Unit() < 0.4) known.Send(at + 0.002, Op::kSet, "account", account);
  });
  known.Capture(ServerWith(policy, 300'000));
  return known;
}

RunResult Replayed(const KnownAnswer& known, const Evidence& evidence, const Settings& settings) {
  const Replay replay = ReplayAsApplication(known.OpenLog(), evidence, {&settings, 1}, 1);
  return RunToEnd(*replay.source, settings, {.warm_up_us = replay.warm_up_us});
}

TEST_CASE("a write after a miss is a fill, and a write after a hit is not") {
  const KnownAnswer known = Shop(Policy::kVolatileLru);
  const Evidence evidence = known.Ask(0.9).evidence;
  const Settings captured(evidence.captured);
  const Replay replay = ReplayAsApplication(known.OpenLog(), evidence, {&captured, 1}, 1);
  CHECK(Mentions(replay.notes, "assume.refilled", "page:*"));
  CHECK(Mentions(replay.notes, "assume.not-refilled", "account:*"));
  REQUIRE(replay.checks.front().figure == Check::kHitRatio);
  CHECK(replay.checks.front().observed ==
        doctest::Approx(known.TrueHitRatio(captured)).epsilon(0.002));

  for (const int64_t bytes : {300'000, 500'000}) {
    const Settings settings(ServerWith(Policy::kVolatileLru, bytes));
    CHECK(Replayed(known, evidence, settings).stats.TotalCounters().hit_ratio() ==
          doctest::Approx(known.TrueHitRatio(settings)).epsilon(0.01));
  }
}

TEST_CASE("the user's word on refilling wins, for part of a class too") {
  const KnownAnswer known = Shop(Policy::kVolatileLru);
  const Evidence evidence{.refill_rules = {{"account:", true}, {"page:1", false}}};
  const Replay replay = ReplayAsApplication(known.OpenLog(), evidence, {}, 1);
  CHECK(Mentions(replay.notes, "assume.refilled", "account:*"));
  CHECK(Mentions(replay.notes, "assume.not-refilled", "page:1*"));
}

TEST_CASE("misses that no fill follows are taken from INFO") {
  KnownAnswer known(10, 10);
  known.Every(500, [&](double at) { known.Cached(at, "item", known.random.Below(200)); });
  known.Every(125, [&](double at) { known.Send(at, Op::kGet, "banned", known.random.Below(500)); });
  known.Capture(ServerWith(Policy::kAllKeysLru, 1'000'000));
  const RunResult run = Replayed(known, known.Ask(0.9).evidence, Settings());
  CHECK(run.stats.TotalCounters().hit_ratio() == doctest::Approx(0.8).epsilon(0.005));
}

TEST_CASE("keys that are safe today stay safe, or are named") {
  const KnownAnswer known = Shop(Policy::kVolatileLru);
  Question question = known.Ask(0.8);
  const Advice searched = known.Advise(question);
  REQUIRE(searched.verdict == AdviceVerdict::kReachable);
  CHECK(IsVolatile(searched.best.settings.policy()));

  question.combinations = {ServerWith(Policy::kAllKeysLru, 550'000)};
  const Advice told = known.Advise(question);
  REQUIRE(told.verdict == AdviceVerdict::kReachable);
  CHECK(Mentions(told.warnings, "advise.become-evictable", "account:*"));
  CHECK(!Mentions(told.warnings, "advise.become-evictable", "page:*"));
}

TEST_CASE("a setting that loses kept keys is ruled out") {
  const KnownAnswer known = Shop(Policy::kVolatileLru);
  Question question = known.Ask(0.5);
  question.keep = {"account:"};
  question.combinations = {ServerWith(Policy::kAllKeysLru, 200'000),
                           ServerWith(Policy::kVolatileLru, 250'000)};
  const Advice advice = known.Advise(question);
  CHECK(advice.predictions[0].obstacle == Obstacle::kLosesKeptKeys);
  CHECK(advice.best.settings.policy() == Policy::kVolatileLru);

  question.keep = {"acount:"};
  const Advice misspelt = known.Advise(question);
  CHECK(misspelt.verdict == AdviceVerdict::kUnreachable);
  CHECK(Mentions(misspelt.warnings, "advise.kept-prefix-unseen", "acount:"));
}

TEST_CASE("what Redis cannot be set to is predicted, and never recommended") {
  const KnownAnswer known = Shop(Policy::kAllKeysLru);
  Question question = known.Ask(0.5);
  question.combinations = {ServerWith(Policy::kBelady, 200'000),
                           ServerWith(Policy::kAllKeysLru, 300'000)};
  const Advice advice = known.Advise(question);
  CHECK(advice.predictions[0].estimate.hit_ratio > advice.predictions[1].estimate.hit_ratio);
  CHECK(advice.best.settings.policy() == Policy::kAllKeysLru);
}

TEST_CASE("advice does not depend on the order of its jobs or of the dumps") {
  const KnownAnswer known = Shop(Policy::kAllKeysLru);
  Question question = known.Ask(0.7);
  question.combinations = {ServerWith(Policy::kAllKeysLfu, 400'000)};
  const std::string forwards = AdviceJson(known.Advise(question));
  std::ranges::reverse(question.evidence.dumps);
  question.run_jobs = [](size_t count, const std::function<void(size_t)>& job) {
    while (count > 0) job(--count);
  };
  CHECK(AdviceJson(known.Advise(question)) == forwards);
}

DroppedFile File(const std::string& name, const std::string& text) {
  return {name, [text] { return std::make_unique<BytesInMemory>(text); }};
}

TEST_CASE("files are told apart by their content, however little they hold") {
  const DroppedFile log = File("a", "1700000000.000001 [0 127.0.0.1:1] \"GET\" \"<script>\"\n");
  const DroppedFile conf = File("b", "maxmemory 4mb\ninclude /etc/redis/c\n");
  const DroppedFile included = File("c", "maxmemory 8mb\nmaxmemory-policy allkeys-lfu\n");
  const auto [name, advice] = AdviseOnFiles({included, log, conf}, {});
  CHECK(name == "a");
  CHECK(advice.current.maxmemory() == 8 << 20);
  CHECK(advice.verdict == AdviceVerdict::kCaptureLonger);
  CHECK(HtmlPage(AdvicePage(advice, name, Language::kChinese)).find("<script") ==
        std::string::npos);

  CHECK_THROWS_AS(AdviseOnFiles({included}, {}), InputError);
  CHECK_THROWS_AS(AdviseOnFiles({log, log}, {}), InputError);
  CHECK_THROWS_AS(AdviseOnFiles({log, conf}, {}), InputError);
}

TEST_CASE("a target is a fraction or a percentage") {
  for (const char* text : {"0.9", "90%", "90", " 90 % "}) CHECK(ParseHitRatio(text) == 0.9);
  for (const char* text : {"", "0", "1.5", "101%", "-1", "nan", "0,9"}) {
    CHECK_THROWS_AS(ParseHitRatio(text), InputError);
  }
}

}  // namespace
}  // namespace evictlab::testing
