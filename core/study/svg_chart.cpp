#include "study/svg_chart.h"

#include <array>
#include <initializer_list>
#include <utility>

#include "base/units.h"

namespace evictlab {
namespace {

// Horizontal positions are percentages of the width; vertical ones are pixels.
constexpr double kPlotLeft = 15;
constexpr double kPlotWidth = 84;
constexpr double kPlotTop = 22;
// Lines are drawn on a square this large, which is stretched over the plot.
constexpr double kCanvas = 1000;
constexpr std::string_view kDashes = "5 4";

using Attributes = std::initializer_list<std::pair<std::string_view, std::string_view>>;

std::string Element(std::string_view name, Attributes attributes, std::string_view content = "") {
  std::string out = "<" + std::string(name);
  for (const auto& [key, value] : attributes) {
    out += " " + std::string(key) + "=\"" + EscapeMarkup(value) + "\"";
  }
  return out +
         (content.empty() ? "/>" : ">" + std::string(content) + "</" + std::string(name) + ">");
}

std::string Pixels(double value) { return FormatFixed(value, 1); }

class Painter {
 public:
  explicit Painter(const Chart& chart)
      : chart_(chart),
        x_(Axis::Horizontal(chart)),
        y_(Axis::Vertical(chart)),
        plot_height_(chart.kind == Chart::Kind::kTimeline ? 140 : 280) {}

  std::string Paint() const {
    const double height = kPlotTop + plot_height_ + (chart_.x_label.empty() ? 24 : 44);
    return Element("svg",
                   {{"xmlns", "http://www.w3.org/2000/svg"},
                    {"role", "img"},
                    {"aria-label", chart_.title},
                    {"width", "100%"},
                    {"height", Pixels(height)},
                    {"font-size", "11.5"},
                    {"fill", "currentColor"},
                    {"overflow", "visible"}},
                   Grid() + Lines() + Level() + Markers());
  }

 private:
  std::string X(double value) const {
    return FormatFixed(kPlotLeft + kPlotWidth * x_.PositionOf(value), 2) + "%";
  }
  double Y(double value) const { return kPlotTop + plot_height_ * (1 - y_.PositionOf(value)); }

  std::string OnCanvas(double x, double y) const {
    return Pixels(kCanvas * x_.PositionOf(x)) + "," + Pixels(kCanvas * (1 - y_.PositionOf(y))) +
           " ";
  }

  static std::string Text(std::string_view x, double y, std::string_view anchor,
                          std::string_view text) {
    return Element("text",
                   {{"x", x}, {"y", Pixels(y)}, {"text-anchor", anchor}, {"fill-opacity", "0.72"}},
                   EscapeMarkup(text));
  }

  std::string Rule(std::string_view from, double value, std::string_view opacity,
                   std::string_view dashes) const {
    const std::string y = Pixels(Y(value));
    return Element("line", {{"x1", from},
                            {"x2", "100%"},
                            {"y1", y},
                            {"y2", y},
                            {"stroke", "currentColor"},
                            {"stroke-opacity", opacity},
                            {"stroke-dasharray", dashes}});
  }

  std::string Grid() const {
    std::string out;
    for (const double tick : y_.ticks()) {
      out += Rule("0", tick, tick == y_.ticks().front() ? "0.45" : "0.12", "none");
      out += Text("0", Y(tick) - 4, "start", y_.Label(tick));
    }
    const double bottom = kPlotTop + plot_height_;
    for (const double tick : x_.ticks()) {
      out += Element("rect", {{"x", X(tick)},
                              {"y", Pixels(bottom)},
                              {"width", "1"},
                              {"height", "4"},
                              {"fill-opacity", "0.45"}});
      out +=
          Text(X(tick), bottom + 18, x_.PositionOf(tick) > 0.95 ? "end" : "middle", x_.Label(tick));
    }
    if (!chart_.x_label.empty()) {
      out += Text(Pixels(kPlotLeft + kPlotWidth / 2) + "%", bottom + 38, "middle", chart_.x_label);
    }
    return out;
  }

  std::string Level() const {
    if (!chart_.level) return "";
    return Rule(Pixels(kPlotLeft) + "%", chart_.level->y, "0.7", kDashes) +
           Text("100%", Y(chart_.level->y) - 5, "end", chart_.level->label);
  }

