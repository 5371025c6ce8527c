#pragma once

#include <array>
#include <memory>
#include <string>

#include "command.h"
#include "server/settings.h"

namespace evictlab {

inline constexpr std::array kSettingGroups{SettingGroup::kRedis, SettingGroup::kDeployment,
                                           SettingGroup::kTeaching, SettingGroup::kCost};

std::string TitleOf(SettingGroup group);
// "1 to 500", or the choices.
std::string AcceptedValues(const SettingInfo& info);

// `evictlab settings`, which also writes docs/settings.md.
std::unique_ptr<Command> MakeSettingsCommand();

}  // namespace evictlab
