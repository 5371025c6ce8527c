#pragma once

#include <cmath>
#include <cstdint>
#include <string_view>
#include <vector>

#include "verify/replay.h"

namespace evictlab {

// One thing measured on both sides.
struct Figure {
  enum Unit : uint8_t { kRatio, kCount, kBytes };

  bool agrees() const { return std::abs(simulated - real) <= allowed; }

  std::string_view name;  // As in JSON.
  std::string_view label;
  Unit unit;
  double real;
  double simulated;
  double allowed;
};

// The figures that apply to this traffic, each with the difference that it is allowed.
std::vector<Figure> CompareSides(const SideBySide& run, const Settings& settings);

}  // namespace evictlab
