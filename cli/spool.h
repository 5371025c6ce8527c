#pragma once

#include <cstdio>
#include <memory>
#include <span>
#include <vector>

#include "traffic/source.h"

namespace evictlab {

// Keeps parsed requests, to give them out again as often as needed. The first million stay in
// memory, and the rest go to a temporary file that has no name. `original` must outlive it.
class Spool final : public Source {
 public:
  explicit Spool(const Source& original) : original_(original) {}

  // Every call comes before the first Rewind. These three throw if the file fails.
  void Append(std::span<const Request> requests);
  void Rewind();
  size_t Read(std::span<Request> out) override;

  const KeyNames& names() const override { return original_.names(); }
  int64_t start_us() const override { return original_.start_us(); }

 private:
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  const Source& original_;
  std::vector<Request> head_;
  size_t head_read_ = 0;
  std::unique_ptr<std::FILE, Closer> tail_;
};

}  // namespace evictlab
