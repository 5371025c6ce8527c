// Our CSV, Twitter's and Meta's, and the recognition of formats.
#include "checks.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  evictlab::checks::CheckTrace({data, size}, std::nullopt);
  return 0;
}
