#include "command_line.h"

#include <CLI/CLI.hpp>
#include <functional>
#include <stdexcept>

#include "base/text.h"
#include "terminal.h"

namespace evictlab {
namespace {

constexpr int kOptionWidth = 26;

class Parser final : public Arguments {
 public:
  explicit Parser(std::string_view command) : program_("evictlab " + std::string(command)) {
    app_.allow_extras();
    app_.set_help_flag("-h,--help");
  }

  void Group(const std::string& title) override { group_ = title; }

  void Flag(const std::string& name, bool& target, const std::string& help) override {
    Document(name, "", help);
    const CLI::Option* option = app_.add_flag(name)->disable_flag_override();
    deliveries_.emplace_back([option, &target] { target = option->count() > 0; });
  }

  void Option(const std::string& name, const std::string& value, std::optional<std::string>& target,
              const std::string& help) override {
    Document(name, value, help);
    const CLI::Option* option = app_.add_option(name)->take_all();
    if (IsPositional(name))
      app_.get_option(name)->multi_option_policy(CLI::MultiOptionPolicy::Throw);
    deliveries_.emplace_back([option, &target] {
      if (option->count() > 0) target = option->results().back();
    });
  }

  void Option(const std::string& name, const std::string& value, std::vector<std::string>& target,
              const std::string& help) override {
    Document(IsPositional(name) ? name + "..." : name, value, help);
    CLI::Option* option = app_.add_option(name)->take_all();
    if (IsPositional(name)) option->expected(1, -1)->allow_extra_args();
    deliveries_.emplace_back([option, &target] { target = option->results(); });
  }

  void Example(const std::string& command_line, const std::string& purpose) override {
    examples_ += HelpExample(command_line, purpose);
  }

  bool Parse(std::span<const std::string> words, std::string_view summary) {
    try {
      app_.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::CallForHelp&) {
      PrintHelp(summary);
      return false;
    } catch (const CLI::ParseError& error) {
      if (!words.empty() && values_.contains(words.back()) && !values_[words.back()].empty()) {
        RefuseUsage(words.back() + " needs a value: " + words.back() + " " + values_[words.back()] +
                    ".");
      }
      RefuseUsage(Printable(error.what(), 200) + ". " + SeeHelp());
    }
    RefuseLeftovers(app_.remaining());
    for (const auto& deliver : deliveries_) deliver();
    return true;
  }

 private:
  struct Section {
    std::string title;
    std::string entries;
  };

  static bool IsPositional(const std::string& name) { return !name.starts_with('-'); }

  std::string SeeHelp() const { return "See “" + program_ + " --help”."; }

  void Document(const std::string& name, const std::string& value, const std::string& help) {
    if (IsPositional(name)) {
      positionals_ += " [" + name + "]";
    } else {
      values_[name] = value;
    }
    auto section = std::ranges::find(sections_, group_, &Section::title);
    if (section == sections_.end()) section = sections_.insert(section, {.title = group_});
    section->entries += HelpEntry(value.empty() ? name : name + " " + value, help, kOptionWidth);
  }

  void RefuseLeftovers(std::vector<std::string> leftovers) const {
    std::erase(leftovers, "--");
    for (const std::string& word : leftovers) {
      if (word.size() < 2 || !word.starts_with('-')) continue;
      const std::string flag = word.substr(0, word.find('='));
      std::vector<std::string_view> names{"help"};
      for (const auto& [name, value] : values_) names.push_back(std::string_view(name).substr(2));
      const std::string typed = flag.substr(std::min(flag.find_first_not_of('-'), flag.size()));
      RefuseUsage("“" + program_ + "” has no option " + Printable(flag) + ". Did you mean --" +
                  std::string(Nearest(typed, names)) + "?");
    }
    if (!leftovers.empty()) {
      RefuseUsage("“" + Printable(leftovers.front()) + "” is one argument too many. " + SeeHelp());
    }
  }

  void PrintHelp(std::string_view summary) const {
    PrintParagraph(std::string(summary) + ".");
    Print("\n" + Styled(Style::kBold, "Usage:") + " " + program_ + positionals_ +
          (values_.empty() ? "\n" : " [options]\n"));
    if (!examples_.empty()) {
      PrintHeading("Examples");
      Print(examples_);
    }
    for (const Section& section : sections_) {
      PrintHeading(section.title);
      Print(section.entries);
    }
  }

  CLI::App app_;
  std::string program_;
  std::vector<std::function<void()>> deliveries_;
  std::map<std::string, std::string> values_;  // Each option's placeholder.
  std::string positionals_;
  std::string group_ = "Options";
  std::vector<Section> sections_;
  std::string examples_;
};

}  // namespace

void RefuseUsage(const std::string& message) { throw std::invalid_argument(message); }

bool ParseCommandLine(Command& command, std::string_view name, std::string_view summary,
                      std::span<const std::string> words) {
  Parser parser(name);
  command.Declare(parser);
  return parser.Parse(words, summary);
}

std::string HelpEntry(std::string_view term, std::string_view meaning, int term_width) {
  const std::string shown = "  " + Styled(Style::kMemory, term);
  if (DisplayWidth(term) + 2 <= term_width) return Wrap(meaning, PadRight(shown, term_width + 2));
  return shown + "\n" + Wrap(meaning, PadRight("", term_width + 2));
}

std::string HelpExample(std::string_view command_line, std::string_view purpose) {
  std::string out = "  " + Styled(Style::kDim, "# " + std::string(purpose)) + "\n";
  // A long command goes on after a backslash, so that it can still be pasted.
  std::string line = "  " + std::string(command_line);
  while (std::ssize(line) > kPageWidth) {
    const size_t option = line.rfind(" --", kPageWidth - 2);
    if (option == std::string::npos || option < line.find_first_not_of(' ')) break;
    out += line.substr(0, option) + " \\\n";
    line = "   " + line.substr(option);
  }
  return out + line + "\n";
}

}  // namespace evictlab
