#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "base/units.h"
#include "study/inspect/pages.h"
#include "study/subject.h"

namespace evictlab {
namespace {

// Above this, INFO's estimate of dead keys is more than the expire cycle aims to leave.
constexpr double kManyStalePercent = 10;
constexpr double kNearlyFull = 0.95;
constexpr double kFragmented = 1.5;
constexpr int64_t kLeastWasteShown = int64_t{32} << 20;
constexpr int64_t kLongestUptimeSeconds = 4'000'000'000;

std::string ShowSeconds(int64_t seconds) {
  return FormatDurationNs(std::min(seconds, kLongestUptimeSeconds) * kNsPerSecond);
}

// Counts since the server started, or between two dumps.
struct Activity {
  std::optional<int64_t> hits;
  std::optional<int64_t> misses;
  std::optional<int64_t> evicted;
  std::optional<int64_t> expired;

  explicit Activity(const Info& info, const Info* earlier = nullptr) {
    const auto count = [&](std::string_view field) -> std::optional<int64_t> {
      const std::optional<int64_t> now = info.Integer(field);
      const std::optional<int64_t> before = earlier != nullptr ? earlier->Integer(field) : 0;
      return now && before ? std::optional(*now - *before) : std::nullopt;
    };
    hits = count("keyspace_hits");
    misses = count("keyspace_misses");
    evicted = count("evicted_keys");
    expired = count("expired_keys");
  }

  int64_t reads() const { return hits && misses ? *hits + *misses : 0; }
  // The least of the counts, which is negative if the dumps are the wrong way round.
  int64_t least() const {
    return std::min(
        {hits.value_or(0), misses.value_or(0), evicted.value_or(0), expired.value_or(0)});
  }

  void AddRows(Page::Table& table) const {
    if (reads() > 0) {
      table.rows.push_back(
          {{"Hit ratio"},
           {ShowShare(ShareOf(hits.value_or(0), reads())) + " of " + Counted(reads(), "read"),
            Tone::kStrong}});
    }
    if (evicted) table.rows.push_back({{"Evicted"}, {Counted(*evicted, "key"), Tone::kEviction}});
    if (expired) table.rows.push_back({{"Expired"}, {Counted(*expired, "key"), Tone::kExpiry}});
  }

