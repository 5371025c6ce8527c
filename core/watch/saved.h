#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "traffic/scenario/field.h"
#include "watch/script.h"

namespace evictlab {

// The "lab" field of a saved run. Every later release must go on reading this format.
inline constexpr int64_t kSavedFormat = 1;

// These read JSON, and throw InputError.

// A built-in scenario's name, the text of a scenario, or the text of a saved run.
Script ReadScenarioChoice(const std::string& text);
// {"scenario": as above, "settings", "seed"}, all optional.
Script ReadRunOptions(std::string_view json);
// The same fields, of an object that may have others.
Script ReadRunOptions(const Field& options);
// {"op", "key", "size", "ttl", "times"}
ReaderRequest ReadReaderRequest(std::string_view json);

// A script as text that ReadRunOptions takes for a scenario. It opens at `time_us`.
std::string SaveScript(const Script& script, int64_t time_us);

// The lines of redis.conf that differ from the defaults.
std::string ConfLines(const Settings& settings);

// How to repeat a script in a terminal.
struct Repetition {
  std::string command;
  std::string file_name;  // Empty if the command needs no file.
  std::string file_text;
  bool exact = true;  // False if some inputs, such as console lines, had to be left out.
};
Repetition RepeatInTerminal(const Script& script);

}  // namespace evictlab
