#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace evictlab {

// Human output is laid out for this many columns, on a terminal or not.
inline constexpr int kPageWidth = 80;

// Expiry and eviction keep their own colours everywhere.
enum class Style : uint8_t {
  kPlain,
  kBold,
  kDim,
  kGood,
  kWarning,
  kBad,
  kExpiry,
  kEviction,
  kMemory
};

// `text` in a style, if standard output is a terminal and NO_COLOR is not set.
std::string Styled(Style style, std::string_view text);
// The columns that text takes up: styles take none, and wide characters two.
int DisplayWidth(std::string_view text);
std::string PadRight(std::string_view text, int width);
std::string PadLeft(std::string_view text, int width);
std::string Repeat(std::string_view text, int times);
// Lines of at most kPageWidth, each ending in a newline. The first begins with `lead`, and the rest
// with as many spaces.
std::string Wrap(std::string_view text, std::string_view lead = "");

// Standard output. Throws if it cannot be written. Pass users' bytes through Printable() first.
void Print(std::string_view text);
void PrintHeading(std::string_view title);  // After an empty line.
void PrintParagraph(std::string_view text, std::string_view lead = "");

// Standard error.
void PrintAside(std::string_view text);  // As it stands.
void PrintNote(std::string_view text);
void PrintError(std::string_view text);

// Aligned columns under a dim header, indented by two.
class Table {
 public:
  enum Align : uint8_t { kLeft, kRight };
  struct Column {
    std::string title;  // If every title is empty, there is no header.
    Align align = kRight;
  };

  explicit Table(std::vector<Column> columns) : columns_(std::move(columns)) {}
  // Cells may be styled. A row may be short.
  void AddRow(std::vector<std::string> cells) { rows_.push_back(std::move(cells)); }
  // A dim line across the table, which widens no column.
  void AddCaption(std::string text) { captions_.emplace_back(rows_.size(), std::move(text)); }
  std::string Render() const;

 private:
  std::vector<Column> columns_;
  std::vector<std::vector<std::string>> rows_;
  std::vector<std::pair<size_t, std::string>> captions_;  // Each with the row below it.
};

// A line on standard error, if that is a terminal and the work lasts long enough to want one. It is
// erased when this object goes, and before anything else is printed.
class Progress {
 public:
  explicit Progress(std::string label);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  // Cheap to call often. A negative `fraction` means that the total is unknown.
  void Update(double fraction, std::string_view detail = "");

 private:
  std::string label_;
  int64_t next_draw_ms_;
};

}  // namespace evictlab
