// Advice for people.

#include <algorithm>
#include <numeric>

#include "base/text.h"
#include "phrases/advisor.h"
#include "study/advisor/advice_report.h"
#include "study/json_writer.h"
#include "study/subject.h"

namespace evictlab {
namespace {

constexpr size_t kMostClassesShown = 12;
constexpr size_t kMostCurves = 8;

constexpr std::array kCauses{&phrases::kMissFirstSeen, &phrases::kMissExpired,
                             &phrases::kMissEvicted, &phrases::kMissDeleted,
                             &phrases::kMissRejected};
constexpr std::array kCauseTones{Tone::kFaint, Tone::kExpiry, Tone::kEviction, Tone::kFaint,
                                 Tone::kWarning};

class PageWriter {
 public:
  PageWriter(const Advice& advice, Language language) : advice_(advice), language_(language) {}

  Page Write(std::string_view name) const {
    const Settings& settings = advice_.best.settings;
    return {.title = Word(Say(phrases::kAdviceTitle, name)),
            .facts = {Word(Say(phrases::kAdviceTarget, FormatTarget(advice_.target_hit_ratio))),
                      std::string(settings.profile().name),
                      Word(Say(phrases::kAdviceSeed, std::to_string(advice_.seed)))},
            .highlights = Highlights(),
            .sections = Sections()};
  }

 private:
  std::string Word(const Message& message) const { return message.In(language_); }
  std::string RangeOf(const Estimate& estimate) const {
    return Word(
        Say(phrases::kAdviceRange, FormatPercent(estimate.low), FormatPercent(estimate.high)));
  }
  std::string Show(const Settings& settings, Setting setting) const {
    if (setting != Setting::kMaxmemory) return ShowSetting(settings, setting);
    return settings.maxmemory() == 0 ? Word(phrases::kNoLimit) : FormatBytes(settings.maxmemory());
  }

  std::vector<Page::Highlight> Highlights() const {
    if (advice_.verdict != AdviceVerdict::kReachable) return {};
    const Prediction& best = advice_.best;
    std::vector<Page::Highlight> highlights{
        {Show(best.settings, Setting::kMaxmemory), "maxmemory", Tone::kMemory},
        {std::string(NameOf(best.settings.policy())), "maxmemory-policy", Tone::kEviction},
        {FormatPercent(best.estimate.hit_ratio), Word(phrases::kHeadPredicted), Tone::kGood}};
    for (const Check& check : advice_.checks) {
      if (check.figure != Check::kHitRatio) continue;
      highlights.push_back({check.Format(check.observed), Word(phrases::kHeadObservedRatio)});
    }
    return highlights;
  }

  std::vector<Page::Section> Sections() const {
    std::vector<Page::Section> sections{Opening(),
                                        {Word(phrases::kHeadPredictions), {Predictions()}}};
    if (std::optional<Chart> chart = Curves()) {
      sections.insert(sections.begin() + 1, {.blocks = {std::move(*chart)}, .in_terminal = false});
    }
    if (!advice_.checks.empty()) sections.push_back({Word(phrases::kHeadChecks), {Checks()}});
    Page::Section& assumptions =
        sections.emplace_back(Page::Section{Word(phrases::kHeadAssumptions)});
    for (const Message& assumption : advice_.assumptions) {
      assumptions.blocks.emplace_back(Page::Paragraph{Word(assumption)});
    }
    if (advice_.best.trial.Total().misses() > 0) {
      sections.push_back(
          {Word(Say(phrases::kHeadMisses, DescribeConfig(advice_.best.settings, advice_.varied))),
           {Misses()}});
    }
    sections.push_back({Word(phrases::kHeadLosses), {Losses()}});
    return sections;
  }

