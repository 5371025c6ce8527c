#include "traffic/scenario/scenario.h"

#include <algorithm>
#include <limits>

#include "base/text.h"
#include "phrases/scenario.h"
#include "traffic/scenario/field.h"
#include "traffic/scenario/read_stream.h"
#include "traffic/scenario/vocabulary.h"

namespace evictlab {
namespace {

using Kind = JsonNode::Kind;

constexpr size_t kMaxStreams = 64;
constexpr size_t kMaxEvents = 10'000;
constexpr size_t kMaxVariants = 32;
constexpr size_t kMaxWordingBytes = 4'000;
constexpr int64_t kMaxClientBuffers = int64_t{1} << 40;
constexpr int64_t kDefaultValueBytes = 100;
constexpr int64_t kDefaultScanCount = 1'000;
constexpr double kDefaultScanRate = 1'000;

bool IsVariantName(std::string_view name) {
  // A dot is allowed for names such as redis-6.2.
  constexpr std::string_view kAllowed = "abcdefghijklmnopqrstuvwxyz0123456789-_.";
  const std::string lower = Lowercase(name);
  return !name.empty() && lower.find_first_not_of(kAllowed) == std::string::npos &&
         !lower.ends_with(".json");
}

Wording ReadWording(const std::optional<Field>& field) {
  if (!field) return {};
  if (!field->node().is(Kind::kObject)) return {.english = field->Text(kMaxWordingBytes)};
  field->Allow(vocabulary::kWordingFields);
  const auto chinese = field->Find("zh");
  // An author who writes only Chinese is read in Chinese by everyone.
  const Field first = chinese && !field->Find("en") ? *chinese : field->Need("en");
  return {first.Text(kMaxWordingBytes), chinese ? chinese->Text(kMaxWordingBytes) : ""};
}

Assignments ReadSettings(const Field& field) {
  Assignments assignments;
  for (const Field& member : field.Members(2 * kSettingCount)) {
    if (member.node().is(Kind::kNull)) continue;
    const std::string value = member.Spelling();
    assignments.push_back(member.Blame([&] { return ParseAssignment(member.node().name, value); }));
  }
  return assignments;
}

std::vector<std::string_view> EventFieldsOf(Op op) {
  switch (op) {
    case Op::kConfigSet:
      return {"settings"};
    case Op::kScan:
      return {"db", "count", "rate"};
    case Op::kFlushDb:
      return {"db"};
    case Op::kFlushAll:
      return {};
    case Op::kClientBuffers:
      return {"size", "over"};
    default:
      return {"key", "db", "size", "ttl"};
  }
}

void CheckEventFields(const Field& field, Op op) {
  std::vector<std::string_view> allowed = EventFieldsOf(op);
  allowed.insert(allowed.end(), {"at", "every", "do"});
  for (const std::string_view name : vocabulary::kEventFields) {
    const auto given = field.Find(name);
    if (given && std::ranges::find(allowed, name) == allowed.end()) {
      given->Fail(Say(phrases::kScenarioNotForEvent, Join(allowed, ", ")));
    }
  }
}

TimedEvent ReadEvent(const Field& field) {
  field.Allow(vocabulary::kEventFields);
  TimedEvent event{
      .at_us = field.Need("at").DurationUs(),
      .action = vocabulary::kActions[field.Need("do").OneOf(vocabulary::kActionNames)]};
  const Op op = event.action.op;
  CheckEventFields(field, op);
  if (const auto given = field.Find("every")) event.every_us = given->DurationUs(kUsPerMs);
  if (const auto given = field.Find("db")) {
    event.db = static_cast<uint16_t>(given->Integer(0, kMaxDatabases - 1));
  }
  if (NamesKey(op)) {
    event.key = field.Need("key").Text(kMaxKeyBytes);
    const auto size = field.Find("size");
    event.bytes = size ? size->Bytes(kMaxValueBytes) : kDefaultValueBytes;
    if (op == Op::kExpire || field.Find("ttl")) event.ttl_ms = field.Need("ttl").TtlMs();
  } else if (op == Op::kScan) {
    const auto count = field.Find("count");
    const auto rate = field.Find("rate");
    event.count = static_cast<uint32_t>(count ? count->Integer(1, kMaxKeys) : kDefaultScanCount);
    event.rate = rate ? rate->Number(kMinRate, kMaxRate) : kDefaultScanRate;
  } else if (op == Op::kClientBuffers) {
    event.bytes = field.Need("size").Bytes(kMaxClientBuffers);
    if (const auto given = field.Find("over")) event.over_us = given->DurationUs();
  } else if (op == Op::kConfigSet) {
    const Field settings = field.Need("settings");
    event.settings = ReadSettings(settings);
    if (event.settings.empty()) settings.Fail(phrases::kScenarioEmpty);
    for (const Assignment& assignment : event.settings) {
      const SettingInfo& info = Describe(assignment.setting);
      if (!info.live) settings.Fail(Say(phrases::kScenarioNotLive, info.name));
    }
  }
  return event;
}

Scenario ReadScenario(const Field& root) {
  Scenario scenario{.title = ReadWording(root.Find("title")),
                    .description = ReadWording(root.Find("description"))};
  scenario.duration_us = root.Need("duration").DurationUs(kUsPerMs);
  if (const auto seed = root.Find("seed")) {
    scenario.seed = seed->Integer(0, std::numeric_limits<int64_t>::max());
  }
  if (const auto settings = root.Find("settings")) {
    scenario.settings = ReadSettings(*settings);
    settings->Blame([&] { return Settings(scenario.settings); });
  }
  if (const auto streams = root.Find("streams")) {
    for (const Field& stream : streams->Items(kMaxStreams)) {
      scenario.streams.push_back(ReadStream(stream, scenario.streams));
    }
  }
  if (const auto events = root.Find("events")) {
    for (const Field& event : events->Items(kMaxEvents)) {
      scenario.events.push_back(ReadEvent(event));
    }
  }
  root.Need("duration").Blame([&] { CheckSize(scenario, scenario.duration_us); });
  return scenario;
}

// Each field of `changes` replaces the target's; a null one removes it.
void Merge(const Field& changes, JsonNode& target) {
  for (const Field& change : changes.Members(std::numeric_limits<size_t>::max())) {
    if (change.node().is(Kind::kNull)) {
      target.Erase(change.node().name);
    } else {
      target.Put(change.node());
    }
  }
}

void MergeStreams(const Field& changes, JsonNode& streams) {
  std::vector<std::string> known;
  for (const JsonNode& stream : streams.children) known.push_back(stream.Find("name")->text);
  for (const Field& change : changes.Members(kMaxStreams)) {
    const JsonNode& node = change.node();
    auto stream = std::ranges::find_if(streams.children, [&](const JsonNode& candidate) {
      return SameWord(candidate.Find("name")->text, node.name);
    });
    const bool removes = node.is(Kind::kNull);
    if (!removes) change.Allow(std::span(vocabulary::kStreamFields).subspan(1));
    if (stream == streams.children.end()) {
      // What has too little in it to be a new stream is taken for a slip in the name.
      const bool whole = (change.Find("rate") || change.Find("preload")) &&
                         (change.Find("keys") || change.Find("pattern") || change.Find("shares"));
      if (!whole && !known.empty()) {
        const std::vector<std::string_view> names(known.begin(), known.end());
        change.Fail(Say(phrases::kScenarioUnknownStream, Printable(Nearest(node.name, names))));
      }
      const JsonNode name{Kind::kString, node.line, "name", node.name};
      stream = streams.children.insert(
          stream, {.kind = Kind::kObject, .line = node.line, .children = {name}});
    }
    if (removes) {
      streams.children.erase(stream);
    } else {
      Merge(change, *stream);
    }
  }
}

JsonNode& FieldOf(JsonNode& root, std::string_view name, Kind kind, int line) {
  const JsonNode* field = root.Find(name);
  if (field == nullptr || field->is(Kind::kNull)) root.Put({kind, line, std::string(name)});
  return *root.Find(name);
}

// `root` is known to be a valid scenario, with no variants.
JsonNode WithVariant(JsonNode root, const Field& variant) {
  for (const std::string_view name : {"description", "duration", "seed", "events"}) {
    if (const auto change = variant.Find(name)) root.Put(change->node());
  }
  if (const auto changes = variant.Find("settings")) {
    Merge(*changes, FieldOf(root, "settings", Kind::kObject, changes->node().line));
  }
  if (const auto changes = variant.Find("streams")) {
    MergeStreams(*changes, FieldOf(root, "streams", Kind::kArray, changes->node().line));
  }
  return root;
}

// The version comes first: a later format's new fields would otherwise look like slips.
void CheckFormat(const Field& root) {
  if (const auto format = root.Find("format")) {
    const int64_t version = format->Integer(1, 1'000);
    if (version > kScenarioFormat) {
      format->Fail(Say(phrases::kScenarioTooNew, version, kScenarioFormat));
    }
  }
  root.Allow(vocabulary::kScenarioFields);
  if (!root.Find("format")) root.Fail(Say(phrases::kScenarioNoFormat, kScenarioFormat));
}

[[noreturn]] void RefuseVariant(const Scenario& scenario, std::string_view variant) {
  const std::string file = Printable(scenario.name, 200);
  if (scenario.variants.empty()) Refuse(phrases::kScenarioNoVariants, file, Printable(variant));
  std::vector<std::string_view> names;
  for (const VariantInfo& offered : scenario.variants) names.emplace_back(offered.name);
  Refuse(phrases::kScenarioUnknownVariant, file, Printable(variant), Nearest(variant, names),
         Join(names, ", "));
}

}  // namespace

Scenario ParseScenario(std::string_view text, std::string_view file_name,
                       std::string_view variant) {
  if (text.size() > kMaxScenarioBytes) {
    Refuse(phrases::kScenarioFileTooLarge, Printable(file_name, 200),
           FormatBytes(kMaxScenarioBytes));
  }
  const JsonNode document = ParseDocument(text, file_name);
  const Field root(document, file_name);
  CheckFormat(root);
  Scenario scenario = ReadScenario(root);
  scenario.json = WriteDocument(document);

  std::vector<VariantInfo> variants;
  if (const auto offered = root.Find("variants")) {
    JsonNode base = document;
    base.Erase("variants");
    for (const Field& field : offered->Members(kMaxVariants)) {
      const std::string& name = field.node().name;
      if (!IsVariantName(name)) field.Fail(phrases::kScenarioBadVariantName);
      field.Allow(vocabulary::kVariantFields);
      variants.push_back({name, ReadWording(field.Find("title"))});
      const JsonNode merged = WithVariant(base, field);
      Scenario changed = ReadScenario(Field(merged, file_name, "variants." + name));
      if (!SameWord(name, variant)) continue;
      scenario = std::move(changed);
      scenario.variant = name;
      scenario.json = WriteDocument(merged);
    }
  }
  scenario.name = file_name;
  scenario.variants = std::move(variants);
  if (!variant.empty() && scenario.variant.empty()) RefuseVariant(scenario, variant);
  return scenario;
}

ScenarioChoice SplitVariant(std::string_view choice) {
  const size_t colon = choice.rfind(':');
  if (colon == std::string_view::npos || !IsVariantName(choice.substr(colon + 1))) {
    return {.name = choice};
  }
  return {choice.substr(0, colon), choice.substr(colon + 1)};
}

}  // namespace evictlab
