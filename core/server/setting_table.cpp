#include <algorithm>

#include "phrases/settings.h"
#include "server/eviction_pool.h"
#include "server/settings.h"

namespace evictlab {
namespace {

using enum Setting;
using enum SettingGroup;
using enum SettingUnit;

constexpr int64_t kIntMax = 2'147'483'647;
constexpr int64_t kPetabyte = int64_t{1} << 50;

constexpr auto kProfileNames = [] {
  std::array<std::string_view, kProfiles.size()> names;
  std::ranges::transform(kProfiles, names.begin(), &Profile::name);
  return names;
}();
// Each in the order of its enumeration.
constexpr auto kPolicyNames = std::to_array<std::string_view>(
    {"noeviction", "allkeys-lru", "allkeys-lfu", "allkeys-random", "allkeys-lrm", "volatile-lru",
     "volatile-lfu", "volatile-random", "volatile-lrm", "volatile-ttl", "ideal-lru", "ideal-lfu",
     "belady"});
constexpr auto kExpiryNames =
    std::to_array<std::string_view>({"lazy+periodic", "lazy", "periodic", "timer"});
constexpr auto kTimerQueueNames = std::to_array<std::string_view>({"heap", "list"});
constexpr auto kArchNames = std::to_array<std::string_view>({"64", "32"});
constexpr auto kNoAndYes = std::to_array<std::string_view>({"no", "yes"});

constexpr SettingInfo Choice(Setting setting, std::string_view name, SettingGroup group,
                             std::span<const std::string_view> choices, int64_t default_value,
                             const Phrase& help) {
  return {setting,       name,  group,  kChoice, 0, static_cast<int64_t>(choices.size()) - 1,
          default_value, &help, choices};
}

constexpr SettingInfo Switch(Setting setting, std::string_view name, SettingGroup group, bool on,
                             const Phrase& help) {
  return {setting, name, group, kYesNo, 0, 1, on ? 1 : 0, &help, kNoAndYes};
}

constexpr SettingInfo Cost(Setting setting, std::string_view name, int64_t default_ns,
                           const Phrase& help) {
  return {setting, name, kCost, kDurationNs, 0, kNsPerMs, default_ns, &help};
}

constexpr SettingInfo AtStartOnly(SettingInfo info) {
  info.live = false;
  return info;
}

constexpr std::array<SettingInfo, kSettingCount> kTable{{
    AtStartOnly(Choice(kProfile, "profile", kDeployment, kProfileNames, kDefaultProfile,
                       phrases::kHelpProfile)),
    {kMaxmemory, "maxmemory", kRedis, kBytes, 0, kPetabyte, 0, &phrases::kHelpMaxmemory},
    Choice(kMaxmemoryPolicy, "maxmemory-policy", kRedis, kPolicyNames, 0, phrases::kHelpPolicy),
    {kMaxmemorySamples, "maxmemory-samples", kRedis, kCount, 1, kIntMax, 5, &phrases::kHelpSamples},
    {kEvictionTenacity, "maxmemory-eviction-tenacity", kRedis, kCount, 0, 100, 10,
     &phrases::kHelpTenacity},
    {kLfuLogFactor, "lfu-log-factor", kRedis, kCount, 0, kIntMax, 10, &phrases::kHelpLogFactor},
    {kLfuDecayTime, "lfu-decay-time", kRedis, kCount, 0, kIntMax, 1, &phrases::kHelpDecayTime},
    {kHz, "hz", kRedis, kCount, 1, 500, 10, &phrases::kHelpHz},
    Switch(kDynamicHz, "dynamic-hz", kRedis, true, phrases::kHelpDynamicHz),
    {kActiveExpireEffort, "active-expire-effort", kRedis, kCount, 1, 10, 1, &phrases::kHelpEffort},
    Switch(kActiveRehashing, "activerehashing", kRedis, true, phrases::kHelpActiveRehashing),
    AtStartOnly(
        {kDatabases, "databases", kRedis, kCount, 1, kMaxDatabases, 16, &phrases::kHelpDatabases}),
    Switch(kReplicaIgnoreMaxmemory, "replica-ignore-maxmemory", kRedis, true,
           phrases::kHelpReplicaIgnore),

    {kIdleMemory, "idle-memory", kDeployment, kBytes, 0, kPetabyte, kAuto,
     &phrases::kHelpIdleMemory},
    {kClients, "clients", kDeployment, kCount, 1, 1'000'000, 1, &phrases::kHelpClients},
    {kRoundTrip, "round-trip", kDeployment, kDurationNs, 0, kNsPerSecond, 100 * kNsPerUs,
     &phrases::kHelpRoundTrip},
    AtStartOnly(Choice(kArchBits, "arch-bits", kDeployment, kArchNames, 0, phrases::kHelpArchBits)),
    AtStartOnly(Switch(kReplica, "replica", kDeployment, false, phrases::kHelpReplica)),
    {kReplicaMaxmemory, "replica-maxmemory", kDeployment, kBytes, 0, kPetabyte, kAuto,
     &phrases::kHelpReplicaMaxmemory},

    Choice(kExpiry, "expiry", kTeaching, kExpiryNames, 0, phrases::kHelpExpiry),
    Choice(kTimerQueue, "timer-queue", kTeaching, kTimerQueueNames, 0, phrases::kHelpTimerQueue),
    {Setting::kMaxKeys, "max-keys", kTeaching, kCount, 0, evictlab::kMaxKeys, 0,
     &phrases::kHelpMaxKeys},
    {kEvictionPool, "eviction-pool", kTeaching, kCount, 0, EvictionPool::kMaxCapacity, 16,
     &phrases::kHelpPool},
    {kExpireKeysPerRound, "expire-keys-per-round", kTeaching, kCount, 1, 10'000, kAuto,
     &phrases::kHelpKeysPerRound},
    {kExpireRepeatPercent, "expire-repeat-percent", kTeaching, kPercent, 0, 100, kAuto,
     &phrases::kHelpRepeatPercent},
    {kExpireBudget, "expire-budget", kTeaching, kDurationNs, 0, 60 * kNsPerSecond, kAuto,
     &phrases::kHelpBudget},

    Cost(kCostCommand, "cost-command", 1'000, phrases::kHelpCostCommand),
    Cost(kCostExamine, "cost-examine", 150, phrases::kHelpCostExamine),
    Cost(kCostFree, "cost-free", kAuto, phrases::kHelpCostFree),
    Cost(kCostRehash, "cost-rehash", 150, phrases::kHelpCostRehash),
    Cost(kCostTimerStep, "cost-timer-step", 10, phrases::kHelpCostTimerStep),
}};

static_assert(std::ranges::all_of(kTable, [](const SettingInfo& info) {
  return &info == &kTable[static_cast<size_t>(info.setting)];
}));
static_assert(kPolicyNames.size() == static_cast<size_t>(Policy::kBelady) + 1);

}  // namespace

std::span<const SettingInfo> AllSettings() { return kTable; }

const SettingInfo& Describe(Setting setting) { return kTable[static_cast<size_t>(setting)]; }

std::string_view NameOf(Policy policy) { return kPolicyNames[static_cast<size_t>(policy)]; }

}  // namespace evictlab
