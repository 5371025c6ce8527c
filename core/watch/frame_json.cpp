// The settings, the two mechanisms and the narration.

#include <algorithm>

#include "base/text.h"
#include "traffic/scenario/vocabulary.h"
#include "watch/lab_json.h"

namespace evictlab {
namespace {

using vocabulary::Words;

constexpr size_t kMaxMarksListed = 200;
constexpr size_t kLongestWording = 2'000;

// Each is in the order of its enumeration.
constexpr auto kTopics = Words("request", "expiry", "eviction", "server");
constexpr auto kGroups = Words("redis", "deployment", "teaching", "cost");
constexpr auto kUnits = Words("count", "percent", "bytes", "nanoseconds", "yes-no", "choice");
constexpr auto kRoundOutcomes = Words("repeat", "repeat-empty", "few-dead", "cursor-wrapped",
                                      "no-keys-left", "too-sparse", "out-of-time");
constexpr auto kEvictionOutcomes =
    Words("enough-freed", "out-of-time", "forbidden", "no-candidates", "empty-sample");

template <typename Enum>
std::optional<std::string_view> WordFor(std::span<const std::string_view> words,
                                        std::optional<Enum> value) {
  return value ? std::optional(words[static_cast<size_t>(*value)]) : std::nullopt;
}

void WriteWording(JsonWriter& json, const Wording& wording) {
  json.BeginObject()
      .Field("en", Printable(wording.english, kLongestWording))
      .Field("zh", Printable(wording.In(Language::kChinese), kLongestWording))
      .End();
}

void WriteLine(JsonWriter& json, const Line& line, int64_t serial) {
  json.BeginObject()
      .Field("serial", serial)
      .Field("time", SecondsIn(line.time_us))
      .Field("topic", kTopics[static_cast<size_t>(line.topic)])
      .Field("id", line.text.id());
  WriteText(json.Key("text"), line.text);
  json.End();
}

void WriteNarration(JsonWriter& json, const LiveRun& run) {
  json.BeginArray();
  for (const Digest::Numbered* line : run.digest().ToldAfter(0)) {
    WriteLine(json, Narrate(line->moment, run.catalog()), line->serial);
  }
  json.End();
}

void WriteSettings(JsonWriter& json, const Settings& settings) {
  json.BeginObject();
  for (const SettingInfo& info : AllSettings()) {
    json.Key(info.name)
        .BeginObject()
        .Field("value", settings[info.setting])
        .Field("text", SpellSettingValue(info.setting, settings[info.setting]))
        .Field("available", HasSetting(settings.profile(), info.setting));
    if (info.unit == SettingUnit::kChoice) {
      json.Key("choices").BeginArray();
      for (size_t i = 0; i < info.choices.size(); ++i) {
        const auto policy = static_cast<Policy>(i);
        if (info.setting != Setting::kMaxmemoryPolicy ||
            (policy != Policy::kBelady && HasPolicy(settings.profile(), policy))) {
          json.Value(info.choices[i]);
        }
      }
      json.End();
    }
    json.End();
  }
  json.End();
}

void WriteCycle(JsonWriter& json, const LiveRun& run, const CycleRecord& cycle) {
  const Settings& settings = run.server().settings();
  json.BeginObject()
      .Field("time", SecondsIn(cycle.time_us))
      .Field("fast", cycle.began.fast)
      .Field("walk",
             settings.profile().expire_walk == ExpireWalk::kRandomPicks ? "random" : "cursor")
      .Field("running", cycle.running)
      .Field("timedOut", cycle.timed_out)
      .Field("budgetMs", Milliseconds(cycle.began.budget_ns))
      .Field("usedMs", Milliseconds(cycle.used_ns))
      .Field("wanted", cycle.wanted)
      .Field("repeatPercent", settings[Setting::kExpireRepeatPercent])
      .Field("roundCount", cycle.round_count)
      .Field("sampled", cycle.sampled)
      .Field("expired", cycle.expired);

  json.Key("rounds").BeginArray();
  uint16_t db = 0;
  for (size_t i = 0; i < cycle.rounds.size(); ++i) {
    const CycleRecord::Round& round = cycle.rounds[i];
    db = round.db;
    json.BeginObject().Field("db", db).Field("sampled", round.sampled).Field("dead", round.dead);
    WriteOptional(json, "outcome", WordFor(kRoundOutcomes, round.outcome));
    json.End();
  }
  json.End();

  std::optional<uint32_t> cursor;
  json.Key("picks").BeginArray();
  for (const CycleRecord::Pick& pick : cycle.picks) {
    cursor = BucketOf(run.server().keyspace(), db, kExpiresTable, pick.key).value_or(pick.bucket);
    json.BeginObject()
        .Field("key", pick.key)
        .Field("name", ShownName(run.catalog(), pick.key))
        .Field("bucket", *cursor)
        .Field("dead", pick.dead)
        .End();
  }
  json.End();
  WriteOptional(json, "cursor", cursor);

  json.Key("verdict");
  if (cycle.verdict) {
    WriteText(json, Narrate(*cycle.verdict, run.catalog()).text);
  } else {
    json.Null();
  }
  json.End();
}

// Leaves the object open.
void BeginCandidate(JsonWriter& json, const LiveRun& run, KeyId key, uint16_t db, Policy policy,
                    int64_t score) {
  json.BeginObject()
      .Field("key", key)
      .Field("name", ShownName(run.catalog(), key))
      .Field("bucket", BucketOf(run.server().keyspace(), db, kKeysTable, key).value_or(0));
  const int64_t now_ms = ShownNowUs(run) / kUsPerMs;
  // A deadline's score is too large for JavaScript's numbers, so it counts from now.
  json.Field("score", IsDeadlineScore(score) ? score - kNoDeadline + now_ms : score);
  WriteText(json.Key("label"), DescribeScore(policy, score, now_ms));
}

void WriteEviction(JsonWriter& json, const LiveRun& run, const EvictionRecord& eviction) {
  const Server& server = run.server();
  const Policy policy = server.settings().policy();
  json.BeginObject()
      .Field("time", SecondsIn(eviction.time_us))
      .Field("used", eviction.began.used)
      .Field("limit", eviction.began.limit)
      .Field("unit", eviction.began.for_max_keys ? "keys" : "bytes")
      .Field("poolSize", server.settings()[Setting::kEvictionPool])
      .Field("evicted", eviction.evicted)
      .Field("freedBytes", eviction.freed_bytes);
  WriteOptional(json, "outcome", WordFor(kEvictionOutcomes, eviction.outcome));

  json.Key("sampled").BeginArray();
  for (const Moment& moment : eviction.sample) {
    const KeySampled& sampled = *moment.As<KeySampled>();
    BeginCandidate(json, run, moment.key, moment.db, moment.policy, sampled.score);
    json.Field("enteredPool", sampled.entered_pool && moment.has_pool).End();
  }
  json.End();

  json.Key("pool").BeginArray();
  const bool uses_pool = UsesPool(policy) && server.settings()[Setting::kEvictionPool] > 0;
  const std::span<const PoolEntry> pool = server.eviction_pool();
  for (auto entry = pool.rbegin(); uses_pool && entry != pool.rend(); ++entry) {
    const Slot slot = server.keyspace().Find(entry->key);
    BeginCandidate(json, run, entry->key, server.keyspace()[slot].db, policy, entry->score);
    const auto brought_it = [&](const Moment& moment) {
      return moment.key == entry->key && moment.As<KeySampled>()->entered_pool;
    };
    json.Field("gone", slot == kNoSlot)
        .Field("fresh", std::ranges::any_of(eviction.sample, brought_it))
        .End();
  }
  json.End();

  json.Key("victim");
  if (const std::optional<Moment>& victim = eviction.victim) {
    BeginCandidate(json, run, victim->key, victim->db, victim->policy,
                   victim->As<VictimChosen>()->score);
    json.Field("rank", victim->rank.place)
        .Field("of", victim->rank.of)
        .Field("exact", victim->rank.exact)
        .End();
  } else {
    json.Null();
  }
  json.Key("rankDeciles").BeginArray();
  for (const int64_t victims : run.digest().victims_by_decile) json.Value(victims);
  json.End().End();
}

void WriteServers(JsonWriter& json, const Server& server) {
  const MemoryParts parts = server.memory();
  json.Key("memory")
      .BeginObject()
      .Field("used", parts.total())
      .Field("maxmemory", server.settings().maxmemory())
      .Field("maxKeys", server.settings()[Setting::kMaxKeys])
      .Field("idle", parts.idle)
      .Field("clientBuffers", parts.client_buffers)
      .Field("keys", parts.keys)
      .Field("tables", parts.tables)
      .End();

  json.Key("databases").BeginArray();
  const std::span<const Database> databases = server.keyspace().databases();
  for (size_t db = 0; db < databases.size(); ++db) {
    if (databases[db].keys().size() == 0) continue;
    json.BeginObject()
        .Field("db", db)
        .Field("keys", databases[db].keys().size())
        .Field("expires", databases[db].expires().size())
        .End();
  }
  json.End();

  json.Key("replica");
  if (const Server* replica = server.replica()) {
    json.BeginObject()
        .Field("keys", replica->keyspace().keys())
        .Field("used_memory", replica->used_memory())
        .Field("evicted_keys", replica->stats().TotalCounters().evicted_keys)
        .End();
  } else {
    json.Null();
  }
}

std::optional<std::string_view> PausedInside(const Lab& lab) {
  const Digest& digest = lab.shown().digest();
  if (!lab.paused()) return std::nullopt;
  if (digest.cycle && digest.cycle->running) return "cycle";
  if (digest.eviction && !digest.eviction->outcome) return "eviction";
  return std::nullopt;
}

}  // namespace

void WriteText(JsonWriter& json, const Message& text) {
  json.BeginObject().Field("en", text.English()).Field("zh", text.In(Language::kChinese)).End();
}

void WriteLines(JsonWriter& json, std::span<const Line> lines) {
  json.BeginArray();
  int64_t serial = 0;
  for (const Line& line : lines) WriteLine(json, line, ++serial);
  json.End();
}

void WriteSettingsTable(JsonWriter& json) {
  json.BeginArray();
  for (const SettingInfo& info : AllSettings()) {
    json.BeginObject()
        .Field("name", info.name)
        .Field("group", kGroups[static_cast<size_t>(info.group)])
        .Field("unit", kUnits[static_cast<size_t>(info.unit)])
        .Field("min", info.min)
        .Field("max", info.max)
        .Field("default", SpellSettingValue(info.setting, info.default_value))
        .Field("live", info.live);
    json.Key("choices").BeginArray();
    for (const std::string_view choice : info.choices) json.Value(choice);
    WriteText(json.End().Key("help"), *info.help);
    json.End();
  }
  json.End();
}

void WriteScenarioSummary(JsonWriter& json, const Scenario& scenario) {
  json.BeginObject().Field("name", scenario.name);
  WriteWording(json.Key("title"), scenario.title);
  WriteWording(json.Key("description"), scenario.description);
  json.Key("variants").BeginArray();
  for (const VariantInfo& variant : scenario.variants) {
    WriteWording(json.BeginObject().Field("name", variant.name).Key("title"), variant.title);
    json.End();
  }
  json.End().End();
}

void WriteFrame(JsonWriter& json, const Lab& lab) {
  const LiveRun& run = lab.shown();
  const Digest& digest = run.digest();
  const Script& script = lab.script();
  json.BeginObject()
      .Field("time", Seconds(lab.time_us()))
      .Field("duration", Seconds(script.duration_us))
      .Field("busy", lab.busy())
      .Field("ended", lab.ended());
  WriteOptional(json, "inside", PausedInside(lab));
  WriteWording(json.Key("title"), script.scenario.title);
  WriteWording(json.Key("description"), script.scenario.description);
  WriteSettings(json.Key("settings"), run.server().settings());

  json.Key("cycle");
  digest.cycle ? WriteCycle(json, run, *digest.cycle) : void(json.Null());
  json.Key("eviction");
  digest.eviction ? WriteEviction(json, run, *digest.eviction) : void(json.Null());
  WriteServers(json, run.server());
  WriteNarration(json.Key("narration"), run);
  WriteTotals(json.Key("totals"), run);
  WriteClasses(json.Key("classes"), run);

  json.Key("inputs").BeginArray();
  const size_t listed = std::min(script.inputs.size(), kMaxMarksListed);
  for (const Input& input : std::span(script.inputs).last(listed)) {
    json.BeginObject().Field("time", Seconds(input.time_us)).Field("label", Spell(input)).End();
  }
  json.End().End();
}

}  // namespace evictlab
