#include "base/portable_math.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace evictlab {
namespace {

// ln 2 in two parts, the first short enough that multiplying it by an exponent is exact.
constexpr double kLn2High = 0x1.62e42fee00000p-1;
constexpr double kLn2Low = 0x1.a39ef35793c76p-33;

template <size_t kTerms, typename Term>
constexpr std::array<double, kTerms> Series(Term term) {
  std::array<double, kTerms> coefficients{};
  for (size_t i = 0; i < kTerms; ++i) coefficients[i] = term(static_cast<int>(i));
  return coefficients;
}

// Even and odd terms are summed apart, which halves the chain of dependent multiplications.
template <size_t kTerms>
double Polynomial(const std::array<double, kTerms>& coefficients, double x) {
  static_assert(kTerms % 2 == 0);
  const double square = x * x;
  double even = 0;
  double odd = 0;
  for (size_t i = kTerms; i > 0; i -= 2) {
    even = even * square + coefficients[i - 2];
    odd = odd * square + coefficients[i - 1];
  }
  return even + odd * x;
}

}  // namespace

double Log(double x) {
  int exponent = 0;
  double mantissa = std::frexp(x, &exponent);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --exponent;
  }
  // ln m = 2 atanh((m - 1) / (m + 1))
  static constexpr auto kAtanh = Series<10>([](int i) { return 2.0 / (2 * i + 1); });
  const double ratio = (mantissa - 1) / (mantissa + 1);
  return exponent * kLn2High + (ratio * Polynomial(kAtanh, ratio * ratio) + exponent * kLn2Low);
}

double Exp(double x) {
  static constexpr auto kTaylor = Series<14>([](int i) {
    double factorial = 1;
    for (int factor = 2; factor <= i; ++factor) factorial *= factor;
    return 1 / factorial;
  });
  if (x < -708) return 0;
  x = std::min(x, 709.0);
  const auto doublings = static_cast<int>(x * std::numbers::log2e + (x < 0 ? -0.5 : 0.5));
  const double rest = x - doublings * kLn2High - doublings * kLn2Low;
  const auto power_of_two = std::bit_cast<double>(static_cast<uint64_t>(doublings + 1023) << 52);
  return Polynomial(kTaylor, rest) * power_of_two;
}

double Pow(double base, double exponent) { return Exp(exponent * Log(base)); }

}  // namespace evictlab
