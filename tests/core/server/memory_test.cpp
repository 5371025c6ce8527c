#include <doctest/doctest.h>

#include <set>

#include "server/client.h"

namespace evictlab {

TEST_CASE("allocations are rounded up to jemalloc's size classes") {
  for (const auto& [wanted, given] :
       {std::pair(1, 8), {17, 24}, {64, 64}, {65, 80}, {129, 160}, {1025, 1280}}) {
    CHECK(AllocationBytes(wanted) == given);
  }
}

TEST_CASE("a key costs what it does on a real server") {
  // Measured with 100,000 keys of 16 bytes. An eighth as many fill the tables to the same degree.
  struct Measured {
    const char* profile;
    uint32_t value_bytes;
    int64_t ttl_ms;
    double bytes_per_key;
  };
  for (const Measured real : {Measured{"redis-5.0", 10, 0, 90.5},
                              {"redis-7.4", 100, 900'000, 221.0},
                              {"redis-8.8", 10, 0, 71.3},
                              {"redis-8.8", 40, 900'000, 126.6},
                              {"valkey-9.1", 10, 900'000, 82.7},
                              {"valkey-9.1", 100, 0, 165.4}}) {
    CAPTURE(real.profile);
    Client client({{"profile", real.profile}, {"idle-memory", "0"}});
    client.value_bytes = real.value_bytes;
    client.SetMany(0, 12'500, real.ttl_ms);
    client.WaitMs(2000);
    CHECK(static_cast<double>(client.server.used_memory()) / 12'500 ==
          doctest::Approx(real.bytes_per_key).epsilon(0.005));
  }
}

TEST_CASE("small integers are shared, unless LRU or LFU needs a field for each key") {
  const auto bytes = [](Config config) {
    Client client(config);
    client.Send(Op::kSet, 0, 0, Request::kInteger | Request::kSmallInteger);
    return client.server.memory().keys;
  };
  CHECK(bytes({{"profile", "redis-7.4"}}) == 48);
  CHECK(bytes({{"profile", "redis-7.4"},
               {"maxmemory", "1gb"},
               {"maxmemory-policy", "allkeys-random"}}) == 48);
  CHECK(bytes({{"profile", "redis-7.4"},
               {"maxmemory", "1gb"},
               {"maxmemory-policy", "allkeys-lru"}}) == 64);
}

TEST_CASE("a resize holds both arrays until the keys have moved, even when shrinking") {
  Client client({{"profile", "redis-6.2"}, {"activerehashing", "no"}});
  client.SetMany(0, 1025);
  CHECK(client.server.memory().tables == 8 * (1024 + 2048));
  for (int i = 0; i < 1024; ++i) client.Get(0);
  CHECK(client.server.memory().tables == 8 * 2048);
  for (KeyId key = 100; key < 1025; ++key) client.Send(Op::kDelete, key);
  client.WaitMs(100);
  CHECK(client.server.memory().tables == 8 * (2048 + 128));
  client.Configure("activerehashing", "yes");
  client.WaitMs(100);
  CHECK(client.server.memory().tables == 8 * 128);
}

TEST_CASE("the guard gives way at a load of 1.618, or of 5 with cache-line buckets") {
  for (const auto& [profile, load] : {std::pair("redis-7.2", 1.618), {"valkey-9.1", 5.0}}) {
    Client client(
        {{"profile", profile}, {"maxmemory", "2mb"}, {"maxmemory-policy", "allkeys-lru"}});
    client.value_bytes = 2000;
    client.SetMany(0, 1000);
    client.WaitMs(2000);
    client.value_bytes = 10;
    const uint32_t capacity = client.table().capacity();
    int64_t keys_before = 0;
    for (KeyId key = 1000; client.table().capacity() == capacity; ++key) {
      keys_before = client.keys();
      client.Set(key);
    }
    CHECK(static_cast<double>(keys_before) / capacity == doctest::Approx(load).epsilon(0.003));
  }
}

TEST_CASE("a cache-line bucket fills its first free place, and closes holes from its overflow") {
  TableArena arena;
  HashTable table(kKeysTable, TableKind::kBucketed);
  table.BeginResize(arena, 1);
  arena.entries.resize(12);
  const auto order = [&] {
    std::vector<Slot> slots;
    table.VisitBucket(arena, 0, 0, [&](Slot slot, uint32_t) { slots.push_back(slot); });
    return slots;
  };
  for (const Slot slot : {1, 2, 3, 4}) table.Insert(arena, slot);
  table.Erase(arena, 2);
  for (const Slot slot : {5, 6, 7, 8, 9, 10}) table.Insert(arena, slot);
  CHECK((order() == std::vector<Slot>{1, 5, 3, 4, 6, 7, 8, 9, 10}));
  CHECK(arena.table_bytes == 128);
  table.Erase(arena, 3);
  table.Erase(arena, 9);
  CHECK((order() == std::vector<Slot>{1, 5, 10, 4, 6, 7, 8}));
  CHECK(arena.table_bytes == 64);
}

TEST_CASE("memory returns to idle after an avalanche, whose last keys crowd into a few buckets") {
  for (const char* profile : {"redis-8.8", "valkey-9.1"}) {
    Client client({{"profile", profile}, {"idle-memory", "0"}, {"cost-free", "20us"}});
    client.SetMany(0, 150'000, 5000);
    client.WaitMs(60'000);
    CHECK(client.keys() == 0);
    CHECK(client.server.used_memory() <= 128);
  }
}

TEST_CASE("a SCAN meets every key that stays, however the table is resized meanwhile") {
  for (const Profile& profile : kProfiles) {
    Client client({{"profile", profile.name}});
    client.SetMany(0, 100);
    std::vector<KeyId> found;
    uint32_t cursor = 0;
    int call = 0;
    do {
      cursor = client.server.store().Scan(0, cursor, 5, found);
      if (++call == 3) client.SetMany(100, 2000);
      for (KeyId key = 100; call == 20 && key < 2100; ++key) client.Send(Op::kDelete, key);
      client.WaitMs(30);
    } while (cursor != 0);
    const std::set<KeyId> distinct(found.begin(), found.end());
    CHECK(call > 20);
    CHECK(std::distance(distinct.begin(), distinct.lower_bound(100)) == 100);
  }
}

}  // namespace evictlab
