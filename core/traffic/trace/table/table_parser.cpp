#include <algorithm>
#include <array>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "base/units.h"
#include "phrases/trace.h"
#include "traffic/trace/parser.h"
#include "traffic/trace/recognise.h"
#include "traffic/trace/table/row.h"

namespace evictlab {
namespace table {
namespace {

// Logs merged from several threads are out of order by a little. A file sorted by another column is
// out by a lot, and its results would mean nothing.
constexpr int64_t kMaxDisorderUs = kUsPerSecond;

// Our own CSV, Twitter's and Meta's.
class TableParser final : public Parser {
 public:
  TableParser(InputBuffer input, TableLayout layout, KeyTable& keys, uint32_t default_value_bytes)
      : layout_(std::move(layout)),
        lines_(std::move(input)),
        rows_(lines_, layout_),
        keys_(keys),
        default_value_bytes_(default_value_bytes),
        is_ours_(layout_.format == TraceFormat::kCsv),
        has_sizes_(layout_.Has(Field::kSize)),
        has_key_sizes_(layout_.Has(Field::kKeySize)) {}

  bool Parse(RequestQueue& queue) override {
    if (!lines_.Fill()) return false;
    const std::span<Request> room = queue.Push(KeyTable::kBatch);
    size_t count = 0;
    int64_t repeats = 0;
    while (repeats < std::ssize(room) && lines_.buffered()) {
      Row row;
      if (!rows_.ReadQuickly(row)) {
        // The careful way may move the buffer, so nothing can be left pointing into it.
        if (count > 0) break;
        row = {};
        if (!rows_.ReadCarefully(row)) continue;
        repeats = std::ssize(room);
      }
      keys_.Stage(count, row.key, static_cast<uint16_t>(row.db));
      Translate(row, room[count]);
      repeats_[count] = static_cast<uint32_t>(std::max<int64_t>(row.repeat, 1));
      repeats += repeats_[count++];
    }
    keys_.InternStaged(room.first(count));
    queue.DropBack(room.size() - count);
    if (!is_ours_ || has_key_sizes_) Complete(queue, count);
    return true;
  }

  bool has_times() const override { return layout_.Has(Field::kTime); }

  std::vector<Message> Notes() const override {
    std::vector<Message> notes;
    if (!has_sizes_) {
      notes.push_back(Say(phrases::kNoteDefaultSize, default_value_bytes_));
    } else if (unsized_writes_ > 0) {
      notes.push_back(Say(phrases::kNoteUnsizedWrites, unsized_writes_, default_value_bytes_));
    }
    if (!is_ours_) {
      notes.emplace_back(phrases::kNoteRecordedFills);
      return notes;
    }
    std::vector<std::string_view> unused;
    for (const Column& column : layout_.columns) {
      if (column.field == Field::kUnused && !column.title.empty()) unused.push_back(column.title);
    }
    if (!unused.empty())
      notes.push_back(Say(phrases::kNoteUnusedColumns, Printable(Join(unused, ", "))));
    return notes;
  }

 private:
  void Translate(const Row& row, Request& request) {
    if (row.time_us < latest_us_ - kMaxDisorderUs && is_ours_) [[unlikely]] {
      lines_.Refuse(Say(phrases::kTimeGoesBack, FormatDurationUs(latest_us_ - row.time_us)));
    }
    latest_us_ = std::max(latest_us_, row.time_us);

    request = {.time_us = row.time_us,
               .key_bytes = static_cast<uint16_t>(row.key_size == Row::kNone ? std::ssize(row.key)
                                                                             : row.key_size),
               .db = static_cast<uint16_t>(row.db),
               .op = row.op,
               .flags = row.flags};

    // Production traces log a read that missed with a size of 0.
    const bool sized = row.size >= (is_ours_ || row.op != Op::kGet ? 0 : 1);
    const bool fills = row.op == Op::kGet && (sized || !has_sizes_);
    const bool writes = row.op == Op::kSet || row.op == Op::kUpdate;
    const int64_t ttl_ms = (row.ttl_us + kUsPerMs - 1) / kUsPerMs;
    if (fills || writes) {
      request.value_bytes = sized ? static_cast<uint32_t>(row.size) : default_value_bytes_;
      request.ttl_ms = ttl_ms;
      request.flags |= fills ? Request::kFillOnMiss : 0;
      unsized_writes_ += sized ? 0 : 1;
    } else if (row.op == Op::kExpire) {
      request.ttl_ms = ttl_ms;
      if (ttl_ms == 0) request.op = Op::kPersist;  // No TTL, where EXPIRE 0 would delete.
    }
  }

  // Finishes the last `count` requests, with what only production traces have.
  void Complete(RequestQueue& queue, size_t count) {
    std::ranges::copy(queue.requests().last(count), unrepeated_.begin());
    queue.DropBack(count);
    for (size_t i = 0; i < count; ++i) {
      Recall(unrepeated_[i]);
      std::ranges::fill(queue.Push(repeats_[i]), unrepeated_[i]);
    }
  }

  // A key keeps the length that it was first given. Production traces give a TTL only on writes.
  void Recall(Request& request) {
    if (request.key == key_bytes_.size()) {
      key_bytes_.push_back(request.key_bytes);
      last_ttl_seconds_.push_back(0);
    }
    request.key_bytes = key_bytes_[request.key];
    if (is_ours_) return;
    uint32_t& last_ttl = last_ttl_seconds_[request.key];
    if (request.op == Op::kSet) {
      last_ttl = static_cast<uint32_t>((request.ttl_ms + kMsPerSecond - 1) / kMsPerSecond);
    } else if ((request.flags & Request::kFillOnMiss) != 0 && request.ttl_ms == 0) {
      request.ttl_ms = last_ttl * kMsPerSecond;
    }
  }

  TableLayout layout_;
  LineReader lines_;
  RowReader rows_;
  KeyTable& keys_;
  uint32_t default_value_bytes_;
  bool is_ours_;
  bool has_sizes_;
  bool has_key_sizes_;

  std::array<uint32_t, KeyTable::kBatch> repeats_{};
  std::array<Request, KeyTable::kBatch> unrepeated_{};
  int64_t latest_us_ = 0;
  int64_t unsized_writes_ = 0;
  std::vector<uint16_t> key_bytes_;
  std::vector<uint32_t> last_ttl_seconds_;
};

}  // namespace
}  // namespace table

std::unique_ptr<Parser> MakeTableParser(InputBuffer input, TraceFormat format, KeyTable& keys,
                                        const TraceOptions& options) {
  auto layout = table::FindTableLayout(input.unread().substr(0, kHeadBytes), format);
  if (!layout) RefuseAtLine(input.name(), 1, phrases::kNoKeyColumn);
  return std::make_unique<table::TableParser>(std::move(input), std::move(*layout), keys,
                                              options.default_value_bytes);
}

}  // namespace evictlab
