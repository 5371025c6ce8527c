#include "terminal.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cctype>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "base/units.h"

namespace evictlab {
namespace {

constexpr int64_t kProgressDelayMs = 400;
constexpr int64_t kProgressPeriodMs = 100;
constexpr int kProgressCells = 24;
constexpr const char* kEraseLine = "\r\x1b[K";

std::string_view Environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool IsTerminal(int descriptor) { return isatty(descriptor) != 0 && Environment("TERM") != "dumb"; }

bool WantsColour(int descriptor) {
  return IsTerminal(descriptor) && Environment("NO_COLOR").empty();
}

std::string Coloured(Style style, std::string_view text) {
  // The terminal's own sixteen colours, which suit its background. By Style.
  constexpr std::array<std::string_view, 9> kCodes{"",     "1",  "2",  "32", "33",
                                                   "1;31", "33", "35", "36"};
  if (style == Style::kPlain || text.empty()) return std::string(text);
  return "\x1b[" + std::string(kCodes[static_cast<size_t>(style)]) + "m" + std::string(text) +
         "\x1b[0m";
}

// East Asian scripts and emoji. wcwidth() would answer only under a UTF-8 locale.
bool IsWide(uint32_t code) {
  constexpr std::array<std::array<uint32_t, 2>, 7> kRanges{{{0x1100, 0x115F},
                                                            {0x2E80, 0xA4CF},
                                                            {0xAC00, 0xD7A3},
                                                            {0xF900, 0xFAFF},
                                                            {0xFF00, 0xFF60},
                                                            {0x1F300, 0x1FAFF},
                                                            {0x20000, 0x3FFFD}}};
  return std::ranges::any_of(kRanges,
                             [code](auto range) { return code >= range[0] && code <= range[1]; });
}

// One character, or one escape sequence.
struct Glyph {
  size_t bytes;
  int columns;
};

Glyph FirstGlyph(std::string_view text) {
  if (text[0] == '\x1b') return {std::min(text.find('m'), text.size() - 1) + 1, 0};
  const auto lead = static_cast<uint8_t>(text[0]);
  const size_t length = std::clamp<size_t>(std::countl_one(lead), 1, text.size());
  uint32_t code = lead & (0x7FU >> length);
  for (const char next : text.substr(1, length - 1)) code = (code << 6) | (next & 0x3F);
  return {length, IsWide(code) ? 2 : 1};
}

std::string Spaces(int count) { return std::string(static_cast<size_t>(std::max(count, 0)), ' '); }

// A number stays on one line with its unit.
size_t WordLength(std::string_view text) {
  constexpr std::array<std::string_view, 12> kUnits{"B",  "KB", "MB", "GB",  "TB", "ns",
                                                    "µs", "ms", "s",  "min", "h",  "d"};
  const size_t end = std::min(text.find_first_of(" \n"), text.size());
  if (end == 0 || end == text.size() || text[end] != ' ' ||
      std::isdigit(static_cast<uint8_t>(text[end - 1])) == 0) {
    return end;
  }
  const std::string_view next = text.substr(end + 1);
  const std::string_view unit = next.substr(0, next.find_first_of(" \n,.;:)\x1b"));
  if (std::ranges::find(kUnits, unit) == kUnits.end()) return end;
  return end + 1 + std::min(next.find_first_of(" \n"), next.size());
}

std::atomic<bool> progress_is_shown = false;

void EraseProgress() {
  if (progress_is_shown.exchange(false)) std::fputs(kEraseLine, stderr);
}

// Not wrapped: the line may be searched for, or read by a script.
void PrintLabelled(Style style, std::string_view label, std::string_view text) {
  const std::string lead = WantsColour(STDERR_FILENO) ? Coloured(style, label) : std::string(label);
  PrintAside(IsTerminal(STDERR_FILENO) ? Wrap(text, lead + " ")
                                       : lead + " " + std::string(text) + "\n");
}

int64_t WallClockMs() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(now).count();
}

}  // namespace

std::string Styled(Style style, std::string_view text) {
  static const bool colour = WantsColour(STDOUT_FILENO);
  return Coloured(colour ? style : Style::kPlain, text);
}

