#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/message.h"
#include "traffic/trace/trace.h"

namespace evictlab::table {

enum class Field : uint8_t { kTime, kOp, kKey, kSize, kTtl, kDb, kKeySize, kRepeat, kUnused };

std::string_view NameOf(Field field);

struct Column {
  Field field = Field::kUnused;
  std::string title;
  int64_t unit_ns = kNsPerSecond;  // Of a time or a TTL.
};

// Where a table starts and what its columns hold.
struct TableLayout {
  TraceFormat format = TraceFormat::kCsv;
  char separator = ',';
  std::optional<char> decimal_mark;  // Empty if nothing shows which it is.
  std::vector<Column> columns;
  size_t lines_before_rows = 0;  // The header, and any titles above it.
  std::optional<Message> fault;  // What is wrong with the header.

  bool Has(Field field) const { return std::ranges::count(columns, field, &Column::field) > 0; }
};

// From the start of a file: a header that names a key column, or Twitter's rows, which have none.
// A given `format` is kept, not recognised.
std::optional<TableLayout> FindTableLayout(std::string_view head,
                                           std::optional<TraceFormat> format = {});

// Whether the lines are rows of cells, with a header or not.
bool LooksLikeTable(std::string_view head);

}  // namespace evictlab::table
