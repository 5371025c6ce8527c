#include "traffic/trace/table/layout.h"

#include <array>
#include <span>
#include <utility>

#include "base/text.h"
#include "base/units.h"
#include "phrases/trace.h"
#include "traffic/trace/line_reader.h"
#include "traffic/trace/scan.h"
#include "traffic/trace/table/cells.h"

namespace evictlab::table {
namespace {

constexpr size_t kMaxTitleLines = 50;
constexpr size_t kLinesLookedAt = 500;
constexpr std::string_view kSeparators = ",;\t|";
constexpr std::array<std::string_view, 8> kFieldNames{"time", "op", "key",      "size",
                                                      "ttl",  "db", "key_size", "op_count"};

constexpr std::array<std::pair<std::string_view, Field>, 24> kTitles{{
    {"time", Field::kTime},        {"timestamp", Field::kTime},
    {"ts", Field::kTime},          {"optime", Field::kTime},
    {"datetime", Field::kTime},    {"op", Field::kOp},
    {"operation", Field::kOp},     {"command", Field::kOp},
    {"cmd", Field::kOp},           {"key", Field::kKey},
    {"keyname", Field::kKey},      {"objid", Field::kKey},
    {"size", Field::kSize},        {"valuesize", Field::kSize},
    {"objsize", Field::kSize},     {"bytes", Field::kSize},
    {"valuebytes", Field::kSize},  {"ttl", Field::kTtl},
    {"timetolive", Field::kTtl},   {"db", Field::kDb},
    {"database", Field::kDb},      {"keysize", Field::kKeySize},
    {"keybytes", Field::kKeySize}, {"opcount", Field::kRepeat},
}};

constexpr std::array<std::pair<std::string_view, int64_t>, 11> kTimeUnits{{
    {"s", kNsPerSecond},
    {"sec", kNsPerSecond},
    {"secs", kNsPerSecond},
    {"seconds", kNsPerSecond},
    {"utc", kNsPerSecond},
    {"ms", kNsPerMs},
    {"millis", kNsPerMs},
    {"milliseconds", kNsPerMs},
    {"us", kNsPerUs},
    {"microseconds", kNsPerUs},
    {"ns", 1},
}};
// Units that would give wrong results if their column were passed over in silence.
constexpr std::array<std::string_view, 12> kRefusedUnits{
    "min", "mins", "minutes", "h", "hours", "d", "days", "kb", "kib", "mb", "mib", "bits"};

// "Value Size", "value_size" and "valueSize" are one title.
std::string Squash(std::string_view title) {
  std::string letters = Lowercase(title);
  std::erase_if(letters, [](char c) {
    return std::string_view(" _-()[]#").find(c) != std::string_view::npos;
  });
  return letters;
}

// One with a unit that is refused has a unit_ns of 0.
Column ParseTitle(const std::string& title) {
  const std::string squashed = Squash(title);
  for (const auto& [name, field] : kTitles) {
    if (!squashed.starts_with(name)) continue;
    const std::string_view unit = std::string_view(squashed).substr(name.size());
    if (unit.empty() || (field == Field::kSize && (unit == "b" || unit == "bytes"))) {
      return {field, title};
    }
    const bool is_duration = field == Field::kTime || field == Field::kTtl;
    for (const auto& [unit_name, unit_ns] : kTimeUnits) {
      if (is_duration && unit == unit_name) return {field, title, unit_ns};
    }
    if ((is_duration || field == Field::kSize) && std::ranges::count(kRefusedUnits, unit) > 0) {
      return {field, title, 0};
    }
  }
  return {Field::kUnused, title};
}

// Whether two letters are swapped, or one is doubled or left out. Changing a letter is not counted,
// since it makes other real words: "site" and "tier" are no slips.
bool IsSlipFor(std::string typed, std::string_view name) {
  for (size_t i = 0; i < typed.size() && typed.size() <= name.size() + 1; ++i) {
    if (name.size() > 3 && i < name.size() && std::string(name).erase(i, 1) == typed) return true;
    if (i + 1 == typed.size()) break;
    if (typed[i] == typed[i + 1] && std::string(typed).erase(i, 1) == name) return true;
    std::swap(typed[i], typed[i + 1]);
    if (typed == name) return true;
    std::swap(typed[i], typed[i + 1]);
  }
  return typed == std::string(name) + "s";
}

std::optional<Message> FaultOf(const TableLayout& layout) {
  for (const Column& column : layout.columns) {
    if (column.unit_ns == 0) return Say(phrases::kColumnUnit, Printable(column.title));
    if (column.field != Field::kUnused) {
      const Column& first = *std::ranges::find(layout.columns, column.field, &Column::field);
      if (&first == &column) continue;
      return Say(phrases::kColumnTwice, NameOf(column.field), Printable(first.title),
                 Printable(column.title));
    }
    for (const Field field : {Field::kTime, Field::kSize, Field::kTtl}) {
      if (!layout.Has(field) && IsSlipFor(Squash(column.title), NameOf(field))) {
        return Say(phrases::kColumnMistyped, Printable(column.title), NameOf(field));
      }
    }
  }
  return std::nullopt;
}

TraceFormat FormatOf(const TableLayout& layout) {
  if (layout.Has(Field::kRepeat)) return TraceFormat::kMeta;
  const bool has_client = std::ranges::any_of(layout.columns, [](const Column& column) {
    return Squash(column.title).starts_with("client");
  });
  return has_client && layout.Has(Field::kKeySize) ? TraceFormat::kTwitter : TraceFormat::kCsv;
}

std::optional<TableLayout> ReadHeader(std::string_view line) {
  std::optional<TableLayout> best;
  std::vector<std::string> cells;
  for (const char separator : kSeparators) {
    if (!SplitCells(line, separator, cells)) continue;
    TableLayout layout{.separator = separator};
    for (const std::string& cell : cells) layout.columns.push_back(ParseTitle(cell));
    if (layout.Has(Field::kKey) && (!best || cells.size() > best->columns.size())) {
      best = std::move(layout);
    }
  }
  return best;
}

// Takes in a row such as "s,-,bytes" below the header, if `line` is one.
bool ReadUnits(std::string_view line, TableLayout& layout) {
  std::vector<std::string> cells;
  if (!SplitCells(line, layout.separator, cells) || cells.size() != layout.columns.size())
    return false;
  std::vector<Column> columns = layout.columns;
  for (size_t i = 0; i < cells.size(); ++i) {
    if (Squash(cells[i]).empty() || columns[i].field == Field::kUnused) continue;
    const Column with_unit = ParseTitle(std::string(NameOf(columns[i].field)) + " " + cells[i]);
    if (with_unit.field != columns[i].field || with_unit.field == Field::kKey) return false;
    columns[i].unit_ns = with_unit.unit_ns;
  }
  layout.columns = std::move(columns);
  return true;
}

bool IsTwitterRow(std::string_view line) {
  std::vector<std::string> cells;
  if (!SplitCells(line, ',', cells) || cells.size() < 7) return false;
  const auto is_number = [&](size_t from_end) {
    return ParseInteger(cells[cells.size() - from_end]).has_value();
  };
  return ParseInteger(cells[0]) && is_number(5) && is_number(4) && !is_number(2) && is_number(1);
}

TableLayout TwitterLayout() {
  TableLayout layout{.format = TraceFormat::kTwitter, .decimal_mark = '.'};
  for (const char* title : {"time", "key", "key_size", "value_size", "client", "op", "ttl"}) {
    layout.columns.push_back(ParseTitle(title));
  }
  return layout;
}

// Commas between cells mean points in numbers, and otherwise the numbers must show it.
std::optional<char> FindDecimalMark(const TableLayout& layout,
                                    std::span<const std::string_view> rows) {
  std::vector<std::string> cells;
  for (const std::string_view row : rows) {
    SplitCells(row, layout.separator, cells);
    for (size_t i = 0; i < std::min(cells.size(), layout.columns.size()); ++i) {
      const Field field = layout.columns[i].field;
      if (field != Field::kTime && field != Field::kTtl && field != Field::kSize) continue;
      const std::optional<char> mark = DecimalMarkOf(cells[i]);
      if (mark && ParseMillionths(cells[i], *mark)) return mark;
    }
  }
  return layout.separator == ',' ? std::optional('.') : std::nullopt;
}

// A comment may have the word "key" between commas, and a header may be commented out.
bool IsProse(std::string_view line, const TableLayout& layout) {
  return line.starts_with('#') && layout.columns.front().field == Field::kUnused &&
         layout.columns.front().title != "#";
}

// A list of keys may well have one called "key", but its lines do not read as titles.
bool MayBeAboveLoneHeader(std::span<const std::string_view> lines) {
  return lines.empty() || Trim(lines.back()).empty() ||
         std::ranges::all_of(lines, [](std::string_view line) {
           return line.find_first_of(" #=") != std::string_view::npos;
         });
}

}  // namespace

std::string_view NameOf(Field field) { return kFieldNames[static_cast<size_t>(field)]; }

std::optional<TableLayout> FindTableLayout(std::string_view head,
                                           std::optional<TraceFormat> format) {
  const std::vector<std::string_view> all_lines = SplitLines(head, kLinesLookedAt);
  const std::span<const std::string_view> lines = all_lines;
  for (size_t i = 0; i < std::min(lines.size(), kMaxTitleLines); ++i) {
    if (format.value_or(TraceFormat::kTwitter) == TraceFormat::kTwitter && IsTwitterRow(lines[i])) {
      TableLayout layout = TwitterLayout();
      layout.lines_before_rows = i;
      return layout;
    }
    std::optional<TableLayout> layout = ReadHeader(lines[i]);
    if (!layout || (!format && IsProse(lines[i], *layout))) continue;
    if (layout->columns.size() == 1 && !format && !MayBeAboveLoneHeader(lines.first(i))) continue;
    layout->format = format.value_or(FormatOf(*layout));
    layout->lines_before_rows = i + 1;
    if (layout->columns.size() > 1 && i + 1 < lines.size() && ReadUnits(lines[i + 1], *layout))
      ++layout->lines_before_rows;
    layout->decimal_mark = FindDecimalMark(*layout, lines.subspan(i + 1));
    layout->fault = FaultOf(*layout);
    return layout;
  }
  return std::nullopt;
}

bool LooksLikeTable(std::string_view head) {
  std::vector<std::string_view> lines = SplitLines(head, kLinesLookedAt);
  std::erase_if(lines, [](std::string_view line) { return Trim(line).empty(); });
  // Keys often hold "|", so it alone does not make a table. Columns may also be set off by spaces.
  return std::ranges::any_of(std::string_view(",;\t "), [&](char separator) {
    const auto is_row = [separator](std::string_view line) {
      line = Trim(line);
      return line.find(separator) != std::string_view::npos &&
             (separator != ' ' || IsDigit(line[0]));
    };
    return 10 * std::ranges::count_if(lines, is_row) > 8 * std::ssize(lines);
  });
}

}  // namespace evictlab::table
