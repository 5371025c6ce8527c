#pragma once

#include <ankerl/unordered_dense.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "traffic/trace/monitor/call.h"
#include "traffic/trace/trace.h"

namespace evictlab::monitor {

// Numbers the commands that a log uses, finds their rules and counts their calls.
class CommandIndex {
 public:
  // Counts a call, and returns the command's number.
  uint16_t Count(std::string_view name);

  // Null for a command that is not known.
  const CommandRule* RuleOf(uint16_t command) const { return rules_[command]; }
  const std::vector<CommandCount>& counts() const { return counts_; }
  std::vector<Message> Notes() const;

 private:
  uint16_t Add(std::string_view name);

  ankerl::unordered_dense::map<uint64_t, uint16_t> by_spelling_;
  std::vector<CommandCount> counts_;
  std::vector<const CommandRule*> rules_;
};

}  // namespace evictlab::monitor
