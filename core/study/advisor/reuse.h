#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "study/advisor/capture.h"

namespace evictlab {

// How long keys go unused. Gaps are measured in windows, and a window in requests rather than
// seconds, so that a burst of traffic does not look like a change in habits.
//
// A gap that ends a key's first use in the window is only known to be longer than the window so
// far, which makes this survival analysis. The hazard at w is the rate at which keys that have gone
// unused for w turn out to have been used just before that. Up to most of a window it is counted.
// Further back it must be extrapolated, and one fact bounds it: the busier keys are found first,
// so the hazard falls, by the variance of the rates of the keys that are left.

inline constexpr int kSlices = 64;  // To a window.

// What to assume where the window cannot tell.
enum class Outlook : uint8_t {
  kCentral,      // The keys that are left have gamma-distributed rates.
  kOptimistic,   // They all have the same rate, so the hazard falls no further.
  kPessimistic,  // As many as the variance allows were never used before.
};
inline constexpr std::array kOutlooks{Outlook::kCentral, Outlook::kOptimistic,
                                      Outlook::kPessimistic};

// Logarithms of factors on the hazard, by which a past is made to agree with what was observed.
struct Tilt {
  double near = 0;  // For gaps within a window.
  double far = 0;   // For longer ones.
};

// The gaps of one key class.
struct GapCounts {
  std::array<double, kSlices> ended{};     // By length.
  std::array<double, kSlices> censored{};  // First uses, by position.
  // By eighth of the window: requests whose key had been idle for at least some time, and those
  // among them that had been idle for less than a longer one.
  struct Spell {
    std::array<double, 8> idle{};
    std::array<double, 8> ended{};
  };
  Spell brief;
  Spell lasting;
};

// By KeyClass.
std::vector<GapCounts> CountGaps(const Capture& capture);

class ReuseCurve {
 public:
  ReuseCurve(const GapCounts& counts, Outlook outlook, Tilt tilt);

  // The cumulative hazard: exp(-Hazard(w)) of all gaps are longer than w.
  double Hazard(double gap) const;
  // Its inverse; infinite if the hazard never gets there.
  double GapAt(double hazard) const;
  // How many requests in a window have a gap longer than w, for w of a window or more.
  double RequestsBeyond(double gap) const;
  // The squared coefficient of variation of the rates of seldom used keys.
  double rate_spread() const { return rate_spread_; }

 private:
  std::vector<double> gaps_;
  std::vector<double> hazards_;
  double requests_beyond_window_ = 0;
  double rate_spread_ = 0;
};

}  // namespace evictlab
