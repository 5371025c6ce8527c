#include "lab_handle.h"

#include <algorithm>
#include <cmath>

#include "answer.h"
#include "base/error.h"
#include "base/text.h"
#include "phrases/lab.h"
#include "watch/saved.h"

namespace evictlab {
namespace {

int64_t Microseconds(double seconds, const char* name) {
  if (std::isnan(seconds)) Refuse(phrases::lab::kBadArgument, name);
  return std::llround(std::clamp<double>(seconds * kUsPerSecond, 0, kMaxScenarioUs));
}

template <typename Move>
std::string AnswerHeadway(Move move) {
  static constexpr std::array<std::string_view, 3> kWords{"done", "working", "ended"};
  return Answer([&](JsonWriter& json) { json.Value(kWords[static_cast<size_t>(move())]); });
}

}  // namespace

std::string LabHandle::Open(const std::string& options) {
  return Answer([&](JsonWriter& json) {
    lab_ = std::make_unique<Lab>(ReadRunOptions(options), ConsoleOfThisEngine());
    json.Null();
  });
}

std::string LabHandle::Advance(double seconds, int work) {
  return AnswerHeadway([&] { return lab_->Advance(Microseconds(seconds, "seconds"), work); });
}

std::string LabHandle::Step(int kind, int work) {
  return AnswerHeadway([&] {
    if (kind < 0 || kind > static_cast<int>(StepKind::kRequest)) {
      Refuse(phrases::lab::kBadArgument, "step");
    }
    return lab_->Step(static_cast<StepKind>(kind), work);
  });
}

std::string LabHandle::StepBack(int work) {
  return AnswerHeadway([&] { return lab_->StepBack(work); });
}

std::string LabHandle::Seek(double time, int work) {
  return AnswerHeadway([&] { return lab_->Seek(Microseconds(time, "time"), work); });
}

std::string LabHandle::Resume(int work) {
  return AnswerHeadway([&] { return lab_->Resume(work); });
}

std::string LabHandle::Reset(bool keep_settings) {
  return Answer([&](JsonWriter& json) {
    lab_->Reset(keep_settings);
    json.Null();
  });
}

std::string LabHandle::Set(const std::string& name, const std::string& value, bool from_start) {
  return Answer([&](JsonWriter& json) {
    json.BeginArray();
    for (const Message& note : lab_->Set(ParseAssignment(name, value), from_start)) {
      WriteText(json, note);
    }
    json.End();
  });
}

std::string LabHandle::Act(const std::string& action) {
  return Answer([&](JsonWriter& json) { WriteText(json, lab_->Ask(ReadReaderRequest(action))); });
}

std::string LabHandle::Frame() const {
  return Answer([&](JsonWriter& json) { WriteFrame(json, *lab_); });
}

GridPainter& LabHandle::PainterFor(const GridView& view) {
  constexpr size_t kMaxPainters = 8;
  const std::array<uint32_t, 3> shape{view.table, view.tiles, view.buckets};
  for (auto& [drawn, painter] : painters_) {
    if (drawn == shape) return painter;
  }
  if (painters_.size() == kMaxPainters) painters_.erase(painters_.begin());
  return painters_.emplace_back(shape, GridPainter()).second;
}

std::string LabHandle::Paint(const std::string& view) {
  return Answer([&](JsonWriter& json) {
    const GridView asked = ReadGridView(view);
    numbers_.clear();
    WriteGrid(json, numbers_, lab_->shown(), PainterFor(asked).Paint(*lab_, asked), asked.table);
  });
}

std::string LabHandle::Timeline(int most_points) {
  return Answer([&](JsonWriter& json) {
    WriteTimeline(json, numbers_, lab_->shown(), std::clamp(most_points, 0, 10'000));
  });
}

std::optional<KeyId> LabHandle::Find(int key, const std::string& name) const {
  if (key < 0) return lab_->shown().FindKey(name);
  const auto id = static_cast<KeyId>(key);
  return id < lab_->shown().catalog().size() ? std::optional(id) : std::nullopt;
}

std::string LabHandle::Key(int key, const std::string& name) const {
  return Answer([&](JsonWriter& json) {
    const std::optional<KeyId> id = Find(key, name);
    id ? WriteKeyDetail(json, lab_->shown(), *id) : void(json.Null());
  });
}

std::string LabHandle::Story(int key, const std::string& name, int work) {
  return Answer([&](JsonWriter& json) {
    const std::optional<KeyId> id = Find(key, name);
    const auto lines = id ? lab_->Story(*id, work) : std::vector<Line>();
    json.BeginObject()
        .Field("name", id ? ShownName(lab_->shown().catalog(), *id) : Printable(name))
        .Field("complete", lines.has_value());
    WriteLines(json.Key("lines"), lines ? *lines : std::span<const Line>());
    json.End();
  });
}

std::string LabHandle::Survivors(int tiles) {
  return Answer([&](JsonWriter& json) {
    const auto most = static_cast<uint32_t>(std::clamp<int>(tiles, 1, GridView::kMaxTiles));
    WriteSurvivors(json, numbers_, lab_->shown(), most);
  });
}

std::string LabHandle::Census() const {
  return Answer([&](JsonWriter& json) { WriteCensus(json, lab_->shown()); });
}

emscripten::val LabHandle::numbers() const {
  return emscripten::val(emscripten::typed_memory_view(numbers_.size(), numbers_.data()));
}

}  // namespace evictlab
