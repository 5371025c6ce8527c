#include "spool.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <system_error>

namespace evictlab {
namespace {

constexpr size_t kRequestsInMemory = 1'000'000;

[[noreturn]] void Fail() {
  throw std::system_error(
      errno, std::generic_category(),
      "Cannot keep the requests in a temporary file (TMPDIR chooses its folder)");
}

std::FILE* OpenNamelessFile() {
  std::error_code ignored;
  const std::filesystem::path folder = std::filesystem::temp_directory_path(ignored);
  if (folder.empty()) Fail();
  std::string path = folder / "evictlab-XXXXXX";
  const int descriptor = mkstemp(path.data());
  if (descriptor < 0) Fail();
  unlink(path.c_str());
  std::FILE* file = fdopen(descriptor, "w+b");
  if (file == nullptr) Fail();
  return file;
}

}  // namespace

void Spool::Append(std::span<const Request> requests) {
  head_.reserve(kRequestsInMemory);
  const auto fitting = requests.first(std::min(requests.size(), kRequestsInMemory - head_.size()));
  head_.insert(head_.end(), fitting.begin(), fitting.end());
  const auto rest = requests.subspan(fitting.size());
  if (rest.empty()) return;
  if (!tail_) tail_.reset(OpenNamelessFile());
  if (std::fwrite(rest.data(), sizeof(Request), rest.size(), tail_.get()) != rest.size()) Fail();
}

void Spool::Rewind() {
  head_read_ = 0;
  if (tail_ && std::fseek(tail_.get(), 0, SEEK_SET) != 0) Fail();
}

size_t Spool::Read(std::span<Request> out) {
  if (head_read_ < head_.size()) {
    const size_t count = std::min(out.size(), head_.size() - head_read_);
    std::copy_n(head_.data() + head_read_, count, out.data());
    head_read_ += count;
    return count;
  }
  if (!tail_) return 0;
  const size_t count = std::fread(out.data(), sizeof(Request), out.size(), tail_.get());
  if (std::ferror(tail_.get()) != 0) Fail();
  return count;
}

}  // namespace evictlab
