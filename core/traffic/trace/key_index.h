#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "base/large_array.h"
#include "server/request.h"

namespace evictlab {

// Gives each distinct 64-bit fingerprint the next KeyId. Every request passes through here, so a
// lookup reads one cache line, which can be fetched ahead, and never a key's name.
class KeyIndex {
 public:
  KeyId size() const { return size_; }

  // Fingerprints must be well mixed.
  void Prefetch(uint64_t fingerprint) const { __builtin_prefetch(&buckets_[Home(fingerprint)]); }

  // A new fingerprint gets the size() from before the call. Throws InputError past kMaxKeys.
  KeyId Intern(uint64_t fingerprint) {
    const Bucket& bucket = buckets_[Home(fingerprint)];
    const unsigned matches = bucket.Matches(fingerprint);
    if (matches != 0) [[likely]] {
      return bucket.keys[static_cast<size_t>(std::countr_zero(matches))];
    }
    return InternRare(fingerprint);
  }
  std::optional<KeyId> Find(uint64_t fingerprint) const;
  // The next id, for a key that is kept elsewhere.
  KeyId TakeId();

  // Sets the key of each request whose fingerprint is in its home bucket, as most are, without a
  // branch. Lists the positions of the others, which need Intern, and returns how many there are.
  size_t FindAtHome(const uint64_t* fingerprints, std::span<Request> requests,
                    uint32_t* others) const;

 private:
  static constexpr size_t kSlots = 5;

  // A full bucket overflows into the next.
  struct alignas(64) Bucket {
    std::array<uint64_t, kSlots> fingerprints;
    std::array<KeyId, kSlots> keys;
    uint32_t used;  // A bit for each slot, lowest first.

    // Spelt out, so that no branch depends on which slot it is.
    unsigned Matches(uint64_t wanted) const {
      const auto bit = [&](size_t slot) {
        return static_cast<unsigned>(fingerprints[slot] == wanted) << slot;
      };
      return (bit(0) | bit(1) | bit(2) | bit(3) | bit(4)) & used;
    }
    bool full() const { return used == (1U << kSlots) - 1; }
  };

  size_t Home(uint64_t fingerprint) const {
    return static_cast<size_t>(((fingerprint >> 32) * bucket_count_) >> 32);
  }
  size_t After(size_t bucket) const { return bucket + 1 == bucket_count_ ? 0 : bucket + 1; }
  KeyId InternRare(uint64_t fingerprint);
  void Insert(uint64_t fingerprint, KeyId key);
  void Grow();

  uint64_t bucket_count_ = 256;
  LargeArray<Bucket> buckets_ = LargeArray<Bucket>(256);
  KeyId size_ = 0;
  uint64_t stored_ = 0;
};

}  // namespace evictlab
