#include "scenarios_command.h"

#include <algorithm>

#include "command_line.h"
#include "experiment.h"
#include "study/json_writer.h"
#include "study/report.h"
#include "traffic/scenario/builtin.h"

namespace evictlab {
namespace {

std::vector<Scenario> Builtins() {
  std::vector<Scenario> scenarios;
  for (const std::string_view name : BuiltinScenarioNames())
    scenarios.push_back(BuiltinScenario(name));
  return scenarios;
}

void PrintList(const std::vector<Scenario>& scenarios) {
  int width = 0;
  for (const Scenario& scenario : scenarios)
    width = std::max(width, DisplayWidth(scenario.name) + 2);
  Print(Styled(Style::kBold, "Built-in scenarios") + "\n");
  for (const Scenario& scenario : scenarios) {
    Print(HelpEntry(scenario.name, scenario.title.english, width));
    std::string variants;
    for (const VariantInfo& variant : scenario.variants)
      variants += (variants.empty() ? "" : ", ") + variant.name;
    if (!variants.empty())
      Print(Wrap(variants, PadRight("", width + 2) + Styled(Style::kDim, "variants: ")));
  }
  Print("\n" + HelpExample("evictlab run NAME[:VARIANT]", "Run one") +
        HelpExample("evictlab scenarios NAME > mine.json",
                    "Copy one to edit, then: evictlab run mine.json"));
}

std::string ListJson(const std::vector<Scenario>& scenarios) {
  JsonWriter json;
  json.BeginObject().Field("format", kReportFormat).Key("scenarios").BeginArray();
  for (const Scenario& scenario : scenarios) {
    json.BeginObject()
        .Field("name", scenario.name)
        .Field("title", scenario.title.english)
        .Field("description", scenario.description.english);
    json.Key("variants").BeginArray(JsonWriter::kOneLine);
    for (const VariantInfo& variant : scenario.variants) json.Value(variant.name);
    json.End().End();
  }
  return json.End().End().Take();
}

class ScenariosCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Option("NAME", "", name_,
                     "The scenario to print as JSON, as NAME or NAME:VARIANT. A file is checked "
                     "and printed tidily.");
    arguments.Flag("--json", json_, "Print the list as JSON.");
    arguments.Example("evictlab scenarios web-cache > mine.json", "Start a scenario of your own");
  }

  ExitStatus Run() override {
    if (name_) {
      const std::string json = LoadScenario(*name_).json;
      Print(json.ends_with('\n') ? json : json + '\n');
    } else if (json_) {
      Print(ListJson(Builtins()));
    } else {
      PrintList(Builtins());
    }
    return ExitStatus::kDone;
  }

 private:
  std::optional<std::string> name_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeScenariosCommand() { return std::make_unique<ScenariosCommand>(); }

}  // namespace evictlab
