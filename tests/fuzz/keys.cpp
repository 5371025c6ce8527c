// Lists of keys, with their classes, and oracleGeneral. Both read every input.
#include "checks.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  evictlab::checks::CheckTrace({data, size}, evictlab::TraceFormat::kKeys);
  evictlab::checks::CheckTrace({data, size}, evictlab::TraceFormat::kOracleGeneral);
  return 0;
}
