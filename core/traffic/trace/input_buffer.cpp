#include "traffic/trace/input_buffer.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "traffic/trace/recognise.h"

namespace evictlab {

InputBuffer::InputBuffer(std::unique_ptr<ByteSource> bytes, std::string name)
    : bytes_(std::move(bytes)), name_(std::move(name)), storage_(2 * kHeadBytes) {
  while (end_ < kHeadBytes && Extend()) {
  }
}

size_t InputBuffer::Read(std::span<char> out) {
  if (begin_ == end_) return ended_ ? 0 : bytes_->Read(out);
  const size_t count = unread().copy(out.data(), out.size());
  Consume(count);
  return count;
}

bool InputBuffer::Extend() {
  if (ended_) return false;
  if (begin_ > 0) {
    std::memmove(storage_.data(), storage_.data() + begin_, end_ - begin_);
    end_ -= std::exchange(begin_, 0);
  }
  constexpr size_t kReserved = kPadding + 1;  // One for Append.
  if (end_ + kReserved > storage_.size() / 4 * 3) storage_.resize(2 * storage_.size());
  const size_t count = bytes_->Read({storage_.data() + end_, storage_.size() - kReserved - end_});
  end_ += count;
  ended_ = count == 0;
  return !ended_;
}

void InputBuffer::Replace(char old_byte, char new_byte) {
  std::replace(storage_.data() + begin_, storage_.data() + end_, old_byte, new_byte);
}

}  // namespace evictlab
