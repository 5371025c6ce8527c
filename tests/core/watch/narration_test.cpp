#include <doctest/doctest.h>

#include "lab_fixture.h"
#include "watch/narrator.h"

namespace evictlab {
namespace {

using Texts = std::vector<std::string>;

// Three keys fit. "a" is read again, so "b" is the oldest when "d" comes.
constexpr std::string_view kFourKeys = R"({"format": 1, "duration": "10s",
  "settings": {"max-keys": 3, "maxmemory-policy": "allkeys-lru", "maxmemory-samples": 10},
  "events": [{"at": "1s", "do": "set", "key": "a"}, {"at": "2s", "do": "set", "key": "b"},
             {"at": "3s", "do": "set", "key": "c"}, {"at": "4s", "do": "get", "key": "a"},
             {"at": "5s", "do": "get", "key": "a"}, {"at": "7s", "do": "set", "key": "d"},
             {"at": "8s", "do": "get", "key": "b"}]})";

constexpr std::string_view kOneOrder = R"({"format": 1, "duration": "10s",
  "events": [{"at": "1s", "do": "set", "key": "order", "ttl": "2s"}]})";

Texts StoryOf(OpenLab& lab, std::string_view name) {
  const std::vector<Line> lines = lab.Story(lab.Id(name), kPlenty).value();
  Texts texts;
  for (const Line& line : lines) texts.push_back(line.text.English());
  return texts;
}

Texts Narrated(std::string_view scenario, std::string_view settings = "{}") {
  const Script script = ScriptFor(scenario, settings);
  ScenarioSource source(script.scenario, script.seed);
  Simulation simulation(script.FirstSettings(),
                        {.start_us = source.start_us(), .duration_us = script.duration_us});
  Texts ids;
  Narrator narrator(simulation.server(), source.names(), [&](const Line& line) {
    ids.emplace_back(line.text.id());
    CHECK(line.text.In(Language::kChinese).find('{') == std::string::npos);
  });
  simulation.server().Watch(&narrator);
  RunToEnd(source, simulation);
  return ids;
}

TEST_CASE("a step inside a cycle shows the state at that decision") {
  OpenLab lab(kOneOrder);
  lab.Seek(3'010'000, kPlenty);
  CHECK(lab.StepAndSay() == "A slow cycle begins. It may spend up to 25 ms.");
  CHECK(lab.StepAndSay() == "A round moves the cursor on through the expires dict, for 1 key.");
  CHECK(lab.StepAndSay() == "order has been dead for 50 ms, so it goes.");
  CHECK(lab.Said(Language::kChinese) == "order 已过期 50 ms，删除。");
  CHECK(lab.Has("order"));
  CHECK(lab.shown().digest().cycle->running);
  CHECK(lab.StepAndSay().starts_with("Dead: 1 of 1."));
  CHECK_FALSE(lab.Has("order"));
}

TEST_CASE("a step inside an eviction shows the victim before it goes and the newcomer comes") {
  OpenLab lab(kFourKeys);
  CHECK(lab.StepAndSay(StepKind::kEvictionDecision) ==
        "The cache is full at 3 keys. Room must be made.");
  for (int key = 0; key < 3; ++key) CHECK(lab.StepAndSay().ends_with("joins the pool."));
  CHECK(lab.server().eviction_pool().size() == 3);
  CHECK(lab.StepAndSay() == "b is evicted (idle 5 s). True LRU would choose it too.");
  CHECK(lab.Has("b"));
  lab.StepAndSay();
  CHECK_FALSE(lab.Has("b"));
  CHECK_FALSE(lab.Has("d"));
  CHECK(lab.StepAndSay() == "SET d, with no deadline.");
  CHECK(lab.StepAndSay() == "GET b: a miss. It was evicted.");
  CHECK(lab.Step(StepKind::kDecision, kPlenty) == Headway::kEnded);
}

TEST_CASE("exact LRU's victims always rank first, even after an unwatched stretch") {
  OpenLab lab(kBusyScenario, R"({"maxmemory-policy": "ideal-lru"})");
  for (int second = 2; second < 10; ++second) {
    lab.Seek(second * kSecond, kPlenty);
    lab.Step(StepKind::kEviction, kPlenty);
    const Rank rank = lab.shown().digest().eviction->victim->rank;
    CHECK(rank.exact);
    CHECK(rank.place == 1);
  }
}

TEST_CASE("a key's story says whom it lost to, and whom it outlived") {
  OpenLab lab(kFourKeys);
  lab.Seek(10 * kSecond, kPlenty);
  CHECK(StoryOf(lab, "b") == Texts{"Written: 100 B, with no deadline.",
                                   "Evicted (idle 5 s). True LRU would choose it too.",
                                   "It lost to c (idle 4 s), the next in line.",
                                   "Asked for, but not there."});
  CHECK(StoryOf(lab, "a") ==
        Texts{"Written: 100 B, with no deadline.", "Read. (2 times in 1 s)",
              "Sampled for eviction (idle 2 s): into the pool. b went instead (idle 5 s).",
              "Still stored, with no deadline."});
  lab.Seek(3 * kSecond, kPlenty);
  CHECK(StoryOf(lab, "b").size() == 2);
}

TEST_CASE("a key that nothing removes is told as dead and still there") {
  OpenLab lab(kOneOrder, R"({"expiry": "lazy"})");
  lab.Seek(8 * kSecond, kPlenty);
  const Texts story = StoryOf(lab, "order");
  REQUIRE(story.size() == 3);
  CHECK(story[1] == "Its deadline passed.");
  CHECK(story[2].starts_with("Dead for 5 s, and still taking up"));
  CHECK(lab.Ask({.key = "order"}).English() ==
        "A command reaches order, dead for 5 s. Lazy deletion removes it on the spot. "
        "GET order: a miss. It expired.");
}

TEST_CASE("a long story keeps its beginning and its end") {
  OpenLab lab(R"({"format": 1, "duration": "100s",
      "events": [{"at": 0, "every": "1s", "do": "set", "key": "k", "ttl": "10ms"}]})");
  lab.Seek(100 * kSecond, kPlenty);
  const std::vector<Line> lines = lab.Story(lab.Id("k"), kPlenty).value();
  CHECK(lines.size() == 41);
  CHECK(lines.front().time_us < kScenarioStartUs + kSecond);
  CHECK(lines[12].text.English() == "… 260 lines left out …");
  CHECK(lines.back().time_us > kScenarioStartUs + 99 * kSecond);
}

TEST_CASE("the narrator tells quiet cycles and a run of refusals once") {
  CHECK(Narrated(kOneOrder) == Texts{"narrate.quiet-cycles", "narrate.slow-cycle",
                                     "narrate.round-cursor", "narrate.dead", "narrate.wrapped",
                                     "narrate.cycle-ended"});
  CHECK(Narrated(R"({"format": 1, "duration": "1s", "settings": {"max-keys": 5},
      "streams": [{"name": "k", "pattern": "unique", "op": "set", "rate": 500}]})") ==
        Texts{"narrate.over-keys", "narrate.forbidden", "narrate.rejected"});
}

TEST_CASE("a key's name cannot smuggle control characters into a sentence") {
  OpenLab lab(kOneOrder);
  CHECK(lab.Ask({.key = "\x1b[2J{0}"}).English() ==
        "GET \\x1b[2J{0}: a miss. It was never stored.");
}

}  // namespace
}  // namespace evictlab
