// Each incident must happen, be recognised, and be cured by its remedy. A figure marked "Redis" was
// measured once on a real Redis 8.8.0 under like traffic.

#include <cmath>

#include "outcome.h"

namespace evictlab {
namespace {

bool Near(double value, double expected, double share) {
  return std::abs(value - expected) <= share * expected;
}

int64_t WorstMissesPerSecond(const Outcome& run) {
  const auto second = static_cast<size_t>(kUsPerSecond / run.interval_us);
  int64_t worst = 0;
  for (size_t i = second; i < run.timeline.size(); ++i) {
    worst =
        std::max(worst, run.timeline[i].keyspace_misses - run.timeline[i - second].keyspace_misses);
  }
  return worst;
}

TEST_CASE("late-expiry") {
  const Outcome run("late-expiry");
  const Histogram& lag_ms = run.Of("order").expiry_lag_ms;
  CHECK(lag_ms.count() == 200);
  CHECK(Near(lag_ms.Percentile(0.5), 28'900, 0.25));  // Redis
  CHECK(Near(lag_ms.max(), 50'300, 0.05));            // Redis
  CHECK(run.found == "late-expiry");

  const Outcome cured("late-expiry:own-database");
  CHECK(cured.Of("order").expiry_lag_ms.count() == 200);
  CHECK(cured.Of("order").expiry_lag_ms.max() < 250);  // Redis: 168
  CHECK(cured.found == "");
  CHECK(Near(Outcome("late-expiry:hz-100").Of("order").expiry_lag_ms.max(), 5'030, 0.05));
}

TEST_CASE("stale-keys") {
  const Outcome run("stale-keys");
  CHECK(Near(run.Held("token").stale.keys, 6'029, 0.1));  // Redis
  CHECK(run.found == "stale-keys");
  CHECK(Near(Outcome("stale-keys:hz-100").Held("token").stale.keys, 4'768, 0.1));  // Redis
  CHECK(Outcome("stale-keys:scan").Held("token").stale.keys < 250);
  CHECK(Outcome("stale-keys:own-database").Held("token").stale.keys < 250);
  const Outcome cured("stale-keys:effort");
  CHECK(cured.Held("token").stale.keys < run.Held("token").stale.keys / 2);
  CHECK(cured.found == "");
}

TEST_CASE("ttl-avalanche") {
  const Outcome run("ttl-avalanche");
  CHECK(run.Of("product").expired_keys == 50'000);
  CHECK(Near(run.Of("product").stall_us.max(), 26'600, 0.1));  // Redis
  CHECK(run.found == "avalanche");
  CHECK(run.words.starts_with("50,000 keys expired together at about 10"));

  const Outcome cured("ttl-avalanche:jitter");
  CHECK(cured.Of("product").stall_us.max() < 2'000);
  CHECK(5 * WorstMissesPerSecond(cured) < WorstMissesPerSecond(run));
  CHECK(cured.found == "");
}

TEST_CASE("table-growth") {
  const Outcome run("table-growth");
  // 1 MB of buckets less 300 KB to spare, at 88 bytes a key.
  CHECK(Near(run.stats.largest_eviction_keys, (1024 - 300) * 1024 / 88.0, 0.1));
  CHECK(run.found == "table-growth");
  for (const char* profile : {"redis-6.2", "redis-8.8"}) {
    const Outcome cured("table-growth:redis-6.2", {{"profile", profile}});
    CHECK(cured.Held("item").stored.keys > 65'536);
    CHECK(cured.Of("item").evicted_keys == 0);  // Redis
    CHECK(cured.found == "");
  }
}

TEST_CASE("client-buffer") {
  const Outcome run("client-buffer");
  const auto loaded = std::span(run.timeline).subspan(run.timeline.size() / 10);
  CHECK(loaded.front().keys == 5'000);
  CHECK(std::ranges::min(loaded, {}, &Sample::keys).keys == 0);  // Redis
  CHECK(run.found == "client-buffers");
  const Outcome cured("client-buffer:buffer-limit");
  CHECK(cured.Of("page").evicted_keys == 0);
  CHECK(cured.found == "");
}

TEST_CASE("volatile-oom") {
  const Outcome run("volatile-oom");
  CHECK(run.Of("session").evicted_keys == 1'000);             // Redis
  CHECK(Near(run.Of("index").rejected_writes, 8'690, 0.05));  // Redis
  CHECK(run.found == "nothing-to-evict");
  CHECK(run.words.find("Give the \"index\" keys a TTL") != std::string::npos);
  for (const char* remedy : {"volatile-oom:ttl", "volatile-oom:allkeys-lru"}) {
    const Outcome cured(remedy);
    CHECK(cured.Of("index").rejected_writes == 0);
    CHECK(cured.Held("session").stored.keys > 900);
    CHECK(cured.found == "");
  }
}

TEST_CASE("small-database") {
  const Outcome run("small-database");
  CHECK(run.Held("api-key").stored.keys == 0);  // Redis
  CHECK(run.found == "database-emptied");
  const Outcome cured("small-database:lru");
  CHECK(cured.Of("page").evicted_keys > 1'000);
  CHECK(cured.Held("api-key").stored.keys == 100);  // Redis
  CHECK(cured.found == "");
}

TEST_CASE("locks-evicted") {
  const Outcome run(Lasting("locks-evicted", 22'100));
  CHECK(Near(run.stats.TotalCounters().evicted_keys, 4'212, 0.05));
  CHECK(Near(run.Of("lock").evicted_keys, 60, 0.25));  // Redis, in that many evictions
  CHECK(run.found == "locks-evicted");
  const Outcome cured("locks-evicted:own-server");
  CHECK(cured.Held("lock").stored.keys == 100);
  CHECK(cured.found == "");
}

TEST_CASE("lfu-new-keys") {
  const Outcome run("lfu-new-keys");
  CHECK(Near(run.Of("new").evicted_keys, 0.42 * 5'000, 0.2));   // Redis
  CHECK(Near(run.Of("old").evicted_keys, 0.14 * 20'700, 0.2));  // Redis
  CHECK(run.found == "lfu-new-keys");
  const Outcome cured("lfu-new-keys:lru");
  CHECK(cured.Of("new").hit_ratio() > 0.99);
  CHECK(cured.found == "");
}

TEST_CASE("scan-pollution") {
  const Outcome run("scan-pollution");
  CHECK(run.found == "cache-pollution");
  const Outcome cured("scan-pollution:lfu");
  CHECK(10 * cured.Of("product").keyspace_misses() < run.Of("product").keyspace_misses());
  CHECK(cured.found == "");
}

TEST_CASE("replica-divergence") {
  const Outcome run("replica-divergence");
  CHECK(run.Of("order").evicted_keys == 0);
  CHECK(run.replica.value().divergence.missing_keys > 2'000);
  CHECK(run.found == "replica-divergence");
  const Outcome cured("replica-divergence:ignore-maxmemory");
  CHECK(cured.replica.value().divergence.missing_keys == 0);
  CHECK(cured.found == "");
}

TEST_CASE("trending and loop each defeat one policy") {
  const Outcome lfu("trending");
  const Outcome lru("trending:lru");
  CHECK(lru.Of("story").hit_ratio() > lfu.Of("story").hit_ratio() + 0.1);
  CHECK(lfu.found == "lfu-old-favourites");
  CHECK(lru.found == "");

  const Outcome loop("loop");
  const Outcome random("loop:random");
  CHECK(random.Of("row").hit_ratio() > loop.Of("row").hit_ratio() + 0.3);
  CHECK(loop.found == "thrashing");
  CHECK(random.found == "");
}

TEST_CASE("the opening scenarios both expire and evict from their first seconds") {
  for (const char* name : {"web-cache", "cache-in-motion"}) {
    const Counters early = Outcome(Lasting(name, 3'000)).stats.TotalCounters();
    CHECK(early.expired_keys > 10);
    CHECK(early.evicted_keys > 10);
    CHECK(Outcome(name).found == "");
  }
}

TEST_CASE("the Twitter-shaped scenarios have their clusters' rates and operations") {
  const auto first_seconds = [](const char* name) { return Outcome(Lasting(name, 4'000)).stats; };
  const auto reads = [](const Stats& stats) {
    return stats.classes[0].keyspace_hits + stats.classes[0].keyspace_misses();
  };
  const Stats mixed = first_seconds("twitter-mixed-ttls");
  CHECK(Near(mixed.requests, 4 * 5'260, 0.03));
  CHECK(Near(reads(mixed), 0.93 * mixed.requests, 0.02));
  const Stats deletes = first_seconds("twitter-deletes");
  CHECK(Near(deletes.requests, 4 * 5'810, 0.03));
  CHECK(Near(reads(deletes), 0.65 * deletes.requests, 0.02));
  const Stats writes = first_seconds("twitter-write-heavy");
  CHECK(Near(writes.classes[0].writes, 4 * 9'020, 0.03));
  CHECK(reads(writes) == 0);
}

}  // namespace
}  // namespace evictlab
