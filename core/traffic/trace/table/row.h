#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/request.h"
#include "traffic/trace/line_reader.h"
#include "traffic/trace/table/layout.h"

namespace evictlab::table {

// One row of a table, whichever columns it has.
struct Row {
  static constexpr int64_t kNone = -1;

  int64_t time_us = 0;
  int64_t ttl_us = 0;
  int64_t size = kNone;
  int64_t db = 0;
  int64_t key_size = kNone;
  int64_t repeat = 1;
  std::string_view key;
  Op op = Op::kGet;
  uint8_t flags = 0;
};

// Reads rows in two ways. The quick one takes rows as programs write them, straight from the
// buffer. Whatever it declines, the careful one reads, or explains.
class RowReader {
 public:
  // Skips to the first row. `layout` outlives the reader.
  RowReader(LineReader& lines, const TableLayout& layout);

  // Each needs a buffered line, and a `row` as constructed. On false, this one has taken nothing.
  bool ReadQuickly(Row& row);
  // False for a line that is no row, as an empty one. It may read on. The key lasts until the next
  // call.
  bool ReadCarefully(Row& row);

 private:
  struct OpName {
    std::string_view name;
    Op op;
    uint8_t flags = 0;
  };

  static std::span<const OpName> OpsOf(TraceFormat format);
  bool ScanOp(const char*& text, Row& row) const;
  void TakeCells();
  bool IsRow() const;
  void ReadCell(const Column& column, std::string_view cell, Row& row) const;
  void ReadOp(std::string_view cell, Row& row) const;
  int64_t ReadCount(Field field, std::string_view cell) const;
  std::optional<int64_t> ReadDurationUs(const Column& column, std::string_view cell) const;

  LineReader& lines_;
  const TableLayout& layout_;
  std::span<const OpName> ops_;
  std::vector<Field> fields_;
  bool has_plain_units_ = true;
  char quick_decimal_mark_;
  std::vector<std::string> cells_;
};

}  // namespace evictlab::table
