#include "terminal_chart.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "terminal_page.h"

namespace evictlab {
namespace {

constexpr int kMargin = 12;  // For the labels on the left.
constexpr int kColumns = kPageWidth - kMargin - 2;
constexpr int kTimelineRows = 2;
constexpr int kCurveRows = 13;

int CellOf(double position, int cells) {
  return std::clamp(static_cast<int>(std::lround(position * (cells - 1))), 0, cells - 1);
}

std::string Row(std::string_view label, const std::string& cells) {
  const std::string row =
      Styled(Style::kDim, PadLeft(label, kMargin - 2) + (label.empty() ? " │" : " ┤")) + cells;
  return row.substr(0, row.find_last_not_of(' ') + 1) + "\n";
}

std::string Ruler(const Axis& x, std::string_view name) {
  std::string labels = PadRight("", kMargin - 1);
  std::vector<bool> ticked(kColumns);
  for (const double tick : x.ticks()) {
    const std::string label = x.Label(tick);
    const int cell = CellOf(x.PositionOf(tick), kColumns);
    const int width = DisplayWidth(label);
    const int start = std::min(kMargin + cell - (width - 1) / 2, kPageWidth - width);
    if (tick != x.ticks().front() && start <= DisplayWidth(labels)) continue;
    labels = PadRight(labels.substr(0, labels.find_last_not_of(' ') + 1), start) + label;
    ticked[static_cast<size_t>(cell)] = true;
  }
  std::string rule = PadLeft("└", kMargin);
  for (const bool tick : ticked) rule += tick ? "┬" : "─";
  std::string out = Styled(Style::kDim, rule) + "\n" + Styled(Style::kDim, labels) + "\n";
  if (!name.empty())
    out += PadLeft(Styled(Style::kDim, name), kMargin + (kColumns + DisplayWidth(name)) / 2) + "\n";
  return out;
}

// What a series comes to in each column. A point stands for the stretch that ends at it.
std::vector<std::optional<double>> ByColumn(const Chart& chart, const Axis& x) {
  const std::vector<Point>& points = chart.series[0].points;
  std::vector<std::optional<double>> values(kColumns);
  auto next = points.begin();
  for (size_t column = 0; column < values.size() && next != points.end(); ++column) {
    const double edge = static_cast<double>(column + 1) / kColumns + 1e-9;
    double sum = 0;
    double peak = 0;
    const auto first = next;
    for (; next != points.end() && x.PositionOf(next->x) <= edge; ++next) {
      sum += next->y;
      peak = std::max(peak, next->y);
    }
    const double mean = next == first ? next->y : sum / static_cast<double>(next - first);
    values[column] = chart.y == Quantity::kFraction ? mean : std::max(mean, peak);
  }
  return values;
}

std::string Timeline(const Chart& chart) {
  constexpr std::array<std::string_view, 9> kBlocks{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const Axis x = Axis::Horizontal(chart);
  const std::vector<std::optional<double>> values = ByColumn(chart, x);
  const double top =
      std::max(std::ranges::max(values).value_or(0), chart.level ? chart.level->y : 0);
  std::string out;
  for (int row = kTimelineRows - 1; row >= 0; --row) {
    std::string cells;
    for (const std::optional<double>& value : values) {
      const int eighths =
          value > 0 ? std::max(static_cast<int>(std::lround(*value / top * 8 * kTimelineRows)), 1)
                    : 0;
      cells += kBlocks[static_cast<size_t>(std::clamp(eighths - 8 * row, 0, 8))];
    }
    cells.erase(cells.find_last_not_of(' ') + 1);
    const std::string label = row == kTimelineRows - 1 ? FormatQuantity(chart.y, top)
                              : row == 0               ? "0"
                                                       : "";
    out += Row(label, Styled(StyleOf(chart.series[0].tone), cells));
  }
  return out;
}

std::string MarkOf(size_t series, bool is_point) {
  using enum Style;
  constexpr std::array<std::string_view, 8> kSymbols{"●", "▲", "■", "◆", "○", "△", "□", "◇"};
  constexpr std::array kStyles{kMemory, kExpiry, kGood, kEviction};
  return Styled(kStyles[series % kStyles.size()],
                is_point ? kSymbols[series % kSymbols.size()] : "·");
}

std::string Legend(const Chart& chart) {
  if (chart.series.size() < 2) return "";
  std::string out;
  std::string line;
  for (size_t i = 0; i < chart.series.size(); ++i) {
    const std::string entry = "  " + MarkOf(i, true) + " " + chart.series[i].label;
    if (!line.empty() && DisplayWidth(line + entry) > kPageWidth)
      out += std::exchange(line, {}) + "\n";
    line += entry;
  }
  return out + line + "\n";
}

std::string Curves(const Chart& chart) {
  const Axis x = Axis::Horizontal(chart);
  const Axis y = Axis::Vertical(chart);
  // Every label falls exactly on a row.
  const int steps = static_cast<int>(y.ticks().size()) - 1;
  const int rows_per_step = std::max((kCurveRows - 1) / steps, 1);
  const int rows = steps * rows_per_step + 1;
  std::vector grid(static_cast<size_t>(rows), std::vector<std::string>(kColumns, " "));
  const auto put = [&](int column, double value, const std::string& mark) {
    grid[static_cast<size_t>(CellOf(y.PositionOf(value), rows))][static_cast<size_t>(column)] =
        mark;
  };
  const auto column_of = [&](Point point) { return CellOf(x.PositionOf(point.x), kColumns); };

  for (int column = 0; chart.level && column < kColumns; ++column)
    put(column, chart.level->y, Styled(Style::kDim, "╌"));
  for (size_t i = chart.series.size(); i-- > 0;) {
    const std::vector<Point>& points = chart.series[i].points;
    for (size_t j = 1; j < points.size(); ++j) {
      const int from = column_of(points[j - 1]);
      const int to = column_of(points[j]);
      for (int column = from + 1; column < to; ++column) {
        const double along = static_cast<double>(column - from) / (to - from);
        put(column, std::lerp(points[j - 1].y, points[j].y, along), MarkOf(i, false));
      }
    }
  }
  for (size_t i = chart.series.size(); i-- > 0;) {
    for (const Point& point : chart.series[i].points)
      put(column_of(point), point.y, MarkOf(i, true));
  }

  std::string out;
  for (int row = rows - 1; row >= 0; --row) {
    std::string cells;
    for (const std::string& cell : grid[static_cast<size_t>(row)]) cells += cell;
    out +=
        Row(row % rows_per_step == 0 ? y.Label(y.ticks()[static_cast<size_t>(row / rows_per_step)])
                                     : "",
            cells);
  }
  return out;
}

}  // namespace

std::string TerminalChart(const Chart& chart) {
  if (chart.series.empty()) return "";
  const std::string level = chart.level ? Styled(Style::kDim, " (" + chart.level->label + ")") : "";
  return "  " + chart.title + level + "\n" +
         (chart.kind == Chart::Kind::kTimeline ? Timeline(chart) : Curves(chart));
}

std::string TerminalRuler(const Chart& chart) {
  return Ruler(Axis::Horizontal(chart), chart.x_label) + Legend(chart);
}

}  // namespace evictlab
