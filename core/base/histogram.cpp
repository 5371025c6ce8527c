#include "base/histogram.h"

#include <cmath>

namespace evictlab {

Histogram& Histogram::operator+=(const Histogram& other) {
  bins_.resize(std::max(bins_.size(), other.bins_.size()));
  for (size_t bin = 0; bin < other.bins_.size(); ++bin) bins_[bin] += other.bins_[bin];
  count_ += other.count_;
  sum_ += other.sum_;
  max_ = std::max(max_, other.max_);
  return *this;
}

int64_t Histogram::Percentile(double fraction) const {
  const auto rank = static_cast<int64_t>(std::ceil(fraction * static_cast<double>(count_)));
  if (rank >= count_) return max_;
  int64_t seen = 0;
  size_t bin = 0;
  while ((seen += bins_[bin]) < std::max<int64_t>(rank, 1)) ++bin;
  return std::min(MiddleOf(bin), max_);
}

int64_t Histogram::MiddleOf(size_t bin) {
  constexpr int kBinsPerDoubling = 1 << (kPrecisionBits - 1);
  const int shift = std::max(static_cast<int>(bin) / kBinsPerDoubling - 1, 0);
  const int64_t first = static_cast<int64_t>(static_cast<int>(bin) - shift * kBinsPerDoubling)
                        << shift;
  return first + (int64_t{1} << shift) / 2;
}

}  // namespace evictlab
