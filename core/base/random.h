#pragma once

#include <cstdint>

namespace evictlab {

// Spreads every input bit over the whole word (the SplitMix64 finaliser).
constexpr uint64_t Mix(uint64_t x) {
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
  return x ^ (x >> 31);
}

// SplitMix64. The standard library's distributions differ between native and WASM; these do not.
class Random {
 public:
  // Each component draws from a `stream` of its own, so that one cannot disturb another.
  explicit constexpr Random(uint64_t seed, uint64_t stream = 0) : state_(Mix(Mix(seed) + stream)) {}

  constexpr uint64_t Next() { return Mix(state_ += 0x9E3779B97F4A7C15); }

  // In [0, bound). Uses 64 random bits, so the bias is below 2^-32.
  constexpr uint32_t Below(uint32_t bound) {
    const uint64_t bits = Next();
    return static_cast<uint32_t>(((bits >> 32) * bound + (((bits & 0xFFFFFFFF) * bound) >> 32)) >>
                                 32);
  }

  // In [0, 1).
  constexpr double Unit() {
    return static_cast<double>(static_cast<int64_t>(Next() >> 11)) * 0x1p-53;
  }

  constexpr bool operator==(const Random&) const = default;

 private:
  uint64_t state_;
};

}  // namespace evictlab
