// Totals, the census and the timeline.

#include <algorithm>
#include <limits>

#include "base/text.h"
#include "traffic/scenario/vocabulary.h"
#include "watch/lab_json.h"

namespace evictlab {
namespace {

using vocabulary::Words;

constexpr size_t kMaxSlotsCounted = 100'000;
constexpr double kNone = std::numeric_limits<double>::quiet_NaN();
// In the order of MissCause.
constexpr auto kMissCauses = Words("first_seen", "expired", "evicted", "deleted", "write_rejected");

void WriteCounters(JsonWriter& json, const Counters& counters) {
  json.Field("keyspace_hits", counters.keyspace_hits)
      .Field("keyspace_misses", counters.keyspace_misses())
      .Field("hit_ratio", counters.hit_ratio())
      .Field("writes", counters.writes)
      .Field("rejected_writes", counters.rejected_writes)
      .Field("expired_keys", counters.expired_keys)
      .Field("expired_keys_active", counters.expired_keys_active)
      .Field("evicted_keys", counters.evicted_keys)
      .Field("dead_values_served", counters.dead_values_served)
      .Field("expiry_cpu_ms", Milliseconds(counters.expiry_cpu_ns))
      .Field("eviction_cpu_ms", Milliseconds(counters.eviction_cpu_ns));
  json.Key("misses_by_cause").BeginObject();
  for (size_t i = 0; i < kMissCauseCount; ++i)
    json.Field(kMissCauses[i], counters.misses_by_cause[i]);
  json.End();
}

void WriteSpread(JsonWriter& json, std::string_view name, const Histogram& histogram,
                 double per_ms = 1) {
  json.Key(name)
      .BeginObject()
      .Field("count", histogram.count())
      .Field("mean", histogram.mean() / per_ms)
      .Field("p50", static_cast<double>(histogram.Percentile(0.5)) / per_ms)
      .Field("p99", static_cast<double>(histogram.Percentile(0.99)) / per_ms)
      .Field("max", static_cast<double>(histogram.max()) / per_ms)
      .End();
}

KeysAndBytes Stale(const LiveRun& run) {
  const Keyspace& keyspace = run.server().keyspace();
  if (keyspace.expires() == 0) return {};
  if (keyspace.entries().size() > kMaxSlotsCounted) {
    const Sample& last = run.simulation().timeline().back();
    return {last.stale_keys, last.stale_bytes};
  }
  KeysAndBytes stale;
  const int64_t now_ms = ShownNowUs(run) / kUsPerMs;
  for (Slot slot = 1; slot < keyspace.entries().size(); ++slot) {
    if (!keyspace[slot].IsDead(now_ms)) continue;
    ++stale.keys;
    stale.bytes += keyspace.BytesOf(slot);
  }
  return stale;
}

double Ratio(int64_t part, int64_t whole, double otherwise) {
  return whole == 0 ? otherwise : static_cast<double>(part) / static_cast<double>(whole);
}

// The highest mean of any one interval, so that merging does not hide a spike.
double WorstStallMs(std::span<const Sample> samples) {
  double worst = 0;
  for (size_t i = 1; i < samples.size(); ++i) {
    const int64_t stalled = samples[i].stalled_requests - samples[i - 1].stalled_requests;
    worst = std::max(worst,
                     Ratio(samples[i].stall_us - samples[i - 1].stall_us, stalled * kUsPerMs, 0));
  }
  return worst;
}

// 1, 2, 5, 10, 20...: a chart's points stay where they are while the run grows.
size_t RoundStride(size_t intervals, size_t most) {
  for (size_t decade = 1;; decade *= 10) {
    for (const size_t stride : {decade, 2 * decade, 5 * decade}) {
      if (intervals <= stride * most) return stride;
    }
  }
}

}  // namespace

void WriteTotals(JsonWriter& json, const LiveRun& run) {
  const Server& server = run.server();
  const Stats& stats = server.stats();
  const ClassStats total = stats.Total();
  const KeysAndBytes stale = Stale(run);
  WriteCounters(json.BeginObject(), total);
  json.Field("requests", stats.requests)
      .Field("used_memory", server.used_memory())
      .Field("keys", server.keyspace().keys())
      .Field("expires", server.keyspace().expires())
      .Field("stale_keys", stale.keys)
      .Field("stale_bytes", stale.bytes)
      .Field("slow_cycles", stats.slow_cycles)
      .Field("fast_cycles", stats.fast_cycles)
      .Field("keys_examined", stats.keys_examined)
      .Field("expired_time_cap_reached_count", stats.expired_time_cap_reached_count)
      .Field("longest_cycle_ms", Milliseconds(stats.longest_cycle_ns))
      .Field("timer_heap_cpu_ms", Milliseconds(stats.timer_heap_cpu_ns))
      .Field("timer_list_cpu_ms", Milliseconds(stats.timer_list_cpu_ns));
  WriteSpread(json, "expiry_lag_ms", total.expiry_lag_ms);
  WriteSpread(json, "age_at_eviction_ms", total.age_at_eviction_ms);
  WriteSpread(json, "stall_ms", total.stall_us, kUsPerMs);
  json.End();
}

void WriteClasses(JsonWriter& json, const LiveRun& run) {
  const std::vector<ClassStats>& classes = run.server().stats().classes;
  const std::vector<std::string> names = run.catalog().ClassNames();
  json.BeginArray();
  for (size_t i = 0; i < names.size(); ++i) {
    WriteCounters(json.BeginObject().Field("name", Printable(names[i])),
                  i < classes.size() ? Counters(classes[i]) : Counters());
    json.End();
  }
  json.End();
}

void WriteCensus(JsonWriter& json, const LiveRun& run) {
  const Server& server = run.server();
  const std::vector<std::string> names = run.catalog().ClassNames();
  std::vector<Population> census = server.Census(ShownNowUs(run) / kUsPerMs);
  census.resize(names.size());
  json.BeginObject().Key("classes").BeginArray();
  for (size_t i = 0; i < names.size(); ++i) {
    json.BeginObject()
        .Field("name", Printable(names[i]))
        .Field("keys", census[i].stored.keys)
        .Field("bytes", census[i].stored.bytes)
        .Field("stale_keys", census[i].stale.keys);
    WriteSpread(json, "waiting_ms", census[i].waiting_ms);
    json.End();
  }

  json.End().Key("counters").BeginArray();
  if (IsLfu(server.settings().policy())) {
    std::array<int64_t, LfuRules::kMaxCounter + 1> counters{};
    for (Slot slot = 1; slot < server.keyspace().entries().size(); ++slot) {
      if (server.keyspace()[slot].in_use()) ++counters[server.store().Frequency(slot)];
    }
    for (const int64_t keys : counters) json.Value(keys);
  }

  json.End().Key("divergence");
  if (server.replica() != nullptr) {
    const Divergence divergence = server.ReplicaDivergence();
    json.BeginObject()
        .Field("missing_keys", divergence.missing_keys)
        .Field("outdated_keys", divergence.outdated_keys)
        .End();
  } else {
    json.Null();
  }
  json.End();
}

void WriteTimeline(JsonWriter& json, Numbers& numbers, const LiveRun& run, size_t most_points) {
  constexpr auto kColumns = Words("time", "hit_ratio", "misses", "used_memory", "maxmemory", "keys",
                                  "stale_keys", "stale_bytes", "expired_keys", "evicted_keys",
                                  "rejected_writes", "stall_ms", "expiry_cpu");
  json.BeginArray();
  for (const std::string_view name : kColumns) json.Value(name);
  json.End();

  const std::vector<Sample>& samples = run.simulation().timeline();
  const size_t intervals = samples.size() - 1;
  const size_t stride = RoundStride(intervals, std::max<size_t>(most_points, 2) - 1);
  // An unfinished stretch is left out, since its counts would look like a fall.
  const size_t rows = intervals / stride + 1;
  numbers.resize(kColumns.size() * rows);
  for (size_t row = 0; row < rows; ++row) {
    const std::span<const Sample> merged =
        row == 0 ? std::span(samples).first(1)
                 : std::span(samples).subspan((row - 1) * stride, stride + 1);
    const Sample& before = merged.front();
    const Sample& now = merged.back();
    const auto rise = [&](int64_t Sample::* field) { return now.*field - before.*field; };
    const auto whole = [](int64_t count) { return static_cast<double>(count); };
    const int64_t hits = rise(&Sample::keyspace_hits);
    const int64_t misses = rise(&Sample::keyspace_misses);
    const std::array<double, kColumns.size()> values{
        Seconds(now.time_us),
        Ratio(hits, hits + misses, kNone),
        whole(misses),
        whole(now.used_memory),
        whole(now.maxmemory),
        whole(now.keys),
        whole(now.stale_keys),
        whole(now.stale_bytes),
        whole(rise(&Sample::expired_keys)),
        whole(rise(&Sample::evicted_keys)),
        whole(rise(&Sample::rejected_writes)),
        WorstStallMs(merged),
        Ratio(rise(&Sample::expiry_cpu_ns), rise(&Sample::time_us) * kNsPerUs, 0)};
    for (size_t column = 0; column < values.size(); ++column) {
      numbers[column * rows + row] = values[column];
    }
  }
}

}  // namespace evictlab
