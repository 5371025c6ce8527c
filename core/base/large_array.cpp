#include "base/large_array.h"

#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace evictlab {
namespace {

constexpr std::align_val_t kCacheLine{64};

#ifdef MADV_HUGEPAGE
constexpr size_t kHugePage = size_t{2} << 20;

// Linux aligns a mapping of whole huge pages to them.
size_t MappedBytes(size_t bytes) { return (bytes + kHugePage - 1) / kHugePage * kHugePage; }
#endif

}  // namespace

void* AllocateLarge(size_t bytes) {
#ifdef MADV_HUGEPAGE
  if (bytes >= kHugePage / 2) {
    void* memory = mmap(nullptr, MappedBytes(bytes), PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    madvise(memory, MappedBytes(bytes), MADV_HUGEPAGE);
    return memory;
  }
#endif
  return ::operator new(bytes, kCacheLine);
}

void FreeLarge(void* memory, [[maybe_unused]] size_t bytes) {
#ifdef MADV_HUGEPAGE
  if (bytes >= kHugePage / 2) {
    munmap(memory, MappedBytes(bytes));
    return;
  }
#endif
  ::operator delete(memory, kCacheLine);
}

}  // namespace evictlab
