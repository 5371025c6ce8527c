#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/random.h"
#include "traffic/scenario/scenario.h"

namespace evictlab {

// Ranks from 0 to keys - 1, rank r in proportion to 1 / (r + 1)^alpha, by Walker's alias method.
// Far down the ranking, neighbours that differ by under 0.4% share a band and are equally likely,
// so the table stays in the processor's cache whatever the number of keys.
class ZipfSampler {
 public:
  ZipfSampler() = default;
  ZipfSampler(uint32_t keys, double alpha);

  uint32_t Draw(Random& random) const {
    const uint64_t bits = random.Next();
    const Column& column = columns_[((bits >> 32) * columns_.size()) >> 32];
    const Band& band = column.bands[static_cast<uint32_t>(bits) >= column.own_share ? 1 : 0];
    return band.first + random.Below(band.width);
  }

 private:
  struct Band {
    uint32_t first;
    uint32_t width;
  };
  struct Column {
    uint32_t own_share;         // Out of 2^32.
    std::array<Band, 2> bands;  // Its own, and the one that fills the rest of it.
  };

  std::vector<Column> columns_;
};

// A Distribution as a function of the key, so that a key keeps its value with nothing stored.
class KeyedSampler {
 public:
  KeyedSampler(const Distribution& distribution, uint64_t salt);

  int64_t At(uint32_t index) const {
    if (width_ == 1) return min_;
    const uint64_t bits = Mix(salt_ + index);
    if (quantiles_.empty()) return min_ + static_cast<int64_t>(bits % width_);
    if (shares_.empty()) return quantiles_[((bits >> 32) * quantiles_.size()) >> 32];
    // Counting has no branch to mispredict.
    size_t choice = 0;
    for (const uint64_t share : shares_) choice += share <= (bits >> 32) ? 1 : 0;
    return quantiles_[choice];
  }

 private:
  int64_t min_;
  uint64_t width_;
  uint64_t salt_;
  std::vector<int64_t> quantiles_;  // Empty when uniform.
  std::vector<uint64_t> shares_;    // Cumulative, out of 2^32; empty when all are equally likely.
};

// Exponential gaps with a mean of 1, from a table: a logarithm would cost more than the whole
// request.
class GapSampler {
 public:
  GapSampler();

  double Draw(Random& random) const {
    double gap = 0;
    size_t slice = 0;
    // The distribution has no memory, so its last slice is the whole of it again, further on.
    do {
      slice = static_cast<size_t>(random.Next() >> (64 - kSliceBits));
      gap += slices_[slice];
    } while (slice == slices_.size() - 1);
    return gap;
  }

 private:
  static constexpr int kSliceBits = 10;

  std::array<double, size_t{1} << kSliceBits> slices_{};
};

}  // namespace evictlab
