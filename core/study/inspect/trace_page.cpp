#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/units.h"
#include "study/inspect/pages.h"
#include "study/subject.h"

namespace evictlab {
namespace {

constexpr std::array<std::string_view, kTraceFormatNames.size()> kFormatTitles{
    "CSV trace",     "list of keys", "MONITOR log",
    "Twitter trace", "Meta trace",   "oracleGeneral trace"};
constexpr size_t kMaxCommandsShown = 12;

Page::Cell Nothing() { return {"-", Tone::kFaint}; }

std::string Share(int64_t part, int64_t whole) { return ShowShare(ShareOf(part, whole)); }

Page::Section Overview(const TraceSummary& trace) {
  const TraceSummary::Usage& all = trace.all;
  std::string text = Counted(trace.requests, "request") + " for " + Counted(all.keys, "key");
  if (trace.databases > 1) text += " in " + Counted(trace.databases, "database");
  text += " over " + FormatDurationUs(trace.duration_us);
  if (trace.duration_us > 0) {
    const double rate = ShareOf(trace.requests, trace.duration_us) * kUsPerSecond;
    text +=
        ", " + (rate < 10 ? FormatFixed(rate, 2) : FormatCount(std::llround(rate))) + " a second";
  }
  const char* separator = ": ";
  for (const auto& [count, what] : {std::pair(all.reads, "reads"),
                                    {all.writes, "writes"},
                                    {all.deletes, "deletes"},
                                    {all.ttl_changes, "TTL changes"}}) {
    if (count > 0)
      text += std::exchange(separator, ", ") + Share(count, trace.requests) + " " + what;
  }
  return {"", {Page::Paragraph{text + "."}}};
}

Page::Section Classes(const TraceSummary& trace) {
  Page::Table table{
      {{"Class", true}, {"Keys"}, {"Requests"}, {"Reads"}, {"Size"}, {"With TTL"}, {"TTL"}}};
  for (const TraceSummary::Usage& usage : trace.classes) {
    const bool has_ttls = usage.ttl_ms.count() > 0;
    table.rows.push_back(
        {{usage.name},
         {FormatCount(usage.keys)},
         {Share(usage.requests(), trace.requests)},
         {Share(usage.reads, usage.requests())},
         usage.value_bytes.count() > 0 ? Page::Cell{FormatBytes(usage.value_bytes.Percentile(0.5))}
                                       : Nothing(),
         has_ttls ? Page::Cell{Share(usage.ttl_ms.count(), usage.keys)} : Nothing(),
         has_ttls ? Page::Cell{FormatDurationMs(usage.ttl_ms.Percentile(0.5))} : Nothing()});
  }
  return {"Key classes, with median size and TTL", {std::move(table)}};
}

Page::Section SizesAndTtls(const TraceSummary::Usage& all) {
  Page::Table table{{{"", true}, {"Keys"}, {"Mean"}, {"Median"}, {"90%"}, {"99%"}, {"Largest"}}};
  const auto add = [&](const char* label, const Histogram& values, std::string (*show)(int64_t)) {
    if (values.count() == 0) return;
    table.rows.push_back({{label},
                          {FormatCount(values.count())},
                          {show(std::llround(values.mean()))},
                          {show(values.Percentile(0.5))},
                          {show(values.Percentile(0.9))},
                          {show(values.Percentile(0.99))},
                          {show(values.max())}});
  };
  add("Value size", all.value_bytes, FormatBytes);
  add("TTL", all.ttl_ms, FormatDurationMs);

  Page::Section section{"Sizes and TTLs"};
  if (!table.rows.empty()) section.blocks.emplace_back(std::move(table));
  std::string gaps = all.ttl_ms.count() == 0 ? "No key is given a TTL. " : "";
  if (const int64_t unsized = all.keys - all.value_bytes.count(); unsized > 0) {
    gaps += "The size of " + Counted(unsized, "key") + " (" + Share(unsized, all.keys) +
            ") is never shown; below, each counts as its class's mean. ";
  }
  if (!gaps.empty()) section.blocks.emplace_back(Page::Paragraph{gaps.substr(0, gaps.size() - 1)});
  return section;
}

Page::Section Popularity(const TraceSummary& trace) {
  Page::Table table{{{"Share of requests"}, {"Busiest keys"}, {"Of all keys"}, {"Memory"}}};
  for (const TraceSummary::HotSet& set : trace.hot_sets) {
    table.rows.push_back({{FormatPercent(set.share, 0)},
                          {FormatCount(set.keys)},
                          {Share(set.keys, trace.all.keys)},
                          {FormatBytes(set.bytes)}});
  }
  std::string text = Share(trace.keys_used_once, trace.all.keys) + " of the keys are used once.";
  if (trace.zipf_exponent)
    text += " The busier ones fall off like Zipf " + FormatFixed(*trace.zipf_exponent, 2) + ".";
  return {"Popularity", {std::move(table), Page::Paragraph{text}}};
}

Page::Section WorkingSet(const TraceSummary& trace) {
  Page::Table table{{{"In the first"}, {"Requests"}, {"Keys used"}, {"Memory"}, {"", true}}};
  for (const TraceSummary::Growth& point : trace.growth) {
    table.rows.push_back({{FormatDurationUs(point.duration_us)},
                          {FormatCount(point.requests)},
                          {FormatCount(point.keys)},
                          {FormatBytes(point.bytes)},
                          {"", Tone::kMemory, ShareOf(point.keys, trace.all.keys)}});
  }
  std::string text = "Memory is roughly what " + std::string(kProfiles[kDefaultProfile].name) +
                     " would need to hold them all at once.";
  if (trace.first_reads > 0) {
    text += " " + Share(trace.first_reads, trace.all.reads) +
            " of reads are their key's first use, so a cache that starts empty hits at most " +
            Share(trace.all.reads - trace.first_reads, trace.all.reads) + ".";
  }
  return {"Working set", {std::move(table), Page::Paragraph{text}}};
}

// The most called, and every one that is only approximated.
Page::Section Commands(const TraceSummary& trace) {
  Page::Table table{{{"Command", true}, {"Calls"}, {"", true}}};
  int64_t others = 0;
  for (const CommandCount& command : trace.commands) {
    if (table.rows.size() >= kMaxCommandsShown && command.coverage != Coverage::kApproximated) {
      others += command.calls;
      continue;
    }
    const Tone tone = command.coverage == Coverage::kApproximated ? Tone::kWarning : Tone::kFaint;
    table.rows.push_back({{command.name},
                          {FormatCount(command.calls)},
                          {std::string(NameOf(command.coverage)), tone}});
  }
  if (others > 0) table.rows.push_back({{"the rest", Tone::kFaint}, {FormatCount(others)}, {}});
  return {"Commands", {std::move(table)}};
}

}  // namespace

Page DescribeInput(const TraceSummary& trace) {
  Page page{.facts = {std::string(kFormatTitles[static_cast<size_t>(trace.format)])},
            .sections = {Overview(trace)}};
  if (trace.all.keys > 0) {
    page.sections.insert(page.sections.end(), {Classes(trace), SizesAndTtls(trace.all),
                                               Popularity(trace), WorkingSet(trace)});
  }
  if (!trace.commands.empty()) page.sections.push_back(Commands(trace));
  AppendNotes(page, trace.notes);
  return page;
}

}  // namespace evictlab
