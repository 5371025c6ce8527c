#include "watch/script.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "phrases/lab.h"

namespace evictlab {
namespace {

using namespace phrases::lab;  // NOLINT(google-build-using-namespace)

// Beyond these, a single command could hold up a page.
constexpr std::array<Assignment, 3> kLiveLimits{{{Setting::kMaxmemorySamples, 1'000},
                                                 {Setting::kDatabases, 1'024},
                                                 {Setting::kExpireKeysPerRound, 10'000}}};

// False if the assignment must go. A policy that the profile lacks becomes its nearest relative.
bool Fit(const Profile& profile, Assignment& assignment, std::vector<Message>& notes) {
  const auto note = [&](Message message) {
    const auto same = [&](const Message& told) { return told.English() == message.English(); };
    if (std::ranges::none_of(notes, same)) notes.push_back(std::move(message));
  };
  if (!HasSetting(profile, assignment.setting)) {
    note(Say(kSettingDropped, profile.name, Describe(assignment.setting).name));
    return false;
  }
  if (assignment.setting == Setting::kMaxmemoryPolicy) {
    const auto policy = static_cast<Policy>(assignment.value);
    if (HasPolicy(profile, policy)) return true;
    const Policy relative = IsVolatile(policy) ? Policy::kVolatileLru : Policy::kAllKeysLru;
    note(Say(kPolicyReplaced, profile.name, NameOf(policy), NameOf(relative)));
    assignment.value = static_cast<int64_t>(relative);
  } else if (assignment.setting == Setting::kMaxmemorySamples &&
             assignment.value > profile.max_samples) {
    note(Say(kPolicyReplaced, profile.name, "maxmemory-samples " + FormatCount(assignment.value),
             profile.max_samples));
    assignment.value = profile.max_samples;
  }
  return true;
}

void Fit(const Profile& profile, Assignments& assignments, std::vector<Message>& notes) {
  Assignments kept;
  for (Assignment assignment : assignments) {
    if (Fit(profile, assignment, notes)) kept.push_back(assignment);
  }
  assignments = std::move(kept);
}

Scenario FitScenario(const Profile& profile, Scenario scenario, std::vector<Message>& notes) {
  Fit(profile, scenario.settings, notes);
  for (TimedEvent& event : scenario.events) Fit(profile, event.settings, notes);
  std::erase_if(scenario.events, [](const TimedEvent& event) {
    return event.action.op == Op::kConfigSet && event.settings.empty();
  });
  return scenario;
}

}  // namespace

void Script::Override(Assignment assignment) {
  std::erase_if(overrides, [&](Assignment old) { return old.setting == assignment.setting; });
  overrides.push_back(assignment);
}

const Profile& Script::profile() const {
  int64_t index = kDefaultProfile;
  for (const Assignments* assignments : {&scenario.settings, &overrides}) {
    for (const Assignment assignment : *assignments) {
      if (assignment.setting == Setting::kProfile) index = assignment.value;
    }
  }
  return kProfiles[static_cast<size_t>(index)];
}

Assignments Script::Fitted(Assignments assignments) const {
  std::vector<Message> unheard;
  Fit(profile(), assignments, unheard);
  return assignments;
}

Scenario Script::FittedScenario() const {
  std::vector<Message> unheard;
  return FitScenario(profile(), scenario, unheard);
}

Settings Script::FirstSettings() const {
  Assignments assignments = Fitted(scenario.settings);
  assignments.insert(assignments.end(), overrides.begin(), overrides.end());
  return Settings(assignments);
}

std::vector<Message> Script::FitToProfile() {
  std::vector<Message> notes;
  FitScenario(profile(), scenario, notes);
  Fit(profile(), overrides, notes);
  std::vector<Input> kept;
  for (Input& input : inputs) {
    auto* assignment = std::get_if<Assignment>(&input.what);
    if (assignment == nullptr || Fit(profile(), *assignment, notes)) {
      kept.push_back(std::move(input));
    }
  }
  inputs = std::move(kept);
  return notes;
}

void Script::Check() const {
  const ScenarioSize size = EstimateSize(scenario, duration_us);
  if (size.keys > kMaxLiveKeys) Refuse(kTooManyKeys, size.keys, kMaxLiveKeys);
  if (size.requests > kMaxLiveRequests) Refuse(kTooManyRequests, size.requests, kMaxLiveRequests);
  if (inputs.size() > kMaxInputs) Refuse(kTooManyInputs, kMaxInputs);

  Settings settings = FirstSettings();
  for (const Assignment assignment : settings.Changes()) CheckLive(assignment);
  for (const TimedEvent& event : scenario.events) {
    for (const Assignment assignment : event.settings) CheckLive(assignment);
  }
  const auto check_db = [&](int64_t db) {
    if (db >= settings[Setting::kDatabases]) Refuse(kTooFewDatabases, db);
  };
  for (const Stream& stream : scenario.streams) check_db(stream.db);
  for (const TimedEvent& event : scenario.events) check_db(event.db);
  for (const Input& input : inputs) {
    if (const auto* assignment = std::get_if<Assignment>(&input.what)) {
      if (!Describe(assignment->setting).live) Refuse(kBadSaved, "inputs");
      CheckLive(*assignment);
      settings.Set(*assignment);
    }
  }
}

void CheckLive(Assignment assignment) {
  if (assignment == Assignment{Setting::kMaxmemoryPolicy, static_cast<int64_t>(Policy::kBelady)}) {
    Refuse(kNoBelady);
  }
  for (const Assignment limit : kLiveLimits) {
    if (assignment.setting == limit.setting && assignment.value > limit.value) {
      Refuse(kTooMuchAtOnce, Describe(limit.setting).name, limit.value);
    }
  }
}

std::string Spell(const Input& input) {
  if (const auto* assignment = std::get_if<Assignment>(&input.what)) {
    return std::string(Describe(assignment->setting).name) + " " +
           SpellSettingValue(assignment->setting, assignment->value);
  }
  if (const auto* line = std::get_if<ConsoleLine>(&input.what)) return Printable(line->text);
  const auto& request = std::get<ReaderRequest>(input.what);
  const auto* named = std::ranges::find(kReaderOps, request.op, &ReaderOp::op);
  return std::string(named->command) + (NamesKey(request.op) ? " " : "") + Printable(request.key);
}

}  // namespace evictlab
