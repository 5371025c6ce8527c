#include <doctest/doctest.h>

#include "server/client.h"

namespace evictlab {

TEST_CASE("lazy: a key is served in its last millisecond, and deleted by the next read") {
  Client client({{"expiry", "lazy"}});
  client.Set(0, 100);
  client.WaitMs(100);
  client.Get(0);
  CHECK(client.totals().keyspace_hits == 1);
  client.WaitMs(5001);
  CHECK(client.server.StaleAt(5101).keys == 1);
  client.Get(0);
  CHECK(client.Misses(MissCause::kExpired) == 1);
  CHECK(client.totals().expired_keys == 1);
  CHECK(client.totals().expiry_lag_ms.max() == 5000);
  CHECK(client.keys() == 0);
}

TEST_CASE("periodic alone serves dead values until a cycle finds them") {
  Client client({{"expiry", "periodic"}});
  client.Set(0, 10);
  client.WaitMs(20);
  client.Get(0);
  CHECK(client.totals().dead_values_served == 1);
  client.WaitMs(100);
  CHECK(client.totals().expired_keys_active == 1);
}

TEST_CASE("timers leave nothing stale, and the list costs far more than the heap") {
  Client client({{"expiry", "timer"}});
  for (KeyId key = 0; key < 2000; ++key) client.Set(key, 100 + key);
  client.Send(Op::kPersist, 1999);
  client.WaitMs(1000);
  CHECK(client.server.StaleAt(999).keys == 0);
  client.WaitMs(2000);
  CHECK(client.keys() == 1);
  CHECK(client.totals().expiry_lag_ms.max() == 0);
  const Stats& stats = client.server.stats();
  CHECK(stats.timer_list_cpu_ns > 20 * stats.timer_heap_cpu_ns);
  CHECK(client.totals().expiry_cpu_ns == stats.timer_heap_cpu_ns + int64_t{1999} * 600);
}

TEST_CASE("with few dead keys, 20 * hz keys a second are looked at") {
  for (const auto& [hz, effort, per_second] :
       {std::tuple("10", "1", 200), {"100", "1", 2000}, {"10", "10", 650}}) {
    Client client({{"hz", hz}, {"active-expire-effort", effort}});
    client.SetMany(0, 10'000, 3'600'000);
    client.WaitMs(1000);
    client.server.ResetStats();
    client.WaitMs(10'000);
    CHECK(client.server.stats().keys_examined / 10 == doctest::Approx(per_second).epsilon(0.05));
  }
}

TEST_CASE("a round repeats on more than 5 dead picks in 5.0, and on more than 10% later") {
  for (const Profile& profile : kProfiles) {
    CAPTURE(profile.name);
    Client client({{"profile", profile.name}});
    client.SetMany(0, 3000, 3'600'000);
    client.SetMany(3000, 1000, 500);
    Recorder<RoundEnded> rounds;
    client.server.Watch(&rounds);
    client.WaitMs(5000);
    int repeats = 0;
    for (const RoundEnded& round : rounds.events) {
      if (round.outcome == RoundOutcome::kCursorWrapped) continue;
      const bool many =
          profile.name == "redis-5.0" ? round.dead > 5 : round.dead * 100 >= 11 * round.sampled;
      CHECK((round.outcome == RoundOutcome::kRepeat) == many);
      repeats += many ? 1 : 0;
    }
    CHECK(repeats > 5);
  }
}

TEST_CASE("an avalanche runs the slow cycle out of time, which lets fast cycles in") {
  Client client({{"cost-free", "5us"}});
  client.SetMany(0, 20'000, 1000);
  client.WaitMs(1020);
  Recorder<CycleEnded> cycles;
  client.server.Watch(&cycles);
  for (int ms = 0; ms < 600; ++ms) {
    client.WaitMs(1);
    client.Get(20'000);
  }
  REQUIRE(cycles.events.size() > 3);
  CHECK(!cycles.events[0].fast);
  CHECK(cycles.events[0].timed_out);
  CHECK(cycles.events[0].rounds % 16 == 0);
  CHECK(cycles.events[0].elapsed_ns > 25 * kNsPerMs);
  CHECK(cycles.events[0].elapsed_ns < 27 * kNsPerMs);
  CHECK(cycles.events[1].fast);
  CHECK(client.totals().stall_us.max() > 24'000);
  CHECK(client.keys() == 0);
  CHECK(!cycles.events.back().timed_out);
}

TEST_CASE("before 7.4, empty databases use up a cycle's 16 visits") {
  const auto rounds_in = [](std::string_view profile) {
    Client client({{"profile", profile}, {"databases", "256"}});
    client.db = 100;
    client.SetMany(0, 1000, 3'600'000);
    client.WaitMs(16'000);
    return client.server.stats().keys_examined / 20;
  };
  CHECK(rounds_in("redis-5.0") == 10);
  CHECK(rounds_in("redis-8.8") >= 155);
}

TEST_CASE("a table under 1% full is skipped until it has shrunk") {
  Client client({{"profile", "redis-6.2"}});
  client.SetMany(0, 1000, 5);
  for (KeyId key = 1; key < 1000; ++key) client.Send(Op::kDelete, key);
  Recorder<RoundEnded> rounds;
  client.server.Watch(&rounds);
  client.WaitMs(1000);
  REQUIRE(rounds.events.size() ==
          3);  // A cron run rehashes one table, and the keyspace goes first.
  CHECK(rounds.events[0].outcome == RoundOutcome::kTooSparse);
  CHECK(rounds.events[2].dead == 1);
}

TEST_CASE("an idle stretch ends the same whether its cron runs are skipped or watched") {
  for (const Profile& profile : kProfiles) {
    CAPTURE(profile.name);
    Client skipped({{"profile", profile.name}});
    for (KeyId key = 0; key < 100; ++key) skipped.Set(key, 10'000 + int64_t{key} * key * 700);
    Client watched = skipped;
    Recorder<CycleEnded> cycles;
    watched.server.Watch(&cycles);
    for (Client* client : {&skipped, &watched}) client->WaitMs(600'000);
    CHECK(skipped.server.stats().slow_cycles == std::ssize(cycles.events));
    CHECK(skipped.server.stats().keys_examined == watched.server.stats().keys_examined);
    CHECK(skipped.totals().expiry_lag_ms.sum() == watched.totals().expiry_lag_ms.sum());
    CHECK(skipped.server.next_wake_us() == watched.server.next_wake_us());
  }
}

TEST_CASE("SCAN deletes the dead keys that it meets") {
  Client client({{"expiry", "lazy"}});
  client.SetMany(0, 500, 10);
  client.SetMany(500, 500);
  client.WaitMs(50);
  for (int call = 0; call < 200; ++call) client.Send(Op::kScan);
  CHECK(client.keys() == 500);
  CHECK(client.totals().expired_keys == 500);
}

TEST_CASE("SET drops a TTL, while KEEPTTL and changes in place keep it") {
  Client client;
  client.SetMany(0, 3, 100);
  client.Set(0);
  client.Send(Op::kSet, 1, 0, Request::kKeepTtl);
  client.Send(Op::kUpdate, 2);
  client.WaitMs(1000);
  CHECK(client.Holds(0));
  CHECK(client.keys() == 1);
}

}  // namespace evictlab
