#pragma once

#include <array>
#include <string_view>

#include "traffic/scenario/scenario.h"

// Every word of the scenario format. A test holds docs/scenario.schema.json to these lists.
namespace evictlab::vocabulary {

template <typename... Text>
constexpr std::array<std::string_view, sizeof...(Text)> Words(Text... words) {
  return {words...};
}

inline constexpr auto kScenarioFields =
    Words("$schema", "format", "title", "description", "duration", "seed", "settings", "streams",
          "events", "variants");
inline constexpr auto kVariantFields =
    Words("title", "description", "duration", "seed", "settings", "streams", "events");
inline constexpr auto kWordingFields = Words("en", "zh");

inline constexpr auto kStreamFields =
    Words("name", "shares", "class", "prefix", "key-size", "db", "keys", "first-key", "preload",
          "pattern", "alpha", "hot-keys", "hot-share", "move-every", "op", "rate", "arrivals",
          "from", "to", "every", "size", "ttl", "deadline", "jitter");
inline constexpr auto kRangeFields = Words("min", "max", "mean", "sigma");
inline constexpr auto kChoiceFields = Words("value", "weight");
// In the order of Pattern.
inline constexpr auto kPatterns = Words("uniform", "zipf", "scan", "loop", "unique", "hot-set");
inline constexpr auto kArrivals = Words("poisson", "steady");

inline constexpr auto kEventFields =
    Words("at", "every", "do", "settings", "db", "key", "size", "ttl", "over", "count", "rate");

// An event can do any of these, and a stream the first kKeyActionCount.
inline constexpr auto kActionNames =
    Words("cache-aside", "get", "peek", "set", "set-nx", "update", "del", "expire", "persist",
          "config-set", "scan", "flushdb", "flushall", "client-buffers");
inline constexpr size_t kKeyActionCount = 9;
inline constexpr std::array<Action, kActionNames.size()> kActions{{
    {Op::kGet, Request::kFillOnMiss},
    {Op::kGet},
    {Op::kPeek},
    {Op::kSet},
    {Op::kSet, Request::kIfAbsent},
    {Op::kUpdate},
    {Op::kDelete},
    {Op::kExpire},
    {Op::kPersist},
    {Op::kConfigSet},
    {Op::kScan},
    {Op::kFlushDb},
    {Op::kFlushAll},
    {Op::kClientBuffers},
}};

}  // namespace evictlab::vocabulary
