#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "traffic/trace/input_buffer.h"
#include "traffic/trace/key_table.h"
#include "traffic/trace/trace.h"

namespace evictlab {

// Requests that have been parsed and not yet handed out.
class RequestQueue {
 public:
  // Room for `count` more at the back. It holds leftovers, so assign whole requests.
  std::span<Request> Push(size_t count) {
    if (size_ + count > storage_.size()) storage_.resize(size_ + std::max(count, size_ / 2));
    size_ += count;
    return {storage_.data() + size_ - count, count};
  }
  void DropBack(size_t count) { size_ -= count; }
  void DropFront(size_t count) {
    std::shift_left(storage_.data(), storage_.data() + size_, static_cast<ptrdiff_t>(count));
    size_ -= count;
    if (!origins.empty())
      origins.erase(origins.begin(), origins.begin() + static_cast<ptrdiff_t>(count));
  }
  size_t size() const { return size_; }
  std::span<Request> requests() { return {storage_.data(), size_}; }

  std::vector<Origin> origins;  // Empty, or one for each request.

 private:
  std::vector<Request> storage_;
  size_t size_ = 0;
};

// One format. It gives requests as the file stamps them, and without their classes.
class Parser {
 public:
  virtual ~Parser() = default;

  // Adds a batch of requests, perhaps none. False once the input has ended.
  virtual bool Parse(RequestQueue& queue) = 0;
  virtual bool has_times() const { return true; }
  virtual std::vector<Message> Notes() const = 0;
  virtual std::vector<CommandCount> commands() const { return {}; }
};

// `keys` and `options` outlive the parser.
std::unique_ptr<Parser> MakeTableParser(InputBuffer input, TraceFormat format, KeyTable& keys,
                                        const TraceOptions& options);
std::unique_ptr<Parser> MakeKeysParser(InputBuffer input, KeyTable& keys,
                                       const TraceOptions& options);
std::unique_ptr<Parser> MakeOracleParser(InputBuffer input, KeyTable& keys);
std::unique_ptr<Parser> MakeMonitorParser(InputBuffer input, KeyTable& keys,
                                          const TraceOptions& options);

}  // namespace evictlab
