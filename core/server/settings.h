#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/message.h"
#include "server/profile.h"
#include "server/request.h"

namespace evictlab {

enum class Policy : uint8_t {
  kNoEviction,
  kAllKeysLru,
  kAllKeysLfu,
  kAllKeysRandom,
  kAllKeysLrm,
  kVolatileLru,
  kVolatileLfu,
  kVolatileRandom,
  kVolatileLrm,
  kVolatileTtl,
  // Exact baselines, which no Redis has.
  kIdealLru,
  kIdealLfu,
  kBelady,
};

constexpr bool IsIdeal(Policy p) { return p >= Policy::kIdealLru; }
constexpr bool IsVolatile(Policy p) { return p >= Policy::kVolatileLru && !IsIdeal(p); }
constexpr bool IsLru(Policy p) { return p == Policy::kAllKeysLru || p == Policy::kVolatileLru; }
constexpr bool IsLfu(Policy p) { return p == Policy::kAllKeysLfu || p == Policy::kVolatileLfu; }
constexpr bool IsLrm(Policy p) { return p == Policy::kAllKeysLrm || p == Policy::kVolatileLrm; }
constexpr bool IsRandom(Policy p) {
  return p == Policy::kAllKeysRandom || p == Policy::kVolatileRandom;
}

enum class Expiry : uint8_t { kLazyAndPeriodic, kLazy, kPeriodic, kTimer };
enum class TimerQueue : uint8_t { kHeap, kList };
enum class ArchBits : uint8_t { k64, k32 };

// Every value is an integer: a count, bytes, nanoseconds, 0 or 1, or the index of a choice.
enum class Setting : uint8_t {
  kProfile,
  kMaxmemory,
  kMaxmemoryPolicy,
  kMaxmemorySamples,
  kEvictionTenacity,
  kLfuLogFactor,
  kLfuDecayTime,
  kHz,
  kDynamicHz,
  kActiveExpireEffort,
  kActiveRehashing,
  kDatabases,
  kReplicaIgnoreMaxmemory,
  kIdleMemory,
  kClients,
  kRoundTrip,
  kArchBits,
  kReplica,
  kReplicaMaxmemory,
  kExpiry,
  kTimerQueue,
  kMaxKeys,
  kEvictionPool,
  kExpireKeysPerRound,
  kExpireRepeatPercent,
  kExpireBudget,
  kCostCommand,
  kCostExamine,
  kCostFree,
  kCostRehash,
  kCostTimerStep,
};
inline constexpr size_t kSettingCount = static_cast<size_t>(Setting::kCostTimerStep) + 1;

enum class SettingUnit : uint8_t { kCount, kPercent, kBytes, kDurationNs, kYesNo, kChoice };

enum class SettingGroup : uint8_t {
  kRedis,       // A redis.conf directive.
  kDeployment,  // The server's version and surroundings.
  kTeaching,    // Something that Redis does not let you change.
  kCost,        // The price of work in virtual time.
};

// As a default: worked out from the profile and the other settings. Spelt "auto".
inline constexpr int64_t kAuto = -1;

// The one declaration of a setting, from which flags, files, controls and reference are all made.
struct SettingInfo {
  Setting setting;
  std::string_view name;
  SettingGroup group;
  SettingUnit unit;
  int64_t min;
  int64_t max;
  int64_t default_value;
  const Phrase* help;
  std::span<const std::string_view> choices = {};
  bool live = true;  // Whether a running server can change it.
};

std::span<const SettingInfo> AllSettings();
const SettingInfo& Describe(Setting setting);
std::string_view NameOf(Policy policy);

// Any letter case, "_" for "-", and Redis's aliases.
std::optional<Setting> FindSetting(std::string_view name);
// Whether the version has the setting, or that choice of it.
bool HasSetting(const Profile& profile, Setting setting);
bool HasPolicy(const Profile& profile, Policy policy);

struct Assignment {
  Setting setting;
  int64_t value;

  bool operator==(const Assignment&) const = default;
};
// In order of rising precedence.
using Assignments = std::vector<Assignment>;

// These throw InputError, naming the range or the nearest right spelling.
Setting ParseSettingName(std::string_view name);
int64_t ParseSettingValue(Setting setting, std::string_view text);
Assignment ParseAssignment(std::string_view name, std::string_view text);
// As redis.conf or a flag would spell it; ParseSettingValue reads it back.
std::string SpellSettingValue(Setting setting, int64_t value);

Request ConfigSetRequest(int64_t time_us, Assignment assignment);

// A complete, valid configuration.
class Settings {
 public:
  Settings();
  // Later assignments win. Throws InputError if the profile lacks a setting or policy, naming the
  // versions that have it.
  explicit Settings(const Assignments& assignments);

  // Throws as the constructor does, and then changes nothing.
  void Set(Assignment assignment);
  // What differs from the defaults; Settings(Changes()) is this configuration again.
  Assignments Changes() const;

  // The value in force, never kAuto.
  int64_t operator[](Setting setting) const { return effective_[static_cast<size_t>(setting)]; }
  // The value as it was given, which may be kAuto.
  int64_t Given(Setting setting) const { return given_[static_cast<size_t>(setting)]; }

  const Profile& profile() const {
    return kProfiles[static_cast<size_t>((*this)[Setting::kProfile])];
  }
  Policy policy() const { return static_cast<Policy>((*this)[Setting::kMaxmemoryPolicy]); }
  Expiry expiry() const { return static_cast<Expiry>((*this)[Setting::kExpiry]); }
  int64_t maxmemory() const { return (*this)[Setting::kMaxmemory]; }
  // The rate at which the cron really runs: hz, raised by dynamic-hz when there are many clients.
  int64_t EffectiveHz() const;

  bool operator==(const Settings&) const = default;

 private:
  void Resolve();

  std::array<int64_t, kSettingCount> given_{};
  std::array<int64_t, kSettingCount> effective_{};
};

}  // namespace evictlab
