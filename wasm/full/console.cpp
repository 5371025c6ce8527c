#include "answer.h"

namespace evictlab {

Console ConsoleOfThisEngine() {
  return [](Interpreter& interpreter, std::string_view line, CommandHost& host, Language language) {
    return interpreter.Execute(line, host, language);
  };
}

}  // namespace evictlab
