#include "answer.h"

namespace evictlab {

Console ConsoleOfThisEngine() { return nullptr; }

}  // namespace evictlab
