// MONITOR logs.
#include "checks.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  evictlab::checks::CheckTrace({data, size}, evictlab::TraceFormat::kMonitor);
  return 0;
}
