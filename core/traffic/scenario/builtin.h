#pragma once

#include <string_view>
#include <vector>

#include "traffic/scenario/scenario.h"

namespace evictlab {

inline constexpr std::string_view kDefaultScenario = "web-cache";

// The built-in scenarios, the default first. Those in a folder, such as the figures' "tutorial/x",
// are left out unless asked for.
std::vector<std::string_view> BuiltinScenarioNames(bool with_folders = false);

// `name` has no variant.
bool IsBuiltinScenario(std::string_view name);

// "NAME" or "NAME:VARIANT". Throws InputError naming the nearest right one.
Scenario BuiltinScenario(std::string_view choice);

}  // namespace evictlab
