#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/message.h"
#include "traffic/trace/input_buffer.h"

namespace evictlab {

inline constexpr size_t kMaxLineBytes = size_t{1} << 20;

// Streams the lines of a text, whatever its line ends, without its byte-order mark.
class LineReader {
 public:
  explicit LineReader(InputBuffer input, size_t max_line_bytes = kMaxLineBytes);

  // Whether a whole line is in memory, reading on if need be. Reading on ends the life of every
  // view handed out.
  bool Fill() { return buffered() || ReadOn(); }
  bool buffered() const { return next_ != end_; }

  // These need a buffered line. It ends in '\n', and then InputBuffer's padding may be loaded.
  const char* peek() const { return next_; }
  void SkipLine(const char* newline) {
    next_ = newline + 1;
    ++line_number_;
  }
  std::string_view Take();  // Without its line end.

  // Of the last line skipped or taken, from 1.
  int64_t line_number() const { return line_number_; }
  // Whether that line was the last and had no line end.
  bool line_was_unfinished() const { return added_newline_ && !buffered(); }
  const std::string& name() const { return input_.name(); }
  [[noreturn]] void Refuse(Message why) const;

 private:
  bool ReadOn();

  InputBuffer input_;
  size_t max_line_bytes_;
  bool ends_lines_with_cr_ = false;
  bool added_newline_ = false;
  const char* next_;
  const char* end_;
  int64_t line_number_ = 0;
};

// The same for a text that is all in memory: its first `max_lines` lines.
std::vector<std::string_view> SplitLines(std::string_view text, size_t max_lines = SIZE_MAX);

[[noreturn]] void RefuseAtLine(std::string_view name, int64_t line_number, Message why);

}  // namespace evictlab
