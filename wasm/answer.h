#pragma once

#include <functional>
#include <string>

#include "study/json_writer.h"
#include "watch/live_run.h"

namespace evictlab {

// Every call from JavaScript is answered with JSON: {"value": what `write` wrote}, or
// {"error": {en, zh}} if it threw. An exception that escaped would arrive with no message.
std::string Answer(const std::function<void(JsonWriter&)>& write);

// Null in the small engine.
Console ConsoleOfThisEngine();

}  // namespace evictlab
