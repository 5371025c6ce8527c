#include "study/advisor/reuse.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "base/portable_math.h"

namespace evictlab {
namespace {

constexpr double kSlice = 1.0 / kSlices;
// The tail is fitted to gaps from here on, and takes over from the counts where they grow thin.
constexpr int kFitFrom = kSlices / 4;
constexpr int kCountedUpTo = kSlices * 3 / 4;
constexpr double kLongestGap = 1e6;
constexpr double kStandardErrors = 2;

using BySlice = std::array<double, kSlices>;

// A hazard of 1 / (1 / at_end + spread * (w - 1)), which is what gamma-distributed rates give.
struct Tail {
  double at_end = 0;
  double spread = 0;
  double log_likelihood = 0;

  double At(double gap) const { return at_end / (1 + at_end * spread * (gap - 1)); }
};

struct TailFit {
  Tail best;
  Tail flattest;  // These two are the extremes that the counts do not rule out.
  Tail steepest;
  double events = 0;
  double exposure = 0;
};

// The best tail whose hazard falls by the factor `fall` over the fitted gaps.
Tail FitWithFall(const BySlice& ended, const BySlice& exposure, double events, double fall) {
  const double slope = (1 - 1 / fall) / (1 - kFitFrom * kSlice);
  double expected = 0;
  double log_likelihood = 0;
  for (int i = kFitFrom; i < kSlices; ++i) {
    const double shape = 1 / (1 + slope * ((i + 0.5) * kSlice - 1));
    expected += exposure[i] * shape;
    log_likelihood += ended[i] * Log(shape);
  }
  const double at_end = std::max(events, 0.5) / std::max(expected, kSlice);
  return {at_end, slope / at_end, log_likelihood + events * Log(at_end)};
}

TailFit FitTail(const BySlice& ended, const BySlice& exposure) {
  TailFit fit;
  fit.events = std::accumulate(ended.begin() + kFitFrom, ended.end(), 0.0);
  fit.exposure = std::accumulate(exposure.begin() + kFitFrom, exposure.end(), 0.0);
  std::vector<Tail> tails;
  for (int step = 0; step <= 120; ++step) {
    tails.push_back(FitWithFall(ended, exposure, fit.events, Exp(0.035 * step)));
  }
  fit.best = *std::ranges::max_element(tails, {}, &Tail::log_likelihood);

  // Real traffic is lumpier than Poisson's, and the interval must grow with the misfit.
  double misfit = 0;
  for (int i = kFitFrom; i < kSlices; ++i) {
    const double expected = fit.best.At((i + 0.5) * kSlice) * exposure[i];
    misfit += (ended[i] - expected) * (ended[i] - expected) / std::max(expected, 1.0);
  }
  const double dispersion = std::max(misfit / (kSlices - kFitFrom), 1.0);
  fit.events /= dispersion;
  const double least = fit.best.log_likelihood - kStandardErrors * kStandardErrors / 2 * dispersion;
  std::erase_if(tails, [&](const Tail& tail) { return tail.log_likelihood < least; });
  fit.flattest = tails.front();
  fit.steepest = tails.back();
  // With too few gaps to have a shape, the middle of what is possible beats the noisy optimum.
  if (fit.events < 30) fit.best = tails[tails.size() / 3];
  return fit;
}

// The standard deviation of the log hazard from one part of the window to another, noise aside.
// The unseen past can differ from the window by at least as much.
double Unsteadiness(const GapCounts::Spell& counts) {
  double parts = 0;
  double sum = 0;
  double sum_of_squares = 0;
  double noise = 0;
  for (size_t i = 0; i < counts.idle.size(); ++i) {
    if (counts.idle[i] < 10) continue;
    const double reused = counts.ended[i] + 0.5;
    const double log_hazard = Log(-Log(1 - reused / (counts.idle[i] + 1)));
    ++parts;
    sum += log_hazard;
    sum_of_squares += log_hazard * log_hazard;
    noise += 1 / reused;
  }
  if (parts < 2) return 0;
  const double variance = (sum_of_squares - sum * sum / parts) / (parts - 1) - noise / parts;
  return std::sqrt(std::clamp(variance, 0.0, 1.0));
}

// The hazard that accumulates over `beyond` windows past the first.
double HazardBeyond(const Tail& tail, Outlook outlook, double beyond) {
  const double constant = tail.at_end * beyond;
  if (outlook == Outlook::kOptimistic || tail.spread < 1e-6) return constant;
  // A finite set of keys loses its spread as it is used up, and an endless one does not. The
  // window cannot tell which this is, so the central outlook is halfway.
  if (outlook == Outlook::kCentral) return Log(1 + tail.spread / 2 * constant) / (tail.spread / 2);
  const double never = tail.spread / (1 + tail.spread);
  return -Log(never + (1 - never) * Exp(-std::min(constant * (1 + tail.spread), 50.0)));
}

}  // namespace

std::vector<GapCounts> CountGaps(const Capture& capture) {
  std::vector<GapCounts> classes(capture.class_names.size());
  std::vector<size_t> last_plus_one(capture.id_limit);
  const uint64_t size = capture.requests.size();
  const auto slices = [size](uint64_t length) { return static_cast<int>(length * kSlices / size); };
  for (size_t i = 0; i < size; ++i) {
    const Request& request = capture.requests[i];
    if (!NamesKey(request.op)) continue;
    GapCounts& counts = classes[request.key_class];
    const size_t last = std::exchange(last_plus_one[request.key], i + 1);
    const int position = slices(i);
    const int gap = last == 0 ? position : slices(i + 1 - last);
    ++(last == 0 ? counts.censored : counts.ended)[gap];
    const auto count = [&](GapCounts::Spell& spell, int shortest, int longest) {
      if (position < longest || gap < shortest) return;
      ++spell.idle[position * 8 / kSlices];
      if (gap < longest) ++spell.ended[position * 8 / kSlices];
    };
    count(counts.brief, kSlices / 16, kSlices / 4);
    count(counts.lasting, kSlices / 4, kSlices / 2);
  }
  return classes;
}

ReuseCurve::ReuseCurve(const GapCounts& counts, Outlook outlook, Tilt tilt) {
  const double requests = std::accumulate(counts.ended.begin(), counts.ended.end(), 0.0) +
                          std::accumulate(counts.censored.begin(), counts.censored.end(), 0.0);
  BySlice exposure{};
  BySlice counted{};
  double at_risk = requests;
  for (int i = 0; i < kSlices; ++i) {
    const double watched = at_risk - counts.censored[i] / 2;
    exposure[i] = (watched - counts.ended[i] / 2) * kSlice;
    counted[i] = -Log(1 - counts.ended[i] / (watched + 0.5));
    at_risk -= counts.ended[i] + counts.censored[i];
  }
  const TailFit fit = FitTail(counts.ended, exposure);
  rate_spread_ = fit.best.spread;

  const double lean = outlook == Outlook::kCentral      ? 0
                      : outlook == Outlook::kOptimistic ? kStandardErrors
                                                        : -kStandardErrors;
  const double near_factor = Exp(tilt.near + lean * Unsteadiness(counts.brief));
  const double far_factor = Exp(tilt.far + lean * Unsteadiness(counts.lasting));
  Tail tail = lean == 0 ? fit.best : lean > 0 ? fit.flattest : fit.steepest;
  // The error in the level is independent of that in the shape, so it does not count in full.
  tail.at_end *= Exp(lean / 2 / std::sqrt(fit.events + 1));
  // Where no long gap was seen, every key is busy or none is ever used again.
  if (fit.exposure < 1) tail = {.at_end = 1, .spread = 1};

  gaps_.assign(1, 0);
  hazards_.assign(1, 0);
  double hazard = 0;
  for (int i = 0; i < kSlices; ++i) {
    hazard += i < kCountedUpTo ? counted[i] : fit.best.At((i + 0.5) * kSlice) * kSlice;
    gaps_.push_back((i + 1) * kSlice);
    hazards_.push_back(hazard * near_factor);
  }
  requests_beyond_window_ = requests * Exp(-hazard);
  for (double beyond = kSlice; beyond < kLongestGap; beyond = beyond * 1.1 + kSlice) {
    gaps_.push_back(1 + beyond);
    hazards_.push_back(hazards_[kSlices] + far_factor * HazardBeyond(tail, outlook, beyond));
  }
}

namespace {

// Linear between the points; `xs` never falls, and `x` is within it.
double Interpolate(const std::vector<double>& xs, const std::vector<double>& ys, double x) {
  const auto i = static_cast<size_t>(std::ranges::upper_bound(xs, x) - xs.begin());
  return ys[i - 1] + (ys[i] - ys[i - 1]) * (x - xs[i - 1]) / (xs[i] - xs[i - 1]);
}

}  // namespace

double ReuseCurve::Hazard(double gap) const {
  return gap >= gaps_.back() ? hazards_.back() : Interpolate(gaps_, hazards_, gap);
}

double ReuseCurve::GapAt(double hazard) const {
  if (hazard >= hazards_.back()) return std::numeric_limits<double>::infinity();
  return Interpolate(hazards_, gaps_, hazard);
}

double ReuseCurve::RequestsBeyond(double gap) const {
  return requests_beyond_window_ * Exp(-std::min(Hazard(gap) - hazards_[kSlices], 50.0));
}

}  // namespace evictlab
