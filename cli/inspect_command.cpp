#include "inspect_command.h"

#include <algorithm>

#include "base/text.h"
#include "input_file.h"
#include "option_values.h"
#include "study/inspect/inspect.h"
#include "study/subject.h"
#include "terminal.h"
#include "terminal_page.h"

namespace evictlab {
namespace {

class InspectCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Example("evictlab inspect capture.log.gz",
                      "The keys, sizes, TTLs and working set of a trace");
    arguments.Example("redis-cli INFO | evictlab inspect -",
                      "What a server's counters can and cannot tell");
    arguments.Example("evictlab inspect before.info after.info redis.conf",
                      "What happened between two dumps, and the settings");
    arguments.Option(
        "FILE", "", files_,
        "A trace, a redis.conf, or the output of INFO or CONFIG GET; - is standard input.");
    arguments.Flag("--json", json_, "Print the result as JSON.");
    arguments.Option(
        "--format", "NAME", format_,
        "Read the files as traces in this format: " + Join(kTraceFormatNames, ", ") + ".");
    arguments.Option("--rate", "N", rate_,
                     "Requests a second, for a trace with no times. Default: 10000.");
  }

  ExitStatus Run() override {
    if (files_.empty()) RefuseUsage("Name a file to inspect, or - for standard input.");
    if (std::ranges::count(files_, "-") > 1) RefuseUsage("Standard input can be read only once.");
    std::vector<Inspection> inspections;
    inspections.reserve(files_.size());
    for (const std::string& path : files_) inspections.push_back(InspectFile(path));
    if (json_) {
      Print(InspectionJson(inspections));
      return ExitStatus::kDone;
    }
    std::string text;
    for (const Page& page : InspectionPages(inspections))
      text += (text.empty() ? "" : "\n") + TerminalPage(page);
    Print(text);
    return ExitStatus::kDone;
  }

 private:
  Inspection InspectFile(const std::string& path) const {
    TraceOptions options{.name = InputName(path)};
    if (format_) options.format = ParseTraceFormat(*format_);
    if (rate_) options.rate = PositiveOption("--rate", *rate_);
    Progress progress("Reading");
    const auto show = [&progress](int64_t done, std::optional<int64_t> total) {
      progress.Update(total ? ShareOf(done, *total) : -1, FormatBytes(done) + " read");
    };
    return Inspect(OpenInputFile(path, show), options, LoadIncludedFiles);
  }

  std::vector<std::string> files_;
  bool json_ = false;
  std::optional<std::string> format_;
  std::optional<std::string> rate_;
};

}  // namespace

std::unique_ptr<Command> MakeInspectCommand() { return std::make_unique<InspectCommand>(); }

}  // namespace evictlab
