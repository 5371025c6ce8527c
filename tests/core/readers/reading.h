#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "base/error.h"
#include "traffic/trace/trace.h"

namespace evictlab {

// Hands its bytes over a few at a time, as a pipe may.
class Trickle final : public ByteSource {
 public:
  Trickle(std::string bytes, size_t step) : bytes_(std::move(bytes)), step_(step) {}
  size_t Read(std::span<char> out) override {
    return bytes_.Read(out.first(std::min(out.size(), step_)));
  }

 private:
  BytesInMemory bytes_;
  size_t step_;
};

// A whole trace, read.
struct Reading {
  explicit Reading(std::string bytes, TraceOptions options = {}, size_t step = SIZE_MAX) {
    options.name = "input";
    trace = OpenTrace(std::make_unique<Trickle>(std::move(bytes), step), options);
    std::vector<Request> batch(std::min<size_t>(step, 1'000));
    while (const size_t count = trace->Read(batch)) {
      requests.insert(requests.end(), batch.data(), batch.data() + count);
      origins.insert(origins.end(), trace->origins().begin(), trace->origins().end());
    }
    for (const Message& note : trace->Notes()) notes += note.English() + "\n";
  }

  std::string KeyOf(size_t request) const { return trace->names().NameOf(requests[request].key); }
  std::vector<int64_t> Times() const {
    std::vector<int64_t> times;
    for (const Request& request : requests) times.push_back(request.time_us);
    return times;
  }

  std::unique_ptr<Trace> trace;
  std::vector<Request> requests;
  std::vector<Origin> origins;
  std::string notes;
};

// The message that `read` is refused with.
template <typename Read>
std::string RefusalOf(Read read) {
  try {
    read();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

inline std::string Refusal(const std::string& bytes, const TraceOptions& options = {}) {
  return RefusalOf([&] { const Reading reading(bytes, options); });
}

inline std::string Replaced(std::string text, const std::string& from, const std::string& to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

inline std::string OracleRecordOf(uint32_t second, uint64_t id, uint32_t size) {
  std::string record;
  for (const auto& [value, bytes] :
       {std::pair<uint64_t, int>(second, 4), {id, 8}, {size, 4}, {UINT64_MAX, 8}}) {
    for (int i = 0; i < bytes; ++i) record += static_cast<char>(value >> (8 * i));
  }
  return record;
}

// A file of the samples folder.
std::string Sample(const std::string& name);

}  // namespace evictlab

#define CHECK_HAS(text, part) CHECK(doctest::String((text).c_str()) == doctest::Contains(part))
