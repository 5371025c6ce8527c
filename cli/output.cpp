#include "output.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include "base/text.h"
#include "terminal.h"
#include "terminal_page.h"

namespace evictlab {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void CannotWrite(const std::string& path, int error) {
  throw std::system_error(error, std::generic_category(), "Cannot write " + Printable(path, 200));
}

// Where the bytes belong: a link is followed, not replaced.
fs::path Destination(const std::string& path) {
  std::error_code error;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path), error);
  if (error) CannotWrite(path, error.value());
  return resolved;
}

// Returns errno, or 0.
int WriteFile(const fs::path& path, const char* mode, std::string_view text) {
  std::FILE* file = std::fopen(path.c_str(), mode);
  if (file == nullptr) return errno;
  const int error = std::fwrite(text.data(), 1, text.size(), file) == text.size() ? 0 : errno;
  return std::fclose(file) == 0 ? error : errno;
}

// The file is either whole or as it was before.
void Replace(const std::string& path, std::string_view text) {
  if (fs::is_other(path)) {  // A device or a pipe.
    if (const int error = WriteFile(path, "w", text)) CannotWrite(path, error);
    return;
  }
  const fs::path destination = Destination(path);
  const fs::path draft = destination.parent_path() / (".evictlab-" + std::to_string(getpid()));
  std::error_code error(WriteFile(draft, "wx", text), std::generic_category());
  if (!error && fs::exists(destination))
    fs::permissions(draft, fs::status(destination).permissions(), error);
  if (!error) fs::rename(draft, destination, error);
  if (error) {
    std::remove(draft.c_str());
    CannotWrite(path, error.value());
  }
}

}  // namespace

void OutputOptions::Declare(Arguments& arguments, const std::string& csv_rows) {
  arguments.Group("Output");
  arguments.Flag("--json", json_, "Print the result as JSON.");
  arguments.Flag("--csv", csv_, "Print it as CSV, with a row for each " + csv_rows + ".");
  arguments.Option("--html", "FILE", html_, "Also write it as one offline page, with charts.");
}

void OutputOptions::Check(std::span<const std::string> inputs) const {
  if (json_ + csv_ + (html_ == "-") > 1) {
    RefuseUsage("Choose one of --json, --csv and --html -: each takes all of standard output.");
  }
  if (!html_ || *html_ == "-") return;
  const std::string& path = *html_;
  if (path.empty() || path.starts_with("--"))
    RefuseUsage("--html needs a file's name: --html report.html.");
  const fs::path destination = Destination(path);
  if (fs::is_other(path)) return;
  if (fs::is_directory(destination)) CannotWrite(path, EISDIR);
  if (access(destination.parent_path().c_str(), W_OK) != 0) CannotWrite(path, errno);
  if (!fs::exists(destination)) return;
  if (access(destination.c_str(), W_OK) != 0) CannotWrite(path, errno);
  // As in "run --html my.json", where the scenario is taken for the page's name.
  const std::string extension = Lowercase(fs::path(path).extension().string());
  const bool is_page = extension == ".html" || extension == ".htm" || fs::is_empty(destination);
  std::error_code ignored;
  const auto is_same = [&](const std::string& input) {
    return fs::equivalent(input, destination, ignored);
  };
  if (!is_page || std::ranges::any_of(inputs, is_same)) {
    RefuseUsage("--html would replace " + Printable(path, 200) +
                ", which is not a report. Choose another name.");
  }
}

void OutputOptions::Emit(const Results& results) const {
  const bool wants_page = html_ || !prints_data();
  const Page page = wants_page ? results.page() : Page();
  if (html_ && *html_ != "-") Replace(*html_, HtmlPage(page));
  if (prints_data()) {
    Print(json_ ? results.json() : csv_ ? results.csv() : HtmlPage(page));
    for (const Message& note : results.notes) PrintNote(note.English());
  } else {
    Print(TerminalPage(page));
  }
  if (html_ && *html_ != "-") PrintNote("Wrote " + Printable(*html_, 200) + ".");
}

}  // namespace evictlab