  // The outline of what is shaded: a series' range, or the area under a timeline's subject.
  std::string Shade(size_t index) const {
    const Series& series = chart_.series[index];
    const std::vector<Point>& points = series.points;
    std::string outline;
    if (!series.low.empty()) {
      for (size_t i = 0; i < points.size(); ++i) outline += OnCanvas(points[i].x, series.high[i]);
      for (size_t i = points.size(); i-- > 0;) outline += OnCanvas(points[i].x, series.low[i]);
    } else if (chart_.kind == Chart::Kind::kTimeline && index == 0 && series.tone != Tone::kPlain) {
      for (const Point& point : points) outline += OnCanvas(point.x, point.y);
      outline += OnCanvas(points.back().x, 0) + OnCanvas(points.front().x, 0);
    }
    return outline;
  }

  std::string Lines() const {
    std::string out;
    for (size_t i = 0; i < chart_.series.size(); ++i) {
      const Series& series = chart_.series[i];
      if (series.points.empty()) continue;
      const std::string_view colour = ColourOf(chart_, i);
      if (const std::string outline = Shade(i); !outline.empty()) {
        out +=
            Element("polygon", {{"points", outline}, {"fill", colour}, {"fill-opacity", "0.14"}});
      }
      std::string path;
      for (const Point& point : series.points) path += OnCanvas(point.x, point.y);
      out += Element("polyline", {{"points", path},
                                  {"fill", "none"},
                                  {"stroke", colour},
                                  {"stroke-width", "2"},
                                  {"stroke-linejoin", "round"},
                                  {"stroke-dasharray", series.dashed ? kDashes : "none"},
                                  {"vector-effect", "non-scaling-stroke"}});
    }
    return Element("svg",
                   {{"x", Pixels(kPlotLeft) + "%"},
                    {"y", Pixels(kPlotTop)},
                    {"width", Pixels(kPlotWidth) + "%"},
                    {"height", Pixels(plot_height_)},
                    {"viewBox", "0 0 " + Pixels(kCanvas) + " " + Pixels(kCanvas)},
                    {"preserveAspectRatio", "none"},
                    {"overflow", "visible"}},
                   out);
  }

  std::string Markers() const {
    if (chart_.kind != Chart::Kind::kCurves) return "";
    std::string out;
    for (size_t i = 0; i < chart_.series.size(); ++i) {
      const Series& series = chart_.series[i];
      for (const Point& point : series.points) {
        const std::string tip = (series.label.empty() ? "" : series.label + ", ") +
                                FormatQuantity(chart_.x, point.x) + ": " +
                                FormatQuantity(chart_.y, point.y);
        out += Element("circle",
                       {{"cx", X(point.x)},
                        {"cy", Pixels(Y(point.y))},
                        {"r", "3.5"},
                        {"fill", ColourOf(chart_, i)}},
                       Element("title", {}, EscapeMarkup(tip)));
      }
    }
    return out;
  }

  const Chart& chart_;
  Axis x_;
  Axis y_;
  double plot_height_;
};

}  // namespace

std::string SvgChart(const Chart& chart) { return Painter(chart).Paint(); }

std::string_view ColourOf(Tone tone) {
  constexpr std::array<std::string_view, 8> kByTone{"#3b82c4", "#3b82c4", "#8a8f98", "#2a9d78",
                                                    "#d9534f", "#d08a1d", "#9563d6", "#3b82c4"};
  return kByTone[static_cast<size_t>(tone)];
}

std::string_view ColourOf(const Chart& chart, size_t series) {
  constexpr std::array<std::string_view, 8> kPalette{"#3b82c4", "#e0702a", "#2a9d78", "#c95b9b",
                                                     "#8a8f98", "#b39a16", "#3fb0c9", "#7d6ae0"};
  const Tone tone = chart.series[series].tone;
  return tone == Tone::kPlain ? kPalette[series % kPalette.size()] : ColourOf(tone);
}

std::string EscapeMarkup(std::string_view text) {
  constexpr std::string_view kSpecial = "&<>\"'";
  constexpr std::array<std::string_view, 5> kEntities{"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
  std::string out;
  for (const char c : text) {
    const size_t special = kSpecial.find(c);
    out += special == std::string_view::npos ? std::string_view(&c, 1) : kEntities[special];
  }
  return out;
}

}  // namespace evictlab
