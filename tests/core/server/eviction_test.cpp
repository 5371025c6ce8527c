#include <doctest/doctest.h>

#include <memory>
#include <string>

#include "base/error.h"
#include "server/client.h"

namespace evictlab {
namespace {

void LimitToPresentUse(Client& client, int64_t spare_bytes) {
  client.Configure("maxmemory", std::to_string(client.server.used_memory() + spare_bytes));
}

int64_t MissesWithThreeKeys(std::string_view policy, std::initializer_list<KeyId> keys) {
  Client client({{"maxmemory-policy", policy}, {"max-keys", "3"}});
  std::vector<Request> requests;
  for (const KeyId key : keys)
    requests.push_back(client.Make(Op::kGet, key, 0, Request::kFillOnMiss));
  const auto future = std::make_shared<Future>();
  future->Append(requests);
  client.server.Foresee(future);
  client.server.Serve(requests);
  return client.totals().keyspace_misses();
}

// Writes 2,000 keys over 20 s, then 1,000 more. Exact LRU would keep none of the older half.
int64_t OldKeysKept(std::string_view samples, std::string_view pool) {
  Client client({{"maxmemory-policy", "allkeys-lru"},
                 {"max-keys", "2000"},
                 {"maxmemory-samples", samples},
                 {"eviction-pool", pool}});
  for (KeyId key = 0; key < 3000; ++key) {
    client.Set(key);
    client.WaitMs(10);
  }
  return client.CountHeld(0, 1000);
}

}  // namespace

TEST_CASE("noeviction refuses writes, and still reads, expires and deletes") {
  Client client({{"maxmemory", "1mb"}});
  client.value_bytes = 1000;
  client.SetMany(0, 400);
  const int64_t stored = client.keys();
  CHECK(client.totals().rejected_writes == 400 - stored);
  CHECK(stored > 200);
  CHECK(stored < 400);
  client.Get(0);
  client.Get(399);
  CHECK(client.totals().keyspace_hits == 1);
  CHECK(client.Misses(MissCause::kWriteRejected) == 1);
  client.Send(Op::kDelete, 0);
  client.Send(Op::kExpire, 1, 0);
  client.Set(399);
  CHECK(client.Holds(399));
}

TEST_CASE("volatile policies take only keys with a TTL, and then refuse writes") {
  for (const char* policy :
       {"volatile-lru", "volatile-lfu", "volatile-lrm", "volatile-random", "volatile-ttl"}) {
    CAPTURE(policy);
    Client client({{"maxmemory", "1mb"}, {"maxmemory-policy", policy}});
    client.value_bytes = 1000;
    client.SetMany(0, 100, 60'000);
    client.SetMany(100, 400);
    CHECK(client.totals().evicted_keys == 100);
    CHECK(client.CountHeld(100, 100) == 100);
    CHECK(client.totals().rejected_writes > 100);
  }
}

TEST_CASE("each policy ranks keys its own way") {
  // Four keys, all of which are sampled. Key 0 was written first, key 1 used longest ago, key 2
  // used least often, and key 3 expires soonest.
  for (const auto& [policy, victim] : {std::pair("allkeys-lrm", 0U),
                                       {"allkeys-lru", 1U},
                                       {"allkeys-lfu", 2U},
                                       {"volatile-ttl", 3U}}) {
    CAPTURE(policy);
    Client client({{"maxmemory-policy", policy}, {"max-keys", "4"}, {"lfu-log-factor", "0"}});
    for (KeyId key = 0; key < 4; ++key) {
      client.Set(key, key == 3 ? 50'000 : 90'000);
      client.WaitMs(1100);
    }
    for (const KeyId key : {1, 1, 2, 0, 0, 3, 3}) {
      client.Get(key);
      client.WaitMs(1100);
    }
    client.Set(4);
    CHECK(!client.Holds(victim));
    CHECK(client.keys() == 4);
  }
}

TEST_CASE("more samples, and the pool, bring eviction nearer to exact LRU") {
  CHECK(OldKeysKept("1", "16") > 550);
  CHECK(OldKeysKept("5", "16") < 250);
  CHECK(OldKeysKept("10", "16") < OldKeysKept("5", "16"));
  CHECK(OldKeysKept("5", "16") < OldKeysKept("5", "0"));
}

TEST_CASE("the pool keeps the best, and of equals gives up the first to come") {
  EvictionPool pool;
  pool.SetCapacity(3);
  CHECK(pool.Offer({5, 0}));
  CHECK(pool.Offer({5, 1}));
  CHECK(pool.Offer({2, 2}));
  CHECK(!pool.Offer({2, 3}));
  CHECK(pool.Offer({9, 4}));
  for (const KeyId key : {4, 0, 1}) CHECK(pool.TakeBest().key == key);
  CHECK(pool.empty());
}

TEST_CASE("a key used after it entered the pool is evicted on its old score") {
  Client client({{"maxmemory-policy", "allkeys-lru"}, {"max-keys", "4"}});
  for (KeyId key = 0; key < 5; ++key) {
    client.Set(key);
    client.WaitMs(1100);
  }
  client.Get(1);
  client.now_us = client.server.now_us();
  REQUIRE(client.server.eviction_pool().back().key == 1);
  client.Configure("maxmemory-samples", "1");
  Recorder<VictimChosen> victims;
  client.server.Watch(&victims);
  client.Set(5);
  client.Set(6);
  CHECK(!client.Holds(1));
}

TEST_CASE("the exact baselines give the textbook's answers") {
  const std::initializer_list<KeyId> classic{7, 0, 1, 2, 0, 3, 0, 4, 2, 3,
                                             0, 3, 2, 1, 2, 0, 1, 7, 0, 1};
  CHECK(MissesWithThreeKeys("ideal-lru", classic) == 12);
  CHECK(MissesWithThreeKeys("belady", classic) == 9);
  // 1 and 2 are used twice, so 3, 4 and 5 can only displace each other.
  CHECK(MissesWithThreeKeys("ideal-lfu", {1, 1, 2, 2, 3, 4, 5, 1, 2}) == 5);
  CHECK(MissesWithThreeKeys("ideal-lru", {1, 1, 2, 2, 3, 4, 5, 1, 2}) == 7);
}

TEST_CASE("belady is refused without the future") {
  CHECK_THROWS_AS(Client({{"maxmemory-policy", "belady"}}).Get(0), InputError);
  CHECK_THROWS_AS(Client().Configure("maxmemory-policy", "belady"), InputError);
}

TEST_CASE("random eviction empties a small database first") {
  for (const auto& [policy, kept] : {std::pair("allkeys-random", 0), {"allkeys-lru", 20}}) {
    Client client({{"maxmemory-policy", policy}, {"max-keys", "1000"}});
    client.SetMany(0, 980);
    client.WaitMs(5000);
    client.db = 1;
    client.SetMany(980, 20);
    client.db = 0;
    client.SetMany(1000, 100);
    CHECK(client.CountHeld(980, 20) == kept);
    CHECK(client.server.stats().databases_emptied == (kept == 0 ? 1 : 0));
  }
}

TEST_CASE("from 6.2, a long eviction yields to clients and carries on afterwards") {
  for (const auto& [profile, blocks] : {std::pair("redis-5.0", true), {"redis-6.2", false}}) {
    Client client({{"profile", profile}, {"maxmemory-policy", "allkeys-lru"}});
    client.SetMany(0, 10'000);
    client.WaitMs(1000);
    LimitToPresentUse(client, 0);
    client.Send(Op::kClientBuffers, 0, 400'000);
    client.Get(0);
    CHECK((client.totals().stall_us.max() > 5000) == blocks);
    CHECK((client.server.store().headroom() >= 0) == blocks);
    client.WaitMs(50);
    CHECK(client.server.store().headroom() >= 0);
    CHECK(client.server.stats().evicted_for_client_buffers == 5000);
  }
}

TEST_CASE("a table that doubles evicts to pay for itself in 5.0, and waits from 6.2") {
  for (const auto& [profile, evicts] :
       {std::pair("redis-5.0", true), {"redis-6.2", false}, {"redis-8.8", false}}) {
    Client client({{"profile", profile}, {"maxmemory-policy", "allkeys-lru"}});
    client.SetMany(0, 8192);
    client.WaitMs(20);
    LimitToPresentUse(client, 10'000);
    client.SetMany(8192, 3);
    // The new array takes 131,072 bytes, and a key 80.
    const int64_t expected = evicts ? (131'072 - 10'000) / 80 : 0;
    CHECK(std::abs(client.totals().evicted_keys - expected) <= (evicts ? 5 : 0));
    CHECK(std::abs(client.server.stats().evicted_for_tables - expected) <= (evicts ? 5 : 0));
  }
}

TEST_CASE("with one sample, only 8.8 refuses some writes under allkeys-lru") {
  for (const Profile& profile : kProfiles) {
    Client client({{"profile", profile.name},
                   {"maxmemory", "1400kb"},
                   {"maxmemory-policy", "allkeys-lru"},
                   {"maxmemory-samples", "1"}});
    client.value_bytes = 500;
    client.SetMany(0, 8000);
    CHECK((client.totals().rejected_writes > 0) == (profile.name == "redis-8.8"));
  }
}

TEST_CASE("a dead key that is evicted counts as evicted, and its miss as expired") {
  Client client({{"expiry", "lazy"}, {"maxmemory-policy", "allkeys-lru"}, {"max-keys", "1"}});
  client.Set(0, 10);
  client.WaitMs(3000);
  client.Set(1);
  client.Get(0);
  CHECK(client.totals().evicted_keys == 1);
  CHECK(client.totals().expired_keys == 0);
  CHECK(client.totals().age_at_eviction_ms.max() == 3000);
  CHECK(client.Misses(MissCause::kExpired) == 1);
}

}  // namespace evictlab
