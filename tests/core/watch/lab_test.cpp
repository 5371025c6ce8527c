#include <doctest/doctest.h>

#include "base/error.h"
#include "lab_fixture.h"

namespace evictlab {
namespace {

// The same script through the plain simulation, which knows nothing of labs.
std::string PlainRun(const Script& script) {
  ScenarioSource source(script.scenario, script.seed);
  Simulation simulation(
      script.FirstSettings(),
      {.seed = script.seed, .start_us = source.start_us(), .duration_us = script.duration_us});
  RunToEnd(source, simulation);
  return Fingerprint(simulation.server());
}

TEST_CASE("playing, stepping and seeking at random change no result") {
  for (const char* settings : {"{}", R"({"profile": "redis-5.0"})", R"({"expiry": "timer"})",
                               R"({"profile": "valkey-9.1", "maxmemory-policy": "volatile-lfu"})",
                               R"({"replica": "yes", "maxmemory-policy": "allkeys-random"})"}) {
    CAPTURE(settings);
    OpenLab lab(kBusyScenario, settings);
    Random random(7);
    for (int move = 0; move < 150; ++move) {
      const int64_t work = 1 + random.Below(8'000);
      const uint32_t choice = random.Below(12);
      if (choice < 3) {
        lab.Advance(random.Below(400'000), work);
      } else if (choice < 10) {
        lab.Step(static_cast<StepKind>(choice - 3), work);
      } else if (choice == 10) {
        lab.StepBack(kPlenty);
      } else {
        lab.Seek(random.Below(11 * kSecond), kPlenty);
      }
    }
    while (lab.Advance(kSecond, 5'000) != Headway::kEnded) {
    }
    CHECK(Fingerprint(lab.server()) == PlainRun(lab.script()));
  }
}

TEST_CASE("a call does no more work than it is given, and says that it fell short") {
  OpenLab lab(kBusyScenario);
  const int64_t before = lab.shown().work();
  CHECK(lab.Advance(12 * kSecond, 3'000) == Headway::kWorking);
  CHECK(lab.shown().work() - before < 3'500);
  CHECK(lab.Seek(12 * kSecond, 3'000) == Headway::kWorking);
  CHECK(lab.busy());
  CHECK(lab.Resume(kPlenty) == Headway::kEnded);
}

TEST_CASE("stepping back shows each earlier decision again") {
  OpenLab lab(kBusyScenario);
  lab.Seek(3 * kSecond, kPlenty);
  std::vector<std::string> seen;
  for (int step = 0; step < 40; ++step) {
    const std::string said =
        lab.StepAndSay(step % 8 == 0 ? StepKind::kExpiryDecision : StepKind::kDecision);
    seen.push_back(said + Fingerprint(lab.server()));
  }
  for (seen.pop_back(); !seen.empty(); seen.pop_back()) {
    lab.StepBack(kPlenty);
    CHECK(lab.Said() + Fingerprint(lab.server()) == seen.back());
  }
}

TEST_CASE("a seek back starts from a checkpoint near by, and checkpoints keep to their budget") {
  OpenLab lab(R"({"format": 1, "duration": "60s", "streams": [
      {"name": "k", "pattern": "uniform", "keys": 30000, "rate": 15000}]})");
  lab.Seek(60 * kSecond, kPlenty);
  CHECK(lab.checkpoints().MemoryBytes() <= Checkpoints::kBudgetBytes);
  CHECK(lab.checkpoints().MemoryBytes() > Checkpoints::kBudgetBytes / 4);
  // From the start, it would take 750,000.
  CHECK(lab.Seek(50 * kSecond, 250'000) == Headway::kDone);
}

TEST_CASE("inputs are replayed by a seek, and a change in the past forks the run") {
  OpenLab lab(kBusyScenario);
  lab.Seek(2 * kSecond, kPlenty);
  lab.Change("hz", "50");
  lab.Seek(6 * kSecond, kPlenty);
  lab.Change("maxmemory-samples", "10");
  lab.Ask({.op = Op::kSet, .key = "mine"});
  CHECK(lab.Type("SET typed hello EX 100") == "OK\n");
  lab.Seek(9 * kSecond, kPlenty);
  const std::string first_time = Fingerprint(lab.server());

  lab.Seek(kSecond, kPlenty);
  CHECK(lab.server().settings()[Setting::kHz] == 10);
  lab.Seek(9 * kSecond, kPlenty);
  CHECK(Fingerprint(lab.server()) == first_time);

  lab.Seek(4 * kSecond, kPlenty);
  lab.Change("maxmemory-policy", "allkeys-lfu");
  lab.Seek(9 * kSecond, kPlenty);
  CHECK(lab.script().inputs.size() == 2);
  CHECK(lab.server().settings()[Setting::kHz] == 50);
  CHECK(lab.server().settings()[Setting::kMaxmemorySamples] == 5);

  lab.Reset(true);
  CHECK(lab.script().inputs.empty());
  CHECK(lab.script().FirstSettings().policy() == Policy::kAllKeysLfu);
  lab.Reset(false);
  CHECK(lab.script().FirstSettings().policy() == Policy::kAllKeysLru);
}

TEST_CASE("another profile replays to the same moment, and says what it lacks") {
  OpenLab lab(kBusyScenario, R"({"active-expire-effort": 5, "maxmemory-policy": "allkeys-lrm"})");
  lab.Seek(5 * kSecond, kPlenty);
  const std::vector<Message> notes = lab.Change("profile", "redis-5.0");
  REQUIRE(notes.size() == 3);
  CHECK(notes[0].English() == "redis-5.0 has no active-expire-effort, so it was dropped.");
  CHECK(notes[1].English() == "redis-5.0 has no allkeys-lrm, so allkeys-lru is used.");
  CHECK(lab.time_us() == 5 * kSecond);

  OpenLab always(kBusyScenario, R"({"profile": "redis-5.0"})");
  always.Seek(5 * kSecond, kPlenty);
  CHECK(Fingerprint(lab.server()) == Fingerprint(always.server()));
}

TEST_CASE("what cannot run live is refused, and changes nothing") {
  CHECK_THROWS_WITH_AS(OpenLab(R"({"format": 1, "duration": "1h", "streams": [
      {"name": "k", "pattern": "unique", "op": "set", "rate": 10000}]})"),
                       doctest::Contains("36,000,000 keys"), InputError);
  OpenLab lab(kBusyScenario, R"({"profile": "redis-5.0"})");
  lab.Seek(kSecond, kPlenty);
  const std::string before = Fingerprint(lab.server());
  CHECK_THROWS_AS(lab.Change("maxmemory-policy", "belady"), InputError);
  CHECK_THROWS_AS(lab.Change("active-expire-effort", "3"), InputError);
  CHECK_THROWS_AS(lab.Change("maxmemory-samples", "1000000"), InputError);
  CHECK(lab.Type("CONFIG SET maxmemory-samples 1000000").starts_with("(error)"));
  CHECK(lab.Type("AUHT hunter2").starts_with("(error)"));
  CHECK(lab.Type("AUTH hunter2").starts_with("(error)"));
  CHECK(lab.script().inputs.empty());
  CHECK(Fingerprint(lab.server()) == before);
}

TEST_CASE("ADVANCE in the console plays on, even past the end") {
  OpenLab lab(R"({"format": 1, "duration": "2s", "events": [{"at": 0, "do": "set", "key": "a"}]})");
  lab.Type("SET k v EX 4");
  lab.Type("ADVANCE 3s");
  CHECK(lab.Type("GET k") == "\"v\"\n");
  lab.Type("ADVANCE 3s");
  CHECK(lab.Type("GET k") == "(nil)\n");
  CHECK(lab.Type("WHY k").find("removed by the expire cycle") != std::string::npos);
}

TEST_CASE("a saved run opens at the same moment in the same state, and its command repeats it") {
  OpenLab lab(kBusyScenario, R"({"hz": 20})");
  lab.Seek(2 * kSecond, kPlenty);
  lab.Step(StepKind::kExpiryDecision, kPlenty);
  lab.Change("maxmemory", "1200kb");
  lab.Ask({.op = Op::kSet, .key = "it's $(mine) \"键\"", .value_bytes = 900, .ttl_ms = 1'500});
  lab.Ask({.key = "page:1", .times = 3});
  lab.Seek(12 * kSecond, kPlenty);

  const OpenLab opened(SaveScript(lab.script(), lab.time_us()));
  CHECK(opened.time_us() == lab.time_us());
  CHECK(Fingerprint(opened.server()) == Fingerprint(lab.server()));
  CHECK(ConfLines(lab.server().settings()) ==
        "maxmemory 1200kb\nmaxmemory-policy allkeys-lru\nhz 20\n");

  const Repetition repetition = RepeatInTerminal(lab.script());
  CHECK(repetition.exact);
  CHECK(repetition.command == "evictlab run scenario.json --hz 20");
  CHECK(PlainRun(ScriptFor(repetition.file_text, R"({"hz": 20})")) == Fingerprint(lab.server()));

  lab.Type("DBSIZE");
  CHECK_FALSE(RepeatInTerminal(lab.script()).exact);
}

TEST_CASE("format 1 of saved runs opens, and a later one is refused by name") {
  const OpenLab lab(R"({"lab": 1, "builtin": "since-removed",
      "scenario": {"format": 1, "duration": "9s", "events": [{"at": 0, "do": "set", "key": "a"}]},
      "settings": {"hz": "20"}, "seed": 3, "duration": "9s", "time": "5s",
      "inputs": [{"at": "1s", "setting": "hz", "value": "30"}, {"at": "2s", "op": "del", "key": "a"},
                 {"at": "3s", "command": "SET b 1"}]})");
  CHECK(lab.server().settings()[Setting::kHz] == 30);
  CHECK_FALSE(lab.Has("a"));
  CHECK(lab.Has("b"));
  CHECK_THROWS_WITH(OpenLab(R"({"lab": 2})"), doctest::Contains("newer evictlab"));
}

}  // namespace
}  // namespace evictlab
