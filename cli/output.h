#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/message.h"
#include "command.h"
#include "study/page.h"

namespace evictlab {

// A command's result in each of its forms. Only those that are wanted get made.
struct Results {
  std::function<Page()> page;
  std::function<std::string()> json;
  std::function<std::string()> csv;
  // The page shows these itself. Beside JSON or CSV they go to standard error.
  std::vector<Message> notes;
};

// --json, --csv and --html.
class OutputOptions {
 public:
  // `csv_rows` finishes "a row for each".
  void Declare(Arguments& arguments, const std::string& csv_rows);
  // Call it before the work: throws if the options conflict, or if the page cannot be written or
  // would replace one of the `inputs`.
  void Check(std::span<const std::string> inputs) const;
  void Emit(const Results& results) const;

  // Whether standard output is for a program.
  bool prints_data() const { return json_ || csv_ || html_ == "-"; }
  bool wants_html() const { return html_.has_value(); }

 private:
  bool json_ = false;
  bool csv_ = false;
  std::optional<std::string> html_;
};

}  // namespace evictlab
