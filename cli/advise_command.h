#pragma once

#include <memory>

#include "command.h"

namespace evictlab {

std::unique_ptr<Command> MakeAdviseCommand();

}  // namespace evictlab