  void Conclude(Page::List& list, const std::string& period) const {
    if (!evicted || misses.value_or(0) == 0 || reads() == 0) return;
    if (*evicted == 0) {
      list.items.emplace_back(
          "Nothing was evicted, so more memory or another policy would not have saved one miss. "
          "The misses are of keys that expired, were deleted or were never stored.");
    } else if (*evicted < misses) {
      list.items.push_back(
          "If every miss is refilled, an eviction costs at most one. Even unlimited memory would "
          "then have scored at most " +
          ShowShare(ShareOf(hits.value_or(0) + *evicted, reads())) + " " + period + ".");
    } else {
      list.items.emplace_back(
          "There were enough evictions to explain every miss, so more memory may well help.");
    }
  }
};

Page::Table Facts() { return {{{"", true}, {"", true}}}; }

void ConcludeFromMemory(const Info& info, Page::List& list) {
  const std::optional<int64_t> limit = info.Integer("maxmemory");
  const std::optional<int64_t> used = info.Integer("used_memory");
  const std::optional<int64_t> choice = LastValueOf(info.assignments, Setting::kMaxmemoryPolicy);
  const bool full = limit > 0 && used && ShareOf(*used, *limit) >= kNearlyFull;
  if (limit == 0) {
    list.items.emplace_back(
        "There is no maxmemory, so nothing is ever evicted and memory can grow until the system "
        "runs out.");
  } else if (choice && static_cast<Policy>(*choice) == Policy::kNoEviction && full) {
    list.items.emplace_back(
        "Memory is full or nearly so under noeviction: at the limit, writes fail with OOM.");
  } else if (choice && IsVolatile(static_cast<Policy>(*choice)) && info.keys() > info.expires()) {
    const int64_t keys = info.keys().value_or(0);
    list.items.push_back(ShowShare(ShareOf(keys - info.expires().value_or(0), keys)) +
                         " of the keys have no TTL, and this policy can never evict them. If they "
                         "fill the memory, writes fail with OOM.");
  }
  const int64_t resident = info.Integer("used_memory_rss").value_or(0);
  if (used > 0 && ShareOf(resident, *used) >= kFragmented && resident - *used >= kLeastWasteShown) {
    list.items.push_back("The process holds " + FormatBytes(resident) +
                         ", well over used_memory. maxmemory limits only the latter.");
  }
}

Page::List Conclusions(const Info& info) {
  Page::List list;
  Activity(info).Conclude(list, "since the start, warming up included");
  ConcludeFromMemory(info, list);
  if (const double stale = info.Number("expired_stale_perc").value_or(0);
      stale > kManyStalePercent && stale <= 100) {
    list.items.push_back("The server estimates that " + FormatPercent(stale / 100) +
                         " of the keys with a TTL are past it and still in memory.");
  }
  if (info.is_replica) {
    list.items.emplace_back(
        "This is a replica. Its primary decides what expires and, by default, what is evicted, so "
        "look there.");
  }
  return list;
}

}  // namespace

Page DescribeInput(const Conf& conf) {
  Page::Table table{{{"Setting", true}, {"Value", true}, {"Default", true}}};
  for (const SettingInfo& info : AllSettings()) {
    const std::optional<int64_t> value = LastValueOf(conf.assignments, info.setting);
    if (info.group != SettingGroup::kRedis) continue;
    const bool changed = value && *value != info.default_value;
    table.rows.push_back({{std::string(info.name)},
                          value ? Page::Cell{SpellSettingValue(info.setting, *value),
                                             changed ? Tone::kStrong : Tone::kPlain}
                                : Page::Cell{"not set", Tone::kFaint},
                          {SpellSettingValue(info.setting, info.default_value), Tone::kFaint}});
  }
  Page page{.facts = {"Redis configuration"}, .sections = {{"", {std::move(table)}}}};
  if (LastValueOf(conf.assignments, Setting::kMaxmemory).value_or(0) == 0) {
    page.sections[0].blocks.emplace_back(
        Page::Paragraph{"With no maxmemory, nothing is ever evicted."});
  }
  return page;
}

Page DescribeInput(const Info& info) {
  Page page{.facts = {"INFO dump"}};
  if (!info.version.empty())
    page.facts.push_back((info.server == "valkey" ? "Valkey " : "Redis ") + info.version);
  if (const auto uptime = info.Integer("uptime_in_seconds"))
    page.facts.push_back("up " + ShowSeconds(*uptime));

  Page::Table table = Facts();
  Activity(info).AddRows(table);
  const std::optional<int64_t> limit = info.Integer("maxmemory");
  if (const std::optional<int64_t> used = info.Integer("used_memory")) {
    table.rows.push_back(
        {{"Memory"},
         {FormatBytes(*used) + (limit > 0 ? " of " + FormatBytes(limit.value_or(0)) : ""),
          Tone::kMemory}});
  }
  if (const std::optional<int64_t> keys = info.keys()) {
    table.rows.push_back({{"Keys"},
                          {FormatCount(*keys) + ", " +
                           ShowShare(ShareOf(info.expires().value_or(0), *keys)) + " with a TTL"}});
  }
  for (const auto& [label, setting] :
       {std::pair("Policy", Setting::kMaxmemoryPolicy), {"Profile", Setting::kProfile}}) {
    if (const std::optional<int64_t> value = LastValueOf(info.assignments, setting)) {
      table.rows.push_back({{label}, {SpellSettingValue(setting, *value)}});
    }
  }
  if (!table.rows.empty()) page.sections.push_back({"", {std::move(table)}});
  if (Page::List list = Conclusions(info); !list.items.empty())
    page.sections.push_back({"What it shows", {std::move(list)}});
  AppendNotes(page, info.notes);
  return page;
}

Page DescribeInterval(const Info& first, const Info& second) {
  const bool swapped = Activity(second, &first).least() < 0;
  const Info& earlier = swapped ? second : first;
  const Info& later = swapped ? first : second;
  const Activity activity(later, &earlier);
  Page page{.title = "Between the two dumps"};
  const bool same_run =
      first.run_id.empty() || second.run_id.empty() || first.run_id == second.run_id;
  if (!same_run || activity.least() < 0) {
    page.sections.push_back(
        {"",
         {Page::Paragraph{"They cannot be compared: they are from different servers, or it was "
                          "restarted or its counters were reset in between.",
                          Tone::kWarning}}});
    return page;
  }
  const std::optional<int64_t> from = earlier.Integer("uptime_in_seconds");
  const std::optional<int64_t> to = later.Integer("uptime_in_seconds");
  if (from && to) page.facts.push_back(ShowSeconds(std::abs(*to - *from)));
  Page::Table table = Facts();
  activity.AddRows(table);
  page.sections.push_back({"", {std::move(table)}});
  Page::List list;
  activity.Conclude(list, "in this interval");
  if (!list.items.empty()) page.sections.push_back({"What it shows", {std::move(list)}});
  return page;
}

void AppendLimitsOfInfo(Page& page, size_t dumps) {
  Page::List limits{
      {"The hit ratio with another size or policy. That turns on how soon keys are used again, and "
       "INFO has no record of it.",
       "Which keys miss, or which are evicted."}};
  if (dumps == 1)
    limits.items.emplace_back(
        "How the cache does now. The counts run from the server's start, warming up included; two "
        "dumps a minute apart give the present.");
  page.sections.push_back({"What INFO cannot tell", {std::move(limits)}});
  page.sections.push_back(
      {"Capturing more, safely",
       {Page::Code{"redis-cli INFO > before.info\n"
                   "timeout 60 redis-cli MONITOR > capture.log\n"
                   "redis-cli INFO > after.info\n"
                   "evictlab advise --trace capture.log --info before.info --info after.info \\\n"
                   "  --target-hit-ratio 0.9"},
        Page::List{{"MONITOR can halve throughput. Keep it short, and away from the peak.",
                    "Run it next to the server and write to a fast disk. Output that the client "
                    "has not read counts against maxmemory, and can evict the whole cache.",
                    "The log holds every key and value. Guard it like the data itself."}}}});
}

}  // namespace evictlab
