#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace evictlab {

enum class ExitStatus { kDone = 0, kNotMet = 1, kBadInput = 2 };

// Where a command declares what it takes. Values arrive as text, for the core's parsers to read.
// Each target must live as long as the command.
class Arguments {
 public:
  virtual ~Arguments() = default;

  // The heading in --help of the options that follow.
  virtual void Group(const std::string& title) = 0;
  virtual void Flag(const std::string& name, bool& target, const std::string& help) = 0;
  // A `name` such as "--trace" is an option, and `value` its placeholder. One such as "FILE" is
  // positional, and has no placeholder. If an option is given twice, the last wins...
  virtual void Option(const std::string& name, const std::string& value,
                      std::optional<std::string>& target, const std::string& help) = 0;
  // ...unless it collects them all.
  virtual void Option(const std::string& name, const std::string& value,
                      std::vector<std::string>& target, const std::string& help) = 0;
  // Shown near the top of --help.
  virtual void Example(const std::string& command_line, const std::string& purpose) = 0;
};

// One word after `evictlab`. The list of them is in main.cpp.
class Command {
 public:
  virtual ~Command() = default;

  virtual void Declare(Arguments& arguments) = 0;
  // An exception is printed as an error, with status kBadInput.
  virtual ExitStatus Run() = 0;
};

// Bad usage that only the command line can meet. `message` is a sentence, and may have a second
// one that says what to do.
[[noreturn]] void RefuseUsage(const std::string& message);

}  // namespace evictlab