  Page::Section Opening() const {
    Page::Section section;
    section.blocks.emplace_back(Page::Paragraph{Word(advice_.headline), Tone::kStrong});
    std::string conf;
    for (const std::string& line : advice_.conf_lines) conf += (conf.empty() ? "" : "\n") + line;
    if (!conf.empty()) section.blocks.emplace_back(Page::Code{conf});
    for (const Message& warning : advice_.warnings) {
      section.blocks.emplace_back(Page::Paragraph{Word(warning), Tone::kWarning});
    }
    std::string reasons;
    for (const Message& reason : advice_.reasons) {
      reasons += (reasons.empty() || language_ == Language::kChinese ? "" : " ") + Word(reason);
    }
    section.blocks.emplace_back(Page::Paragraph{reasons});
    return section;
  }

  Page::Table Predictions() const {
    Page::Table table;
    for (const Setting setting : advice_.varied) {
      const SettingInfo& info = Describe(setting);
      table.columns.push_back({std::string(info.name), info.unit == SettingUnit::kChoice});
    }
    table.columns.insert(
        table.columns.end(),
        {{Word(phrases::kCheckHitRatio)}, {Word(phrases::kHeadRange)}, {"", true}});
    for (const Prediction& prediction : advice_.predictions) {
      const Estimate& estimate = prediction.estimate;
      const bool recommended = advice_.Recommends(prediction);
      const bool meets =
          estimate.low >= advice_.target_hit_ratio && prediction.obstacle == Obstacle::kNone;
      std::vector<Page::Cell>& row = table.rows.emplace_back();
      for (const Setting setting : advice_.varied) {
        row.push_back(
            {Show(prediction.settings, setting), recommended ? Tone::kStrong : Tone::kPlain});
      }
      row.push_back({FormatPercent(estimate.hit_ratio), meets ? Tone::kGood : Tone::kPlain});
      row.push_back({RangeOf(estimate), Tone::kFaint});
      if (prediction.obstacle != Obstacle::kNone) {
        row.push_back({Word(DescribeObstacle(prediction.obstacle)), Tone::kWarning});
      } else if (recommended) {
        row.push_back({Word(phrases::kMarkRecommended), Tone::kGood});
      } else {
        row.push_back({prediction.settings == advice_.current ? Word(phrases::kMarkToday) : ""});
      }
    }
    return table;
  }

  // Along the size, with a curve for each combination of the other settings.
  std::optional<Chart> Curves() const {
    const auto along = std::ranges::find_if(advice_.varied, [](Setting setting) {
      return setting == Setting::kMaxmemory || setting == Setting::kMaxKeys;
    });
    if (along == advice_.varied.end()) return std::nullopt;
    const std::string_view name = Describe(*along).name;
    Chart chart{.title = Word(Say(phrases::kHeadCurve, name)),
                .x = *along == Setting::kMaxmemory ? Quantity::kBytes : Quantity::kCount,
                .x_label = std::string(name),
                .level = Chart::Level{
                    Word(Say(phrases::kAdviceTarget, FormatTarget(advice_.target_hit_ratio))),
                    advice_.target_hit_ratio}};
    std::vector<Prediction> by_size = advice_.predictions;
    std::ranges::stable_sort(by_size, {}, [&](const Prediction& p) { return p.settings[*along]; });
    for (const Prediction& prediction : by_size) {
      if (prediction.settings[*along] == 0) continue;
      std::string label;
      for (const Setting setting : advice_.varied) {
        if (setting == *along) continue;
        const bool named = Describe(setting).unit == SettingUnit::kChoice;
        label += (label.empty() ? "" : ", ") +
                 (named ? "" : std::string(Describe(setting).name) + " ") +
                 Show(prediction.settings, setting);
      }
      auto series = std::ranges::find(chart.series, label, &Series::label);
      if (series == chart.series.end()) series = chart.series.insert(series, {.label = label});
      series->points.push_back(
          {static_cast<double>(prediction.settings[*along]), prediction.estimate.hit_ratio});
      series->low.push_back(prediction.estimate.low);
      series->high.push_back(prediction.estimate.high);
    }
    if (chart.series.empty() || chart.series.size() > kMostCurves ||
        chart.series[0].points.size() < 2) {
      return std::nullopt;
    }
    return chart;
  }

