#include "watch/saved.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "phrases/lab.h"
#include "study/simulation.h"
#include "traffic/scenario/builtin.h"
#include "traffic/scenario/field.h"
#include "traffic/scenario/vocabulary.h"

namespace evictlab {
namespace {

using Kind = JsonNode::Kind;
using vocabulary::Words;

constexpr size_t kMaxOptionsBytes = 4 * kMaxScenarioBytes;
constexpr size_t kMaxKeyNameBytes = 1'024;
constexpr size_t kMaxExportedEvents = 200;
constexpr std::string_view kExportedFile = "scenario.json";
// In the order of kReaderOps, and as a scenario's events spell them.
constexpr auto kOpNames = Words("get", "set", "del", "expire", "persist", "flushall");

// ---- Reading

int64_t ReadSeed(const Field& field) {
  return field.Integer(0, std::numeric_limits<int64_t>::max());
}

void ReadOverrides(const Field& owner, Script& script) {
  const std::optional<Field> settings = owner.Find("settings");
  if (!settings) return;
  for (const Field& member : settings->Members(2 * kSettingCount)) {
    script.Override(ParseAssignment(member.node().name, member.Spelling()));
  }
}

ReaderRequest ReadRequest(const Field& field) {
  field.Allow(Words("at", "op", "key", "size", "ttl", "times"));
  ReaderRequest request{.op = kReaderOps[field.Need("op").OneOf(kOpNames)].op};
  if (NamesKey(request.op)) request.key = field.Need("key").Text(kMaxKeyNameBytes);
  if (const auto size = field.Find("size")) request.value_bytes = size->Bytes(kMaxValueBytes);
  if (request.op == Op::kExpire) field.Need("ttl");
  if (const auto ttl = field.Find("ttl")) request.ttl_ms = ttl->TtlMs();
  if (const auto times = field.Find("times")) request.times = times->Integer(1, kMaxRepeats);
  return request;
}

Input ReadInput(const Field& field) {
  Input input{.time_us = field.Need("at").DurationUs()};
  if (const auto setting = field.Find("setting")) {
    input.what = ParseAssignment(setting->Spelling(), field.Need("value").Spelling());
  } else if (const auto command = field.Find("command")) {
    input.what = ConsoleLine{command->Text(kMaxLineBytes)};
  } else {
    input.what = ReadRequest(field);
  }
  return input;
}

Script ScriptOf(Scenario scenario) {
  Script script{.seed = scenario.seed.value_or(kDefaultSeed), .duration_us = scenario.duration_us};
  script.scenario = std::move(scenario);
  return script;
}

Script ReadSaved(const Field& saved) {
  const int64_t format = saved.Need("lab").Integer(1, std::numeric_limits<int32_t>::max());
  if (format > kSavedFormat) Refuse(phrases::lab::kNewerSaved, format);
  saved.Allow(
      Words("lab", "builtin", "scenario", "settings", "seed", "duration", "time", "inputs"));

  Script script = ScriptOf(ParseScenario(WriteDocument(saved.Need("scenario").node()), "scenario"));
  if (const auto builtin = saved.Find("builtin")) {
    // The saved copy is what runs. The name holds only while the built-in one is still the same.
    const std::string name = builtin->Text(kMaxKeyNameBytes);
    try {
      if (BuiltinScenario(name).json == script.scenario.json) script.builtin = name;
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
    }
  }
  ReadOverrides(saved, script);
  script.seed = static_cast<uint64_t>(ReadSeed(saved.Need("seed")));
  script.duration_us = saved.Need("duration").DurationUs(1);
  script.open_at_us = saved.Need("time").DurationUs();
  for (const Field& item : saved.Need("inputs").Items(kMaxInputs)) {
    script.inputs.push_back(ReadInput(item));
  }
  if (!std::ranges::is_sorted(script.inputs, {}, &Input::time_us)) {
    Refuse(phrases::lab::kBadSaved, "inputs");
  }
  return script;
}

// ---- Writing

JsonNode Node(Kind kind, std::string_view name, std::string text = {}) {
  return {.kind = kind, .name = std::string(name), .text = std::move(text)};
}
void PutText(JsonNode& object, std::string_view name, std::string text) {
  object.Put(Node(Kind::kString, name, std::move(text)));
}
void PutNumber(JsonNode& object, std::string_view name, int64_t number) {
  object.Put(Node(Kind::kNumber, name, std::to_string(number)));
}
void PutTime(JsonNode& object, std::string_view name, int64_t us) {
  PutText(object, name, SpellDurationNs(us * kNsPerUs));
}
void PutSettings(JsonNode& object, const Assignments& assignments) {
  JsonNode settings = Node(Kind::kObject, "settings");
  for (const auto [setting, value] : assignments) {
    PutText(settings, Describe(setting).name, SpellSettingValue(setting, value));
  }
  object.Put(settings);
}
void PutRequest(JsonNode& object, std::string_view op_field, const ReaderRequest& request) {
  const auto index = std::ranges::find(kReaderOps, request.op, &ReaderOp::op) - kReaderOps.begin();
  PutText(object, op_field, std::string(kOpNames[static_cast<size_t>(index)]));
  if (NamesKey(request.op)) PutText(object, "key", request.key);
  if (request.op == Op::kSet) PutNumber(object, "size", request.value_bytes);
  if (request.op == Op::kExpire || (request.op == Op::kSet && request.ttl_ms > 0)) {
    PutTime(object, "ttl", request.ttl_ms * kUsPerMs);
  }
}

// The reader's inputs as a scenario's events. Returns whether all could be written so.
bool AddInputs(const Script& script, JsonNode& events) {
  bool exact = true;
  for (const Input& input : script.inputs) {
    JsonNode event = Node(Kind::kObject, "");
    PutTime(event, "at", input.time_us);
    size_t times = 1;
    if (const auto* assignment = std::get_if<Assignment>(&input.what)) {
      PutText(event, "do", "config-set");
      PutSettings(event, {*assignment});
    } else if (const auto* request = std::get_if<ReaderRequest>(&input.what)) {
      PutRequest(event, "do", *request);
      times = static_cast<size_t>(request->times);
      // An event would have to name the key's database.
      exact &= std::ranges::all_of(script.scenario.streams, [](auto& s) { return s.db == 0; });
    }
    if (event.Find("do") == nullptr || events.children.size() + times > kMaxExportedEvents) {
      exact = false;
      continue;
    }
    events.children.insert(events.children.end(), times, event);
  }
  return exact;
}

void AddFittedEvents(const Script& script, const JsonNode& written, JsonNode& events) {
  for (size_t i = 0; i < written.children.size(); ++i) {
    JsonNode event = written.children[i];
    if (script.scenario.events[i].action.op == Op::kConfigSet) {
      const Assignments fitted = script.Fitted(script.scenario.events[i].settings);
      if (fitted.empty()) continue;
      PutSettings(event, fitted);
    }
    events.children.push_back(std::move(event));
  }
}

}  // namespace

Script ReadScenarioChoice(const std::string& text) {
  if (text.find('{') == std::string::npos) {
    Script script = ScriptOf(BuiltinScenario(Trim(text)));
    script.builtin = Trim(text);
    return script;
  }
  const JsonNode document = ParseDocument(text, "scenario");
  if (document.Find("lab") != nullptr) return ReadSaved({document, "scenario"});
  return ScriptOf(ParseScenario(text, "scenario"));
}

Script ReadRunOptions(std::string_view json) {
  if (json.size() > kMaxOptionsBytes)
    Refuse(phrases::lab::kTooLong, FormatBytes(kMaxScenarioBytes));
  const JsonNode document = ParseDocument(json, "options");
  const Field options(document, "options");
  options.Allow(Words("scenario", "settings", "seed"));
  return ReadRunOptions(options);
}

Script ReadRunOptions(const Field& options) {
  const std::optional<Field> scenario = options.Find("scenario");
  Script script = ReadScenarioChoice(scenario ? scenario->Text(kMaxOptionsBytes)
                                              : std::string(kDefaultScenario));
  ReadOverrides(options, script);
  if (const auto seed = options.Find("seed")) script.seed = static_cast<uint64_t>(ReadSeed(*seed));
  return script;
}

ReaderRequest ReadReaderRequest(std::string_view json) {
  const JsonNode document = ParseDocument(json, "action");
  return ReadRequest({document, "action"});
}

std::string SaveScript(const Script& script, int64_t time_us) {
  JsonNode saved = Node(Kind::kObject, "");
  PutNumber(saved, "lab", kSavedFormat);
  if (!script.builtin.empty()) PutText(saved, "builtin", script.builtin);
  JsonNode scenario = ParseDocument(script.scenario.json, "scenario");
  scenario.name = "scenario";
  saved.Put(scenario);
  PutSettings(saved, script.overrides);
  PutNumber(saved, "seed", static_cast<int64_t>(script.seed));
  PutTime(saved, "duration", script.duration_us);
  PutTime(saved, "time", time_us);

  JsonNode inputs = Node(Kind::kArray, "inputs");
  for (const Input& input : script.inputs) {
    JsonNode& item = inputs.children.emplace_back(Node(Kind::kObject, ""));
    PutTime(item, "at", input.time_us);
    if (const auto* assignment = std::get_if<Assignment>(&input.what)) {
      PutText(item, "setting", std::string(Describe(assignment->setting).name));
      PutText(item, "value", SpellSettingValue(assignment->setting, assignment->value));
    } else if (const auto* request = std::get_if<ReaderRequest>(&input.what)) {
      PutRequest(item, "op", *request);
      if (request->times > 1) PutNumber(item, "times", request->times);
    } else {
      PutText(item, "command", std::get<ConsoleLine>(input.what).text);
    }
  }
  saved.Put(inputs);
  return WriteDocument(saved);
}

std::string ConfLines(const Settings& settings) {
  std::string lines;
  for (const auto [setting, value] : settings.Changes()) {
    const SettingInfo& info = Describe(setting);
    if (info.group != SettingGroup::kRedis) continue;
    // No Redis has the ideal policies.
    if (setting == Setting::kMaxmemoryPolicy && IsIdeal(settings.policy())) continue;
    lines += std::string(info.name) + " " + SpellSettingValue(setting, value) + "\n";
  }
  return lines;
}

// Nothing that a user typed reaches the command, so nothing in it needs quoting: its words are
// names and values from the table of settings, a built-in scenario's name and a fixed file name.
Repetition RepeatInTerminal(const Script& script) {
  Repetition repetition{.command = "evictlab run "};
  const bool fits = Script(script).FitToProfile().empty();
  if (!script.builtin.empty() && script.inputs.empty() && fits) {
    repetition.command += script.builtin;
  } else {
    JsonNode file = ParseDocument(script.scenario.json, "scenario");
    file.Erase("variants");
    PutSettings(file, script.Fitted(script.scenario.settings));
    JsonNode events = Node(Kind::kArray, "events");
    repetition.exact = AddInputs(script, events);
    if (const JsonNode* written = file.Find("events")) AddFittedEvents(script, *written, events);
    if (!events.children.empty() || file.Find("events") != nullptr) file.Put(events);
    repetition.file_name = kExportedFile;
    repetition.file_text = WriteDocument(file);
    repetition.command += kExportedFile;
  }

  const auto add_flag = [&](std::string_view name, const std::string& value) {
    repetition.command += " --" + std::string(name) + " " + value;
  };
  for (const auto [setting, value] : script.overrides) {
    add_flag(Describe(setting).name, SpellSettingValue(setting, value));
  }
  if (script.seed != script.scenario.seed.value_or(kDefaultSeed)) {
    add_flag("seed", std::to_string(script.seed));
  }
  if (script.duration_us != script.scenario.duration_us) {
    add_flag("duration", SpellDurationNs(script.duration_us * kNsPerUs));
  }
  return repetition;
}

}  // namespace evictlab
