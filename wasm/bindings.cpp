// What both engines offer. web/src/engine/ gives it its JavaScript shape.

#include <emscripten/bind.h>

#include "answer.h"
#include "lab_handle.h"
#include "traffic/scenario/builtin.h"
#include "watch/saved.h"

namespace evictlab {
namespace {

std::string ListScenarios() {
  return Answer([](JsonWriter& json) {
    json.BeginArray();
    for (const std::string_view name : BuiltinScenarioNames()) {
      WriteScenarioSummary(json, BuiltinScenario(name));
    }
    json.End();
  });
}

std::string ScenarioText(const std::string& name) {
  return Answer([&](JsonWriter& json) { json.Value(ReadScenarioChoice(name).scenario.json); });
}

std::string ListSettings() {
  return Answer([](JsonWriter& json) { WriteSettingsTable(json); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(lab) {
  emscripten::function("scenarios", &ListScenarios);
  emscripten::function("scenario", &ScenarioText);
  emscripten::function("settings", &ListSettings);
  emscripten::class_<LabHandle>("LabHandle")
      .constructor()
      .function("open", &LabHandle::Open)
      .function("advance", &LabHandle::Advance)
      .function("step", &LabHandle::Step)
      .function("stepBack", &LabHandle::StepBack)
      .function("seek", &LabHandle::Seek)
      .function("resume", &LabHandle::Resume)
      .function("reset", &LabHandle::Reset)
      .function("set", &LabHandle::Set)
      .function("act", &LabHandle::Act)
      .function("time", &LabHandle::time)
      .function("frame", &LabHandle::Frame)
      .function("grid", &LabHandle::Paint)
      .function("timeline", &LabHandle::Timeline)
      .function("key", &LabHandle::Key)
      .function("story", &LabHandle::Story)
      .function("survivors", &LabHandle::Survivors)
      .function("census", &LabHandle::Census)
      .function("numbers", &LabHandle::numbers);
}

}  // namespace evictlab
