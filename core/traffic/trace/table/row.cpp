#include "traffic/trace/table/row.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "base/units.h"
#include "phrases/trace.h"
#include "traffic/trace/scan.h"
#include "traffic/trace/table/cells.h"

namespace evictlab::table {
namespace {

constexpr int64_t kMaxTtlUs = int64_t{36'525} * 86'400 * kUsPerSecond;
constexpr int64_t kMaxRepeat = 1'000'000;
constexpr size_t kMaxShown = 32;
constexpr int kMaxLinesInRow = 100;

constexpr int64_t LimitOf(Field field) {
  switch (field) {
    case Field::kSize:
      return kMaxValueBytes;
    case Field::kDb:
      return kMaxDatabases - 1;
    case Field::kKeySize:
      return kMaxKeyBytes;
    default:
      return kMaxRepeat;
  }
}

// As databases and data frames write an empty cell.
bool IsNull(std::string_view cell) {
  return cell.empty() || cell == "NA" || cell == "\\N" || EqualsIgnoringCase(cell, "null");
}

bool IsBlank(char c) { return static_cast<uint8_t>(c) <= ' '; }

// A cell with no blanks round it and no quotes within it.
[[gnu::always_inline]] inline bool ScanText(const char*& text, char separator,
                                            std::string_view& cell) {
  const char* const start = text;
  if (*start == '"') [[unlikely]] {
    text = FindAny(start + 1, '"', '\n');
    if (*text != '"') return false;
    cell = {start + 1, static_cast<size_t>(text++ - start - 1)};
    return true;
  }
  text = FindAny(start, separator, '\n');
  if (text != start && text[-1] == '\r') --text;
  cell = {start, static_cast<size_t>(text - start)};
  return cell.empty() || (!IsBlank(cell.front()) && !IsBlank(cell.back()));
}

// An empty cell leaves `value` alone.
bool ScanCount(const char*& text, Field field, int64_t& value) {
  const char* const start = text;
  const int64_t count = ScanDigits(text);
  value = text == start ? value : count;
  return count <= LimitOf(field);
}

}  // namespace

std::span<const RowReader::OpName> RowReader::OpsOf(TraceFormat format) {
  static constexpr std::array<OpName, 5> kOurs{{{"get", Op::kGet},
                                                {"set", Op::kSet},
                                                {"del", Op::kDelete},
                                                {"expire", Op::kExpire},
                                                {"persist", Op::kPersist}}};
  // Memcached's, which Twitter's and Meta's caches speak.
  static constexpr std::array<OpName, 13> kMemcached{{{"get", Op::kGet},
                                                      {"set", Op::kSet},
                                                      {"get_lease", Op::kGet},
                                                      {"set_lease", Op::kSet},
                                                      {"gets", Op::kGet},
                                                      {"delete", Op::kDelete},
                                                      {"add", Op::kSet, Request::kIfAbsent},
                                                      {"replace", Op::kSet, Request::kIfPresent},
                                                      {"cas", Op::kSet, Request::kIfPresent},
                                                      {"append", Op::kUpdate, Request::kIfPresent},
                                                      {"prepend", Op::kUpdate, Request::kIfPresent},
                                                      {"incr", Op::kUpdate, Request::kIfPresent},
                                                      {"decr", Op::kUpdate, Request::kIfPresent}}};
  if (format == TraceFormat::kCsv) return kOurs;
  return kMemcached;
}

RowReader::RowReader(LineReader& lines, const TableLayout& layout)
    : lines_(lines),
      layout_(layout),
      ops_(OpsOf(layout.format)),
      // A comma that separates cells cannot also be a mark, and no number holds a NUL.
      quick_decimal_mark_(
          layout.decimal_mark == layout.separator ? '.' : layout.decimal_mark.value_or('\0')) {
  for (const Column& column : layout.columns) {
    fields_.push_back(column.field);
    has_plain_units_ &= column.unit_ns == kNsPerSecond;
  }
  for (size_t i = 0; i < layout.lines_before_rows && lines_.Fill(); ++i) lines_.Take();
  if (layout.fault) lines_.Refuse(*layout.fault);
}

inline bool RowReader::ScanOp(const char*& text, Row& row) const {
  // Nearly every op is a get or a set, in no order that a branch could predict.
  constexpr uint32_t kGet = 'g' | 'e' << 8 | 't' << 16;
  constexpr uint32_t kSet = 's' | 'e' << 8 | 't' << 16;
  const uint32_t word =
      (Load<uint32_t>(text) | 0x202020) ^ static_cast<uint32_t>(layout_.separator << 24);
  if ((word == kGet) | (word == kSet)) [[likely]] {
    row.op = word == kGet ? Op::kGet : Op::kSet;
    text += 3;
    return true;
  }
  std::string_view cell;
  if (!ScanText(text, layout_.separator, cell)) return false;
  for (const OpName& op : ops_) {
    if (op.name.size() != cell.size() || !EqualsIgnoringCase(op.name, cell)) continue;
    row.op = op.op;
    row.flags = op.flags;
    return true;
  }
  return cell.empty();
}

bool RowReader::ReadQuickly(Row& row) {
  if (!has_plain_units_) return false;
  const char separator = layout_.separator;
  const char* text = lines_.peek();
  for (const Field* field = fields_.data();; ++text) {
    const char* const start = text;
    bool plain = true;
    std::string_view unused;
    switch (*field) {
      case Field::kTime:
        row.time_us = ScanMillionths(text, quick_decimal_mark_);
        plain = IsDigit(*start) && row.time_us <= kMaxTimeUs;
        break;
      case Field::kOp:
        plain = ScanOp(text, row);
        break;
      case Field::kKey:
        plain = ScanText(text, separator, row.key) && !row.key.empty() &&
                row.key.size() <= kMaxKeyBytes && *start != '\xEF';
        break;
      case Field::kSize:
        plain = ScanCount(text, Field::kSize, row.size);
        break;
      case Field::kTtl:
        if (IsDigit(*text)) row.ttl_us = ScanMillionths(text, quick_decimal_mark_);
        plain = row.ttl_us <= kMaxTtlUs;
        break;
      case Field::kDb:
        if (IsDigit(text[0]) && !IsDigit(text[1])) {
          row.db = *text++ - '0';
        } else {
          plain = ScanCount(text, Field::kDb, row.db);
        }
        break;
      case Field::kKeySize:
        plain = ScanCount(text, Field::kKeySize, row.key_size);
        break;
      case Field::kRepeat:
        plain = ScanCount(text, Field::kRepeat, row.repeat);
        break;
      case Field::kUnused:
        plain = ScanText(text, separator, unused);
        break;
    }
    if (!plain) return false;
    if (++field == fields_.data() + fields_.size()) break;
    if (*text != separator) return false;
  }
  if (*text == '\r') ++text;
  if (*text != '\n') return false;
  lines_.SkipLine(text);
  return true;
}

void RowReader::TakeCells() {
  std::string text(lines_.Take());
  const int64_t first_line = lines_.line_number();
  for (int count = 1; !SplitCells(text, layout_.separator, cells_); ++count) {
    if (count == kMaxLinesInRow || text.size() > kMaxLineBytes || !lines_.Fill()) {
      RefuseAtLine(lines_.name(), first_line, phrases::kOpenQuote);
    }
    text.append("\n").append(lines_.Take());
  }
  const size_t width = fields_.size();
  while (cells_.size() > width && cells_.back().empty()) cells_.pop_back();
  // Twitter's keys may hold commas, and are never quoted.
  if (layout_.format == TraceFormat::kTwitter && width > 1 && fields_[1] == Field::kKey &&
      cells_.size() > width) {
    const auto extra = std::span(cells_).subspan(2, cells_.size() - width);
    for (const std::string& part : extra) cells_[1].append(1, layout_.separator).append(part);
    cells_.erase(cells_.begin() + 2, cells_.begin() + 2 + std::ssize(extra));
  }
}

// Empty rows, comments, code fences, and the header again where files were joined, are not.
bool RowReader::IsRow() const {
  if (std::ranges::all_of(cells_, &std::string::empty)) return false;
  // A spreadsheet's #N/A is no comment, and a key may start with "#".
  const std::string& first = cells_[0];
  const bool alone = cells_.size() == 1;
  if (alone && first.starts_with("```")) return false;
  if (fields_[0] != Field::kKey && first.starts_with(alone ? "#" : "# ")) return false;
  return fields_.size() == 1 ||
         !std::ranges::equal(cells_, layout_.columns, {}, {}, &Column::title);
}

bool RowReader::ReadCarefully(Row& row) {
  TakeCells();
  if (!IsRow()) return false;
  if (cells_.size() > fields_.size()) {
    lines_.Refuse(Say(phrases::kTooManyCells, cells_.size(), fields_.size()));
  }
  cells_.resize(fields_.size());
  for (size_t i = 0; i < cells_.size(); ++i) ReadCell(layout_.columns[i], cells_[i], row);
  return true;
}

void RowReader::ReadCell(const Column& column, std::string_view cell, Row& row) const {
  const Field field = column.field;
  const bool required = field == Field::kKey || field == Field::kTime;
  if (required && cell.empty()) lines_.Refuse(Say(phrases::kEmptyCell, NameOf(field)));
  if (!required && IsNull(cell)) return;
  switch (field) {
    case Field::kTime: {
      std::optional<int64_t> time_us = ReadDurationUs(column, cell);
      if (!time_us) time_us = ParseDateUs(cell);
      if (!time_us && !std::ranges::all_of(cell, IsDigit)) {
        lines_.Refuse(Say(phrases::kBadTime, Printable(cell, kMaxShown)));
      }
      row.time_us = time_us.value_or(kMaxTimeUs + 1);
      if (row.time_us > kMaxTimeUs) {
        lines_.Refuse(Say(phrases::kTimeTooLate, Printable(cell, kMaxShown)));
      }
      return;
    }
    case Field::kTtl:
      // TTL itself answers -1 for none.
      row.ttl_us = cell == "-1" ? 0 : ReadDurationUs(column, cell).value_or(kMaxTtlUs + 1);
      if (row.ttl_us > kMaxTtlUs)
        lines_.Refuse(Say(phrases::kBadTtlCell, Printable(cell, kMaxShown)));
      return;
    case Field::kKey:
      if (cell.size() > kMaxKeyBytes) lines_.Refuse(Say(phrases::kTraceKeyTooLong, kMaxKeyBytes));
      row.key = cell;
      return;
    case Field::kOp:
      ReadOp(cell, row);
      return;
    case Field::kSize:
      row.size = ReadCount(field, cell);
      return;
    case Field::kDb:
      row.db = ReadCount(field, cell);
      return;
    case Field::kKeySize:
      row.key_size = ReadCount(field, cell);
      return;
    case Field::kRepeat:
      row.repeat = ReadCount(field, cell);
      return;
    case Field::kUnused:
      return;
  }
}

void RowReader::ReadOp(std::string_view cell, Row& row) const {
  if (layout_.format == TraceFormat::kCsv && EqualsIgnoringCase(cell, "delete")) cell = "del";
  for (const OpName& op : ops_) {
    if (!EqualsIgnoringCase(op.name, cell)) continue;
    row.op = op.op;
    row.flags = op.flags;
    return;
  }
  std::vector<std::string_view> names;
  for (const OpName& op : ops_) names.push_back(op.name);
  lines_.Refuse(
      Say(phrases::kBadOp, Printable(cell, kMaxShown), Nearest(cell, names), Join(names, ", ")));
}

int64_t RowReader::ReadCount(Field field, std::string_view cell) const {
  constexpr int64_t kOne = 1'000'000;
  // A count has no fraction, so where nothing else tells, "1,024" is a thousand and more.
  const char mark =
      layout_.decimal_mark.value_or(cell.find(',') == std::string_view::npos ? ',' : '.');
  const std::optional<int64_t> millionths = ParseMillionths(cell, mark);
  if (!millionths || *millionths % kOne != 0 || *millionths / kOne > LimitOf(field)) {
    lines_.Refuse(
        Say(phrases::kBadCountCell, NameOf(field), Printable(cell, kMaxShown), LimitOf(field)));
  }
  return *millionths / kOne;
}

std::optional<int64_t> RowReader::ReadDurationUs(const Column& column,
                                                 std::string_view cell) const {
  if (!layout_.decimal_mark && HasAmbiguousMark(cell)) {
    lines_.Refuse(Say(phrases::kAmbiguousNumber, cell));
  }
  const std::optional<int64_t> millionths =
      ParseMillionths(cell, layout_.decimal_mark.value_or('.'));
  if (millionths) return *millionths / (kNsPerSecond / column.unit_ns);
  // Too many digits for that, or a unit after them, as in "300 s".
  const std::optional<int64_t> ns = ParseDurationNs(cell, column.unit_ns);
  return ns ? std::optional(*ns / kNsPerUs) : std::nullopt;
}

}  // namespace evictlab::table
