#include <algorithm>
#include <limits>

#include "base/error.h"
#include "base/text.h"
#include "phrases/commands.h"
#include "server/commands/handlers.h"
#include "server/commands/words.h"

namespace evictlab {
namespace {

constexpr std::string_view kReplicaAlias = "slave-ignore-maxmemory";
constexpr std::string_view kClientLimit = "maxmemory-clients";
// These change nothing for strings, so the session merely remembers them.
constexpr std::array<std::string_view, 2> kLazyFree{"lazyfree-lazy-eviction",
                                                    "lazyfree-lazy-expire"};

// By its exact name in lower case, if this version has it.
const SettingInfo* FindInfo(const Call& call, std::string_view name) {
  const std::optional<Setting> setting = FindSetting(name);
  if (!setting || !HasSetting(call.server.settings().profile(), *setting)) return nullptr;
  const SettingInfo& info = Describe(*setting);
  return info.name == name || name == kReplicaAlias ? &info : nullptr;
}

size_t LazyFreeIndex(std::string_view name) {
  return static_cast<size_t>(std::ranges::find(kLazyFree, name) - kLazyFree.begin());
}

// Empty if there is no such setting.
std::string ValueOf(const Call& call, std::string_view name) {
  if (const size_t index = LazyFreeIndex(name); index < kLazyFree.size()) {
    return call.session.lazy_free[index].value_or(call.Has(kLazyFreeByDefault)) ? "yes" : "no";
  }
  if (name == kClientLimit && call.Has(kClientMemoryLimit)) return "0";
  const SettingInfo* info = FindInfo(call, name);
  if (info == nullptr) return {};
  const int64_t value = call.server.settings()[info->setting];
  return info->unit == SettingUnit::kBytes ? std::to_string(value)
                                           : SpellSettingValue(info->setting, value);
}

[[noreturn]] void FailSetting(std::string_view name, std::string_view reason) {
  Fail({"CONFIG SET failed (possibly related to argument '", name, "') - ", reason});
}

// `index` is that of the setting's name.
[[noreturn]] void FailValue(const Call& call, size_t index, const std::string& reason) {
  if (call.Has(kSeveralNames)) FailSetting(Lowercase(call.words[index]), reason);
  Fail({"Invalid argument '", call.words[index + 1], "' for CONFIG SET '", call.words[index], "'",
        call.Has(kBasicReasons) ? " - " + reason : ""});
}

void CheckName(const Call& call, size_t index) {
  const std::string& typed = call.words[index];
  const std::string name = Lowercase(typed);
  const SettingInfo* info = FindInfo(call, name);
  const bool known = !ValueOf(call, name).empty();
  const bool fixed = info != nullptr && !info->live;
  if (!call.Has(kSeveralNames) && (!known || fixed))
    Fail({"Unsupported CONFIG parameter: ", typed});
  if (!known) Fail({"Unknown option or number of arguments for CONFIG SET - '", typed, "'"});
  if (fixed) FailSetting(typed, "can't set immutable config");
  if (name == kClientLimit) Refuse(phrases::commands::kNotSimulated, name);
  for (size_t earlier = 2; earlier < index; earlier += 2) {
    if (call.WordIs(earlier, name)) FailSetting(typed, "duplicate parameter");
  }
}

bool ReadYesNo(const Call& call, size_t index) {
  const bool yes = call.WordIs(index + 1, "yes");
  if (!yes && !call.WordIs(index + 1, "no")) {
    FailValue(call, index, "argument must be 'yes' or 'no'");
  }
  return yes;
}

int64_t ReadPolicy(const Call& call, size_t index) {
  for (const Policy ideal : {Policy::kIdealLru, Policy::kIdealLfu, Policy::kBelady}) {
    if (call.WordIs(index + 1, NameOf(ideal))) return static_cast<int64_t>(ideal);
  }
  std::vector<std::string_view> names;
  for (const Policy policy : PoliciesOf(call.server.settings().profile())) {
    if (call.WordIs(index + 1, NameOf(policy))) return static_cast<int64_t>(policy);
    names.push_back(NameOf(policy));
  }
  FailValue(call, index,
            (call.Has(kQuotedErrors) ? "argument(s)" : "argument") +
                (" must be one of the following: " + Join(names, ", ")));
}

int64_t ReadCount(const Call& call, size_t index, const SettingInfo& info) {
  const std::optional<int64_t> value = ParseCanonicalInteger(call.words[index + 1]);
  if (!value) FailValue(call, index, "argument couldn't be parsed into an integer");
  // hz takes any int that is not negative, and is then clamped without a word.
  const bool clamped = info.setting == Setting::kHz;
  const int64_t min = clamped ? 0 : info.min;
  int64_t max = clamped ? std::numeric_limits<int32_t>::max() : info.max;
  if (info.setting == Setting::kMaxmemorySamples)
    max = call.server.settings().profile().max_samples;
  if (*value < min || *value > max) {
    FailValue(call, index,
              "argument must be between " + std::to_string(min) + " and " + std::to_string(max) +
                  " inclusive");
  }
  return std::clamp(*value, info.min, info.max);
}

int64_t ReadValue(const Call& call, size_t index, const SettingInfo& info) {
  const std::string& text = call.words[index + 1];
  if (info.group != SettingGroup::kRedis) return ParseSettingValue(info.setting, text);
  if (info.unit == SettingUnit::kYesNo) return ReadYesNo(call, index) ? 1 : 0;
  if (info.unit == SettingUnit::kChoice) return ReadPolicy(call, index);
  if (info.unit != SettingUnit::kBytes) return ReadCount(call, index, info);
  const std::optional<int64_t> bytes = ParseBytes("0" + text);  // Redis reads a bare "gb" as 0.
  if (!bytes) FailValue(call, index, "argument must be a memory value");
  return *bytes;
}

}  // namespace

std::vector<Policy> PoliciesOf(const Profile& profile) {
  using enum Policy;
  std::vector<Policy> policies{kVolatileLru, kVolatileLfu, kVolatileRandom, kVolatileTtl,
                               kVolatileLrm, kAllKeysLru,  kAllKeysLfu,     kAllKeysRandom,
                               kAllKeysLrm,  kNoEviction};
  std::erase_if(policies, [&](Policy policy) { return !HasPolicy(profile, policy); });
  return policies;
}

// Patterns match only what a real server has. The simulator's own settings answer to their names.
Reply handlers::ConfigGet(Call& call) {
  std::vector<std::string_view> names;
  for (const SettingInfo& info : AllSettings()) {
    if (info.group == SettingGroup::kRedis) names.push_back(info.name);
  }
  names.insert(names.end(), {kReplicaAlias, kClientLimit, kLazyFree[0], kLazyFree[1]});

  std::vector<Reply> items;
  const auto add = [&](std::string_view name) {
    std::string value = ValueOf(call, Lowercase(name));
    for (size_t i = 0; i < items.size(); i += 2) {
      if (EqualsIgnoringCase(items[i].text, name)) return;
    }
    if (value.empty()) return;
    items.push_back(Reply::Bulk(std::string(name)));
    items.push_back(Reply::Bulk(std::move(value)));
  };
  for (const std::string& typed : std::span(call.words).subspan(2)) {
    const std::string pattern = Lowercase(typed);
    add(call.Has(kSeveralNames) ? typed : pattern);
    for (const std::string_view name : names) {
      if (MatchesGlob(pattern, name)) add(name);
    }
  }
  return Reply::Array(std::move(items));
}

// All of the settings change, or none.
Reply handlers::ConfigSet(Call& call) {
  if (call.words.size() % 2 != 0) FailSyntax();
  for (size_t i = 2; i < call.words.size(); i += 2) CheckName(call, i);

  Assignments assignments;
  Settings trial = call.server.settings();
  auto lazy_free = call.session.lazy_free;
  for (size_t i = 2; i < call.words.size(); i += 2) {
    const std::string name = Lowercase(call.words[i]);
    if (const SettingInfo* info = FindInfo(call, name)) {
      assignments.push_back({info->setting, ReadValue(call, i, *info)});
      trial.Set(assignments.back());
    } else {
      lazy_free[LazyFreeIndex(name)] = ReadYesNo(call, i);
    }
  }
  for (const Assignment assignment : assignments) call.server.Configure(assignment);
  call.session.lazy_free = lazy_free;
  return Reply::Ok();
}

}  // namespace evictlab
