#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/histogram.h"
#include "base/message.h"
#include "traffic/trace/trace.h"

namespace evictlab {

// What a trace holds, whichever server it is played to. It names classes, and never a key.
struct TraceSummary {
  struct Usage {
    std::string name;  // Safe to print.
    int64_t keys = 0;
    int64_t reads = 0;
    int64_t writes = 0;
    int64_t deletes = 0;
    int64_t ttl_changes = 0;
    Histogram value_bytes;  // The last size of each key that was given one.
    Histogram ttl_ms;       // The last TTL of each key that was given one.

    int64_t requests() const { return reads + writes + deletes + ttl_changes; }
  };

  // Some of the keys, and the memory that they would take on the default profile. A key that was
  // never given a size counts as its class's mean.
  struct KeySet {
    int64_t keys = 0;
    int64_t bytes = 0;
  };
  // The fewest keys that get `share` of the requests.
  struct HotSet : KeySet {
    double share = 0;
  };
  // The keys used by the first `requests`, which took `duration_us`.
  struct Growth : KeySet {
    int64_t requests = 0;
    int64_t duration_us = 0;
  };

  TraceFormat format = TraceFormat::kCsv;
  int64_t requests = 0;
  int64_t duration_us = 0;
  int64_t databases = 0;
  Usage all;
  std::vector<Usage> classes;  // The busiest first.

  int64_t keys_used_once = 0;
  int64_t first_reads = 0;  // Reads of keys that nothing had used before.
  std::optional<double> zipf_exponent;
  std::vector<HotSet> hot_sets;
  std::vector<Growth> growth;  // It ends with the whole trace.

  std::vector<CommandCount> commands;  // The most called first.
  std::vector<Message> notes;
};

// Reads the trace to its end.
TraceSummary Summarise(Trace& trace);

}  // namespace evictlab
