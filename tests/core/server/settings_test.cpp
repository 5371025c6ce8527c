#include <doctest/doctest.h>

#include "base/error.h"
#include "server/client.h"

namespace evictlab {

using doctest::Contains;

TEST_CASE("a mistyped setting or policy names the nearest right one") {
  CHECK_THROWS_WITH(SettingsOf({{"maxmemory-sample", "5"}}), Contains("“maxmemory-samples”"));
  CHECK_THROWS_WITH(SettingsOf({{"maxmemory-policy", "allkey-lfu"}}),
                    Contains("mean “allkeys-lfu”"));
  CHECK(SettingsOf({{"MAXMEMORY_POLICY", "AllKeys-LRU"}}).policy() == Policy::kAllKeysLru);
}

TEST_CASE("values are bounded as in redis.conf, where only hz is clamped") {
  CHECK(SettingsOf({{"hz", "9000"}})[Setting::kHz] == 500);
  CHECK(SettingsOf({{"hz", "0"}})[Setting::kHz] == 1);
  CHECK_THROWS_WITH(SettingsOf({{"active-expire-effort", "11"}}), Contains("from 1 to 10"));
  CHECK_THROWS_WITH(SettingsOf({{"maxmemory-samples", "65"}}), Contains("from 1 to 64"));
  CHECK(SettingsOf({{"maxmemory-samples", "65"},
                    {"profile", "redis-6.2"}})[Setting::kMaxmemorySamples] == 65);
  CHECK_THROWS_AS(SettingsOf({{"maxmemory", "1.5gb"}}), InputError);
  CHECK_THROWS_AS(SettingsOf({{"expire-repeat-percent", "-1"}}), InputError);
  CHECK_THROWS_WITH(SettingsOf({{"expire-budget", "25"}}), Contains("with its unit"));
}

TEST_CASE("what a version lacks is refused, naming the versions that have it") {
  CHECK_THROWS_WITH(SettingsOf({{"maxmemory-policy", "allkeys-lrm"}, {"profile", "valkey-9.1"}}),
                    "valkey-9.1 has no allkeys-lrm. These versions have it: redis-8.8.");
  CHECK_THROWS_WITH(SettingsOf({{"profile", "redis-5.0"}, {"active-expire-effort", "1"}}),
                    Contains("redis-6.2, redis-7.2"));
  CHECK_THROWS_AS(SettingsOf({{"profile", "valkey-9.1"}, {"dynamic-hz", "no"}}), InputError);
}

TEST_CASE("effort and hz set the cycle's constants, unless they are overridden") {
  const Settings keen = SettingsOf({{"active-expire-effort", "10"}});
  CHECK(keen[Setting::kExpireKeysPerRound] == 65);
  CHECK(keen[Setting::kExpireRepeatPercent] == 1);
  CHECK(keen[Setting::kExpireBudget] == 43 * kNsPerMs);
  CHECK(SettingsOf({{"hz", "100"}})[Setting::kExpireBudget] == 2500 * kNsPerUs);
  CHECK(SettingsOf({{"hz", "100"}, {"expire-budget", "1ms"}})[Setting::kExpireBudget] == kNsPerMs);
}

TEST_CASE("dynamic-hz first doubles hz 10 at 2,010 clients") {
  CHECK(SettingsOf({{"clients", "2009"}}).EffectiveHz() == 10);
  CHECK(SettingsOf({{"clients", "2010"}}).EffectiveHz() == 20);
  CHECK(SettingsOf({{"clients", "1000000"}}).EffectiveHz() == 500);
  CHECK(SettingsOf({{"clients", "2010"}, {"dynamic-hz", "no"}}).EffectiveHz() == 10);
  CHECK(SettingsOf({{"clients", "2010"}, {"profile", "valkey-9.1"}}).EffectiveHz() == 10);
}

TEST_CASE("a 32-bit server with no limit takes 3 GiB and noeviction") {
  const Settings unlimited = SettingsOf({{"arch-bits", "32"}, {"maxmemory-policy", "allkeys-lru"}});
  CHECK(unlimited.maxmemory() == int64_t{3} << 30);
  CHECK(unlimited.policy() == Policy::kNoEviction);
  CHECK(SettingsOf({{"arch-bits", "32"}, {"maxmemory", "1gb"}, {"maxmemory-policy", "allkeys-lru"}})
            .policy() == Policy::kAllKeysLru);
}

TEST_CASE("every default is spelt so that it reads back") {
  for (const SettingInfo& info : AllSettings()) {
    CHECK(ParseAssignment(info.name, SpellSettingValue(info.setting, info.default_value)) ==
          Assignment{info.setting, info.default_value});
  }
  const Settings changed = SettingsOf({{"hz", "50"}, {"profile", "redis-5.0"}});
  CHECK(Settings(changed.Changes()) == changed);
}

TEST_CASE("a running server refuses start-up settings and databases that it lacks") {
  Client client;
  CHECK_THROWS_WITH(client.Configure("databases", "32"), Contains("when the server starts"));
  client.db = 16;
  CHECK_THROWS_WITH(client.Get(0), Contains("database 16"));
}

}  // namespace evictlab
