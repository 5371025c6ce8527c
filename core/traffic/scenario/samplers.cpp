#include "traffic/scenario/samplers.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/portable_math.h"

namespace evictlab {
namespace {

constexpr size_t kQuantiles = 4'096;

// Where the standard normal distribution reaches the middle of each of kQuantiles equal shares,
// found by adding up its density outwards from the centre.
std::vector<double> NormalQuantiles() {
  constexpr double kStep = 1.0 / 512;
  constexpr double kPeak = std::numbers::inv_sqrtpi / std::numbers::sqrt2;
  constexpr size_t kHalf = kQuantiles / 2;
  std::vector<double> quantiles(kQuantiles);
  double reached = 0;
  for (size_t step = 0, next = 0; next < kHalf; ++step) {
    const double middle = (static_cast<double>(step) + 0.5) * kStep;
    const double mass = kPeak * Exp(-middle * middle / 2) * kStep;
    for (; next < kHalf; ++next) {
      const double part = ((static_cast<double>(next) + 0.5) / kQuantiles - reached) / mass;
      if (part > 1) break;
      quantiles[kHalf + next] = (static_cast<double>(step) + part) * kStep;
      quantiles[kHalf - 1 - next] = -quantiles[kHalf + next];
    }
    reached += mass;
  }
  return quantiles;
}

std::vector<int64_t> LogNormalQuantiles(const Distribution& distribution) {
  std::vector<double> factors = NormalQuantiles();
  double total = 0;
  for (double& factor : factors) {
    factor = Exp(distribution.sigma * factor);
    total += factor;
  }
  // Scaling by the table's own mean makes up for the far tail that it lacks.
  const double median = static_cast<double>(distribution.mean) * kQuantiles / total;
  std::vector<int64_t> quantiles;
  quantiles.reserve(kQuantiles);
  for (const double factor : factors) {
    quantiles.push_back(
        std::clamp<int64_t>(std::llround(median * factor), distribution.min, distribution.max));
  }
  return quantiles;
}

}  // namespace

ZipfSampler::ZipfSampler(uint32_t keys, double alpha) {
  const double band_growth = 1 / (256 * std::max(alpha, 1.0));
  std::vector<double> heights;
  double total = 0;
  for (uint32_t first = 0; first < keys;) {
    const uint32_t width = std::clamp(static_cast<uint32_t>(first * band_growth), 1U, keys - first);
    const Band band{first, width};
    columns_.push_back({.own_share = 0, .bands = {band, band}});
    heights.push_back(width * Pow(first + (width + 1) / 2.0, -alpha));
    total += heights.back();
    first += width;
  }

  // Each column below the mean height is topped up from one above it.
  std::vector<size_t> low;
  std::vector<size_t> high;
  for (size_t i = 0; i < heights.size(); ++i) {
    heights[i] *= static_cast<double>(heights.size()) / total;
    (heights[i] < 1 ? low : high).push_back(i);
  }
  while (!low.empty() && !high.empty()) {
    const size_t taker = low.back();
    const size_t giver = high.back();
    low.pop_back();
    columns_[taker].own_share = static_cast<uint32_t>(heights[taker] * 0x1p32);
    columns_[taker].bands[1] = columns_[giver].bands[0];
    heights[giver] -= 1 - heights[taker];
    if (heights[giver] < 1) {
      high.pop_back();
      low.push_back(giver);
    }
  }
}

KeyedSampler::KeyedSampler(const Distribution& distribution, uint64_t salt)
    : min_(distribution.min),
      width_(static_cast<uint64_t>(distribution.max - distribution.min) + 1),
      salt_(salt) {
  if (distribution.shape == Distribution::Shape::kLogNormal) {
    quantiles_ = LogNormalQuantiles(distribution);
  }
  double total = 0;
  for (const Distribution::Choice& choice : distribution.choices) total += choice.weight;
  double reached = 0;
  for (const Distribution::Choice& choice : distribution.choices) {
    reached += choice.weight;
    shares_.push_back(static_cast<uint64_t>(reached / total * 0x1p32));
    quantiles_.push_back(choice.value);
  }
}

GapSampler::GapSampler() {
  // With u the chance of a longer gap, a gap is -ln u, whose integral is u - u ln u.
  const auto count = static_cast<double>(slices_.size());
  double above = 1;
  for (size_t i = 0; i + 1 < slices_.size(); ++i) {
    const double u = 1 - static_cast<double>(i + 1) / count;
    const double below = u - u * Log(u);
    slices_[i] = (above - below) * count;
    above = below;
  }
  slices_.back() = Log(count);
}

}  // namespace evictlab
