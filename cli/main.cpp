#include <algorithm>
#include <exception>
#include <memory>
#include <new>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "advise_command.h"
#include "base/text.h"
#include "command.h"
#include "command_line.h"
#include "compare_command.h"
#include "inspect_command.h"
#include "run_command.h"
#include "scenarios_command.h"
#include "settings_reference.h"
#include "shell_command.h"
#include "sweep_command.h"
#include "terminal.h"
#include "verify_command.h"

namespace evictlab {
namespace {

struct CommandInfo {
  std::string_view name;
  std::string_view summary;
  std::unique_ptr<Command> (*make)();
};

const std::vector<CommandInfo> kCommands{
    {"run", "Simulate a scenario or a trace, and tell what happened and why", MakeRunCommand},
    {"compare", "Run every eviction policy on the same traffic, beside ideal ones",
     MakeCompareCommand},
    {"sweep", "Try every combination of some settings, and draw the curves", MakeSweepCommand},
    {"advise", "Find the policy and memory that reach a hit ratio", MakeAdviseCommand},
    {"shell", "Type Redis commands at a simulated server with a virtual clock", MakeShellCommand},
    {"verify", "Check the simulation against a throwaway real server", MakeVerifyCommand},
    {"inspect", "Describe a trace, a redis.conf or an INFO dump", MakeInspectCommand},
    {"scenarios", "List the built-in scenarios, or print one to edit", MakeScenariosCommand},
    {"settings", "List the settings, or explain one", MakeSettingsCommand},
};

void PrintOverview() {
  Print(Styled(Style::kBold, "evictlab") + " simulates how Redis expires and evicts keys.\n\n" +
        Styled(Style::kBold, "Usage:") + " evictlab COMMAND [options]\n");
  PrintHeading("Commands");
  for (const CommandInfo& command : kCommands) Print(HelpEntry(command.name, command.summary, 11));
  PrintHeading("Examples");
  Print(HelpExample("evictlab run", "See a cache fill up and evict") +
        HelpExample("evictlab run ttl-avalanche --hz 50 --explain", "Follow the expire cycle") +
        HelpExample("evictlab compare --trace requests.csv --maxmemory 64mb",
                    "Try every policy on your own traffic"));
  Print("\n“evictlab COMMAND --help” lists a command's options.\n");
}

const CommandInfo& FindCommand(std::string_view name) {
  const auto found = std::ranges::find(kCommands, name, &CommandInfo::name);
  if (found != kCommands.end()) return *found;
  if (name.starts_with('-')) {
    RefuseUsage("A command comes before its options, as in “evictlab run " + Printable(name) +
                " ...”. See “evictlab --help”.");
  }
  std::vector<std::string_view> names;
  for (const CommandInfo& command : kCommands) names.push_back(command.name);
  RefuseUsage("There is no command “" + Printable(name) + "”. Did you mean “" +
              std::string(Nearest(name, names)) + "”?");
}

ExitStatus Dispatch(std::vector<std::string> words) {
  const auto starts_with = [&](std::string_view word) { return words.front() == word; };
  if (words.size() == 2 && starts_with("help")) words = {words[1], "--help"};
  if (words.empty() || starts_with("--help") || starts_with("-h") || starts_with("help")) {
    PrintOverview();
    return ExitStatus::kDone;
  }
  if (starts_with("--version") || starts_with("-V")) {
    Print("evictlab " EVICTLAB_VERSION "\n");
    return ExitStatus::kDone;
  }
  const CommandInfo& info = FindCommand(words.front());
  const std::unique_ptr<Command> command = info.make();
  const bool runs =
      ParseCommandLine(*command, info.name, info.summary, std::span(words).subspan(1));
  return runs ? command->Run() : ExitStatus::kDone;
}

}  // namespace
}  // namespace evictlab

int main(int argc, char** argv) {
  try {
    return static_cast<int>(evictlab::Dispatch({argv + 1, argv + argc}));
  } catch (const std::bad_alloc&) {
    evictlab::PrintError("Out of memory. Try fewer runs at once, or traffic with fewer keys.");
  } catch (const std::exception& error) {
    evictlab::PrintError(error.what());
  }
  return static_cast<int>(evictlab::ExitStatus::kBadInput);
}
