#include "study/inspect/trace_summary.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "base/large_array.h"
#include "base/portable_math.h"
#include "base/text.h"
#include "base/units.h"
#include "server/key_layout.h"

namespace evictlab {
namespace {

constexpr size_t kGrowthPoints = 5;
constexpr std::array kHotShares{0.5, 0.8, 0.9, 0.99};

struct KeyUse {
  static constexpr uint32_t kUnsized = 0xFFFFFFFF;

  int64_t requests = 0;
  int64_t ttl_ms = 0;
  uint32_t value_bytes = kUnsized;
  uint16_t key_bytes = 0;
  KeyClass key_class = 0;
};

// Keys grouped by how many requests each got, the busiest first.
using Popularity = std::map<int64_t, TraceSummary::KeySet, std::greater<>>;

// The slope of requests against rank, on logarithmic scales. It is taken at ranks that double, so
// that the long tail does not outweigh the head, and stops where counts are mostly chance.
std::optional<double> FitZipf(const Popularity& popularity) {
  constexpr int64_t kLeastRequests = 5;
  constexpr size_t kLeastPoints = 6;
  std::vector<std::pair<double, double>> points;
  int64_t ranked = 0;
  int64_t rank = 1;
  for (const auto& [requests, group] : popularity) {
    if (requests < kLeastRequests) break;
    for (ranked += group.keys; rank <= ranked; rank *= 2) {
      points.emplace_back(Log(static_cast<double>(rank)), Log(static_cast<double>(requests)));
    }
  }
  if (points.size() < kLeastPoints) return std::nullopt;
  const double mean_x = points.back().first / 2;  // They are evenly spaced from 0.
  double covariance = 0;
  double variance = 0;
  for (const auto& [x, y] : points) {
    covariance += (x - mean_x) * y;
    variance += (x - mean_x) * (x - mean_x);
  }
  return std::max(0.0, -covariance / variance);
}

std::vector<TraceSummary::HotSet> HotSetsOf(const Popularity& popularity, int64_t total) {
  std::vector<TraceSummary::HotSet> sets;
  for (const double share : kHotShares) {
    TraceSummary::HotSet set{.share = share};
    auto wanted = static_cast<int64_t>(std::ceil(share * static_cast<double>(total)));
    for (const auto& [requests, group] : popularity) {
      if (wanted <= 0) break;
      const int64_t keys = std::min(group.keys, (wanted + requests - 1) / requests);
      set.keys += keys;
      set.bytes += keys == group.keys ? group.bytes : group.bytes / group.keys * keys;
      wanted -= keys * requests;
    }
    sets.push_back(set);
  }
  return sets;
}

class Summariser {
 public:
  void Add(const Request& request) {
    if (summary_.requests++ == 0) first_us_ = request.time_us;
    summary_.duration_us = request.time_us - first_us_;
    if (NamesKey(request.op)) Use(request);
    if ((summary_.requests & (summary_.requests - 1)) == 0) MarkGrowth();
  }

  void Expect(KeyId keys) { keys_.resize(std::max<size_t>(keys_.size(), keys)); }
  void Prefetch(const Request& request) const { __builtin_prefetch(keys_.data() + request.key); }

  TraceSummary Finish(const Trace& trace) {
    // A mark just short of the end would only repeat it.
    while (!marks_.empty() && 4 * marks_.back().growth.requests > 3 * summary_.requests)
      marks_.pop_back();
    MarkGrowth();
    if (marks_.size() > kGrowthPoints) marks_.erase(marks_.begin(), marks_.end() - kGrowthPoints);
    DescribeKeys();
    MeasureMemory();

    const std::vector<std::string> names = trace.names().ClassNames();
    for (size_t i = 0; i < classes_.size(); ++i) {
      if (classes_[i].keys == 0) continue;
      classes_[i].name = Printable(names[i]);
      summary_.classes.push_back(std::move(classes_[i]));
    }
    std::ranges::stable_sort(summary_.classes, std::greater(), &TraceSummary::Usage::requests);
    summary_.format = trace.format();
    summary_.databases = std::ssize(databases_);
    summary_.commands = trace.commands();
    std::ranges::stable_sort(summary_.commands, std::greater(), &CommandCount::calls);
    summary_.notes = trace.Notes();
    return std::move(summary_);
  }

 private:
  // Ids are handed out in order of first use, so the keys used so far are those below `end`.
  struct Mark {
    TraceSummary::Growth growth;
    KeyId end;
  };

