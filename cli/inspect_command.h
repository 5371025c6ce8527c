#pragma once

#include <memory>

#include "command.h"

namespace evictlab {

std::unique_ptr<Command> MakeInspectCommand();

}  // namespace evictlab
