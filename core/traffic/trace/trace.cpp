#include "traffic/trace/trace.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "base/units.h"
#include "phrases/trace.h"
#include "traffic/trace/arrival_clock.h"
#include "traffic/trace/parser.h"
#include "traffic/trace/recognise.h"

namespace evictlab {
namespace {

// Classes are learnt from the keys of this many requests, whatever the format.
constexpr size_t kSampleRequests = 16'384;

std::unique_ptr<Parser> MakeParser(InputBuffer input, TraceFormat format, KeyTable& keys,
                                   const TraceOptions& options) {
  switch (format) {
    case TraceFormat::kKeys:
      return MakeKeysParser(std::move(input), keys, options);
    case TraceFormat::kMonitor:
      return MakeMonitorParser(std::move(input), keys, options);
    case TraceFormat::kOracleGeneral:
      return MakeOracleParser(std::move(input), keys);
    default:
      return MakeTableParser(std::move(input), format, keys, options);
  }
}

// Joins the stages: a format's parser, the key table and the arrival clock.
class ParsedTrace final : public Trace {
 public:
  ParsedTrace(InputBuffer input, TraceFormat format, TraceOptions options)
      : options_(std::move(options)),
        format_(format),
        parser_(MakeParser(std::move(input), format, keys_, options_)),
        clock_(parser_->has_times() ? std::nullopt : std::optional(options_.rate)) {
    while (!ended_ && queue_.size() < kSampleRequests) ParseMore();
    if (queue_.size() == 0) Refuse(phrases::kInFile, options_.name, phrases::kNoRequests);
    start_us_ = queue_.requests().front().time_us / kUsPerSecond * kUsPerSecond;

    KeyId sample_size = 0;
    for (const Request& request :
         queue_.requests().first(std::min(queue_.size(), kSampleRequests))) {
      if (NamesKey(request.op)) sample_size = std::max(sample_size, request.key + 1);
    }
    keys_.LearnClasses(sample_size);
  }

  size_t Read(std::span<Request> out) override {
    origins_.clear();
    size_t filled = 0;
    while (filled < out.size() && (handed_out_ < settled_ || Refill())) {
      const size_t count = std::min(out.size() - filled, settled_ - handed_out_);
      std::ranges::copy(queue_.requests().subspan(handed_out_, count), &out[filled]);
      if (!queue_.origins.empty()) {
        const Origin* first = &queue_.origins[handed_out_];
        origins_.insert(origins_.end(), first, first + count);
      }
      handed_out_ += count;
      filled += count;
    }
    keys_.SetClasses(out.first(filled));
    return filled;
  }

  std::vector<Message> Notes() const override {
    std::vector<Message> notes = clock_.Notes();
    for (Message& note : parser_->Notes()) notes.push_back(std::move(note));
    return notes;
  }

  const KeyNames& names() const override { return keys_; }
  int64_t start_us() const override { return start_us_; }
  TraceFormat format() const override { return format_; }
  KeyId key_count() const override { return keys_.size(); }
  std::vector<CommandCount> commands() const override { return parser_->commands(); }
  std::span<const Origin> origins() const override { return origins_; }

 private:
  void ParseMore() {
    ended_ = !parser_->Parse(queue_);
    settled_ += clock_.Settle(queue_.requests().subspan(settled_), ended_);
  }

  bool Refill() {
    queue_.DropFront(settled_);
    handed_out_ = settled_ = 0;
    while (settled_ == 0 && !ended_) ParseMore();
    return settled_ > 0;
  }

  TraceOptions options_;
  TraceFormat format_;
  KeyTable keys_;
  std::unique_ptr<Parser> parser_;
  ArrivalClock clock_;
  RequestQueue queue_;
  size_t handed_out_ = 0;  // The queue's front has been read,
  size_t settled_ = 0;     // and up to here it has its final times.
  bool ended_ = false;
  int64_t start_us_ = 0;
  std::vector<Origin> origins_;
};

TraceFormat RecogniseOrRefuse(const InputBuffer& input) {
  const std::string_view head = input.unread().substr(0, kHeadBytes);
  const auto refuse = [&](Message why) { Refuse(phrases::kInFile, input.name(), std::move(why)); };
  if (std::optional<Message> why = WhyUnreadable(head)) refuse(std::move(*why));
  const InputKind kind = RecogniseInput(head);
  if (kind == InputKind::kConf) refuse(phrases::kConfIsNoTrace);
  if (kind == InputKind::kInfo) refuse(phrases::kInfoIsNoTrace);
  return RecogniseTraceFormat(head);
}

}  // namespace

TraceFormat ParseTraceFormat(std::string_view name) {
  const std::string_view nearest = Nearest(name, kTraceFormatNames);
  if (!EqualsIgnoringCase(name, nearest) && !EqualsIgnoringCase(name, "oracleGeneral")) {
    Refuse(phrases::kUnknownTraceFormat, Printable(name), nearest, Join(kTraceFormatNames, ", "));
  }
  return static_cast<TraceFormat>(std::ranges::find(kTraceFormatNames, nearest) -
                                  kTraceFormatNames.begin());
}

std::unique_ptr<Trace> OpenTrace(std::unique_ptr<ByteSource> bytes, const TraceOptions& options) {
  const bool rate_is_valid = options.rate >= 1e-3 && options.rate <= 1e9;
  if (!rate_is_valid) Refuse(phrases::kBadTraceRate);
  InputBuffer input(std::move(bytes), options.name);
  const TraceFormat format = options.format ? *options.format : RecogniseOrRefuse(input);
  return std::make_unique<ParsedTrace>(std::move(input), format, options);
}

}  // namespace evictlab
