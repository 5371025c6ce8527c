#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "traffic/trace/byte_source.h"

namespace evictlab {

// A window that slides over a ByteSource. It starts out holding at least kHeadBytes, or everything.
class InputBuffer final : public ByteSource {
 public:
  // This many bytes after unread() may be loaded, so that scans can go a word at a time.
  static constexpr size_t kPadding = 16;

  InputBuffer(std::unique_ptr<ByteSource> bytes, std::string name);

  const std::string& name() const { return name_; }
  std::string_view unread() const { return {storage_.data() + begin_, end_ - begin_}; }
  void Consume(size_t count) { begin_ += count; }

  // What was looked at and not consumed, and then the rest.
  size_t Read(std::span<char> out) override;

  // Adds to unread(), which moves. False at the end of the input.
  bool Extend();
  // Adds a byte that the input lacked, once Extend has returned false.
  void Append(char byte) { storage_[end_++] = byte; }
  void Replace(char old_byte, char new_byte);

 private:
  std::unique_ptr<ByteSource> bytes_;
  std::string name_;
  std::vector<char> storage_;
  size_t begin_ = 0;
  size_t end_ = 0;
  bool ended_ = false;
};

}  // namespace evictlab