  Page::Table Checks() const {
    Page::Table table{
        .columns = {{"", true}, {Word(phrases::kHeadObserved)}, {Word(phrases::kHeadSimulated)}}};
    for (const Check& check : advice_.checks) {
      table.rows.push_back(
          {{Word(check.label())},
           {check.Format(check.observed)},
           check.simulated ? Page::Cell{check.Format(*check.simulated)} : CountCell(0)});
    }
    return table;
  }

  Page::Table Misses() const {
    const Trial::Class total = advice_.best.trial.Total();
    Page::Table table{
        .columns = {
            {"", true}, {Word(phrases::kHeadMissCount)}, {Word(phrases::kHeadShare)}, {""}}};
    for (size_t cause = 0; cause < kMissCauseCount; ++cause) {
      const int64_t misses = total.misses_by_cause[cause];
      if (misses == 0) continue;
      const double share = ShareOf(misses, total.misses());
      table.rows.push_back({{Word(*kCauses[cause])},
                            CountCell(misses),
                            {ShowShare(share)},
                            {.tone = kCauseTones[cause], .bar = share}});
    }
    return table;
  }

  Page::Table Losses() const {
    const std::vector<Trial::Class>& classes = advice_.best.trial.classes;
    std::vector<size_t> order(classes.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](size_t i) { return classes[i].empty(); });
    std::ranges::stable_sort(order, std::greater<>(), [&](size_t i) {
      return classes[i].misses() + classes[i].evicted_keys + classes[i].rejected_writes;
    });
    order.resize(std::min(order.size(), kMostClassesShown));
    Page::Table table{.columns = {{Word(phrases::kHeadKeys), true},
                                  {Word(phrases::kHeadHeld)},
                                  {Word(phrases::kHeadMissCount)},
                                  {Word(phrases::kMissEvicted)},
                                  {Word(phrases::kMissExpired)},
                                  {Word(phrases::kMissRejected)}}};
    for (const size_t i : order) {
      table.rows.push_back({{Printable(advice_.class_names[i], 30)},
                            CountCell(classes[i].keys),
                            CountCell(classes[i].misses()),
                            CountCell(classes[i].evicted_keys, Tone::kEviction),
                            CountCell(classes[i].expired_keys, Tone::kExpiry),
                            CountCell(classes[i].rejected_writes, Tone::kWarning)});
    }
    DropEmptyColumns(table);
    return table;
  }

  const Advice& advice_;
  Language language_;
};

}  // namespace

Page AdvicePage(const Advice& advice, std::string_view name, Language language) {
  return PageWriter(advice, language).Write(name);
}

Message DescribeConfig(const Settings& settings, std::span<const Setting> varied) {
  const std::string_view policy = NameOf(settings.policy());
  Message text = settings.maxmemory() > 0
                     ? Say(phrases::kPolicyWithMemory, policy, FormatBytes(settings.maxmemory()))
                 : settings[Setting::kMaxKeys] > 0 ? Message(policy)
                                                   : Message(phrases::kUnlimitedMemory);
  for (const Setting setting : varied) {
    if (setting == Setting::kMaxmemory || setting == Setting::kMaxmemoryPolicy) continue;
    text = Say(phrases::kAndSetting, text, Describe(setting).name, ShowSetting(settings, setting));
  }
  return text;
}

Message DescribeObstacle(Obstacle obstacle) {
  constexpr std::array kWords{&phrases::kLosesKeptKeys, &phrases::kRejectsWrites,
                              &phrases::kNoHeadroom, &phrases::kNotRedis};
  return obstacle == Obstacle::kNone ? Message() : *kWords[static_cast<size_t>(obstacle) - 1];
}

std::string FormatTarget(double hit_ratio) { return SpellDecimal(hit_ratio * 100) + "%"; }

}  // namespace evictlab
