#include "server/settings.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "phrases/server.h"

namespace evictlab {
namespace {

using enum Setting;

constexpr int64_t kMaxHz = 500;

size_t IndexOf(Setting setting) { return static_cast<size_t>(setting); }

std::string Canonical(std::string_view name) {
  std::string canonical = Lowercase(Trim(name));
  std::ranges::replace(canonical, '_', '-');
  return canonical;
}

void CheckRange(Setting setting, int64_t value, int64_t max) {
  const SettingInfo& info = Describe(setting);
  if ((value >= info.min && value <= max) || (value == kAuto && info.default_value == kAuto))
    return;
  const auto spell = [&](int64_t v) {
    return info.choices.empty() && v >= 0 ? SpellSettingValue(setting, v) : std::to_string(v);
  };
  Refuse(phrases::kSettingOutOfRange, info.name, spell(info.min), spell(max), spell(value));
}

template <typename Has>
void Require(const Profile& profile, std::string_view what, Has has) {
  if (has(profile)) return;
  std::vector<std::string_view> versions;
  for (const Profile& other : kProfiles) {
    if (has(other)) versions.push_back(other.name);
  }
  Refuse(phrases::kNotInProfile, profile.name, what, Join(versions, ", "));
}

int64_t ParseChoice(const SettingInfo& info, std::string_view text) {
  const auto found = std::ranges::find(info.choices, Canonical(text));
  if (found != info.choices.end()) return found - info.choices.begin();
  Refuse(phrases::kUnknownChoice, info.name, Printable(text), Nearest(text, info.choices),
         Join(info.choices, ", "));
}

int64_t ParseNumber(const SettingInfo& info, std::string_view text) {
  std::optional<int64_t> value;
  const Phrase* complaint = &phrases::kNotAnInteger;
  if (info.unit == SettingUnit::kBytes) {
    value = ParseBytes(text);
    complaint = &phrases::kNotBytes;
  } else if (info.unit == SettingUnit::kDurationNs) {
    // No unit is an obvious one here, so only zero may go without.
    if (text == "0" || text.find_first_not_of("0123456789.") != std::string_view::npos)
      value = ParseDurationNs(text);
    complaint = &phrases::kNotADuration;
  } else {
    const bool has_sign = info.unit == SettingUnit::kPercent && text.ends_with('%');
    value = ParseInteger(has_sign ? text.substr(0, text.size() - 1) : text);
  }
  if (!value) Refuse(*complaint, info.name, Printable(text));
  return *value;
}

}  // namespace

std::optional<Setting> FindSetting(std::string_view name) {
  const std::string canonical = Canonical(name);
  if (canonical == "slave-ignore-maxmemory") return kReplicaIgnoreMaxmemory;
  const auto found = std::ranges::find(AllSettings(), canonical, &SettingInfo::name);
  return found == AllSettings().end() ? std::nullopt : std::optional(found->setting);
}

bool HasSetting(const Profile& profile, Setting setting) {
  if (setting == kEvictionTenacity) return profile.has_tenacity;
  if (setting == kActiveExpireEffort) return profile.has_effort;
  return setting != kDynamicHz || profile.has_dynamic_hz;
}

bool HasPolicy(const Profile& profile, Policy policy) { return profile.has_lrm || !IsLrm(policy); }

Setting ParseSettingName(std::string_view name) {
  if (const std::optional<Setting> setting = FindSetting(name)) return *setting;
  std::array<std::string_view, kSettingCount> names;
  std::ranges::transform(AllSettings(), names.begin(), &SettingInfo::name);
  Refuse(phrases::kUnknownSetting, Printable(name), Nearest(name, names));
}

int64_t ParseSettingValue(Setting setting, std::string_view text) {
  const SettingInfo& info = Describe(setting);
  text = Trim(text);
  if (!info.choices.empty()) return ParseChoice(info, text);
  if (info.default_value == kAuto && EqualsIgnoringCase(text, "auto")) return kAuto;
  const int64_t value = ParseNumber(info, text);
  // Redis takes any hz and quietly clamps it.
  if (setting == kHz && value >= 0) return std::clamp(value, info.min, info.max);
  if (value < 0) Refuse(phrases::kSettingOutOfRange, info.name, info.min, info.max, text);
  CheckRange(setting, value, info.max);
  return value;
}

Assignment ParseAssignment(std::string_view name, std::string_view text) {
  const Setting setting = ParseSettingName(name);
  return {setting, ParseSettingValue(setting, text)};
}

std::string SpellSettingValue(Setting setting, int64_t value) {
  const SettingInfo& info = Describe(setting);
  if (value == kAuto) return "auto";
  if (!info.choices.empty()) return std::string(info.choices[static_cast<size_t>(value)]);
  if (info.unit == SettingUnit::kBytes) return SpellBytes(value);
  return info.unit == SettingUnit::kDurationNs ? SpellDurationNs(value) : std::to_string(value);
}

Request ConfigSetRequest(int64_t time_us, Assignment assignment) {
  return {.time_us = time_us,
          .ttl_ms = assignment.value,
          .value_bytes = static_cast<uint32_t>(assignment.setting),
          .op = Op::kConfigSet};
}

Settings::Settings() : Settings(Assignments{}) {}

Settings::Settings(const Assignments& assignments) {
  for (const SettingInfo& info : AllSettings()) given_[IndexOf(info.setting)] = info.default_value;
  for (const auto [setting, value] : assignments) {
    CheckRange(setting, value, Describe(setting).max);
    given_[IndexOf(setting)] = value;
  }
  if (Given(kArchBits) == static_cast<int64_t>(ArchBits::k32) && Given(kMaxmemory) == 0) {
    given_[IndexOf(kMaxmemory)] = int64_t{3} << 30;
    given_[IndexOf(kMaxmemoryPolicy)] = static_cast<int64_t>(Policy::kNoEviction);
  }
  Resolve();
  for (const Assignment assignment : assignments)
    Set({assignment.setting, Given(assignment.setting)});
}

void Settings::Set(Assignment assignment) {
  CheckRange(assignment.setting, assignment.value, Describe(assignment.setting).max);
  Settings changed = *this;
  changed.given_[IndexOf(assignment.setting)] = assignment.value;
  changed.Resolve();
  const Profile& version = changed.profile();
  for (const SettingInfo& info : AllSettings()) {
    if (info.setting != assignment.setting && changed.Given(info.setting) == info.default_value)
      continue;
    Require(version, info.name, [&](const Profile& p) { return HasSetting(p, info.setting); });
  }
  Require(version, NameOf(changed.policy()),
          [&](const Profile& p) { return HasPolicy(p, changed.policy()); });
  CheckRange(kMaxmemorySamples, changed[kMaxmemorySamples], version.max_samples);
  *this = changed;
}

Assignments Settings::Changes() const {
  Assignments changes;
  for (const SettingInfo& info : AllSettings()) {
    if (Given(info.setting) != info.default_value)
      changes.push_back({info.setting, Given(info.setting)});
  }
  return changes;
}

int64_t Settings::EffectiveHz() const {
  constexpr int64_t kClientsPerRun = 200;
  int64_t hz = Given(kHz);
  if (Given(kDynamicHz) == 0 || !profile().has_dynamic_hz) return hz;
  while (hz < kMaxHz && Given(kClients) / hz > kClientsPerRun) hz *= 2;
  return std::min(hz, kMaxHz);
}

void Settings::Resolve() {
  effective_ = given_;
  const auto unless_given = [this](Setting setting, int64_t value) {
    if (Given(setting) == kAuto) effective_[IndexOf(setting)] = value;
  };
  const int64_t extra_effort = Given(kActiveExpireEffort) - 1;
  unless_given(kIdleMemory, profile().idle_memory);
  unless_given(kCostFree, profile().free_ns);
  unless_given(kReplicaMaxmemory, maxmemory());
  unless_given(kExpireKeysPerRound, 20 + 5 * extra_effort);
  unless_given(kExpireRepeatPercent,
               profile().expire_walk == ExpireWalk::kRandomPicks ? 25 : 10 - extra_effort);
  unless_given(kExpireBudget,
               (25 + 2 * extra_effort) * kUsPerSecond / EffectiveHz() / 100 * kNsPerUs);
}

}  // namespace evictlab
