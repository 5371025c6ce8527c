#include "verify_command.h"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <iterator>

#include "base/text.h"
#include "experiment.h"
#include "verify/verdict.h"

namespace evictlab {
namespace {

// The server decides the version and the word size, unless a flag does.
Settings SettingsFor(const Info& server, SettingsLayers layers) {
  Assignments facts{{Setting::kArchBits, static_cast<int64_t>(ArchBits::k64)}};
  std::ranges::copy_if(server.assignments, std::back_inserter(facts), [](Assignment fact) {
    return fact.setting == Setting::kProfile || fact.setting == Setting::kArchBits;
  });
  layers.flags.insert(layers.flags.begin(), facts.begin(), facts.end());
  const Settings settings = layers.Resolve();
  for (const Assignment assignment : settings.Changes()) RequireRealSetting(assignment);
  return settings;
}

// INFO gives it as text, which Info does not keep.
std::string AllocatorOf(std::string_view info) {
  constexpr std::string_view kLabel = "mem_allocator:";
  const size_t label = info.find(kLabel);
  if (label == std::string_view::npos) return "an unknown allocator";
  info.remove_prefix(label + kLabel.size());
  return Printable(info.substr(0, info.find('\r')));
}

void AddNotes(Verdict& verdict, const Info& server, const Settings& asked) {
  std::vector<std::string>& notes = verdict.notes;
  if (Settings(server.assignments)[Setting::kProfile] == asked[Setting::kProfile]) {
    for (const Message& note : server.notes) notes.push_back(note.English());
  } else {
    notes.push_back(fmt::format("--profile asked for {}, which is not this server's version.",
                                asked.profile().name));
  }
  if (asked.Given(Setting::kIdleMemory) != kAuto) {
    notes.push_back(fmt::format("The idle-memory asked for, {}, gave way to the measured figure.",
                                FormatBytes(asked[Setting::kIdleMemory])));
  }
  if (!verdict.allocator.starts_with("jemalloc")) {
    notes.push_back(fmt::format(
        "This server allocates with {}, and the memory model is jemalloc's.", verdict.allocator));
  }
  if (verdict.fell_behind()) {
    notes.push_back(fmt::format(
        "The replay fell behind by up to {}: this machine could not send that fast. The simulator "
        "got each request when the server did, so the comparison holds, but for slower traffic.",
        FormatDurationUs(verdict.run.worst_lag_us)));
  }
  if (verdict.run.cycles_ran_out_of_time) {
    notes.emplace_back(
        "The expire cycle ran out of time, so how fast keys go depends on this machine's speed. "
        "--cost-examine and --cost-free set the simulator's.");
  }
}

class VerifyCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Option("--server", "PATH", program_,
                     "The redis-server or valkey-server binary to start. It gets a private Unix "
                     "socket, no TCP port and no persistence, and its version picks the profile.");
    arguments.Flag("--json", json_, "Print the figures and the timeline as JSON.");
    options_.Declare(arguments);
    arguments.Example("evictlab verify --server redis-server --duration 20s",
                      "Check the default scenario");
    arguments.Example(
        "evictlab verify --server ./valkey-server --trace requests.csv --maxmemory 64mb",
        "Check your own traffic");
  }

  ExitStatus Run() override {
    if (!program_) {
      RefuseUsage("verify needs --server PATH, a redis-server or valkey-server binary to start.");
    }
    Experiment experiment = options_.Read();
    // A server that dies must give an error, not end this program before it has tidied up.
    const auto on_broken_pipe = std::signal(SIGPIPE, SIG_IGN);
    const Verdict verdict = Verify(experiment);
    std::signal(SIGPIPE, on_broken_pipe);
    if (json_) {
      Print(VerdictJson(verdict));
    } else {
      PrintVerdict(verdict);
    }
    return verdict.agrees() ? ExitStatus::kDone : ExitStatus::kNotMet;
  }

 private:
  Verdict Verify(Experiment& experiment) const {
    // It is started once just to ask its version, on which the settings depend.
    const std::string first_info = ThrowawayServer(*program_, {}).Connect().Call({"INFO"});
    const Info identity = ReadInfo({.name = "the server's INFO", .text = first_info});
    const Settings asked = SettingsFor(identity, experiment.settings);
    Source& source = experiment.Open({&asked, 1});
    const RunPlan& plan = experiment.plan;
    if (plan.warm_up_us > 0) {
      RefuseUsage("A throwaway server starts empty, so a MONITOR log needs --replay literal here.");
    }

    ThrowawayServer server(*program_, {"--databases", std::to_string(asked[Setting::kDatabases])});
    RealClient client(server, asked);
    Verdict verdict{.server = identity.server + " " + identity.version,
                    .allocator = AllocatorOf(first_info),
                    .settings = asked,
                    .seed = plan.seed};
    verdict.settings.Set({Setting::kIdleMemory, client.idle_memory()});
    PrintNote(fmt::format("Replaying on {} in real time{}. Ctrl-C stops it.", verdict.server,
                          plan.duration_us ? ", for " + FormatDurationUs(*plan.duration_us) : ""));
    verdict.run = ReplayOnBoth(source, plan, verdict.settings, client, *experiment.progress);
    if (verdict.run.requests == 0)
      RefuseUsage("There were no requests in that time to compare on.");
    verdict.figures = CompareSides(verdict.run, verdict.settings);

    const Subject subject = experiment.Describe();
    verdict.traffic = subject.name;
    for (const Message& note : subject.notes) verdict.notes.push_back(note.English());
    AddNotes(verdict, identity, asked);
    return verdict;
  }

  std::optional<std::string> program_;
  bool json_ = false;
  ExperimentOptions options_;
};

}  // namespace

std::unique_ptr<Command> MakeVerifyCommand() { return std::make_unique<VerifyCommand>(); }

}  // namespace evictlab
