#include "server/commands/interpreter.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "phrases/commands.h"
#include "server/commands/key.h"
#include "server/commands/words.h"

namespace evictlab {
namespace {

constexpr int64_t kMaxRepeats = 1'000'000;

[[noreturn]] void FailUnknownCommand(const Call& call) {
  constexpr size_t kMostEchoed = 128;
  const std::string_view quote = call.Has(kQuotedErrors) ? "'" : "`";
  std::string arguments;
  for (size_t i = 1; i < call.words.size() && arguments.size() < kMostEchoed; ++i) {
    const std::string_view word = Echoed(call.words[i], kMostEchoed - arguments.size());
    arguments.append(quote).append(word).append(call.Has(kQuotedErrors) ? "' " : "`, ");
  }
  const bool bare = arguments.empty() && call.Has(kBareUnknownCommand);
  Fail({"unknown command ", quote, Echoed(call.words[0]), quote,
        bare ? "" : ", with args beginning with: ", arguments});
}

bool FitsArity(const Call& call) {
  const auto words = static_cast<int64_t>(call.words.size());
  int arity = call.spec->arity;
  // Older versions take nothing after the least number of words.
  const std::string_view name = call.spec->name;
  if (arity < 0 && ((name.starts_with("config|") && !call.Has(kSeveralNames)) ||
                    (name.find("expire") != name.npos && !call.Has(kExpireConditions)))) {
    arity = -arity;
  }
  return arity < 0 ? words >= -arity : words == arity;
}

// Sets call.spec, or fails as the server does before it runs anything.
void Resolve(Call& call) {
  const std::string name = Lowercase(call.words[0]);
  bool has_subcommands = false;
  for (const CommandSpec* command : CommandsOf(call.server)) {
    const size_t bar = command->name.find('|');
    if (command->name.substr(0, bar) != name) continue;
    has_subcommands = bar != std::string_view::npos;
    if (!has_subcommands || call.WordIs(1, command->name.substr(bar + 1))) call.spec = command;
  }
  if (call.spec != nullptr && FitsArity(call)) return;
  if (has_subcommands && call.WordIs(1, "help")) {
    call.words = {"help", name};
    Resolve(call);
    return;
  }
  if (!has_subcommands && call.spec == nullptr) FailUnknownCommand(call);
  if (!has_subcommands || call.words.size() == 1) {
    Fail({"wrong number of arguments for '", name, "' command"});
  }
  // DEBUG alone never had its subcommands entered in the server's table.
  const bool tabled = call.Has(kQuotedErrors) && name != "debug";
  if (tabled && call.spec != nullptr) call.FailArity();
  Fail({call.Has(kQuotedErrors) ? "unknown" : "Unknown", " subcommand ",
        tabled ? "'" : "or wrong number of arguments for '", Echoed(call.words[1]), "'. Try ",
        Uppercase(name), " HELP."});
}

// `began` tells the caller that the server must be told of the command's end.
Reply Dispatch(Call& call, bool& began) {
  Resolve(call);
  if (!call.Is(CommandSpec::kOwn)) {
    int64_t argument_bytes = 0;
    for (const std::string& word : call.words) {
      argument_bytes += ArgumentBytes(call.server.settings().profile().layout, std::ssize(word));
    }
    const bool has_room = call.server.BeginCommand(call.host.now_us(), argument_bytes);
    began = true;
    if (!has_room && call.Is(CommandSpec::kGrows)) Key(call, 1).RefuseWrite();
  }
  return call.spec->run(call);
}

Reply Run(Call call) {
  Reply reply;
  bool began = false;
  try {
    reply = Dispatch(call, began);
  } catch (const CommandError& error) {
    reply = Reply::Error(error.text);
  } catch (const InputError& error) {
    reply = Reply::Error("ERR " + error.message().In(call.language));
  }
  if (began) call.server.EndCommand();
  return reply;
}

}  // namespace

std::optional<Reply> Interpreter::Execute(std::string_view line, CommandHost& host,
                                          Language language) {
  std::optional<std::vector<std::string>> words = SplitWords(line);
  if (!words) return Reply::Status("Invalid argument(s)");
  if (words->empty()) return std::nullopt;

  // As in redis-cli, "100 GET key" runs a command 100 times.
  const std::optional<int64_t> repeats = ParseInteger(words->front());
  if (!repeats || words->size() == 1) {
    return Run({std::move(*words), session_, host, host.server(), language});
  }
  if (*repeats <= 0) return Reply::Status("Invalid redis-cli repeat command option value.");
  if (*repeats > kMaxRepeats) {
    return Reply::Error("ERR " + Say(phrases::commands::kTooManyRepeats, kMaxRepeats).In(language));
  }
  words->erase(words->begin());
  std::string text;
  for (int64_t i = 0; i < *repeats; ++i) {
    text += FormatReply(Run({*words, session_, host, host.server(), language}));
  }
  return Reply::Text(std::move(text));
}

}  // namespace evictlab
