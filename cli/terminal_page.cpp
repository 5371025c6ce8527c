#include "terminal_page.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "terminal_chart.h"

namespace evictlab {
namespace {

constexpr size_t kMaxCharts = 4;  // In one section; a web page has room for the rest.
constexpr int kWidestBar = 30;
constexpr int kNarrowestBar = 8;

std::string Bar(double share, int width) {
  constexpr std::array<std::string_view, 8> kEighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const int eighths =
      std::max(static_cast<int>(std::lround(std::min(share, 1.0) * width * 8)), share > 0 ? 1 : 0);
  return PadRight(
      Repeat("█", eighths / 8) + std::string(kEighths[static_cast<size_t>(eighths % 8)]), width);
}

// Each line is styled by itself, which a pager needs.
std::string WrapStyled(std::string_view text, Tone tone, std::string_view lead) {
  const int indent = DisplayWidth(lead);
  const std::string lines = Wrap(text, PadRight("", indent));
  std::string out;
  for (size_t start = 0; start < lines.size();) {
    const size_t end = lines.find('\n', start);
    const size_t words = start + static_cast<size_t>(indent);
    out += (start == 0 ? std::string(lead) : PadRight("", indent)) +
           Styled(StyleOf(tone), lines.substr(words, end - words)) + "\n";
    start = end + 1;
  }
  return out;
}

bool Fits(std::string_view lines) {
  while (!lines.empty()) {
    const size_t end = lines.find('\n');
    if (DisplayWidth(lines.substr(0, end)) > kPageWidth) return false;
    lines.remove_prefix(end + 1);
  }
  return true;
}

std::string Layout(const Page::Table& table, size_t column_count, int bar_width) {
  std::vector<Table::Column> columns;
  for (size_t i = 0; i < column_count; ++i) {
    columns.push_back(
        {table.columns[i].title, table.columns[i].is_text ? Table::kLeft : Table::kRight});
  }
  Table layout(columns);
  for (const std::vector<Page::Cell>& row : table.rows) {
    if (row.size() == 1 && table.columns.size() > 1) {
      layout.AddCaption(row[0].text);
      continue;
    }
    std::vector<std::string> cells;
    for (size_t i = 0; i < std::min(row.size(), column_count); ++i) {
      cells.push_back(
          Styled(StyleOf(row[i].tone), row[i].bar ? Bar(*row[i].bar, bar_width) : row[i].text));
    }
    layout.AddRow(std::move(cells));
  }
  return layout.Render();
}

// Bars shrink first, and then the last columns go.
std::string Text(const Page::Table& table) {
  const size_t fewest = std::min(table.essential_columns, table.columns.size());
  for (size_t columns = table.columns.size(); columns >= std::max<size_t>(fewest, 1); --columns) {
    for (int bar_width = kWidestBar; bar_width >= kNarrowestBar; bar_width -= 2) {
      if (std::string lines = Layout(table, columns, bar_width); Fits(lines)) return lines;
    }
  }
  return Layout(table, fewest, kNarrowestBar);
}

std::string Text(const Page::Paragraph& paragraph) {
  return WrapStyled(paragraph.text, paragraph.tone, "");
}

std::string Text(const Page::List& list) {
  std::string out;
  for (const std::string& item : list.items) out += Wrap(item, "  - ");
  return out;
}

std::string Text(const Page::Callout& callout) {
  std::string out = WrapStyled(callout.title, Tone::kStrong, "  " + Styled(Style::kBad, "!") + " ");
  int label_width = 0;
  for (const Page::Callout::Detail& detail : callout.details)
    label_width = std::max(label_width, DisplayWidth(detail.label));
  for (const Page::Callout::Detail& detail : callout.details) {
    out += Wrap(detail.text, "    " + PadRight(Styled(Style::kDim, detail.label), label_width + 1));
  }
  return out;
}

std::string Text(const Chart& chart) { return TerminalChart(chart); }

// Never wrapped, so that it can be copied.
std::string Text(const Page::Code& code) {
  std::string out;
  for (std::string_view rest = code.text; !rest.empty();) {
    const size_t end = std::min(rest.find('\n'), rest.size());
    out += "  " + Styled(Style::kMemory, rest.substr(0, end)) + "\n";
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return out;
}

std::string Text(const Page::Log& log) {
  int time_width = 0;
  for (const Page::Log::Entry& entry : log.entries)
    time_width = std::max(time_width, DisplayWidth(entry.time));
  std::string out;
  for (const Page::Log::Entry& entry : log.entries) {
    const std::string time = "  " + PadLeft(Styled(Style::kDim, entry.time), time_width);
    out += WrapStyled(entry.text, entry.tone, time + Repeat("  ", entry.depth + 1));
  }
  return out;
}

std::string Facts(const std::vector<std::string>& facts) {
  std::string out;
  std::string line;
  for (const std::string& fact : facts) {
    if (!line.empty() && DisplayWidth(line + " · " + fact) > kPageWidth) {
      out += Styled(Style::kDim, std::exchange(line, {})) + "\n";
    }
    line += (line.empty() ? "" : " · ") + fact;
  }
  return line.empty() ? out : out + Styled(Style::kDim, line) + "\n";
}

}  // namespace

std::string TerminalPage(const Page& page) {
  std::string out = WrapStyled(page.title, Tone::kStrong, "") + Facts(page.facts);
  for (const Page::Section& section : page.sections) {
    if (section.in_terminal) out += TerminalSection(section);
  }
  return out;
}

std::string TerminalSection(const Page::Section& section) {
  std::string out =
      section.title.empty() ? "" : "\n" + WrapStyled(section.title, Tone::kStrong, "");
  std::span<const Page::Block> blocks = section.blocks;
  const auto is_chart = [](const Page::Block& block) {
    return std::holds_alternative<Chart>(block);
  };
  if (std::ranges::all_of(blocks, is_chart))
    blocks = blocks.first(std::min(blocks.size(), kMaxCharts));
  // Timelines that follow one another are stacked on one axis.
  const auto is_timeline = [&](size_t i) {
    const Chart* chart = i < blocks.size() ? std::get_if<Chart>(&blocks[i]) : nullptr;
    return chart != nullptr && chart->kind == Chart::Kind::kTimeline;
  };
  for (size_t i = 0; i < blocks.size(); ++i) {
    if (i == 0 ? section.title.empty() : !(is_timeline(i - 1) && is_timeline(i))) out += "\n";
    out += std::visit([](const auto& part) { return Text(part); }, blocks[i]);
    const Chart* chart = std::get_if<Chart>(&blocks[i]);
    if (chart != nullptr && !(is_timeline(i) && is_timeline(i + 1))) out += TerminalRuler(*chart);
  }
  return out;
}

Style StyleOf(Tone tone) {
  using enum Style;
  constexpr std::array kByTone{kPlain, kBold, kDim, kGood, kBad, kExpiry, kEviction, kMemory};
  return kByTone[static_cast<size_t>(tone)];
}

}  // namespace evictlab
