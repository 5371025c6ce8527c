#pragma once

#include <cstddef>
#include <cstdint>

#include "traffic/trace/scan.h"

namespace evictlab {

// One request of libCacheSim's oracleGeneral format: packed, little-endian.
struct OracleRecord {
  static constexpr size_t kBytes = 24;

  uint32_t second() const { return Load<uint32_t>(bytes); }
  uint64_t id() const { return Load<uint64_t>(bytes + 4); }
  uint32_t size() const { return Load<uint32_t>(bytes + 12); }
  int64_t next_access() const { return Load<int64_t>(bytes + 16); }

  const char* bytes;
};

}  // namespace evictlab
