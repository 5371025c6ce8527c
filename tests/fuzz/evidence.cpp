// redis.conf and INFO. Both read every input.
#include "checks.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  evictlab::checks::CheckConf({data, size});
  evictlab::checks::CheckInfo({data, size});
  return 0;
}
