#include "study/run_page.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "study/columns.h"
#include "study/findings.h"
#include "study/run_story.h"
#include "study/timeline_charts.h"

namespace evictlab {
namespace {

constexpr size_t kClassesShown = 12;
constexpr size_t kClassNameWidth = 22;

std::vector<Page::Highlight> Highlights(const RunResult& run, const ClassStats& total) {
  std::vector<Page::Highlight> figures;
  if (total.keyspace_hits + total.keyspace_misses() > 0) {
    figures.push_back({ShowShare(total.hit_ratio()), "Hit ratio", Tone::kGood});
  }
  figures.push_back({FormatBytes(run.stats.used_memory_peak), "Peak memory", Tone::kMemory});
  figures.push_back({FormatCount(total.evicted_keys), "Keys evicted", Tone::kEviction});
  figures.push_back({FormatCount(total.expired_keys), "Keys expired", Tone::kExpiry});
  if (total.rejected_writes > 0) {
    figures.push_back({FormatCount(total.rejected_writes), "Writes refused", Tone::kWarning});
  }
  return figures;
}

Page::Section Findings(const RunResult& run) {
  Page::Section section{.title = "Findings"};
  for (const Finding& finding : FindingsOf(run)) {
    section.blocks.emplace_back(
        Page::Callout{finding.what.English(),
                      {{"Seen:", finding.evidence.English()}, {"Try:", finding.change.English()}}});
  }
  return section;
}

Page::Section Reads(const ClassStats& total) {
  struct Outcome {
    const char* label;
    Tone tone;
  };
  constexpr std::array<Outcome, kMissCauseCount> kByCause{
      {{"miss: first seen", Tone::kFaint},
       {"miss: expired", Tone::kExpiry},
       {"miss: evicted", Tone::kEviction},
       {"miss: deleted", Tone::kFaint},
       {"miss: write refused", Tone::kWarning}}};
  const int64_t reads = total.keyspace_hits + total.keyspace_misses();
  Page::Table table{.columns = {{"", true}, {""}, {""}, {""}}};
  const auto add = [&](Outcome outcome, int64_t count) {
    if (count == 0) return;
    const double share = ShareOf(count, reads);
    table.rows.push_back(
        {{outcome.label}, {FormatCount(count)}, {ShowShare(share)}, {"", outcome.tone, share}});
  };
  add({"hit", Tone::kGood}, total.keyspace_hits);
  for (size_t cause = 0; cause < kMissCauseCount; ++cause)
    add(kByCause[cause], total.misses_by_cause[cause]);
  if (reads == 0) return {};
  return {"Reads", {table}};
}

Page::Section Classes(const RunResult& run) {
  std::vector<size_t> classes = ClassesInUse(run);
  if (classes.size() < 2) return {};
  const auto reads = [&](size_t i) {
    return run.stats.classes[i].keyspace_hits + run.stats.classes[i].keyspace_misses();
  };
  std::ranges::stable_sort(classes, std::greater(),
                           [&](size_t i) { return reads(i) + run.stats.classes[i].writes; });
  const size_t left_out = classes.size() - std::min(classes.size(), kClassesShown);
  classes.resize(classes.size() - left_out);

  Page::Table table{.columns = {{"", true},
                                {"reads"},
                                {"hit ratio"},
                                {"evicted"},
                                {"expired"},
                                {"refused"},
                                {"holds"},
                                {"stale"}}};
  for (const size_t i : classes) {
    const ClassStats& stats = run.stats.classes[i];
    table.rows.push_back({{Printable(run.class_names[i], kClassNameWidth)},
                          CountCell(reads(i)),
                          HitRatioCell(stats),
                          CountCell(stats.evicted_keys),
                          CountCell(stats.expired_keys),
                          CountCell(stats.rejected_writes, Tone::kWarning),
                          {FormatBytes(run.census[i].stored.bytes)},
                          CountCell(run.census[i].stale.keys)});
  }
  DropEmptyColumns(table);
  Page::Section section{"By key class", {table}};
  if (left_out > 0) {
    section.blocks.emplace_back(
        Page::Paragraph{"And " + Counted(static_cast<int64_t>(left_out), "quieter class") +
                            ": --json has them all.",
                        Tone::kFaint});
  }
  return section;
}

std::string Spread(const Histogram& values, std::string (*format)(int64_t)) {
  return "median " + format(values.Percentile(0.5)) + ", p99 " + format(values.Percentile(0.99)) +
         ", max " + format(values.max());
}

Page::Section Figures(const RunResult& run, const ClassStats& total) {
  const Stats& stats = run.stats;
  const Population census = run.TotalCensus();
  const auto cpu = [&](int64_t ns) { return ShowShare(run.CpuShare(ns)); };
  Page::Table table{.columns = {{"", true}, {"", true}}};
  const auto add = [&](const char* label, const std::string& value) {
    table.rows.push_back({{label, Tone::kFaint}, {value}});
  };
  add("keys at the end", FormatCount(census.stored.keys) + ": " +
                             FormatCount(census.with_deadline.keys) + " with a TTL, " +
                             FormatCount(census.stale.keys) + " stale");
  add("memory at the end", FormatBytes(run.memory.total()) + ": keys " +
                               FormatBytes(run.memory.keys) + ", tables " +
                               FormatBytes(run.memory.tables) + ", other " +
                               FormatBytes(run.memory.idle + run.memory.client_buffers));
  if (const Histogram lag = ExpiryLagMs(total, census); lag.count() > 0)
    add("expiry lag", Spread(lag, FormatDurationMs));
  if (stats.slow_cycles + stats.fast_cycles > 0) {
    add("expire cycles",
        FormatCount(stats.slow_cycles) + " slow, " + FormatCount(stats.fast_cycles) + " fast; " +
            FormatCount(stats.expired_time_cap_reached_count) + " ran out of time");
  }
  if (total.evicted_keys > 0)
    add("age at eviction", Spread(total.age_at_eviction_ms, FormatDurationMs));
  if (total.stall_us.count() > 0) {
    add("client stalls",
        FormatCount(total.stall_us.count()) + ": " + Spread(total.stall_us, FormatDurationUs));
  }
  add("CPU", "expiry " + cpu(total.expiry_cpu_ns) + ", eviction " + cpu(total.eviction_cpu_ns));
  if (stats.timer_heap_cpu_ns + stats.timer_list_cpu_ns > 0) {
    add("CPU for timers", cpu(stats.timer_heap_cpu_ns) + " in a heap, " +
                              cpu(stats.timer_list_cpu_ns) + " in an unsorted list");
  }
  if (run.replica) {
    add("replica", Counted(run.replica->divergence.missing_keys, "key") + " missing, " +
                       FormatCount(run.replica->divergence.outdated_keys) + " outdated, " +
                       FormatCount(run.replica->evicted_keys) + " evicted");
  }
  return {"The server", {table}};
}

Page::Section Charts(const RunResult& run) {
  using enum Measure;
  Page::Section section{.title = "Over time"};
  for (const Measure measure : {kHitRatio, kMemory, kRejectedPerSecond, kStaleKeys,
                                kEvictedPerSecond, kExpiredPerSecond, kKeys, kExpiryCpu}) {
    if (IsWorthCharting(run.timeline, measure))
      section.blocks.emplace_back(TimelineChart(run.timeline, measure));
  }
  return section;
}

}  // namespace

Page RunPage(const Subject& subject, const RunResult& run) {
  const ClassStats total = run.stats.Total();
  Page page = StartPage(subject, run, {});
  page.highlights = Highlights(run, total);
  page.sections = {{"", RunStory(run)}, Findings(run),       Reads(total),
                   Classes(run),        Figures(run, total), Charts(run)};
  AppendEvidence(page, subject);
  std::erase_if(page.sections, [](const Page::Section& section) { return section.blocks.empty(); });
  return page;
}

}  // namespace evictlab
