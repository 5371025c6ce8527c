#include "study/chart.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/portable_math.h"
#include "base/units.h"

namespace evictlab {
namespace {

constexpr double kSecondsPerDay = 86'400;
constexpr int kSteps = 4;  // About as many as fit a narrow chart.

// The unit in which a reader counts values of this size.
double UnitFor(Quantity quantity, double size) {
  double unit = 1;
  if (quantity == Quantity::kBytes) {
    while (size >= 1024 * unit) unit *= 1024;
  } else if (quantity == Quantity::kSeconds && size >= kSecondsPerDay) {
    unit = kSecondsPerDay;
  }
  return unit;
}

double RoundStep(Quantity quantity, double span, double size) {
  if (quantity == Quantity::kSeconds) {
    constexpr std::array<double, 16> kClockSteps{
        5, 10, 15, 30, 60, 120, 300, 600, 900, 1'800, 3'600, 7'200, 10'800, 21'600, 43'200, 86'400};
    const auto step = std::ranges::lower_bound(kClockSteps, span / (kSteps + 1));
    if (step != kClockSteps.begin() && step != kClockSteps.end()) return *step;
  }
  const double unit = UnitFor(quantity, size);
  const double wanted = span / (kSteps + 1) / unit;
  double power = 1;
  while (power > wanted) power /= 10;
  while (10 * power <= wanted) power *= 10;
  const double multiple = wanted <= power       ? 1
                          : wanted <= 2 * power ? 2
                          : wanted <= 5 * power ? 5
                                                : 10;
  const double step = multiple * power * unit;
  const bool whole = quantity == Quantity::kCount || quantity == Quantity::kBytes;
  return whole ? std::max(step, 1.0) : step;
}

// Rounding must neither add a step nor lose one.
double StepsIn(double value, double step) { return std::round(value / step * 1e6) / 1e6; }

std::vector<double> Multiples(double step, double low, double high) {
  std::vector<double> ticks;
  for (double n = std::ceil(StepsIn(low, step)); n <= StepsIn(high, step); ++n) {
    ticks.push_back(n * step);
  }
  return ticks;
}

}  // namespace

std::string FormatQuantity(Quantity quantity, double value) {
  switch (quantity) {
    case Quantity::kFraction:
      return FormatPercent(value);
    case Quantity::kBytes:
      return FormatBytes(std::llround(value));
    case Quantity::kSeconds:
      return FormatDurationNs(std::llround(value * kNsPerSecond));
    case Quantity::kCount:
      break;
  }
  return value < 10 && value != std::floor(value) ? FormatFixed(value, 1)
                                                  : FormatCount(std::llround(value));
}

Axis Axis::Horizontal(const Chart& chart) {
  std::vector<double> xs;
  for (const Series& series : chart.series) {
    for (const Point& point : series.points) xs.push_back(point.x);
  }
  std::ranges::sort(xs);
  xs.erase(std::unique(xs.begin(), xs.end()), xs.end());

  Axis axis;
  axis.quantity_ = chart.x;
  if (xs.empty()) return axis;
  axis.low_ = chart.kind == Chart::Kind::kCurves ? xs.front() : 0;
  axis.high_ = std::max(xs.back(), chart.x_end);
  if (axis.high_ <= axis.low_) {
    axis.ticks_ = xs;
  } else if (chart.kind != Chart::Kind::kCurves) {
    axis.ticks_ = Multiples(RoundStep(chart.x, axis.high_, axis.high_), 0, axis.high_);
  } else {
    const double middle = (xs[xs.size() / 2] + xs[(xs.size() - 1) / 2]) / 2;
    const double arithmetic = (axis.low_ + axis.high_) / 2;
    axis.logarithmic_ =
        axis.low_ > 0 && middle < (std::sqrt(axis.low_ * axis.high_) + arithmetic) / 2;
    // The values that were tried, as far as their labels have room.
    constexpr double kRoom = 0.22;
    for (const double x : xs) {
      const double position = axis.PositionOf(x);
      const bool clear = !axis.ticks_.empty() && position <= 1 - kRoom &&
                         position - axis.PositionOf(axis.ticks_.back()) >= kRoom;
      if (clear || x == axis.low_ || x == axis.high_) axis.ticks_.push_back(x);
    }
  }
  return axis;
}

Axis Axis::Vertical(const Chart& chart) {
  std::vector<double> ys;
  if (chart.kind == Chart::Kind::kTimeline) ys.push_back(0);
  if (chart.level) ys.push_back(chart.level->y);
  for (const Series& series : chart.series) {
    for (const Point& point : series.points) ys.push_back(point.y);
    ys.insert(ys.end(), series.low.begin(), series.low.end());
    ys.insert(ys.end(), series.high.begin(), series.high.end());
  }
  double low = ys.empty() ? 0 : std::ranges::min(ys);
  double high = ys.empty() ? 0 : std::ranges::max(ys);
  if (high - low <= 1e-3 * high) low = 0;
  if (high == 0) high = 1;

  const double step = RoundStep(chart.y, high - low, high);
  Axis axis;
  axis.quantity_ = chart.y;
  axis.low_ = std::floor(StepsIn(low, step)) * step;
  axis.high_ = std::ceil(StepsIn(high, step)) * step;
  axis.ticks_ = Multiples(step, axis.low_, axis.high_);
  return axis;
}

double Axis::PositionOf(double value) const {
  if (high_ <= low_) return 0.5;
  return logarithmic_ ? Log(value / low_) / Log(high_ / low_) : (value - low_) / (high_ - low_);
}

std::string Axis::Label(double tick) const {
  if (quantity_ == Quantity::kFraction) {
    const double step = ticks_.size() > 1 ? ticks_[1] - ticks_[0] : 1;
    return FormatPercent(tick, step > 0.009 ? 0 : step > 0.0009 ? 1 : 2);
  }
  return tick == 0 ? "0" : FormatQuantity(quantity_, tick);
}

}  // namespace evictlab
