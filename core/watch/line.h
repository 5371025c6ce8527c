#pragma once

#include <cstdint>

#include "base/message.h"

namespace evictlab {

enum class Topic : uint8_t { kRequest, kExpiry, kEviction, kServer };

// One sentence about one moment of a run.
struct Line {
  int64_t time_us = 0;  // Unix time.
  Topic topic = Topic::kServer;
  int depth = 0;  // 1 within a cycle or an eviction, 2 within a round or a sample.
  Message text;
};

}  // namespace evictlab
