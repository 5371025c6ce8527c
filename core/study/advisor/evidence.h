#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/message.h"
#include "server/settings.h"
#include "traffic/evidence/info.h"

namespace evictlab {

// The user's word on whether the application stores a key again after missing it.
struct RefillRule {
  std::string prefix;  // Of the keys' names.
  bool refills;
};

// What is known about a capture besides its requests. Any of it may be missing.
struct Evidence {
  std::vector<Info> dumps;  // None, one, or one from each end of the capture, in either order.
  // The server that was captured: INFO's settings, then redis.conf's. No what-if flags.
  Assignments captured;
  std::vector<RefillRule> refill_rules;
};

// One figure of the captured server over the captured window.
struct Check {
  enum Figure : uint8_t { kHitRatio, kEvictedKeys, kExpiredKeys, kKeys, kUsedMemory };

  Figure figure;
  double observed;
  // Under the captured settings; empty if those are unknown.
  std::optional<double> simulated;

  const char* json_name() const;  // As in INFO, or "hit_ratio".
  Message label() const;
  std::string Format(double value) const;
};

// What the dumps say about the window, ready to be compared with a simulation.
struct Observation {
  // Between two dumps, scaled to the window.
  std::optional<double> miss_ratio;
  std::optional<double> evicted_keys;
  std::optional<double> expired_keys;

  // From the dump nearest the end of the window.
  std::optional<int64_t> keys;
  std::optional<int64_t> expires;
  std::optional<int64_t> used_memory;
  int64_t average_ttl_ms = 0;
  std::optional<bool> has_evicted;

  // How much traffic came before the window, in windows. Empty if unknown.
  std::optional<double> history;
  std::vector<Message> notes;
};

struct Capture;
// Throws InputError for more than two dumps.
Observation Observe(const std::vector<Info>& dumps, const Capture& capture);

}  // namespace evictlab
