#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/message.h"
#include "server/request.h"
#include "server/settings.h"

namespace evictlab {

// A scenario: settings, streams of traffic and timed events. docs/scenarios.md describes the file.
// Times are microseconds since the start of the run.

inline constexpr int64_t kScenarioFormat = 1;
inline constexpr size_t kMaxScenarioBytes = size_t{1} << 20;
inline constexpr int64_t kMaxScenarioUs = kUsPerSecond * 86'400 * 3'650;
inline constexpr int64_t kMaxScenarioRequests = 20'000'000'000;
inline constexpr double kMinRate = 0.001;
inline constexpr double kMaxRate = 10'000'000;
// Later than anything that happens, and still safe to add to.
inline constexpr int64_t kNeverUs = int64_t{1} << 61;

// Preloaded keys are written one stream after another, this far apart.
inline constexpr int64_t kPreloadGapUs = 10;

// The author's words: show them through Printable() in a terminal.
struct Wording {
  std::string english;
  std::string chinese;  // May be empty.

  const std::string& In(Language language) const {
    return language == Language::kChinese && !chinese.empty() ? chinese : english;
  }
};

// How a size in bytes or a TTL in milliseconds varies from key to key.
struct Distribution {
  enum class Shape : uint8_t { kUniform, kLogNormal, kChoice };
  struct Choice {
    int64_t value;
    double weight;
  };

  static Distribution Fixed(int64_t value) { return {.min = value, .max = value}; }

  Shape shape = Shape::kUniform;
  int64_t min = 0;  // With max, bounds every shape.
  int64_t max = 0;
  int64_t mean = 0;  // kLogNormal
  double sigma = 0;
  std::vector<Choice> choices;
};

// Which key a stream's next request names.
enum class Pattern : uint8_t { kUniform, kZipf, kScan, kLoop, kUnique, kHotSet };

// What a request does to its key.
struct Action {
  Op op = Op::kGet;
  uint8_t flags = 0;
};

struct Stream {
  std::string name;

  // Its keys are `prefix` and a number from 1. They belong to streams[owner], which is this stream
  // unless it shares an earlier one's.
  size_t owner = 0;
  std::string class_name;
  std::string prefix;
  int digits = 0;
  uint16_t db = 0;
  uint32_t keys = 0;     // 0 under kUnique, which has no last key.
  uint32_t preload = 0;  // The first so many keys are written before any traffic.

  Pattern pattern = Pattern::kUniform;
  uint32_t first = 0;  // The pattern passes over so many keys.
  double alpha = 1;    // kZipf
  uint32_t hot_keys = 0;
  double hot_share = 0.9;
  int64_t move_every_us = kNeverUs;

  Action action{.flags = Request::kFillOnMiss};
  double rate = 0;  // Requests a second.
  bool poisson = true;
  int64_t from_us = 0;
  int64_t to_us = kNeverUs;
  int64_t every_us = kNeverUs;  // The window from `from_us` to `to_us` comes round again.

  Distribution size = Distribution::Fixed(100);
  Distribution ttl_ms = Distribution::Fixed(0);
  int64_t deadline_ms = 0;  // Keys expire together at the next multiple of this.
  int64_t jitter_ms = 0;    // Each write adds up to this much to its TTL.
};

struct TimedEvent {
  int64_t at_us = 0;
  int64_t every_us = kNeverUs;
  Action action;
  uint16_t db = 0;
  Assignments settings;  // kConfigSet
  std::string key;       // If the action names one.
  int64_t bytes = 0;     // The value's, or what client buffers come to hold.
  int64_t ttl_ms = 0;
  int64_t over_us = 0;  // How long client buffers take to get there.
  uint32_t count = 0;   // kScan: keys a call, and calls a second.
  double rate = 0;
};

// A named set of changes to a scenario, such as an incident's remedy.
struct VariantInfo {
  std::string name;
  Wording title;
};

struct Scenario {
  std::string name;     // The file's or the built-in's, without the variant.
  std::string variant;  // The one applied, or empty.
  Wording title;
  Wording description;
  std::vector<VariantInfo> variants;  // All that the file offers.

  Assignments settings;
  int64_t duration_us = 0;
  std::optional<uint64_t> seed;
  std::vector<Stream> streams;
  std::vector<TimedEvent> events;

  // The scenario as tidy JSON, which ParseScenario reads back. An applied variant is merged in.
  std::string json;
};

// Throws InputError naming the file, line and field. Every variant is checked, whichever is asked
// for.
Scenario ParseScenario(std::string_view text, std::string_view file_name,
                       std::string_view variant = {});

// "NAME:VARIANT" in its two parts. The variant is empty if what follows the last colon cannot be a
// variant's name, as in a path.
struct ScenarioChoice {
  std::string_view name;
  std::string_view variant;
};
ScenarioChoice SplitVariant(std::string_view choice);

// What a run will need, worked out without running it.
struct ScenarioSize {
  int64_t keys = 0;  // Distinct keys.
  int64_t requests = 0;
  double peak_rate = 0;  // Requests a second with every stream running.
};
ScenarioSize EstimateSize(const Scenario& scenario, int64_t duration_us);
// Throws InputError if the run would pass kMaxScenarioRequests or kMaxKeys.
void CheckSize(const Scenario& scenario, int64_t duration_us);

}  // namespace evictlab
