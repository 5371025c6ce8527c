#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "base/histogram.h"
#include "base/portable_math.h"
#include "base/random.h"

namespace evictlab {

TEST_CASE("the portable functions agree with the standard library") {
  Random random(1);
  for (int i = 0; i < 1000; ++i) {
    const double power = (random.Unit() - 0.5) * 200;
    const double x = std::exp(power);
    CHECK(std::abs(Exp(power) / x - 1) < 1e-14);
    CHECK(std::abs(Log(x) - power) < 1e-13);
  }
  CHECK(Log(1) == 0);
  CHECK(Pow(2, 10) == doctest::Approx(1024));
}

TEST_CASE("random numbers are even, and streams differ") {
  Random random(7);
  std::array<int, 6> faces{};
  for (int i = 0; i < 60'000; ++i) ++faces[random.Below(6)];
  for (const int count : faces) CHECK(std::abs(count - 10'000) < 400);
  CHECK(Random(7, 1).Next() != Random(7, 2).Next());
}

TEST_CASE("a histogram's percentiles are within 1.6% of the sorted values'") {
  Random random(3);
  std::array<Histogram, 2> halves;
  std::vector<int64_t> values;
  for (size_t i = 0; i < 5000; ++i) {
    values.push_back(int64_t{random.Below(1000)} << random.Below(30));
    halves[i % 2].Add(values.back());
  }
  halves[0] += halves[1];
  std::ranges::sort(values);
  for (const double fraction : {0.01, 0.25, 0.5, 0.99}) {
    const int64_t exact = values[static_cast<size_t>(std::ceil(fraction * 5000)) - 1];
    CHECK(std::abs(halves[0].Percentile(fraction) - exact) <= exact * 16 / 1000);
  }
  CHECK(halves[0].Percentile(1) == values.back());
  CHECK(Histogram().Percentile(0.5) == 0);
}

}  // namespace evictlab
