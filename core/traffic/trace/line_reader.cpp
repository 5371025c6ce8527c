#include "traffic/trace/line_reader.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/error.h"
#include "base/units.h"
#include "phrases/trace.h"
#include "traffic/trace/recognise.h"

namespace evictlab {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr size_t kNowhere = std::string_view::npos;

bool EndsLinesWithCr(std::string_view text) {
  const std::string_view head = text.substr(0, kHeadBytes);
  return head.find('\n') == kNowhere && head.find('\r') != kNowhere;
}

// A byte-order mark may start any line of files that were joined.
std::string_view Bare(std::string_view line) {
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  while (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

}  // namespace

LineReader::LineReader(InputBuffer input, size_t max_line_bytes)
    : input_(std::move(input)),
      max_line_bytes_(max_line_bytes),
      ends_lines_with_cr_(EndsLinesWithCr(input_.unread())) {
  if (input_.unread().starts_with(kByteOrderMark)) input_.Consume(kByteOrderMark.size());
  next_ = end_ = input_.unread().data();
}

bool LineReader::ReadOn() {
  input_.Consume(static_cast<size_t>(end_ - input_.unread().data()));
  for (size_t searched = 0;;) {
    if (ends_lines_with_cr_) input_.Replace('\r', '\n');
    const std::string_view text = input_.unread();
    next_ = end_ = text.data();
    const size_t first_newline = text.find('\n', searched);
    if (std::min(first_newline, text.size()) > max_line_bytes_) {
      RefuseAtLine(name(), line_number_ + 1,
                   Say(phrases::kLineTooLong, FormatBytes(static_cast<int64_t>(max_line_bytes_))));
    }
    if (first_newline != kNowhere) {
      end_ += text.rfind('\n') + 1;
      return true;
    }
    searched = text.size();
    if (input_.Extend()) continue;
    if (searched == 0) {
      next_ = end_ = input_.unread().data();
      return false;
    }
    input_.Append('\n');
    added_newline_ = true;
  }
}

std::string_view LineReader::Take() {
  const std::string_view rest(next_, static_cast<size_t>(end_ - next_));
  const std::string_view line = rest.substr(0, rest.find('\n'));
  SkipLine(line.data() + line.size());
  return Bare(line);
}

void LineReader::Refuse(Message why) const { RefuseAtLine(name(), line_number_, std::move(why)); }

std::vector<std::string_view> SplitLines(std::string_view text, size_t max_lines) {
  const char line_end = EndsLinesWithCr(text) ? '\r' : '\n';
  std::vector<std::string_view> lines;
  while (!text.empty() && lines.size() < max_lines) {
    const std::string_view line = text.substr(0, text.find(line_end));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    lines.push_back(Bare(line));
  }
  return lines;
}

void RefuseAtLine(std::string_view name, int64_t line_number, Message why) {
  Refuse(phrases::kAtLine, name, std::to_string(line_number), std::move(why));
}

}  // namespace evictlab
