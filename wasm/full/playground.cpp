// What a lab can do in the playground but not in an embedded figure: the console, and saving.

#include <emscripten/bind.h>

#include "answer.h"
#include "lab_handle.h"
#include "watch/saved.h"

namespace evictlab {
namespace {

std::string Command(LabHandle& handle, const std::string& line, bool chinese) {
  return Answer([&](JsonWriter& json) {
    const std::optional<Reply> reply =
        handle.lab().Command(line, chinese ? Language::kChinese : Language::kEnglish);
    json.Value(reply ? FormatReply(*reply) : "");
  });
}

std::string Save(LabHandle& handle) {
  const Lab& lab = handle.lab();
  return Answer([&](JsonWriter& json) {
    const Repetition repetition = RepeatInTerminal(lab.script());
    json.BeginObject()
        .Field("scenario", SaveScript(lab.script(), lab.time_us()))
        .Field("conf", ConfLines(lab.shown().server().settings()))
        .Field("command", repetition.command)
        .Field("exact", repetition.exact)
        .Key("file");
    if (repetition.file_name.empty()) {
      json.Null();
    } else {
      json.BeginObject().Field("name", repetition.file_name).Field("text", repetition.file_text);
      json.End();
    }
    json.End();
  });
}

}  // namespace

Console ConsoleOfThisEngine() {
  return [](Interpreter& interpreter, std::string_view line, CommandHost& host, Language language) {
    return interpreter.Execute(line, host, language);
  };
}

EMSCRIPTEN_BINDINGS(playground) {
  emscripten::function("command", &Command);
  emscripten::function("save", &Save);
}

}  // namespace evictlab
