#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "study/simulation.h"

namespace evictlab {

// Every run reads its source in pieces of this size, so all stop at the same line of a trace. It is
// small enough to stay in the processor's cache between the source and the server.
inline constexpr size_t kReadSize = 2'048;

// Some of a source's requests, in a buffer that is used again.
class Batch {
 public:
  // Reads up to `pieces` times. Returns false once the source or the plan's duration has ended.
  bool Fill(Source& source, const RunPlan& plan, size_t pieces);
  std::span<const Request> requests() const { return {buffer_.data(), count_}; }

 private:
  std::vector<Request> buffer_;
  size_t count_ = 0;
};

// Belady's first pass. It holds a run's requests in memory, since a pipe cannot be read again and
// parsing costs more than keeping, and gives them out once more. `source` must outlive it.
class Recording final : public Source {
 public:
  Recording(Source& source, const RunPlan& plan);

  std::shared_ptr<const Future> future() const { return future_; }

  size_t Read(std::span<Request> out) override;
  const KeyNames& names() const override { return source_.names(); }
  int64_t start_us() const override { return source_.start_us(); }

 private:
  const Source& source_;
  std::shared_ptr<Future> future_ = std::make_shared<Future>();
  std::deque<Batch> batches_;
  size_t position_ = 0;  // In the first batch.
};

}  // namespace evictlab
