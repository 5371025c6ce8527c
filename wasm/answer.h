#pragma once

#include <string>

#include "study/json_writer.h"
#include "watch/live_run.h"

namespace evictlab {

std::string AnswerWith(void (*write)(const void*, JsonWriter&), const void* context);

// Every call from JavaScript is answered with JSON: {"value": what `write` wrote}, or
// {"error": {en, zh}} if it threw. An exception that escaped would arrive with no message.
template <typename Write>
std::string Answer(const Write& write) {
  // A std::function for each caller would cost the element's script kilobytes.
  return AnswerWith(
      [](const void* context, JsonWriter& json) { (*static_cast<const Write*>(context))(json); },
      &write);
}

// Null in the small engine.
Console ConsoleOfThisEngine();

}  // namespace evictlab
