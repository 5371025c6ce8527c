#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace evictlab::monitor {

// One argument of a logged command. Values are only measured, never decoded or kept.
struct Argument {
  std::string_view text;  // As logged, between its quotes.
  size_t bytes = 0;       // Once its escapes are undone.

  // A view of the log, or of `scratch`.
  std::string_view Decode(std::string& scratch) const;
};

// 1700000000.000001 [0 127.0.0.1:50000] "SET" "key" "value"
struct MonitorLine {
  int64_t time_us = 0;
  uint16_t db = 0;
  std::string_view client;
  std::vector<Argument> arguments;  // The command is the first.
};

// Whether a line starts with MONITOR's time and database.
bool StartsAsMonitorLine(std::string_view line);

// Reads the line that a LineReader peeks at, and returns its newline. Null if it is not a whole
// line of MONITOR output.
const char* ParseMonitorLine(const char* text, MonitorLine& out);

}  // namespace evictlab::monitor