int DisplayWidth(std::string_view text) {
  int width = 0;
  while (!text.empty()) {
    const Glyph glyph = FirstGlyph(text);
    width += glyph.columns;
    text.remove_prefix(glyph.bytes);
  }
  return width;
}

std::string PadRight(std::string_view text, int width) {
  return std::string(text) + Spaces(width - DisplayWidth(text));
}

std::string PadLeft(std::string_view text, int width) {
  return Spaces(width - DisplayWidth(text)) + std::string(text);
}

std::string Repeat(std::string_view text, int times) {
  std::string out;
  for (int i = 0; i < times; ++i) out += text;
  return out;
}

std::string Wrap(std::string_view text, std::string_view lead) {
  const int indent = DisplayWidth(lead);
  std::string out(lead);
  int column = indent;
  const auto break_line = [&] {
    out += '\n' + Spaces(indent);
    column = indent;
  };
  while (!text.empty()) {
    const std::string_view word = text.substr(0, WordLength(text));
    const int width = DisplayWidth(word);
    if (column > indent && column + 1 + width > kPageWidth) break_line();
    if (column > indent) {
      out += ' ';
      ++column;
    }
    out += word;
    column += width;
    text.remove_prefix(word.size());
    if (text.starts_with('\n')) break_line();
    if (!text.empty()) text.remove_prefix(1);
  }
  return out + '\n';
}

void Print(std::string_view text) {
  EraseProgress();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "Cannot write the output");
  }
}

void PrintHeading(std::string_view title) { Print("\n" + Styled(Style::kBold, title) + "\n"); }

void PrintParagraph(std::string_view text, std::string_view lead) { Print(Wrap(text, lead)); }

void PrintAside(std::string_view text) {
  EraseProgress();
  std::fwrite(text.data(), 1, text.size(), stderr);
}

void PrintNote(std::string_view text) { PrintLabelled(Style::kWarning, "note:", text); }

void PrintError(std::string_view text) { PrintLabelled(Style::kBad, "error:", text); }

std::string Table::Render() const {
  std::vector<std::vector<std::string>> lines;
  if (std::ranges::any_of(columns_, [](const Column& column) { return !column.title.empty(); })) {
    lines.emplace_back();
    for (const Column& column : columns_) lines.back().push_back(Styled(Style::kDim, column.title));
  }
  lines.insert(lines.end(), rows_.begin(), rows_.end());

  std::vector<int> widths(columns_.size());
  for (const std::vector<std::string>& cells : lines) {
    for (size_t i = 0; i < cells.size(); ++i)
      widths[i] = std::max(widths[i], DisplayWidth(cells[i]));
  }
  std::string out;
  auto caption = captions_.begin();
  for (size_t index = 0; index < lines.size(); ++index) {
    for (; caption != captions_.end() && caption->first + lines.size() - rows_.size() == index;
         ++caption) {
      out += "\n  " + Styled(Style::kDim, caption->second) + "\n";
    }
    const std::vector<std::string>& cells = lines[index];
    std::string line;
    for (size_t i = 0; i < cells.size(); ++i) {
      line += "  " + (columns_[i].align == kLeft ? PadRight : PadLeft)(cells[i], widths[i]);
    }
    out += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return out;
}

Progress::Progress(std::string label)
    : label_(std::move(label)),
      next_draw_ms_(IsTerminal(STDERR_FILENO) ? WallClockMs() + kProgressDelayMs : INT64_MAX) {}

Progress::~Progress() { EraseProgress(); }

void Progress::Update(double fraction, std::string_view detail) {
  const int64_t now_ms = WallClockMs();
  if (now_ms < next_draw_ms_) return;
  next_draw_ms_ = now_ms + kProgressPeriodMs;
  std::string line = label_ + "  ";
  if (fraction >= 0) {
    fraction = std::min(fraction, 1.0);
    const int filled = static_cast<int>(fraction * kProgressCells);
    line += Repeat("█", filled) + Repeat("░", kProgressCells - filled) +
            PadLeft(FormatPercent(fraction, 0), 5) + "  ";
  }
  PrintAside(line + std::string(detail));
  progress_is_shown = true;
}

}  // namespace evictlab
