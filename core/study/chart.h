#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace evictlab {

// What a piece of a report stands for. The terminal and the page each choose how to show it.
enum class Tone : uint8_t { kPlain, kStrong, kFaint, kGood, kWarning, kExpiry, kEviction, kMemory };

enum class Quantity : uint8_t { kCount, kFraction, kBytes, kSeconds };

// For people: 12,345, 82.6%, 11.4 MB, 25 ms.
std::string FormatQuantity(Quantity quantity, double value);

struct Point {
  double x;
  double y;
};

struct Series {
  std::string label;
  std::vector<Point> points;  // By rising x.
  Tone tone = Tone::kPlain;   // kPlain takes the next colour of a palette.
  bool dashed = false;
  // A range around the points: both empty, or both as long as `points`.
  std::vector<double> low;
  std::vector<double> high;
};

// A line chart, as data.
struct Chart {
  enum class Kind : uint8_t {
    kTimeline,  // Many points, and y from zero. The first series is the subject, drawn as an area.
    kRace,      // Several timelines, and y over the range that they cover.
    kCurves,    // A few marked points in each series, and y over the range that they cover.
  };
  struct Level {
    std::string label;
    double y;
  };

  std::string title;
  Kind kind = Kind::kCurves;
  Quantity x = Quantity::kCount;
  Quantity y = Quantity::kFraction;
  std::string x_label;
  double x_end = 0;  // A timeline goes at least this far.
  std::vector<Series> series;
  std::optional<Level> level;  // A limit or a target.
};

// Maps values to positions from 0 to 1, and knows round values to label.
class Axis {
 public:
  // Logarithmic if the curves' points are spread that way.
  static Axis Horizontal(const Chart& chart);
  static Axis Vertical(const Chart& chart);

  double PositionOf(double value) const;
  double low() const { return low_; }
  double high() const { return high_; }
  const std::vector<double>& ticks() const { return ticks_; }
  std::string Label(double tick) const;

 private:
  Quantity quantity_ = Quantity::kCount;
  double low_ = 0;
  double high_ = 1;
  bool logarithmic_ = false;
  std::vector<double> ticks_;
};

}  // namespace evictlab
