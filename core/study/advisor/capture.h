#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "traffic/source.h"

namespace evictlab {

// The requests of the captured window, in memory. A large one keeps only a sample of its keys, with
// every request for them, and is then simulated on a server that is smaller by the same factor.
struct Capture {
  std::vector<Request> requests;
  std::vector<std::string> class_names;
  KeyId id_limit = 0;  // Above every id in `requests`.
  int64_t keys = 0;    // Distinct ones in `requests`.
  int64_t scale = 1;   // One key in this many is kept. A power of two.

  // Of the whole trace, sampled or not.
  int64_t reads = 0;
  int64_t writes = 0;
  int64_t start_us = 0;
  int64_t first_us = 0;
  int64_t last_us = 0;

  // From the first request to where one after the last would have come.
  int64_t span_us() const;

  // Keeps half of the keys. Ids must still be the source's.
  void Halve();
  // Makes ids dense again, after which they no longer name keys.
  void Renumber();
};

// Reads to the end, halving the sample whenever it passes `max_requests` and has keys to spare.
Capture ReadCapture(Source& source, size_t max_requests);

constexpr bool IsRead(Op op) { return op == Op::kGet || op == Op::kPeek; }
constexpr bool IsWrite(Op op) { return op == Op::kSet || op == Op::kUpdate; }
constexpr bool IsFilling(const Request& request) {
  return request.op == Op::kGet && (request.flags & Request::kFillOnMiss) != 0;
}

}  // namespace evictlab
