#include "study/advisor/evidence.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "phrases/advisor.h"
#include "study/advisor/capture.h"

namespace evictlab {
namespace {

// Dumps whose reads differ from the capture's by more than this factor describe another period.
constexpr double kMostReadsMismatch = 1.25;
// In windows. Less than this is the few commands sent while the capture was being set up.
constexpr double kNegligibleHistory = 0.01;

std::optional<double> Reads(const Info& info) {
  const auto hits = info.Number("keyspace_hits");
  const auto misses = info.Number("keyspace_misses");
  if (!hits || !misses) return std::nullopt;
  return *hits + *misses;
}

bool IsLater(const Info& a, const Info& b) {
  for (const char* field : {"server_time_usec", "uptime_in_seconds", "keyspace_hits"}) {
    const auto in_a = a.Number(field);
    const auto in_b = b.Number(field);
    if (in_a && in_b && *in_a != *in_b) return *in_a > *in_b;
  }
  return false;
}

void CompareDumps(const Info& before, const Info& after, const Capture& capture, Observation& out) {
  const auto growth = [&](const char* field) -> std::optional<double> {
    const auto from = before.Number(field);
    const auto to = after.Number(field);
    if (!from || !to || *to < *from) return std::nullopt;
    return *to - *from;
  };
  const auto hits = growth("keyspace_hits");
  const auto misses = growth("keyspace_misses");
  if (before.run_id != after.run_id && !before.run_id.empty() && !after.run_id.empty()) {
    out.notes.push_back(Say(phrases::kDumpsOfTwoRuns));
    return;
  }
  if (!hits || !misses || *hits + *misses == 0 || capture.reads == 0) return;
  const double reads = *hits + *misses;
  const double share = static_cast<double>(capture.reads) / reads;
  if (share > kMostReadsMismatch || share < 1 / kMostReadsMismatch) {
    out.notes.push_back(
        Say(phrases::kDumpsOfAnotherPeriod, static_cast<int64_t>(reads), capture.reads));
    return;
  }
  out.miss_ratio = *misses / reads;
  if (const auto evicted = growth("evicted_keys")) out.evicted_keys = *evicted * share;
  if (const auto expired = growth("expired_keys")) out.expired_keys = *expired * share;
}

// How many windows' worth of traffic the server had seen when the capture began.
std::optional<double> History(const Info& dump, bool known_to_be_before, const Capture& capture) {
  const auto span_us = static_cast<double>(capture.span_us());
  // A lone dump without a clock is taken to follow the capture, if it can.
  const std::optional<double> reads = Reads(dump);
  const bool too_few_reads = reads && *reads < 0.9 * static_cast<double>(capture.reads);
  double into_window = known_to_be_before || too_few_reads ? 0 : 1;
  if (const auto now_us = dump.Number("server_time_usec")) {
    const double by_clock = (*now_us - static_cast<double>(capture.first_us)) / span_us;
    if (std::abs(by_clock - 0.5) < 2) into_window = std::clamp(by_clock, 0.0, 1.0);
  }

  std::optional<double> by_uptime;
  if (const auto uptime = dump.Number("uptime_in_seconds")) {
    by_uptime = std::max((*uptime + 1) * kUsPerSecond / span_us - into_window, 0.0);
  }
  if (!reads || capture.reads == 0) return by_uptime;

  // Reads measure the past better than seconds do, since the server may have been idle. They
  // cannot explain more keys than commands, though: those were loaded, or the counters were reset.
  const double by_reads = std::max(*reads / static_cast<double>(capture.reads) - into_window, 0.0);
  const double commands = dump.Number("total_commands_processed").value_or(*reads * 2);
  if (static_cast<double>(dump.keys().value_or(0)) > commands) return std::nullopt;
  return by_uptime ? std::min(by_reads, *by_uptime * 4) : by_reads;
}

}  // namespace

Observation Observe(const std::vector<Info>& dumps, const Capture& capture) {
  if (dumps.size() > 2) Refuse(phrases::kTooManyDumps);
  Observation out;
  if (dumps.empty()) return out;
  const Info* before = &dumps.front();
  const Info* after = &dumps.back();
  if (IsLater(*before, *after)) std::swap(before, after);
  if (before != after) CompareDumps(*before, *after, capture, out);

  out.history = History(*before, before != after, capture);
  if (before == after && out.history && *out.history < kNegligibleHistory && Reads(*after) > 0) {
    // The capture covers the server's whole life, so its counters began at zero.
    Info at_start;
    at_start.numbers = {
        {"keyspace_hits", 0}, {"keyspace_misses", 0}, {"evicted_keys", 0}, {"expired_keys", 0}};
    if (*Reads(*after) > 0.9 * static_cast<double>(capture.reads))
      CompareDumps(at_start, *after, capture, out);
  }
  if (out.history && *out.history < kNegligibleHistory &&
      (before == after || before->keys().value_or(0) == 0))
    out.history = 0;
  out.keys = after->keys();
  out.expires = after->expires();
  out.used_memory = after->Integer("used_memory");
  if (const auto evicted = after->Number("evicted_keys")) out.has_evicted = *evicted > 0;
  for (const DatabaseInfo& database : after->databases) {
    out.average_ttl_ms = std::max(out.average_ttl_ms, database.avg_ttl_ms);
  }
  return out;
}

const char* Check::json_name() const {
  constexpr std::array kNames{"hit_ratio", "evicted_keys", "expired_keys", "keys", "used_memory"};
  return kNames[figure];
}

Message Check::label() const {
  constexpr std::array kLabels{&phrases::kCheckHitRatio, &phrases::kCheckEvicted,
                               &phrases::kCheckExpired, &phrases::kCheckKeys,
                               &phrases::kCheckMemory};
  return *kLabels[figure];
}

std::string Check::Format(double value) const {
  if (figure == kHitRatio) return FormatPercent(value);
  const int64_t whole = std::llround(value);
  return figure == kUsedMemory ? FormatBytes(whole) : FormatCount(whole);
}

}  // namespace evictlab
