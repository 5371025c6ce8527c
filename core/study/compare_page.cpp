#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.h"
#include "study/runs_page.h"
#include "study/timeline_charts.h"

namespace evictlab {
namespace {

// Another seed moves a hit ratio by about this much, so a smaller lead is a tie.
constexpr double kTie = 0.001;
constexpr size_t kRedisLines = 4;

struct Entrant {
  const RunResult* run;
  Counters total;

  Policy policy() const { return run->settings.policy(); }
  std::string name() const { return std::string(NameOf(policy())); }
  std::string label() const { return FactOf(run->settings, Setting::kMaxmemoryPolicy); }
  bool refused() const { return total.rejected_writes > 0; }
  double hit_ratio() const { return total.hit_ratio(); }
  int64_t misses_from_eviction() const {
    return total.misses_by_cause[static_cast<size_t>(MissCause::kEvicted)];
  }
};

// Redis's policies and the ideal ones, each with the best first. A server that refuses writes can
// score well by freezing its contents, so those that refuse none come first.
struct Ranking {
  std::vector<Entrant> redis;
  std::vector<Entrant> ideal;
};

Ranking Rank(std::span<const RunResult> runs) {
  Ranking ranking;
  for (const RunResult& run : runs) {
    (IsIdeal(run.settings.policy()) ? ranking.ideal : ranking.redis)
        .push_back({&run, run.stats.TotalCounters()});
  }
  const auto merit = [](const Entrant& entrant) {
    return std::pair(!entrant.refused(), entrant.hit_ratio());
  };
  std::ranges::stable_sort(ranking.redis, std::greater(), merit);
  std::ranges::stable_sort(ranking.ideal, std::greater(), merit);
  return ranking;
}

const Entrant* Find(std::span<const Entrant> entrants, Policy policy) {
  const auto found = std::ranges::find(entrants, policy, &Entrant::policy);
  return found == entrants.end() ? nullptr : &*found;
}

std::string Points(double difference) {
  return FormatFixed(100 * std::abs(difference), 1) + " points";
}

bool Beats(const Entrant& best, const Entrant& other) {
  return best.refused() != other.refused() || best.hit_ratio() - other.hit_ratio() >= kTie;
}

std::string Verdict(const Ranking& ranking, const Entrant* configured) {
  const Entrant& best = ranking.redis[0];
  const bool outscored = std::ranges::any_of(
      ranking.redis, [&](const Entrant& other) { return other.hit_ratio() > best.hit_ratio(); });
  const std::string lead = outscored ? "Of the policies that refuse no writes, " : "";
  if (configured != nullptr && !Beats(best, *configured)) {
    return (outscored ? lead + "none" : "No Redis policy here") +
           " does better than the configured " + configured->name() + ", which hits " +
           ShowShare(configured->hit_ratio()) + " of reads.";
  }
  const std::string text =
      lead + best.name() + " does best. It hits " + ShowShare(best.hit_ratio()) + " of reads";
  if (configured == nullptr) return text + ".";
  return text + ", against " + ShowShare(configured->hit_ratio()) + " for the configured " +
         configured->name() + ".";
}

// Why the best is ahead, and what it costs.
std::string Reasons(const Entrant& best, const Entrant& configured) {
  std::string text;
  if (configured.refused()) {
    text = configured.name() + " refused " + Counted(configured.total.rejected_writes, "write") +
           " with an OOM error.";
  }
  if (!Beats(best, configured)) return text;
  if (!configured.refused() && configured.misses_from_eviction() > best.misses_from_eviction()) {
    text = "It chooses its victims better: " + Counted(best.misses_from_eviction(), "miss") +
           " came from eviction, against " + FormatCount(configured.misses_from_eviction()) + ".";
  }
  const auto reach = [](Policy policy) {
    return policy == Policy::kNoEviction ? 0 : IsVolatile(policy) ? 1 : 2;
  };
  if (reach(best.policy()) > reach(configured.policy())) {
    text += " But under " + best.name() + " any key " +
            (IsVolatile(best.policy()) ? "with a TTL can be evicted."
                                       : "can be evicted, even one with no TTL.");
  }
  return std::string(Trim(text));
}

std::string Headroom(const Ranking& ranking) {
  std::string text;
  const Entrant* sampled = Find(ranking.redis, Policy::kAllKeysLru);
  const Entrant* exact = Find(ranking.ideal, Policy::kIdealLru);
  if (sampled != nullptr && exact != nullptr) {
    const double gap = exact->hit_ratio() - sampled->hit_ratio();
    text = std::abs(gap) < kTie ? "Sampled LRU does as well as exact LRU here. "
                                : "Sampled LRU is " + Points(gap) +
                                      (gap > 0 ? " behind" : " ahead of") + " exact LRU. ";
  }
  if (const Entrant* belady = Find(ranking.ideal, Policy::kBelady)) {
    text += "Belady's rule, which knows the future, hits " + ShowShare(belady->hit_ratio()) + ".";
  }
  return std::string(Trim(text));
}

Page::Section Story(const Ranking& ranking, std::span<const RunResult> runs, Policy configured) {
  const auto was_full = [](const RunResult& run) {
    return run.stats.first_eviction_us >= 0 || run.stats.first_rejection_us >= 0;
  };
  const Counters first = runs[0].stats.TotalCounters();
  std::vector<std::string> parts;
  if (std::ranges::none_of(runs, was_full)) {
    parts = {"Memory never filled up, so the policy makes no difference.",
             "It peaked at " + FormatBytes(runs[0].stats.used_memory_peak) +
                 ". Set --maxmemory below that to tell the policies apart."};
  } else if (first.keyspace_hits + first.keyspace_misses() == 0) {
    parts = {
        "This traffic has no reads, so the policies differ only in what they evict and refuse."};
  } else if (!ranking.redis.empty()) {
    const Entrant* current = Find(ranking.redis, configured);
    parts = {Verdict(ranking, current),
             current == nullptr ? "" : Reasons(ranking.redis[0], *current), Headroom(ranking)};
  }
  const auto switches = [](const RunResult& run) {
    return run.settings.policy() != run.final_settings.policy();
  };
  if (std::ranges::any_of(runs, switches)) {
    parts.emplace_back(
        "The traffic changes the policy with CONFIG SET, so each row is the policy that a run "
        "starts with.");
  }
  return {"", Paragraphs(std::move(parts))};
}

Page::Table Standings(const Ranking& ranking, Policy configured) {
  Page::Table table{
      .columns = {{"policy", true}, {"hit ratio"}, {""}, {"evicted"}, {"refused"}, {"expired"}}};
  const auto add = [&](const Entrant& entrant) {
    const bool is_configured = entrant.policy() == configured;
    const Tone tone = is_configured ? Tone::kStrong : Tone::kPlain;
    const Tone bar = IsIdeal(entrant.policy()) ? Tone::kFaint
                     : entrant.refused()       ? Tone::kWarning
                                               : Tone::kGood;
    table.rows.push_back({{entrant.name() + (is_configured ? " *" : ""), tone},
                          HitRatioCell(entrant.total, tone),
                          {"", bar, entrant.hit_ratio()},
                          CountCell(entrant.total.evicted_keys),
                          CountCell(entrant.total.rejected_writes, Tone::kWarning),
                          CountCell(entrant.total.expired_keys)});
  };
  const auto refusing = std::ranges::find_if(ranking.redis, &Entrant::refused);
  std::for_each(ranking.redis.begin(), refusing, add);
  if (refusing != ranking.redis.end())
    table.rows.push_back({{"These refused writes with an OOM error"}});
  std::for_each(refusing, ranking.redis.end(), add);
  if (!ranking.ideal.empty()) table.rows.push_back({{"Ideal baselines, not Redis settings"}});
  std::ranges::for_each(ranking.ideal, add);
  DropEmptyColumns(table);
  return table;
}

// The best Redis policy, the configured one, and the best baseline.
std::vector<const Entrant*> Notable(const Ranking& ranking, Policy configured) {
  std::vector<const Entrant*> notable;
  for (const Entrant& entrant : ranking.redis) {
    if (notable.empty() || entrant.policy() == configured) notable.push_back(&entrant);
  }
  if (!ranking.ideal.empty()) notable.push_back(ranking.ideal.data());
  return notable;
}

// The configured policy, the best few that differ from it and from each other, and two baselines.
Chart HitRatioOverTime(const Ranking& ranking, Policy configured) {
  std::vector<const Entrant*> shown;
  if (const Entrant* current = Find(ranking.redis, configured)) shown.push_back(current);
  for (const Entrant& entrant : ranking.redis) {
    const auto alike = [&](const Entrant* other) {
      return std::abs(other->hit_ratio() - entrant.hit_ratio()) < kTie;
    };
    if (shown.size() < kRedisLines && std::ranges::none_of(shown, alike)) shown.push_back(&entrant);
  }
  for (const Entrant& entrant : ranking.ideal) {
    if (entrant.policy() != Policy::kIdealLfu || shown.empty()) shown.push_back(&entrant);
  }
  Chart chart = TimelineChart(shown[0]->run->timeline, Measure::kHitRatio);
  chart.kind = Chart::Kind::kRace;
  chart.series.clear();
  for (const Entrant* entrant : shown) {
    constexpr size_t kPoints = 60;
    chart.series.push_back(
        {.label = entrant->label(),
         .points = TimelineSeries(entrant->run->timeline, Measure::kHitRatio, kPoints).points,
         .dashed = IsIdeal(entrant->policy())});
  }
  return chart;
}

}  // namespace

Page ComparePage(const Subject& subject, std::span<const RunResult> runs, Policy configured) {
  const Ranking ranking = Rank(runs);
  Page page = StartPage(subject, runs[0], std::array{Setting::kMaxmemoryPolicy});
  for (const Entrant* entrant : Notable(ranking, configured)) {
    const bool ideal = IsIdeal(entrant->policy());
    page.highlights.push_back(
        {HitRatioCell(entrant->total).text,
         entrant->label() + (entrant->policy() == configured ? ", configured" : ""),
         ideal                             ? Tone::kFaint
         : entrant == ranking.redis.data() ? Tone::kGood
                                           : Tone::kPlain});
  }
  page.sections.push_back(Story(ranking, runs, configured));

  Page::Section standings{"Policies on the same traffic", {Standings(ranking, configured)}};
  std::string footnote;
  if (Find(ranking.redis, configured) != nullptr || Find(ranking.ideal, configured) != nullptr) {
    footnote = "* The configured policy. ";
  }
  if (Find(ranking.ideal, Policy::kBelady) != nullptr) {
    footnote += "With mixed sizes or TTLs, belady is a reference and not an optimum.";
  }
  if (!footnote.empty())
    standings.blocks.emplace_back(Page::Paragraph{std::string(Trim(footnote)), Tone::kFaint});
  page.sections.push_back(std::move(standings));

  if (IsWorthCharting(runs[0].timeline, Measure::kHitRatio)) {
    page.sections.push_back({"Over time", {HitRatioOverTime(ranking, configured)}, false});
  }
  AppendEvidence(page, subject);
  return page;
}

}  // namespace evictlab
