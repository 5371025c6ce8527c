#include "traffic/trace/monitor/command_index.h"

#include <xxhash.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "phrases/trace.h"

namespace evictlab::monitor {
namespace {

constexpr size_t kMaxCommands = 512;
constexpr size_t kMaxSpellings = 4'096;
constexpr size_t kMaxNameBytes = 24;

const CommandRule* FindRule(std::string_view name) {
  for (const std::span<const CommandRule> rules :
       {StringRules(), KeyRules(), SetRules(), ListRules()}) {
    for (const CommandRule& rule : rules) {
      for (std::string_view names = rule.names; !names.empty();) {
        const std::string_view first = names.substr(0, names.find(' '));
        if (first == name) return &rule;
        names.remove_prefix(std::min(first.size() + 1, names.size()));
      }
    }
  }
  return nullptr;
}

}  // namespace

uint16_t CommandIndex::Count(std::string_view name) {
  const uint64_t spelling = XXH3_64bits(name.data(), name.size());
  const auto found = by_spelling_.find(spelling);
  const bool is_new = found == by_spelling_.end();
  const uint16_t command = is_new ? Add(name) : found->second;
  if (is_new && by_spelling_.size() < kMaxSpellings) by_spelling_[spelling] = command;
  ++counts_[command].calls;
  return command;
}

uint16_t CommandIndex::Add(std::string_view name) {
  std::string shown = Lowercase(name.substr(0, kMaxNameBytes + 1));
  const CommandRule* rule = FindRule(shown);
  // An odd name may be the secret that rename-command gave to FLUSHALL.
  const bool is_plain =
      !name.empty() && name.size() <= kMaxNameBytes &&
      shown.find_first_not_of("abcdefghijklmnopqrstuvwxyz._") == std::string::npos;
  for (char& c : shown) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  if (rule == nullptr && (!is_plain || counts_.size() >= kMaxCommands)) shown = "(others)";

  const auto command =
      static_cast<size_t>(std::ranges::find(counts_, shown, &CommandCount::name) - counts_.begin());
  if (command == counts_.size()) {
    counts_.push_back({shown, rule != nullptr ? rule->coverage : Coverage::kIgnored});
    rules_.push_back(rule);
  }
  return static_cast<uint16_t>(command);
}

std::vector<Message> CommandIndex::Notes() const {
  std::array<int64_t, 3> calls{};
  std::vector<std::string_view> unknown;
  for (size_t i = 0; i < counts_.size(); ++i) {
    calls[static_cast<size_t>(counts_[i].coverage)] += counts_[i].calls;
    if (rules_[i] == nullptr) unknown.push_back(counts_[i].name);
  }
  std::vector<Message> notes{
      Say(phrases::kNoteCommands, calls[0] + calls[1] + calls[2], calls[0], calls[1], calls[2])};
  if (!unknown.empty())
    notes.push_back(Say(phrases::kNoteUnknownCommands, Printable(Join(unknown, ", "), 200)));
  return notes;
}

}  // namespace evictlab::monitor
