#pragma once

#include <cstddef>
#include <vector>

namespace evictlab {

// Aligned to a cache line and, past a megabyte or so, on huge pages where the system has them.
// Without those, each random access to a large table also waits for its address to be translated.
void* AllocateLarge(size_t bytes);
void FreeLarge(void* memory, size_t bytes);

template <typename T>
struct LargeAllocator {
  using value_type = T;

  LargeAllocator() = default;
  template <typename Other>
  LargeAllocator(const LargeAllocator<Other>& /*other*/) {}

  T* allocate(size_t count) { return static_cast<T*>(AllocateLarge(count * sizeof(T))); }
  void deallocate(T* memory, size_t count) { FreeLarge(memory, count * sizeof(T)); }
  bool operator==(const LargeAllocator&) const = default;
};

// A vector for tables that are read at random.
template <typename T>
using LargeArray = std::vector<T, LargeAllocator<T>>;

}  // namespace evictlab
