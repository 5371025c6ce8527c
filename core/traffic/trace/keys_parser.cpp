
#include <utility>

#include "base/text.h"
#include "phrases/trace.h"
#include "traffic/trace/line_reader.h"
#include "traffic/trace/parser.h"
#include "traffic/trace/scan.h"

namespace evictlab {
namespace {

// One key a line, each a read that is stored after a miss.
class KeysParser final : public Parser {
 public:
  KeysParser(InputBuffer input, KeyTable& keys, uint32_t value_bytes)
      : lines_(std::move(input)), keys_(keys), value_bytes_(value_bytes) {}

  bool Parse(RequestQueue& queue) override {
    if (!lines_.Fill()) return false;
    const std::span<Request> room = queue.Push(KeyTable::kBatch);
    size_t count = 0;
    while (count < room.size() && lines_.buffered()) {
      const std::string_view name = TakeName();
      if (name.empty()) continue;
      if (name.size() > kMaxKeyBytes) lines_.Refuse(Say(phrases::kTraceKeyTooLong, kMaxKeyBytes));
      keys_.Stage(count, name, 0);
      room[count++] = {.value_bytes = value_bytes_,
                       .key_bytes = static_cast<uint16_t>(name.size()),
                       .flags = Request::kFillOnMiss};
    }
    keys_.InternStaged(room.first(count));
    queue.DropBack(room.size() - count);
    return true;
  }

  bool has_times() const override { return false; }
  std::vector<Message> Notes() const override {
    return {Say(phrases::kNoteDefaultSize, value_bytes_)};
  }

 private:
  std::string_view TakeName() {
    const char* start = lines_.peek();
    const char* newline = FindAny(start, '\n');
    const auto is_plain = [](char c) { return static_cast<signed char>(c) > ' '; };
    if (!is_plain(*start) || !is_plain(newline[-1])) return Trim(lines_.Take());
    lines_.SkipLine(newline);
    return {start, static_cast<size_t>(newline - start)};
  }

  LineReader lines_;
  KeyTable& keys_;
  uint32_t value_bytes_;
};

}  // namespace

std::unique_ptr<Parser> MakeKeysParser(InputBuffer input, KeyTable& keys,
                                       const TraceOptions& options) {
  return std::make_unique<KeysParser>(std::move(input), keys, options.default_value_bytes);
}

}  // namespace evictlab
