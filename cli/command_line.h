#pragma once

#include <span>
#include <string>
#include <string_view>

#include "command.h"

namespace evictlab {

// Gives `command` the values in `words`, which follow its name. Returns false if they asked for
// help instead, which has then been printed. Throws on bad usage.
bool ParseCommandLine(Command& command, std::string_view name, std::string_view summary,
                      std::span<const std::string> words);

// As --help lays them out.
std::string HelpEntry(std::string_view term, std::string_view meaning, int term_width);
std::string HelpExample(std::string_view command_line, std::string_view purpose);

}  // namespace evictlab
