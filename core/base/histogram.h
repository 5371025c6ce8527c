#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace evictlab {

// A distribution of non-negative integers. Count, mean and maximum are exact; percentiles are
// exact below 64 and within 1.6% above.
class Histogram {
 public:
  void Add(int64_t value) {
    const size_t bin = BinOf(value);
    if (bin >= bins_.size()) [[unlikely]] {
      bins_.resize(bin + 1);
    }
    ++bins_[bin];
    ++count_;
    sum_ += static_cast<double>(value);
    max_ = std::max(max_, value);
  }
  Histogram& operator+=(const Histogram& other);

  int64_t count() const { return count_; }
  int64_t max() const { return max_; }
  double sum() const { return sum_; }
  double mean() const { return count_ == 0 ? 0 : sum_ / static_cast<double>(count_); }
  // The least value that `fraction` (0 to 1) of all values do not exceed; 0 when empty.
  int64_t Percentile(double fraction) const;

 private:
  static constexpr int kPrecisionBits = 6;

  static size_t BinOf(int64_t value) {
    const auto bits = static_cast<uint64_t>(value);
    const int shift = std::max(static_cast<int>(std::bit_width(bits)) - kPrecisionBits, 0);
    return (static_cast<size_t>(shift) << (kPrecisionBits - 1)) +
           static_cast<size_t>(bits >> shift);
  }
  static int64_t MiddleOf(size_t bin);

  std::vector<int64_t> bins_;
  int64_t count_ = 0;
  int64_t max_ = 0;
  double sum_ = 0;
};

}  // namespace evictlab
