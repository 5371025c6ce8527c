#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace evictlab {

// Where readers pull their bytes from, already decompressed. The core has no I/O, so the CLI and
// the browser each supply one.
class ByteSource {
 public:
  virtual ~ByteSource() = default;

  // Fills the front of `out`, which is not empty, and returns how much. Only 0 means the end.
  // Whatever it throws passes through the readers, so throwing also cancels.
  virtual size_t Read(std::span<char> out) = 0;
};

class BytesInMemory final : public ByteSource {
 public:
  explicit BytesInMemory(std::string bytes) : bytes_(std::move(bytes)) {}

  size_t Read(std::span<char> out) override {
    const size_t count = bytes_.copy(out.data(), out.size(), position_);
    position_ += count;
    return count;
  }

 private:
  std::string bytes_;
  size_t position_ = 0;
};

inline constexpr size_t kMaxDocumentBytes = size_t{16} << 20;

// A whole small file, such as a redis.conf. Throws InputError past kMaxDocumentBytes.
std::string ReadDocument(ByteSource& bytes, std::string_view name);

}  // namespace evictlab
