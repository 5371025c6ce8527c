#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "server/events.h"
#include "traffic/source.h"
#include "watch/line.h"
#include "watch/recency.h"

namespace evictlab {

class Server;

inline constexpr KeyId kNoKey = 0xFFFFFFFF;

// An event together with what the server knew at the time, so that it can be worded later, and
// only if somebody is going to read it.
struct Moment {
  Moment(const Event& happened, const Server& server);

  template <typename Kind>
  const Kind* As() const {
    return std::get_if<Kind>(&event);
  }
  bool has_deadline() const { return deadline_ms != kNoDeadline; }
  int64_t time_ms() const { return time_us / kUsPerMs; }

  Event event;
  int64_t time_us;
  KeyId key = kNoKey;
  uint16_t db = 0;
  Policy policy;
  bool has_pool;
  bool random_picks;
  int64_t deadline_ms = kNoDeadline;
  int64_t setting_value = 0;  // SettingChanged
  Rank rank;                  // VictimChosen; whoever keeps a Recency fills it in.
};

// The key that an event is about, or kNoKey.
KeyId KeyOf(const Event& event, const Server& server);
// The key that the event shows to have been used just now, or kNoKey.
KeyId KeyUsedBy(const Event& event, const Server& server);

// One of the many removals that a flush makes.
bool IsFlush(const Event& event);
// Empty for an event that is not worth a sentence of its own.
std::optional<Topic> TopicOf(const Event& event);
// The event has a topic.
Line Narrate(const Moment& moment, const KeyNames& names);

constexpr bool UsesPool(Policy policy) {
  return IsLru(policy) || IsLfu(policy) || IsLrm(policy) || policy == Policy::kVolatileTtl;
}

constexpr bool IsDeadlineScore(int64_t score) { return score > kNoDeadline / 2; }

// A key's name, safe to show.
std::string ShownName(const KeyNames& names, KeyId key);
// "idle 12 s", "counter 5" or "3 s left".
Message DescribeScore(Policy policy, int64_t score, int64_t now_ms);
Message DescribeRank(const Rank& rank);

}  // namespace evictlab
