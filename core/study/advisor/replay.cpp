#include "study/advisor/replay.h"

#include <algorithm>
#include <utility>

#include "study/advisor/capture_model.h"
#include "study/advisor/prefix_classes.h"

namespace evictlab {
namespace {

void AlignToSecond(Capture& capture) {
  const int64_t shift_us = capture.first_us - capture.start_us;
  for (Request& request : capture.requests) request.time_us -= shift_us;
  capture.first_us -= shift_us;
  capture.last_us -= shift_us;
}

// The central past, then the window.
class ApplicationSource final : public Source, public KeyNames {
 public:
  ApplicationSource(std::unique_ptr<Trace> trace, std::unique_ptr<CaptureModel> model)
      : trace_(std::move(trace)),
        model_(std::move(model)),
        warm_up_(model_->past(Outlook::kCentral).requests),
        window_(model_->capture().requests) {}

  size_t Read(std::span<Request> out) override {
    std::span<const Request>& left = warm_up_.empty() ? window_ : warm_up_;
    const size_t count = std::min(out.size(), left.size());
    std::ranges::copy(left.first(count), out.begin());
    left = left.subspan(count);
    return count;
  }
  const KeyNames& names() const override { return *this; }
  int64_t start_us() const override { return model_->capture().start_us; }

  std::string NameOf(KeyId key) const override {
    if (key < model_->capture().id_limit) return trace_->names().NameOf(key);
    return "(unseen " + std::to_string(key - model_->capture().id_limit + 1) + ")";
  }
  std::optional<KeyId> Find(std::string_view name, uint16_t db) const override {
    return trace_->names().Find(name, db);
  }
  std::vector<std::string> ClassNames() const override { return model_->class_names(); }

 private:
  std::unique_ptr<Trace> trace_;
  std::unique_ptr<CaptureModel> model_;
  std::span<const Request> warm_up_;
  std::span<const Request> window_;
};

}  // namespace

Replay ReplayAsApplication(std::unique_ptr<Trace> trace, const Evidence& evidence,
                           std::span<const Settings> candidates, uint64_t seed) {
  PrefixClasses source(*trace, PrefixesOf(evidence.refill_rules));
  Capture capture = ReadCapture(source, SIZE_MAX);
  ModelOptions options{.infer_fills = true,
                       .refills = source.RefillsByClass(evidence.refill_rules),
                       .may_sample = false,
                       .outlooks = std::span(kOutlooks).first(1),
                       .seed = seed};
  for (const Settings& settings : candidates) options.room.Include(Room::For(settings));
  // Results start on a whole second, and the past must be over by then.
  AlignToSecond(capture);
  auto model = std::make_unique<CaptureModel>(std::move(capture), evidence, std::move(options));

  Replay replay{.checks = model->Checks(), .notes = trace->Notes()};
  for (Message& note : model->Assumptions()) replay.notes.push_back(std::move(note));
  const int64_t start_us = model->capture().start_us;
  if (const auto& warm_up = model->past(Outlook::kCentral).requests; !warm_up.empty()) {
    replay.warm_up_us = start_us - warm_up.front().time_us;
  }
  replay.source = std::make_unique<ApplicationSource>(std::move(trace), std::move(model));
  return replay;
}

}  // namespace evictlab
