#include "study/subject.h"

#include <algorithm>

namespace evictlab {
namespace {

constexpr const char* kNothing = "-";

}  // namespace

Page StartPage(const Subject& subject, const RunResult& run, std::span<const Setting> varied) {
  Page page{.title = subject.title.empty() ? subject.name : subject.name + ": " + subject.title};
  const bool counts_keys = run.settings[Setting::kMaxKeys] > 0;
  for (const SettingInfo& info : AllSettings()) {
    const Setting setting = info.setting;
    const bool always = setting == Setting::kProfile || setting == Setting::kMaxmemoryPolicy ||
                        (setting == Setting::kMaxmemory && !counts_keys);
    const bool changed = run.settings.Given(setting) != info.default_value;
    if ((always || changed) && std::ranges::find(varied, setting) == varied.end()) {
      page.facts.push_back(FactOf(run.settings, setting));
    }
  }
  page.facts.push_back(Counted(run.stats.requests, "request") + " in " +
                       FormatDurationUs(run.duration_us));
  page.facts.push_back("seed " + std::to_string(run.plan.seed));
  return page;
}

void AppendEvidence(Page& page, const Subject& subject) {
  if (!subject.checks.empty()) {
    Page::Table table{.columns = {{"", true}, {"observed"}, {"simulated"}}};
    for (const Check& check : subject.checks) {
      table.rows.push_back({{check.label().English()},
                            {check.Format(check.observed)},
                            {check.simulated ? check.Format(*check.simulated) : kNothing}});
    }
    page.sections.push_back(
        {"The real server beside the model, at the captured settings", {table}});
  }
  if (!subject.description.empty()) {
    page.sections.push_back({"The scenario", {Page::Paragraph{subject.description}}, false});
  }
  if (!subject.notes.empty()) {
    Page::List list;
    for (const Message& note : subject.notes) list.items.push_back(note.English());
    page.sections.push_back({"Notes", {list}});
  }
}

std::vector<Page::Block> Paragraphs(std::vector<std::string> texts) {
  std::vector<Page::Block> blocks;
  for (std::string& text : texts) {
    if (text.empty()) continue;
    blocks.emplace_back(
        Page::Paragraph{std::move(text), blocks.empty() ? Tone::kStrong : Tone::kPlain});
  }
  return blocks;
}

std::string ShowSetting(const Settings& settings, Setting setting) {
  const int64_t value = settings[setting];
  switch (Describe(setting).unit) {
    case SettingUnit::kBytes:
      return value == 0 ? "0" : FormatBytes(value);
    case SettingUnit::kCount:
      return FormatCount(value);
    case SettingUnit::kDurationNs:
      return FormatDurationNs(value);
    default:
      return SpellSettingValue(setting, value);
  }
}

std::string FactOf(const Settings& settings, Setting setting) {
  const std::string value = ShowSetting(settings, setting);
  if (setting == Setting::kProfile) return value;
  if (setting == Setting::kMaxmemoryPolicy) {
    return IsIdeal(settings.policy()) ? value + " (not a Redis setting)" : value;
  }
  if (setting == Setting::kMaxmemory && settings.maxmemory() == 0) return "no maxmemory";
  return std::string(Describe(setting).name) + " " + value;
}

std::string Counted(int64_t count, const std::string& noun) {
  const char* plural = noun.ends_with('s') ? "es" : "s";
  return FormatCount(count) + " " + noun + (count == 1 ? "" : plural);
}

double ShareOf(int64_t part, int64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

std::string ShowShare(double share) {
  if (share > 0 && share < 0.0005) return "<0.1%";
  if (share < 1 && share >= 0.9995) return ">99.9%";
  return FormatPercent(share);
}

Page::Cell CountCell(int64_t count, Tone tone) {
  return count == 0 ? Page::Cell{kNothing, Tone::kFaint} : Page::Cell{FormatCount(count), tone};
}

Page::Cell HitRatioCell(const Counters& counters, Tone tone) {
  if (counters.keyspace_hits + counters.keyspace_misses() == 0) return CountCell(0);
  return {ShowShare(counters.hit_ratio()), tone};
}

void DropEmptyColumns(Page::Table& table) {
  for (auto column = std::ssize(table.columns) - 1; column > 0; --column) {
    const auto is_empty = [&](const std::vector<Page::Cell>& row) {
      return column >= std::ssize(row) || row.begin()[column].text == kNothing;
    };
    if (!std::ranges::all_of(table.rows, is_empty)) continue;
    table.columns.erase(table.columns.begin() + column);
    for (std::vector<Page::Cell>& row : table.rows) {
      if (column < std::ssize(row)) row.erase(row.begin() + column);
    }
  }
}

}  // namespace evictlab
