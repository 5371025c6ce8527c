#include "traffic/scenario/read_stream.h"

#include <algorithm>
#include <initializer_list>

#include "base/text.h"
#include "phrases/scenario.h"
#include "traffic/scenario/vocabulary.h"

namespace evictlab {
namespace {

using Kind = JsonNode::Kind;
using ReadValue = int64_t (*)(const Field&);

constexpr size_t kMaxNameBytes = 200;
constexpr size_t kMaxChoices = 64;

void Forbid(const Field& field, std::initializer_list<std::string_view> names,
            const Message& problem) {
  for (const std::string_view name : names) {
    if (const auto given = field.Find(name)) given->Fail(problem);
  }
}

uint32_t ReadKeyCount(const Field& field, int64_t min, int64_t max) {
  return static_cast<uint32_t>(field.Integer(min, max));
}

Distribution ReadChoices(const Field& field, ReadValue read, int64_t most) {
  Distribution choice{.shape = Distribution::Shape::kChoice, .min = most};
  for (const Field& item : field.Items(kMaxChoices)) {
    const bool weighted = item.node().is(Kind::kObject);
    if (weighted) item.Allow(vocabulary::kChoiceFields);
    const int64_t value = read(weighted ? item.Need("value") : item);
    choice.choices.push_back({value, weighted ? item.Need("weight").Number(0.001, 1e9) : 1});
    choice.min = std::min(choice.min, value);
    choice.max = std::max(choice.max, value);
  }
  if (choice.choices.empty()) field.Fail(phrases::kScenarioEmpty);
  return choice;
}

// A range's values are never below `least`, which keeps a drawn TTL from meaning "none".
Distribution ReadDistribution(const Field& field, ReadValue read, int64_t least, int64_t most) {
  if (field.node().is(Kind::kArray)) return ReadChoices(field, read, most);
  if (!field.node().is(Kind::kObject)) return Distribution::Fixed(read(field));

  field.Allow(vocabulary::kRangeFields);
  const bool log_normal = field.Find("mean") || field.Find("sigma");
  const auto bound = [&](std::string_view name, int64_t otherwise) {
    return log_normal && !field.Find(name) ? otherwise : read(field.Need(name));
  };
  Distribution range{.min = std::max(bound("min", least), least), .max = bound("max", most)};
  if (range.min > range.max) field.Fail(Say(phrases::kScenarioMustNotExceed, "min", "max"));
  if (log_normal) {
    range.shape = Distribution::Shape::kLogNormal;
    range.mean = read(field.Need("mean"));
    range.sigma = field.Need("sigma").Number(0, 3);
    if (range.mean < range.min) field.Fail(Say(phrases::kScenarioMustNotExceed, "min", "mean"));
    if (range.mean > range.max) field.Fail(Say(phrases::kScenarioMustNotExceed, "mean", "max"));
  }
  return range;
}

// Starts from the stream whose keys it shares: the same keys, pattern and values.
Stream SharedFrom(const Field& field, const Field& shares, std::span<const Stream> earlier) {
  Forbid(field, {"class", "prefix", "key-size", "db"}, phrases::kScenarioNotWhenSharing);
  if (earlier.empty()) shares.Fail(phrases::kScenarioNothingToShare);
  std::vector<std::string_view> names;
  for (const Stream& stream : earlier) names.emplace_back(stream.name);
  Stream stream = earlier[shares.OneOf(names)];
  stream.preload = 0;
  return stream;
}

Stream WithOwnKeys(const Field& field, const std::string& name, std::span<const Stream> earlier) {
  Stream stream{.owner = earlier.size(), .class_name = name, .prefix = name + ":"};
  if (const auto given = field.Find("class")) stream.class_name = given->Text(kMaxNameBytes);
  if (const auto given = field.Find("prefix")) {
    stream.prefix = given->Text(kMaxNameBytes);
    // Or "a1" with 1 and "a" with 11 would be two keys of one name.
    if (!stream.prefix.empty() && stream.prefix.back() >= '0' && stream.prefix.back() <= '9') {
      given->Fail(phrases::kScenarioPrefixEndsInDigit);
    }
  }
  if (const auto given = field.Find("key-size")) {
    const auto prefix_bytes = std::ssize(stream.prefix);
    stream.digits = static_cast<int>(given->Integer(prefix_bytes + 1, kMaxKeyBytes) - prefix_bytes);
  }
  if (const auto given = field.Find("db")) {
    stream.db = static_cast<uint16_t>(given->Integer(0, kMaxDatabases - 1));
  }
  for (const Stream& other : earlier) {
    if (other.prefix == stream.prefix && other.db == stream.db) {
      field.Fail(Say(phrases::kScenarioPrefixTaken, Printable(other.name)));
    }
  }
  return stream;
}

void ReadKeys(const Field& field, Stream& stream) {
  if (const auto given = field.Find("pattern")) {
    stream.pattern = static_cast<Pattern>(given->OneOf(vocabulary::kPatterns));
  }
  const bool unique = stream.pattern == Pattern::kUnique;
  if (unique) {
    Forbid(field, {"keys"}, phrases::kScenarioUniqueHasNoCount);
    stream.keys = 0;
  } else if (stream.keys == 0 || field.Find("keys")) {
    stream.keys = ReadKeyCount(field.Need("keys"), 1, kMaxKeys);
  }
  if (const auto given = field.Find("first-key")) {
    stream.first = ReadKeyCount(*given, 1, kMaxKeys) - 1;
  }
  if (const auto given = field.Find("preload")) {
    if (given->node().is(Kind::kBoolean) && !unique) {
      stream.preload = given->node().text == "true" ? stream.keys : 0;
    } else {
      stream.preload = ReadKeyCount(*given, 0, unique ? kMaxKeys : stream.keys);
    }
  }
}

void ReadPopularity(const Field& field, Stream& stream) {
  if (stream.pattern != Pattern::kZipf) {
    Forbid(field, {"alpha"}, Say(phrases::kScenarioOnlyWith, R"("pattern": "zipf")"));
  } else if (const auto given = field.Find("alpha")) {
    stream.alpha = given->Number(0, 10);
  }
  if (stream.pattern != Pattern::kHotSet) {
    Forbid(field, {"hot-keys", "hot-share", "move-every"},
           Say(phrases::kScenarioOnlyWith, R"("pattern": "hot-set")"));
    return;
  }
  if (stream.hot_keys == 0 || stream.hot_keys > stream.keys || field.Find("hot-keys")) {
    stream.hot_keys = ReadKeyCount(field.Need("hot-keys"), 1, stream.keys);
  }
  if (const auto given = field.Find("hot-share")) stream.hot_share = given->Number(0, 1);
  if (const auto given = field.Find("move-every")) stream.move_every_us = given->DurationUs(1);
}

void ReadTiming(const Field& field, Stream& stream) {
  const bool only_preloads = stream.preload > 0 && !field.Find("rate");
  stream.rate = only_preloads ? 0 : field.Need("rate").Number(0, kMaxRate);
  if (stream.rate > 0) stream.rate = field.Need("rate").Number(kMinRate, kMaxRate);
  const auto arrivals = field.Find("arrivals");
  stream.poisson = !arrivals || arrivals->OneOf(vocabulary::kArrivals) == 0;

  const auto time_us = [&](std::string_view name, int64_t min_us, int64_t otherwise) {
    const auto given = field.Find(name);
    return given ? given->DurationUs(min_us) : otherwise;
  };
  stream.from_us = time_us("from", 0, 0);
  stream.to_us = time_us("to", 0, kNeverUs);
  stream.every_us = time_us("every", kUsPerMs, kNeverUs);
  if (stream.to_us <= stream.from_us) field.Need("to").Fail(phrases::kScenarioEndsBeforeStart);
  if (stream.every_us == kNeverUs) return;

  if (!field.Find("to")) stream.to_us = stream.from_us + stream.every_us;
  const int64_t window_us = stream.to_us - stream.from_us;
  if (window_us > stream.every_us) field.Need("every").Fail(phrases::kScenarioWindowsOverlap);
  if (stream.rate > 0 && static_cast<double>(window_us) * stream.rate < kUsPerSecond) {
    field.Need("every").Fail(phrases::kScenarioWindowTooShort);
  }
}

void ReadValues(const Field& field, Stream& stream) {
  stream.action = vocabulary::kActions[0];
  if (const auto given = field.Find("op")) {
    const auto key_actions = std::span(vocabulary::kActionNames).first(vocabulary::kKeyActionCount);
    stream.action = vocabulary::kActions[given->OneOf(key_actions)];
  }
  if (const auto given = field.Find("size")) {
    const auto read = [](const Field& size) { return size.Bytes(kMaxValueBytes); };
    stream.size = ReadDistribution(*given, read, 0, kMaxValueBytes);
  }
  if (const auto given = field.Find("ttl")) {
    Forbid(field, {"deadline"}, phrases::kScenarioTtlOrDeadline);
    const auto read = [](const Field& ttl) { return ttl.TtlMs(); };
    stream.ttl_ms = ReadDistribution(*given, read, 1, kMaxScenarioUs / kUsPerMs);
    stream.deadline_ms = 0;
  }
  if (const auto given = field.Find("deadline")) {
    stream.deadline_ms = given->DurationUs(kUsPerMs) / kUsPerMs;
  }
  if (const auto given = field.Find("jitter")) stream.jitter_ms = given->TtlMs();
  if (stream.deadline_ms > 0) return;
  if (stream.ttl_ms.max == 0 && stream.jitter_ms > 0) {
    Forbid(field, {"jitter"}, Say(phrases::kScenarioOnlyWith, R"("ttl", "deadline")"));
  }
  if (stream.ttl_ms.min == 0 && stream.action.op == Op::kExpire) {
    field.Fail(Say(phrases::kScenarioMissingField, "ttl"));
  }
}

}  // namespace

Stream ReadStream(const Field& field, std::span<const Stream> earlier) {
  field.Allow(vocabulary::kStreamFields);
  const std::string name = field.Need("name").Text(kMaxNameBytes);
  if (name.empty()) field.Need("name").Fail(phrases::kScenarioEmpty);
  for (const Stream& other : earlier) {
    if (SameWord(other.name, name)) field.Need("name").Fail(phrases::kScenarioNameTaken);
  }
  const auto shares = field.Find("shares");
  Stream stream = shares ? SharedFrom(field, *shares, earlier) : WithOwnKeys(field, name, earlier);
  stream.name = name;
  ReadKeys(field, stream);
  ReadPopularity(field, stream);
  ReadTiming(field, stream);
  ReadValues(field, stream);
  return stream;
}

}  // namespace evictlab
