#include "server/access_field.h"

#include <doctest/doctest.h>

#include <cmath>

#include "server/client.h"

namespace evictlab {

TEST_CASE(
    "the Morris counter takes m + f m (m - 1) / 2 touches to gain m, with a geometric spread") {
  constexpr int kTrials = 2000;
  for (const auto& [factor, gain] : {std::pair(10U, 10U), {1U, 30U}, {100U, 4U}}) {
    CAPTURE(factor);
    const LfuRules rules{.log_factor = factor};
    Random random(factor);
    double sum = 0;
    double squares = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      double touches = 0;
      for (uint32_t field = 5; field < 5 + gain; ++touches) field = rules.Touched(field, 0, random);
      sum += touches;
      squares += touches * touches;
    }
    // Step i succeeds with chance p = 1 / (f i + 1), so it adds (1 - p) / p^2 to the variance.
    double variance = 0;
    for (uint32_t step = 0; step < gain; ++step) variance += (factor * step + 1.0) * factor * step;
    const double mean = sum / kTrials;
    CHECK(std::abs(mean - (gain + factor * gain * (gain - 1) / 2.0)) <
          4 * std::sqrt(variance / kTrials));
    CHECK(std::sqrt(squares / kTrials - mean * mean) ==
          doctest::Approx(std::sqrt(variance)).epsilon(0.08));
  }
}

TEST_CASE("100,000 touches at factor 10 leave the counter at 147, give or take 7") {
  constexpr int kTrials = 40;
  Random random(1);
  double sum = 0;
  double squares = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    uint32_t field = LfuRules::kNewCounter;
    for (int touch = 0; touch < 100'000; ++touch) field = LfuRules().Touched(field, 0, random);
    sum += field;
    squares += field * field;
  }
  const double mean = sum / kTrials;
  CHECK(std::abs(mean - 147) < 3);
  CHECK(std::abs(std::sqrt(squares / kTrials - mean * mean) - 7) < 2);
}

TEST_CASE("the counter saturates, and decays by minute boundaries crossed") {
  Client client({{"maxmemory-policy", "allkeys-lfu"}, {"lfu-log-factor", "0"}});
  const auto frequency = [&] {
    return client.server.store().Frequency(client.server.keyspace().Find(0));
  };
  client.WaitMs(59'000);
  client.Set(0);
  CHECK(frequency() == 5);
  client.WaitMs(2000);
  CHECK(frequency() == 4);
  for (int i = 0; i < 300; ++i) client.Get(0);
  CHECK(frequency() == 255);
  client.WaitMs(600'000);
  CHECK(frequency() == 245);
  client.Configure("lfu-decay-time", "3");
  CHECK(frequency() == 252);
  client.Configure("lfu-decay-time", "0");
  CHECK(frequency() == 255);
}

TEST_CASE("switching to LFU reads the low byte of the LRU stamp as the counter") {
  Client client({{"lfu-decay-time", "0"}});
  client.WaitMs(300'500);
  client.Set(0);
  client.Configure("maxmemory-policy", "allkeys-lfu");
  CHECK(client.server.store().Frequency(client.server.keyspace().Find(0)) == 300 - 256);
}

TEST_CASE("Redis loses a tick when a clock wraps") {
  CHECK(TicksSince(kLruClockMax - 1, 3, kLruClockMax, false) == 4);
  CHECK(TicksSince(kLruClockMax - 1, 3, kLruClockMax, true) == 5);
  CHECK(TicksSince(1, 3, kLruClockMax, false) == 2);
}

}  // namespace evictlab
