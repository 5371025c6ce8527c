#include "study/run_story.h"

#include <algorithm>
#include <array>
#include <string>

#include "study/subject.h"

namespace evictlab {
namespace {

std::string When(const RunResult& run, int64_t unix_us) {
  const int64_t elapsed_us = unix_us - run.plan.start_us;
  return elapsed_us < run.duration_us / 500 ? "from the start"
                                            : "after " + FormatDurationUs(elapsed_us);
}

std::string Typically(const Histogram& times_ms) {
  const int64_t median = times_ms.Percentile(0.5);
  return median == 0 ? "under 1 ms" : FormatDurationMs(median);
}

std::string AboutReads(const ClassStats& total) {
  // By MissCause.
  constexpr std::array<const char*, kMissCauseCount> kReasons{
      "had never been stored", "had expired", "had been evicted", "had been deleted",
      "could not be stored for lack of memory"};
  const int64_t misses = total.keyspace_misses();
  const int64_t reads = total.keyspace_hits + misses;
  if (reads == 0) return "";
  if (misses == 0) return "Every read was a hit.";
  const auto* const commonest = std::ranges::max_element(total.misses_by_cause);
  const std::string reason =
      kReasons[static_cast<size_t>(commonest - total.misses_by_cause.begin())];
  const std::string share = *commonest == misses
                                ? "Every miss was"
                                : ShowShare(ShareOf(*commonest, misses)) + " of the misses were";
  return ShowShare(total.hit_ratio()) + " of " + Counted(reads, "read") + " hit. " + share +
         " for a key that " + reason + ".";
}

std::string AboutMemory(const RunResult& run, const ClassStats& total) {
  const Settings& settings = run.final_settings;
  const Stats& stats = run.stats;
  if (total.evicted_keys == 0 && total.rejected_writes == 0) {
    const std::string peak = "Memory peaked at " + FormatBytes(stats.used_memory_peak);
    if (settings.maxmemory() == 0) return peak + ", and nothing was evicted.";
    return peak + ", " + FormatPercent(ShareOf(stats.used_memory_peak, settings.maxmemory()), 0) +
           " of maxmemory, and nothing was evicted.";
  }
  int64_t full_us = std::max(stats.first_eviction_us, stats.first_rejection_us);
  if (stats.first_eviction_us >= 0) full_us = std::min(full_us, stats.first_eviction_us);
  if (stats.first_rejection_us >= 0) full_us = std::min(full_us, stats.first_rejection_us);
  std::string text =
      (settings[Setting::kMaxKeys] > 0 ? "The cache was full " : "Memory was full ") +
      When(run, full_us) + ".";
  if (total.evicted_keys > 0) {
    const std::string who = settings.policy() == run.settings.policy()
                                ? std::string(NameOf(settings.policy()))
                                : "the server";
    text += " To make room, " + who + " evicted " + Counted(total.evicted_keys, "key") +
            ", typically " + Typically(total.age_at_eviction_ms) + " after being written.";
  }
  if (total.rejected_writes > 0) {
    text +=
        " The server refused " + Counted(total.rejected_writes, "write") + " with an OOM error.";
  }
  return text;
}

std::string WhoRemoved(const RunResult& run, const ClassStats& total) {
  const std::string active =
      run.final_settings.expiry() == Expiry::kTimer ? "timers" : "the expire cycle";
  if (total.expired_keys_active == total.expired_keys) return "all removed by " + active;
  if (total.expired_keys_active == 0) return "all removed only when a command touched them";
  return ShowShare(ShareOf(total.expired_keys_active, total.expired_keys)) +
         " of them removed by " + active + " and the rest when a command touched them";
}

std::string AboutExpiry(const RunResult& run, const ClassStats& total) {
  const Population census = run.TotalCensus();
  const Histogram lag = ExpiryLagMs(total, census);
  if (lag.count() == 0) return "";
  std::string text = total.expired_keys == 0 ? "No key was removed for having expired."
                                             : Counted(total.expired_keys, "key") + " expired, " +
                                                   WhoRemoved(run, total) + ".";
  if (lag.max() > 0) {
    text += " A dead key typically stayed in memory for " + Typically(lag) + ", and at worst for " +
            FormatDurationMs(lag.max()) + ".";
  }
  const Sample worst = std::ranges::max(run.timeline, {}, &Sample::stale_bytes);
  if (worst.stale_keys > 0) {
    text += " At their peak, " + Counted(worst.stale_keys, "stale key") + " held " +
            FormatBytes(worst.stale_bytes) + ".";
  }
  if (total.dead_values_served > 0) {
    text += " With no check on access, " + Counted(total.dead_values_served, "read") +
            " got a dead value.";
  }
  return text;
}

std::string AboutChanges(const RunResult& run) {
  std::string changes;
  for (const SettingInfo& info : AllSettings()) {
    if (run.settings.Given(info.setting) == run.final_settings.Given(info.setting)) continue;
    changes += (changes.empty() ? "" : ", ") + std::string(info.name) + " to " +
               ShowSetting(run.final_settings, info.setting);
  }
  return changes.empty() ? "" : "During the run, CONFIG SET changed " + changes + ".";
}

}  // namespace

std::vector<Page::Block> RunStory(const RunResult& run) {
  const ClassStats total = run.stats.Total();
  std::vector<std::string> parts{AboutReads(total), AboutMemory(run, total),
                                 AboutExpiry(run, total), AboutChanges(run)};
  // With no pressure on memory, expiry is the news.
  if (total.evicted_keys == 0 && total.rejected_writes == 0) std::swap(parts[1], parts[2]);
  return Paragraphs(std::move(parts));
}

}  // namespace evictlab
