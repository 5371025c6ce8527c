#include "outcome.h"

namespace evictlab {
namespace {

Scenario Of(const std::string& duration, const std::string& streams,
            const std::string& events = "") {
  return ParseScenario(R"({"format": 1, "duration": ")" + duration + R"(", "streams": [)" +
                           streams + R"(], "events": [)" + events + "]}",
                       "test");
}

TEST_CASE("healthy caches have no findings, under any evicting policy or version") {
  const std::array<Scenario, 4> healthy{
      Of("40s", R"({"name": "k", "pattern": "zipf", "keys": 9000, "rate": 400, "size": 500,
                    "ttl": "1h"})"),
      Of("40s", R"({"name": "k", "pattern": "zipf", "keys": 4000, "rate": 300, "ttl": "5s"})"),
      Of("20s", R"({"name": "k", "pattern": "unique", "op": "set", "rate": 400, "ttl": "1s"})"),
      Of("40s", R"({"name": "block", "pattern": "zipf", "keys": 9000, "rate": 300, "size": 800,
                    "ttl": "1h"},
                   {"name": "clock", "db": 1, "keys": 9000, "pattern": "zipf", "rate": 100,
                    "ttl": "1h"})")};
  size_t turn = 0;
  int64_t evicted = 0;
  for (const Scenario& scenario : healthy) {
    for (const char* policy : {"allkeys-lru", "allkeys-lfu", "volatile-lru", "volatile-lfu",
                               "volatile-ttl", "ideal-lru"}) {
      const std::string profile(kProfiles[turn++ % (kProfiles.size() - 1)].name);
      const Outcome run(
          scenario,
          {{"maxmemory", "2mb"}, {"maxmemory-policy", policy}, {"profile", profile.c_str()}});
      CAPTURE(turn);
      CHECK(run.words == "");
      evicted += run.stats.TotalCounters().evicted_keys;
    }
  }
  CHECK(evicted > 10'000);
}

TEST_CASE("a run with no traffic, or no timeline, is read without trouble") {
  CHECK(Outcome(Of("1ms", "")).found == "");
  const Scenario scenario = BuiltinScenario("volatile-oom");
  ScenarioSource source(scenario, 1);
  const RunResult run = RunToEnd(source, Settings(scenario.settings), {.timeline = false});
  CHECK(FindingsOf(run).at(0).id == "nothing-to-evict");
}

TEST_CASE("settings that cannot work are named") {
  const Scenario cache = Lasting("web-cache", 20'000);
  CHECK(Outcome(cache, {{"maxmemory", "500kb"}}).found == "no-room");
  CHECK(Outcome(cache, {{"maxmemory-policy", "noeviction"}}).found == "out-of-memory");

  const Scenario reads = Of("10s", R"({"name": "k", "keys": 100, "rate": 200, "ttl": "1s"})");
  CHECK(Outcome(reads, {{"expiry", "periodic"}}).found == "dead-values-served");
  const Outcome lazy(
      Of("10s", R"({"name": "k", "pattern": "unique", "op": "set", "rate": 500, "ttl": "1s"})"),
      {{"expiry", "lazy"}});
  CHECK(lazy.found == "stale-keys");
  CHECK(lazy.words.find("lazy+periodic") != std::string::npos);
}

TEST_CASE("lowering maxmemory stalls only a version that evicts in one go") {
  const Scenario scenario =
      Of("3s", R"({"name": "k", "keys": 20000, "preload": true, "op": "get", "rate": 10})",
         R"({"at": 1, "do": "config-set", "settings": {"maxmemory": "2mb"}})");
  const auto under = [&](const char* profile) {
    return Outcome(scenario, {{"profile", profile}, {"maxmemory-policy", "allkeys-lru"}}).found;
  };
  CHECK(under("redis-5.0") == "eviction-stall");
  CHECK(under("redis-6.2") == "");
}

TEST_CASE("expiry that cannot keep up is not called an avalanche") {
  const Scenario scenario =
      Of("10s", R"({"name": "k", "pattern": "unique", "op": "set", "rate": 1000, "ttl": "1s"})");
  CHECK(Outcome(scenario, {{"cost-free", "400us"}}).found == "expiry-overload");
}

TEST_CASE("a store of unread keys is late only once they wait half a minute") {
  const std::string keys = R"({"name": "k", "pattern": "unique", "op": "set", )";
  const Outcome usual(Of("3m", keys + R"("rate": 200, "ttl": "1m"})"));
  CHECK(usual.Of("k").expiry_lag_ms.Percentile(0.5) > 5'000);
  CHECK(usual.found == "");
  CHECK(Outcome(Of("15m", keys + R"("rate": 50, "ttl": "10m"})")).found == "late-expiry");
}

TEST_CASE("an avalanche is seen in a long run, and when it drains slowly") {
  const std::string keys = R"({"name": "k", "keys": 2000, "preload": true, )";
  CHECK(Outcome(Of("30m", keys + R"("rate": 40, "deadline": "20m"})")).found == "avalanche");
  CHECK(Outcome(Of("40s", keys + R"("deadline": "20s"})"), {{"cost-free", "300us"}}).found ==
        "avalanche");
  CHECK(Outcome(Of("40s", keys + R"("deadline": "20s"})")).found == "");
}

TEST_CASE("locks are known by a whole word of their class, shown as harmless text") {
  const auto evicting = [](const std::string& name) {
    return Outcome(Of("1s", R"({"name": ")" + name + R"(", "keys": 20, "preload": true})"),
                   {{"max-keys", "10"}, {"maxmemory-policy", "allkeys-lru"}});
  };
  for (const char* name : {"bull:mail:*:lock", "jobLock", "MUTEX_*"}) {
    CHECK(evicting(name).found == "locks-evicted");
  }
  for (const char* name : {"block", "clock:*", "release"}) CHECK(evicting(name).found == "");
  CHECK(evicting(R"(lock\u001b[2J)").words.find('\x1b') == std::string::npos);
}

}  // namespace
}  // namespace evictlab
