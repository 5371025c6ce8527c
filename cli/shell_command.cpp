#include "shell_command.h"

#include <editline/readline.h>
#include <fmt/format.h>
#include <unistd.h>

#include <clocale>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <limits>

#include "base/text.h"
#include "option_values.h"
#include "settings_options.h"
#include "shell_session.h"
#include "study/simulation.h"
#include "terminal.h"

namespace evictlab {
namespace {

// The line editor's callbacks take no context.
const Server* completing_for = nullptr;

char* NextCompletion(const char* /*word*/, int asked_before) {
  static std::vector<std::string> words;
  if (asked_before == 0) {
    words = CompleteCommand({rl_line_buffer, static_cast<size_t>(rl_point)}, *completing_for);
  }
  if (words.empty()) return nullptr;
  char* word = strdup(words.back().c_str());
  words.pop_back();
  return word;
}

char** Complete(const char* word, int /*start*/, int /*end*/) {
  rl_attempted_completion_over = 1;  // Never fall back on file names.
  return rl_completion_matches(word, NextCompletion);
}

bool AsksToLeave(std::string_view line) {
  return EqualsIgnoringCase(Trim(line), "quit") || EqualsIgnoringCase(Trim(line), "exit");
}

void ReadPipe(ShellSession& session) {
  std::ios::sync_with_stdio(false);
  for (std::string line; std::getline(std::cin, line) && !AsksToLeave(line);) {
    if (const std::optional<Reply> reply = session.Execute(std::move(line))) {
      Print(FormatReply(*reply));
    }
  }
}

std::string Prompt(ShellSession& session) {
  const int64_t elapsed_us = session.elapsed_us();
  return fmt::format("{}{} +{}> ", session.server().settings().profile().name,
                     session.db() == 0 ? "" : fmt::format("[{}]", session.db()),
                     elapsed_us == 0 ? "0 s" : FormatDurationUs(elapsed_us));
}

// History stays in memory, since typed values may be secret.
void ReadTerminal(ShellSession& session) {
  std::setlocale(LC_CTYPE, "");
  // A bundled terminal library would look only where it was built.
  setenv("TERMINFO_DIRS", "/etc/terminfo:/lib/terminfo:/usr/share/terminfo", 0);
  completing_for = &session.server();
  rl_attempted_completion_function = Complete;
  Print("A simulated server. Its clock stands still until you ADVANCE it.\n" +
        Styled(Style::kDim, "Try SET a 1 EX 5, ADVANCE 6s, WHY a. HELP lists the commands.") +
        "\n");

  using TypedLine = std::unique_ptr<char, void (*)(void*)>;
  while (const TypedLine line{readline(Prompt(session).c_str()), std::free}) {
    if (AsksToLeave(line.get())) return;
    const std::optional<Reply> reply = session.Execute(line.get());
    if (!reply) continue;
    add_history(line.get());
    Print(Styled(reply->kind == Reply::kError ? Style::kBad : Style::kPlain, FormatReply(*reply)));
  }
  Print("\n");
}

class ShellCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Option("--seed", "N", seed_, "Decides hashing and sampling. Default: 1.");
    settings_.Declare(arguments);
    arguments.Example("evictlab shell --maxmemory-policy allkeys-lfu",
                      "Watch LFU counters by hand");
    arguments.Example("evictlab shell --profile redis-6.2 < commands.txt",
                      "Print what redis-cli would");
  }

  ExitStatus Run() override {
    const SettingsLayers layers = settings_.Read();
    const Settings settings = layers.Resolve();
    if (settings.policy() == Policy::kBelady) {
      RefuseUsage("belady needs every request in advance, so the shell cannot use it.");
    }
    for (const Message& note : layers.Notes()) PrintNote(note.English());
    const int64_t most = std::numeric_limits<int64_t>::max();
    ShellSession session(settings, seed_ ? IntegerOption("--seed", *seed_, 0, most) : kDefaultSeed);
    if (isatty(STDIN_FILENO) != 0) {
      ReadTerminal(session);
    } else {
      ReadPipe(session);
    }
    return ExitStatus::kDone;
  }

 private:
  SettingsOptions settings_;
  std::optional<std::string> seed_;
};

}  // namespace

std::unique_ptr<Command> MakeShellCommand() { return std::make_unique<ShellCommand>(); }

}  // namespace evictlab
