#include "base/units.h"

#include <doctest/doctest.h>

#include "base/random.h"

namespace evictlab {

TEST_CASE("sizes are read as redis.conf spells them") {
  CHECK(ParseBytes("100") == 100);
  CHECK(ParseBytes("200m") == 200'000'000);
  CHECK(ParseBytes("200MB") == 209'715'200);
  CHECK(ParseBytes("1k") == 1000);
  CHECK(ParseBytes("3Gb") == 3'221'225'472);
  for (const char* bad : {"", "gb", "1.5gb", "1tb", "-1", "1 mb", "99999999999gb"}) {
    CAPTURE(bad);
    CHECK(!ParseBytes(bad));
  }
}

TEST_CASE("durations are read exactly") {
  CHECK(ParseDurationNs("0.3s") == 300'000'000);
  CHECK(ParseDurationNs("1h30m") == 5400 * kNsPerSecond);
  CHECK(ParseDurationNs("25 ms") == 25 * kNsPerMs);
  CHECK(ParseDurationNs("2µs") == 2000);
  CHECK(ParseDurationNs("1.5") == 1'500'000'000);
  CHECK(ParseDurationNs("7", kNsPerMs) == 7'000'000);
  for (const char* bad : {"", "s", "1x", "-1s", "1.2.3s", "1s5", ".", "999999999w"}) {
    CAPTURE(bad);
    CHECK(!ParseDurationNs(bad));
  }
}

TEST_CASE("what is spelt is read back") {
  Random random(1);
  for (int i = 0; i < 500; ++i) {
    const int64_t value = int64_t{random.Below(100'000)} << random.Below(32);
    CHECK(ParseBytes(SpellBytes(value)) == value);
    CHECK(ParseDurationNs(SpellDurationNs(value * 125)) == value * 125);
  }
  CHECK(SpellBytes(12 << 20) == "12mb");
  CHECK(SpellDurationNs(90 * kNsPerSecond) == "90s");
}

TEST_CASE("figures are rounded for people") {
  CHECK(FormatCount(-1234567) == "-1,234,567");
  CHECK(FormatCount(999) == "999");
  CHECK(FormatFixed(-0.004, 2) == "0.00");
  CHECK(FormatPercent(0.8264) == "82.6%");
  CHECK(FormatBytes(1023) == "1023 B");
  CHECK(FormatBytes(12'000'000) == "11.4 MB");
  CHECK(FormatDurationNs(25 * kNsPerMs) == "25 ms");
  CHECK(FormatDurationMs(90'000) == "90 s");
  CHECK(FormatDurationMs(150'000) == "2.5 min");
}

}  // namespace evictlab
