#include "verify/verdict.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "study/report.h"
#include "terminal.h"

namespace evictlab {
namespace {

// Shorter delays are the operating system's ordinary jitter.
constexpr int64_t kNoticeableLagUs = 300'000;
constexpr size_t kTimelineRows = 5;

std::string Show(Figure::Unit unit, double value) {
  if (unit == Figure::kRatio) return FormatPercent(value, 2);
  return unit == Figure::kBytes ? FormatBytes(std::llround(value))
                                : FormatCount(std::llround(value));
}

std::string ShowGap(Figure::Unit unit, double gap) {
  return unit == Figure::kRatio ? FormatFixed(100 * gap, 2) + " pt" : Show(unit, gap);
}

void PrintFigures(const std::vector<Figure>& figures) {
  Table table({{"", Table::kLeft},
               {"real"},
               {"simulated"},
               {"difference"},
               {"allowed"},
               {"", Table::kLeft}});
  for (const Figure& figure : figures) {
    const double gap = figure.simulated - figure.real;
    const std::string size = ShowGap(figure.unit, std::abs(gap));
    const bool is_zero = size == ShowGap(figure.unit, 0);
    const char* sign = gap < 0 ? "-" : "+";
    table.AddRow({std::string(figure.label), Show(figure.unit, figure.real),
                  Show(figure.unit, figure.simulated), (is_zero ? "" : sign) + size,
                  "±" + ShowGap(figure.unit, figure.allowed),
                  figure.agrees() ? Styled(Style::kGood, "ok") : Styled(Style::kBad, "differs")});
  }
  Print(table.Render());
}

void PrintTimeline(const SideBySide& run) {
  PrintHeading("Along the way (real / simulated)");
  Table table({{"time"}, {"keys"}, {"expired"}, {"evicted"}});
  const size_t last = run.real.size() - 1;
  const size_t rows = std::min(kTimelineRows, last);
  for (size_t row = 1; row <= rows; ++row) {
    const size_t i = last * row / rows;
    const auto both = [&](int64_t Sample::* field) {
      return FormatCount(run.real[i].*field) + " / " + FormatCount(run.simulated[i].*field);
    };
    table.AddRow({FormatDurationUs(run.real[i].time_us), both(&Sample::keys),
                  both(&Sample::expired_keys), both(&Sample::evicted_keys)});
  }
  Print(table.Render());
}

void WriteSample(JsonWriter& json, const Sample& sample) {
  json.BeginObject()
      .Field("keyspace_hits", sample.keyspace_hits)
      .Field("keyspace_misses", sample.keyspace_misses)
      .Field("expired_keys", sample.expired_keys)
      .Field("evicted_keys", sample.evicted_keys)
      .Field("rejected_writes", sample.rejected_writes)
      .Field("used_memory", sample.used_memory)
      .Field("keys", sample.keys)
      .Field("expires", sample.expires)
      .End();
}

double Seconds(int64_t us) { return static_cast<double>(us) / kUsPerSecond; }

}  // namespace

bool Verdict::agrees() const { return std::ranges::all_of(figures, &Figure::agrees); }

bool Verdict::fell_behind() const { return run.worst_lag_us > kNoticeableLagUs; }

void PrintVerdict(const Verdict& verdict) {
  const Settings& settings = verdict.settings;
  PrintParagraph(fmt::format("{} on {}, beside the {} profile", verdict.traffic, verdict.server,
                             settings.profile().name));
  PrintParagraph(fmt::format(
      "{} requests in {}; {}; idle {}", FormatCount(verdict.run.requests),
      FormatDurationUs(verdict.run.duration_us),
      settings.maxmemory() == 0 ? "no maxmemory"
                                : fmt::format("maxmemory {}, {}", FormatBytes(settings.maxmemory()),
                                              NameOf(settings.policy())),
      FormatBytes(settings[Setting::kIdleMemory])));
  Print("\n");
  PrintFigures(verdict.figures);
  PrintTimeline(verdict.run);
  if (!verdict.notes.empty()) PrintHeading("Notes");
  for (const std::string& note : verdict.notes) PrintParagraph(note, "  - ");

  const auto differing = std::ranges::count(verdict.figures, false, &Figure::agrees);
  Print("\n" +
        (differing == 0 ? Styled(Style::kGood, "The simulation agrees with the real server.")
                        : Styled(Style::kBad, fmt::format("The simulation differs from the real "
                                                          "server in {} of {} figures.",
                                                          differing, verdict.figures.size()))) +
        "\n");
}

std::string VerdictJson(const Verdict& verdict) {
  JsonWriter json;
  json.BeginObject()
      .Field("format", kReportFormat)
      .Field("verdict", verdict.agrees() ? "agrees" : "differs")
      .Field("server", verdict.server)
      .Field("allocator", verdict.allocator)
      .Field("profile", verdict.settings.profile().name)
      .Field("seed", verdict.seed);
  WriteConfig(json.Key("config"), verdict.settings);
  json.Field("requests", verdict.run.requests)
      .Field("duration", Seconds(verdict.run.duration_us))
      .Field("worst_lag", Seconds(verdict.run.worst_lag_us))
      .Field("fell_behind", verdict.fell_behind());

  json.Key("figures").BeginObject();
  for (const Figure& figure : verdict.figures) {
    json.Key(figure.name)
        .BeginObject(JsonWriter::kOneLine)
        .Field("real", figure.real)
        .Field("simulated", figure.simulated)
        .Field("allowed", figure.allowed)
        .Field("agrees", figure.agrees())
        .End();
  }
  json.End().Key("notes").BeginArray();
  for (const std::string& note : verdict.notes) json.Value(note);
  json.End().Key("timeline").BeginArray();
  for (size_t i = 0; i < verdict.run.real.size(); ++i) {
    json.BeginObject(JsonWriter::kOneLine).Field("time", Seconds(verdict.run.real[i].time_us));
    WriteSample(json.Key("real"), verdict.run.real[i]);
    WriteSample(json.Key("simulated"), verdict.run.simulated[i]);
    json.End();
  }
  return json.End().End().Take();
}

}  // namespace evictlab
