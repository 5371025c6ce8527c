#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "study/csv.h"
#include "study/json_writer.h"
#include "study/page.h"
#include "study/svg_chart.h"
#include "study/timeline_charts.h"
#include "study/variation.h"

namespace evictlab {
namespace {

using Labels = std::vector<std::string>;

Labels LabelsOf(const Axis& axis) {
  Labels labels;
  for (const double tick : axis.ticks()) labels.push_back(axis.Label(tick));
  return labels;
}

TEST_CASE("JSON is indented, with one-line parts and escaped text") {
  JsonWriter json;
  json.BeginObject().Field("a", "\"\\\n").Key("b").BeginArray(JsonWriter::kOneLine);
  json.Value(1).Value(0.25).BeginObject().Field("c", true).End().End();
  CHECK(json.Key("d").BeginArray().End().End().Take() == R"({
  "a": "\"\\\u000a",
  "b": [1, 0.25, {"c": true}],
  "d": []
}
)");
}

TEST_CASE("decimals have no noise, and large ones do not overflow") {
  CHECK(SpellDecimal(0) == "0");
  CHECK(SpellDecimal(100) == "100");
  CHECK(SpellDecimal(0.1 + 0.2) == "0.3");
  CHECK(SpellDecimal(31'536'000'000.5) == "31536000000.5");
  CHECK(SpellDecimal(1e17) == "100000000000000000");
}

TEST_CASE("a CSV cell is never a formula, and never splits") {
  CHECK(CsvText("item:*") == "item:*");
  CHECK(CsvText("=1+1") == "\"'=1+1\"");
  CHECK(CsvText("@SUM(A1)") == "\"'@SUM(A1)\"");
  CHECK(CsvText("a;=1") == "\"a;=1\"");
  CHECK(CsvText("a,\"b\"") == "\"a,\"\"b\"\"\"");
}

TEST_CASE("a range keeps its ends and drops repeats") {
  CHECK(ParseVariation("hz=1..4").values == std::vector<int64_t>{1, 2, 3, 4});
  CHECK(ParseVariation("maxmemory = 0, 1kb..128kb").values ==
        std::vector<int64_t>{0, 1 << 10, 2 << 10, 4 << 10, 8 << 10, 16 << 10, 32 << 10, 64 << 10,
                             128 << 10});
}

TEST_CASE("axes are labelled in round units") {
  const Chart timeline{.kind = Chart::Kind::kTimeline,
                       .x = Quantity::kSeconds,
                       .y = Quantity::kBytes,
                       .series = {{.points = {{1, 1 << 20}, {120, 7 << 20}}}}};
  CHECK(LabelsOf(Axis::Horizontal(timeline)) == Labels{"0", "30 s", "60 s", "90 s", "2 min"});
  CHECK(LabelsOf(Axis::Vertical(timeline)) == Labels{"0", "2 MB", "4 MB", "6 MB", "8 MB"});

  const Chart curve{.series = {{.points = {{1, 0.72}, {10, 0.8}, {100, 0.9}}}}};
  CHECK(Axis::Horizontal(curve).PositionOf(10) == doctest::Approx(0.5));
  CHECK(LabelsOf(Axis::Vertical(curve)) == Labels{"70%", "75%", "80%", "85%", "90%"});
}

TEST_CASE("a chart of few points keeps a level's peak and averages a rate") {
  const std::vector<Sample> timeline{{},
                                     {.time_us = 1'000'000, .evicted_keys = 10, .stale_keys = 90},
                                     {.time_us = 2'000'000, .evicted_keys = 40, .stale_keys = 1}};
  CHECK(TimelineSeries(timeline, Measure::kStaleKeys, 1).points.back().y == 90);
  CHECK(TimelineSeries(timeline, Measure::kEvictedPerSecond, 1).points.back().y ==
        doctest::Approx(20));
}

TEST_CASE("every piece of a page is escaped") {
  const std::string text = "<evil a=\"";
  const Series series{.label = text, .points = {{1, 1}}};
  const Chart chart{
      .title = text, .x_label = text, .series = {series, series}, .level = Chart::Level{text, 1}};
  const Page::Table table{.columns = {{text}, {text}}, .rows = {{{text}}, {{text}, {text}}}};
  const std::string html =
      HtmlPage({.title = text,
                .facts = {text},
                .highlights = {{text, text}},
                .sections = {{text,
                              {Page::Paragraph{text}, Page::List{{text}},
                               Page::Callout{text, {{text, text}}}, table, chart, Page::Code{text},
                               Page::Log{{{text, text}}}}}}});
  CHECK(html.find("&lt;evil a=&quot;") != std::string::npos);
  CHECK(html.find("<evil") == std::string::npos);
  CHECK(html.find("evil a=\"") == std::string::npos);
}

}  // namespace
}  // namespace evictlab
