#include "study/recording.h"

#include <algorithm>

namespace evictlab {

bool Batch::Fill(Source& source, const RunPlan& plan, size_t pieces) {
  buffer_.reserve(pieces * kReadSize);
  count_ = 0;
  for (size_t piece = 0; piece < pieces; ++piece) {
    if (buffer_.size() < count_ + kReadSize) buffer_.resize(count_ + kReadSize);
    const std::span<Request> room = std::span(buffer_).subspan(count_, kReadSize);
    const std::span<Request> read = room.first(source.Read(room));
    auto end = read.end();
    if (plan.duration_us) {
      end =
          std::ranges::lower_bound(read, plan.start_us + *plan.duration_us, {}, &Request::time_us);
    }
    count_ += static_cast<size_t>(end - read.begin());
    if (read.empty() || end != read.end()) return false;
  }
  return true;
}

Recording::Recording(Source& source, const RunPlan& plan) : source_(source) {
  constexpr size_t kPieces = 64;
  for (bool more = true; more;) {
    more = batches_.emplace_back().Fill(source, plan, kPieces);
    future_->Append(batches_.back().requests());
  }
}

size_t Recording::Read(std::span<Request> out) {
  while (!batches_.empty() && position_ == batches_.front().requests().size()) {
    batches_.pop_front();
    position_ = 0;
  }
  if (batches_.empty()) return 0;
  const std::span<const Request> rest = batches_.front().requests().subspan(position_);
  const size_t count = std::min(rest.size(), out.size());
  std::copy_n(rest.begin(), count, out.begin());
  position_ += count;
  return count;
}

}  // namespace evictlab
