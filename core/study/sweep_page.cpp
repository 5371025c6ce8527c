#include <algorithm>
#include <functional>
#include <optional>

#include "study/runs_page.h"

namespace evictlab {
namespace {

constexpr size_t kMaxCurves = 8;
// Differences below these are within what another seed would give.
constexpr double kSameHitRatio = 0.001;
constexpr double kNearlyAsGood = 0.01;

struct Outcome {
  const RunResult* run;
  ClassStats total;
  Histogram lag_ms;
};
using Outcomes = std::span<const Outcome>;

double HitRatio(const Outcome& outcome) { return outcome.total.hit_ratio(); }
double MeanLag(const Outcome& outcome) { return outcome.lag_ms.mean() / kMsPerSecond; }

bool IsCapacity(Setting setting) {
  return setting == Setting::kMaxmemory || setting == Setting::kMaxKeys;
}

bool IsAmount(Setting setting) {
  const SettingUnit unit = Describe(setting).unit;
  return unit != SettingUnit::kChoice && unit != SettingUnit::kYesNo;
}

// A capacity of zero is no limit, and has no place on an axis.
bool IsUnlimited(const Settings& settings, Setting setting) {
  return IsCapacity(setting) && settings[setting] == 0;
}

std::string Label(const Settings& settings, std::span<const Setting> varied) {
  std::string label;
  for (const Setting setting : varied)
    label += (label.empty() ? "" : ", ") + FactOf(settings, setting);
  return label;
}

// The setting to draw along the horizontal axis: a capacity, or else the one with most values.
std::optional<Setting> AxisSetting(std::span<const Variation> variations) {
  const auto fitness = [](const Variation& variation) {
    const bool usable = IsAmount(variation.setting) && variation.values.size() > 1;
    return std::tuple(usable, IsCapacity(variation.setting), variation.values.size());
  };
  const auto best = std::ranges::max_element(variations, {}, fitness);
  return std::get<0>(fitness(*best)) ? std::optional(best->setting) : std::nullopt;
}

Chart Curves(Outcomes outcomes, std::vector<Setting> others, Setting across,
             double (*measure)(const Outcome&)) {
  std::erase(others, across);
  const SettingUnit unit = Describe(across).unit;
  Chart chart{.x = unit == SettingUnit::kBytes        ? Quantity::kBytes
                   : unit == SettingUnit::kDurationNs ? Quantity::kSeconds
                                                      : Quantity::kCount,
              .x_label = std::string(Describe(across).name)};
  for (const Outcome& outcome : outcomes) {
    const Settings& settings = outcome.run->settings;
    if (IsUnlimited(settings, across)) continue;
    const std::string label = Label(settings, others);
    auto series = std::ranges::find(chart.series, label, &Series::label);
    if (series == chart.series.end()) {
      series = chart.series.insert(series, {.label = label, .dashed = IsIdeal(settings.policy())});
    }
    const double x =
        static_cast<double>(settings[across]) / (chart.x == Quantity::kSeconds ? kNsPerSecond : 1);
    series->points.push_back({x, measure(outcome)});
  }
  for (Series& series : chart.series) std::ranges::sort(series.points, {}, &Point::x);
  return chart;
}

void AppendChart(Page::Section& section, Chart chart, std::string title, Quantity quantity) {
  if (chart.series.front().points.size() < 2) return;
  chart.title = std::move(title);
  chart.y = quantity;
  if (chart.series.size() > kMaxCurves) {
    chart.title += ", for the first " + std::to_string(kMaxCurves) + " of " +
                   std::to_string(chart.series.size()) + " curves";
    chart.series.resize(kMaxCurves);
  }
  section.blocks.emplace_back(std::move(chart));
}

double Spread(Outcomes outcomes, double (*measure)(const Outcome&)) {
  const auto [least, most] = std::ranges::minmax_element(outcomes, {}, measure);
  return measure(*most) - measure(*least);
}

bool LagVaries(Outcomes outcomes) {
  return Spread(outcomes, MeanLag) >
         0.1 * MeanLag(*std::ranges::max_element(outcomes, {}, MeanLag));
}

const Outcome& Best(Outcomes outcomes) { return *std::ranges::max_element(outcomes, {}, HitRatio); }

// The runs that the summary chooses among. An ideal policy cannot be deployed, and one that refuses
// writes can score well by freezing the cache, so they count only when there is nothing else.
struct Contenders {
  std::vector<Outcome> outcomes;
  bool refusers_left_out = false;
};

Contenders ContendersAmong(Outcomes outcomes, std::span<const Setting> varied) {
  Contenders contenders{{outcomes.begin(), outcomes.end()}};
  const auto leave_out = [&](bool (*unfit)(const Outcome&)) {
    return !std::ranges::all_of(contenders.outcomes, unfit) &&
           std::erase_if(contenders.outcomes, unfit) > 0;
  };
  if (std::ranges::count(varied, Setting::kMaxmemoryPolicy) > 0) {
    leave_out([](const Outcome& outcome) { return IsIdeal(outcome.run->settings.policy()); });
    contenders.refusers_left_out =
        leave_out([](const Outcome& outcome) { return outcome.total.rejected_writes > 0; });
  }
  return contenders;
}

std::string AboutHits(Outcomes outcomes, std::span<const Setting> varied) {
  const Outcome& best = Best(outcomes);
  if (best.total.keyspace_hits + best.total.keyspace_misses() == 0) return "";
  if (Spread(outcomes, HitRatio) < kSameHitRatio) {
    const std::string where =
        outcomes.size() == 1 ? " (" + Label(best.run->settings, varied) + ")." : " throughout.";
    return "The hit ratio is " + ShowShare(HitRatio(best)) + where;
  }
  const Outcome& worst = *std::ranges::min_element(outcomes, {}, HitRatio);
  return "The hit ratio goes from " + ShowShare(HitRatio(worst)) + " (" +
         Label(worst.run->settings, varied) + ") to " + ShowShare(HitRatio(best)) + " (" +
         Label(best.run->settings, varied) + ").";
}

std::string AboutKnee(Outcomes outcomes, std::span<const Setting> varied) {
  const auto capacity = std::ranges::find_if(varied, IsCapacity);
  if (capacity == varied.end() || Spread(outcomes, HitRatio) < kNearlyAsGood) return "";
  const Outcome& best = Best(outcomes);
  const auto size = [&](const Outcome& outcome) {
    const Settings& settings = outcome.run->settings;
    return IsUnlimited(settings, *capacity) ? INT64_MAX : settings[*capacity];
  };
  const Outcome* knee = &best;
  for (const Outcome& outcome : outcomes) {
    if (HitRatio(best) - HitRatio(outcome) <= kNearlyAsGood &&
        std::pair(size(outcome), -HitRatio(outcome)) < std::pair(size(*knee), -HitRatio(*knee))) {
      knee = &outcome;
    }
  }
  if (size(*knee) < size(best)) {
    return "The smallest that comes within a point of the best is " +
           Label(knee->run->settings, varied) + ", at " + ShowShare(HitRatio(*knee)) + ".";
  }
  const int64_t avoidable =
      best.total.misses_by_cause[static_cast<size_t>(MissCause::kEvicted)] +
      best.total.misses_by_cause[static_cast<size_t>(MissCause::kWriteRejected)];
  if (avoidable == 0)
    return "More room would not help: none of that run's misses came from a lack of it.";
  return "In the best run, " + ShowShare(ShareOf(avoidable, best.total.keyspace_misses())) +
         " of the misses still came from a lack of room.";
}

std::string AboutLag(Outcomes outcomes, std::span<const Setting> varied) {
  const auto [least, most] = std::ranges::minmax_element(outcomes, {}, MeanLag);
  const auto show = [&](const Outcome& outcome) {
    return FormatQuantity(Quantity::kSeconds, MeanLag(outcome)) + " (" +
           Label(outcome.run->settings, varied) + ")";
  };
  return "On average, a dead key stays in memory for between " + show(*least) + " and " +
         show(*most) + ".";
}

Page::Table Results(Outcomes outcomes, std::span<const Setting> varied, bool about_expiry) {
  Page::Table table{.essential_columns = varied.size() + 1};
  for (const Setting setting : varied) {
    std::string_view title = Describe(setting).name;
    for (const std::string_view family : {"maxmemory-", "active-expire-"}) {
      if (varied.size() > 2 && title.starts_with(family)) title.remove_prefix(family.size());
    }
    table.columns.push_back({std::string(title), !IsAmount(setting)});
  }
  const auto append = [](auto& to, const auto& more) {
    to.insert(to.end(), more.begin(), more.end());
  };
  using Columns = std::vector<Page::Table::Column>;
  append(table.columns, about_expiry
                            ? Columns{{"mean lag"},
                                      {"max stall"},
                                      {"expiry CPU"},
                                      {"peak memory"},
                                      {"hit ratio"},
                                      {"stale at end"}}
                            : Columns{{"hit ratio"}, {""}, {"refused"}, {"evicted"}, {"expired"}});
  for (const Outcome& outcome : outcomes) {
    const RunResult& run = *outcome.run;
    const ClassStats& total = outcome.total;
    std::vector<Page::Cell>& row = table.rows.emplace_back();
    const bool ideal = IsIdeal(run.settings.policy());
    for (const Setting setting : varied) {
      const char* mark = ideal && setting == Setting::kMaxmemoryPolicy ? " *" : "";
      row.push_back({IsUnlimited(run.settings, setting)
                         ? "no limit"
                         : ShowSetting(run.settings, setting) + mark});
    }
    using Cells = std::vector<Page::Cell>;
    if (about_expiry) {
      append(row,
             Cells{{FormatQuantity(Quantity::kSeconds, MeanLag(outcome))},
                   total.stall_us.count() == 0 ? CountCell(0)
                                               : Page::Cell{FormatDurationUs(total.stall_us.max())},
                   {ShowShare(run.CpuShare(total.expiry_cpu_ns))},
                   {FormatBytes(run.stats.used_memory_peak)},
                   HitRatioCell(total),
                   CountCell(run.TotalCensus().stale.keys)});
    } else {
      append(row, Cells{HitRatioCell(total),
                        {"", ideal ? Tone::kFaint : Tone::kGood, total.hit_ratio()},
                        CountCell(total.rejected_writes, Tone::kWarning),
                        CountCell(total.evicted_keys),
                        CountCell(total.expired_keys)});
    }
  }
  DropEmptyColumns(table);
  return table;
}

}  // namespace

Page SweepPage(const Subject& subject, std::span<const RunResult> runs,
               std::span<const Variation> variations) {
  std::vector<Setting> varied;
  for (const Variation& variation : variations) varied.push_back(variation.setting);
  std::vector<Outcome> outcomes;
  for (const RunResult& run : runs) {
    const ClassStats total = run.stats.Total();
    outcomes.push_back({&run, total, ExpiryLagMs(total, run.TotalCensus())});
  }
  const bool hits_vary = Spread(outcomes, HitRatio) >= kSameHitRatio;
  const bool about_expiry = LagVaries(outcomes) && Spread(outcomes, HitRatio) < kNearlyAsGood;

  Page page = StartPage(subject, runs[0], varied);
  const Contenders contenders = ContendersAmong(outcomes, varied);
  page.sections.push_back(
      {"",
       Paragraphs({about_expiry ? AboutLag(outcomes, varied) : "",
                   AboutHits(contenders.outcomes, varied), AboutKnee(contenders.outcomes, varied),
                   contenders.refusers_left_out
                       ? "That leaves out the runs that refused writes with an OOM error."
                       : ""})});

  if (const std::optional<Setting> across = AxisSetting(variations)) {
    Page::Section charts;
    if (about_expiry)
      AppendChart(charts, Curves(outcomes, varied, *across, MeanLag), "Mean expiry lag",
                  Quantity::kSeconds);
    if (hits_vary)
      AppendChart(charts, Curves(outcomes, varied, *across, HitRatio), "Hit ratio",
                  Quantity::kFraction);
    page.sections.push_back(std::move(charts));
  }

  Page::Section results{Counted(std::ssize(runs), "run") + " on the same traffic",
                        {Results(outcomes, varied, about_expiry)}};
  const auto is_ideal = [](const RunResult& run) { return IsIdeal(run.settings.policy()); };
  if (std::ranges::count(varied, Setting::kMaxmemoryPolicy) > 0 &&
      std::ranges::any_of(runs, is_ideal)) {
    results.blocks.emplace_back(
        Page::Paragraph{"* An ideal baseline, not a Redis setting.", Tone::kFaint});
  }
  page.sections.push_back(std::move(results));
  AppendEvidence(page, subject);
  return page;
}

}  // namespace evictlab