  void MarkGrowth() {
    marks_.push_back({{.requests = summary_.requests, .duration_us = summary_.duration_us}, end_});
  }

  void Use(const Request& request) {
    KeyUse& key = keys_[request.key];
    const bool reads = request.op <= Op::kPeek;
    if (key.requests++ == 0) {
      key.key_bytes = request.key_bytes;
      key.key_class = request.key_class;
      end_ = std::max(end_, request.key + 1);
      databases_.insert(request.db);
      summary_.first_reads += reads ? 1 : 0;
    }
    TraceSummary::Usage& usage = classes_[request.key_class];
    const bool writes = request.op == Op::kSet || request.op == Op::kUpdate;
    ++(reads                       ? usage.reads
       : writes                    ? usage.writes
       : request.op == Op::kDelete ? usage.deletes
                                   : usage.ttl_changes);
    // A write that only shrinks a key tells no size if the trace never wrote it.
    const bool sized = writes
                           ? (request.flags & Request::kIfPresent) == 0 || request.value_bytes > 0
                           : (request.flags & Request::kFillOnMiss) != 0;
    if (sized) key.value_bytes = request.value_bytes;
    if (request.ttl_ms > 0) key.ttl_ms = request.ttl_ms;
  }

  void DescribeKeys() {
    for (const KeyUse& key : keys_) {
      if (key.requests == 0) continue;
      TraceSummary::Usage& usage = classes_[key.key_class];
      ++usage.keys;
      if (key.value_bytes != KeyUse::kUnsized) usage.value_bytes.Add(key.value_bytes);
      if (key.ttl_ms > 0) usage.ttl_ms.Add(key.ttl_ms);
      summary_.keys_used_once += key.requests == 1 ? 1 : 0;
    }
    TraceSummary::Usage& all = summary_.all;
    for (const TraceSummary::Usage& usage : classes_) {
      all.keys += usage.keys;
      all.reads += usage.reads;
      all.writes += usage.writes;
      all.deletes += usage.deletes;
      all.ttl_changes += usage.ttl_changes;
      all.value_bytes += usage.value_bytes;
      all.ttl_ms += usage.ttl_ms;
    }
  }

  int64_t BytesOf(const KeyUse& key) const {
    constexpr int64_t kShareOfTable = 20;  // Buckets and list entries, at their usual fill.
    Entry entry;
    entry.key_bytes = key.key_bytes;
    entry.value_bytes = key.value_bytes != KeyUse::kUnsized
                            ? key.value_bytes
                            : static_cast<uint32_t>(classes_[key.key_class].value_bytes.mean());
    entry.flags = key.ttl_ms > 0 ? Entry::kDeadlineRoom : 0;
    return EntryBytes(kProfiles[kDefaultProfile].layout, entry) +
           (kShareOfTable * (key.ttl_ms > 0 ? 2 : 1));
  }

  void MeasureMemory() {
    Popularity popularity;
    TraceSummary::KeySet used;
    KeyId id = 0;
    for (Mark& mark : marks_) {
      for (; id < mark.end; ++id) {
        if (keys_[id].requests == 0) continue;
        const int64_t bytes = BytesOf(keys_[id]);
        for (TraceSummary::KeySet* set : {&used, &popularity[keys_[id].requests]}) {
          ++set->keys;
          set->bytes += bytes;
        }
      }
      static_cast<TraceSummary::KeySet&>(mark.growth) = used;
      summary_.growth.push_back(mark.growth);
    }
    summary_.hot_sets = HotSetsOf(popularity, summary_.all.requests());
    summary_.zipf_exponent = FitZipf(popularity);
  }

  TraceSummary summary_;
  int64_t first_us_ = 0;
  LargeArray<KeyUse> keys_;
  KeyId end_ = 0;
  std::vector<TraceSummary::Usage> classes_ = std::vector<TraceSummary::Usage>(256);
  std::set<uint16_t> databases_;
  std::vector<Mark> marks_;
};

}  // namespace

TraceSummary Summarise(Trace& trace) {
  Summariser summariser;
  std::vector<Request> batch(256);
  while (const size_t count = trace.Read(batch)) {
    const std::span requests = std::span(batch).first(count);
    summariser.Expect(trace.key_count());
    for (const Request& request : requests) summariser.Prefetch(request);
    for (const Request& request : requests) summariser.Add(request);
  }
  return summariser.Finish(trace);
}

}  // namespace evictlab
