#include "study/advisor/capture.h"

#include <algorithm>
#include <utility>

#include "base/random.h"
#include "base/units.h"

namespace evictlab {
namespace {

constexpr size_t kBatch = 4096;
// A sample of fewer keys would cost more accuracy than the memory is worth.
constexpr int64_t kFewestKeysToHalve = 40'000;

bool IsSampled(const Request& request, int64_t scale) {
  return !NamesKey(request.op) || (Mix(request.key + 1) & static_cast<uint64_t>(scale - 1)) == 0;
}

void CountKeys(Capture& capture) {
  std::vector<bool> seen(capture.id_limit);
  capture.keys = 0;
  for (const Request& request : capture.requests) {
    if (!NamesKey(request.op) || seen[request.key]) continue;
    seen[request.key] = true;
    ++capture.keys;
  }
}

}  // namespace

int64_t Capture::span_us() const {
  const int64_t between = last_us - first_us;
  return std::max(between + between / std::max<int64_t>(reads + writes, 1) + 1, kUsPerMs);
}

void Capture::Halve() {
  scale *= 2;
  std::erase_if(requests, [this](const Request& request) { return !IsSampled(request, scale); });
  CountKeys(*this);
}

void Capture::Renumber() {
  std::vector<KeyId> new_id_plus_one(id_limit);
  id_limit = 0;
  for (Request& request : requests) {
    if (!NamesKey(request.op)) continue;
    KeyId& id = new_id_plus_one[request.key];
    if (id == 0) id = ++id_limit;
    request.key = id - 1;
  }
}

Capture ReadCapture(Source& source, size_t max_requests) {
  Capture capture;
  capture.first_us = capture.last_us = capture.start_us = source.start_us();
  std::vector<Request> batch(kBatch);
  size_t next_review = max_requests;
  bool first = true;
  while (const size_t count = source.Read(batch)) {
    if (std::exchange(first, false)) capture.first_us = batch[0].time_us;
    capture.last_us = batch[count - 1].time_us;
    for (const Request& request : std::span(batch).first(count)) {
      capture.reads += IsRead(request.op) ? 1 : 0;
      capture.writes += IsWrite(request.op) ? 1 : 0;
      if (!IsSampled(request, capture.scale)) continue;
      if (NamesKey(request.op)) capture.id_limit = std::max(capture.id_limit, request.key + 1);
      capture.requests.push_back(request);
    }
    if (capture.requests.size() > next_review) {
      CountKeys(capture);
      if (capture.keys >= kFewestKeysToHalve) capture.Halve();
      next_review = std::max(max_requests, capture.requests.size() / 2 * 3);
    }
  }
  CountKeys(capture);
  capture.class_names = source.names().ClassNames();
  return capture;
}

}  // namespace evictlab
