#include <xxhash.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "phrases/trace.h"
#include "traffic/trace/line_reader.h"
#include "traffic/trace/monitor/command_index.h"
#include "traffic/trace/parser.h"

namespace evictlab {
namespace monitor {
namespace {

// A line holds whole values, at up to four characters a byte.
constexpr size_t kMaxMonitorLineBytes = size_t{64} << 20;
constexpr size_t kLinesAhead = 128;
constexpr size_t kMaxWaiters = 1'024;

// What redis-cli itself writes among the lines.
bool IsChatter(std::string_view line) {
  line = Trim(line);
  return line.empty() || line == "OK" || line == "+OK" || line == "^C" ||
         line.starts_with("Warning:") || line.starts_with("Reading commands");
}

class MonitorParser final : public Parser {
 public:
  MonitorParser(InputBuffer input, KeyTable& keys, bool with_origins)
      : lines_(std::move(input), kMaxMonitorLineBytes),
        keys_(keys),
        with_origins_(with_origins),
        keyspace_(with_origins) {}

  bool Parse(RequestQueue& queue) override {
    if (!lines_.Fill()) {
      ServeWaiters(queue);
      return false;
    }
    size_t count = 0;
    while (count < staged_.size() && lines_.buffered()) count += Stage(staged_[count]) ? 1 : 0;
    Prefetch(std::span(staged_).first(count));
    for (const Staged& staged : std::span(staged_).first(count)) {
      try {
        Run(staged, queue);
      } catch (const InputError& error) {
        RefuseAtLine(lines_.name(), staged.line_number, error.message());
      }
    }
    return true;
  }

  std::vector<Message> Notes() const override {
    std::vector<Message> notes = commands_.Notes();
    if (skipped_lines_ > 0) {
      notes.push_back(
          Say(phrases::kNoteSkippedLines, skipped_lines_, std::to_string(first_skipped_line_)));
    }
    if (broken_line_ != 0) notes.emplace_back(phrases::kNoteCutLine);
    return notes;
  }

  std::vector<CommandCount> commands() const override { return commands_.counts(); }

 private:
  struct Staged {
    MonitorLine line;
    int64_t line_number = 0;
    uint16_t command = 0;
    std::optional<KeyTable::Lookup> first_key;
  };
  // A client blocked in BLPOP or the like.
  struct Waiter {
    Take take;
    int64_t until_us;
    Origin origin;
  };

  bool Stage(Staged& staged) {
    const char* const newline = ParseMonitorLine(lines_.peek(), staged.line);
    if (newline == nullptr) {
      Skip(lines_.Take());
      return false;
    }
    lines_.SkipLine(newline);
    if (broken_line_ != 0) RefuseAtLine(lines_.name(), broken_line_, phrases::kBadMonitorLine);

    const std::vector<Argument>& arguments = staged.line.arguments;
    staged.line_number = lines_.line_number();
    staged.command = commands_.Count(arguments[0].text);
    staged.first_key.reset();
    if (arguments.size() > 1 && arguments[1].bytes == arguments[1].text.size() &&
        arguments[1].bytes <= kMaxKeyBytes) {
      staged.first_key = KeyTable::LookupOf(arguments[1].text, staged.line.db);
    }
    return true;
  }

  // In passes, so that the waits for memory overlap: each key's id, and then a written key's value.
  [[gnu::always_inline]] void Prefetch(std::span<const Staged> batch) const {
    for (const Staged& staged : batch) {
      if (staged.first_key) keys_.Prefetch(*staged.first_key);
    }
    std::array<KeyId, kLinesAhead> written{};
    size_t count = 0;
    for (const Staged& staged : batch) {
      const CommandRule* rule = commands_.RuleOf(staged.command);
      if (!staged.first_key || rule == nullptr || (rule->handle == ReadFirstKey && !with_origins_))
        continue;
      written[count++] = keys_.Find(*staged.first_key).value_or(0);
    }
    for (const KeyId key : std::span(written).first(count)) keyspace_.Prefetch(key);
  }

  // Stopping a capture cuts its last line. A broken line with more after it is damage.
  void Skip(std::string_view line) {
    if (IsChatter(line)) return;
    if (StartsAsMonitorLine(line) || lines_.line_was_unfinished()) {
      if (broken_line_ != 0) RefuseAtLine(lines_.name(), broken_line_, phrases::kBadMonitorLine);
      broken_line_ = lines_.line_number();
    } else if (skipped_lines_++ == 0) {
      first_skipped_line_ = lines_.line_number();
    }
  }

  void Run(const Staged& staged, RequestQueue& queue) {
    const MonitorLine& line = staged.line;
    const CommandRule* const rule = commands_.RuleOf(staged.command);
    const bool scripted = line.client == "lua";
    if (!scripted) {
      if (waiters_may_be_served_) ServeWaiters(queue);
      const bool may_wait = rule != nullptr && rule->coverage == Coverage::kApproximated;
      if (with_origins_ || may_wait)
        client_ = clients_.Intern(XXH3_64bits(line.client.data(), line.client.size()));
    }
    if (rule == nullptr || rule->handle == nullptr || line.arguments.size() < rule->min_arguments)
      return;

    keyspace_.Begin(
        queue, line.time_us,
        {.client = client_, .command = staged.command, .type = rule->type, .scripted = scripted});
    Call call(line, keys_, keyspace_, staged.first_key ? &*staged.first_key : nullptr);
    rule->handle(call);
    if (call.waiting) {
      AddWaiter({std::move(*call.waiting), call.wait_until_us, keyspace_.origin()});
    } else if (!waiters_.empty() &&
               (rule->type == ValueType::kList || rule->type == ValueType::kSortedSet)) {
      waiters_may_be_served_ = true;
    }
  }

  void AddWaiter(Waiter waiter) {
    std::erase_if(waiters_, [&](const Waiter& other) {
      return other.origin.client == waiter.origin.client || other.until_us < keyspace_.time_us();
    });
    if (waiters_.size() == kMaxWaiters) waiters_.erase(waiters_.begin());
    waiters_.push_back(std::move(waiter));
  }

  // As Redis does after each command or whole script: the client that has waited longest first.
  void ServeWaiters(RequestQueue& queue) {
    waiters_may_be_served_ = false;
    const int64_t time_us = keyspace_.time_us();
    std::erase_if(waiters_, [&](const Waiter& waiter) {
      if (waiter.until_us < time_us) return true;
      const auto is_ready = [this](Key key) { return keyspace_.Find(key) != nullptr; };
      if (std::ranges::none_of(waiter.take.sources, is_ready)) return false;
      keyspace_.Begin(queue, time_us, waiter.origin);
      waiters_may_be_served_ |= waiter.take.destination.has_value();
      return waiter.take.Try(keyspace_);
    });
  }

  LineReader lines_;
  KeyTable& keys_;
  bool with_origins_;
  LoggedKeyspace keyspace_;
  CommandIndex commands_;
  std::array<Staged, kLinesAhead> staged_;

  KeyIndex clients_;
  uint32_t client_ = 0;
  std::vector<Waiter> waiters_;
  bool waiters_may_be_served_ = false;

  int64_t broken_line_ = 0;
  int64_t skipped_lines_ = 0;
  int64_t first_skipped_line_ = 0;
};

}  // namespace
}  // namespace monitor

std::unique_ptr<Parser> MakeMonitorParser(InputBuffer input, KeyTable& keys,
                                          const TraceOptions& options) {
  return std::make_unique<monitor::MonitorParser>(std::move(input), keys, options.with_origins);
}

}  // namespace evictlab
