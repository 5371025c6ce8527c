#include "traffic/trace/key_index.h"

#include <utility>

#include "base/error.h"
#include "phrases/trace.h"

namespace evictlab {

std::optional<KeyId> KeyIndex::Find(uint64_t fingerprint) const {
  for (size_t at = Home(fingerprint);; at = After(at)) {
    const Bucket& bucket = buckets_[at];
    const unsigned matches = bucket.Matches(fingerprint);
    if (matches != 0) return bucket.keys[static_cast<size_t>(std::countr_zero(matches))];
    if (!bucket.full()) return std::nullopt;
  }
}

size_t KeyIndex::FindAtHome(const uint64_t* fingerprints, std::span<Request> requests,
                            uint32_t* others) const {
  // Back to back, so that the waits for addresses to be translated overlap too.
  for (size_t i = 0; i < requests.size(); ++i) Prefetch(fingerprints[i]);
  size_t count = 0;
  for (uint32_t i = 0; i < requests.size(); ++i) {
    const Bucket& bucket = buckets_[Home(fingerprints[i])];
    const unsigned matches = bucket.Matches(fingerprints[i]);
    requests[i].key =
        bucket.keys[static_cast<size_t>(std::countr_zero(matches | 1U << (kSlots - 1)))];
    others[count] = i;
    count += matches == 0 ? 1 : 0;
  }
  for (const uint32_t i : std::span(others, count)) {
    const size_t next = After(Home(fingerprints[i]));
    __builtin_prefetch(&buckets_[next]);
    __builtin_prefetch(&buckets_[After(next)]);
  }
  return count;
}

KeyId KeyIndex::InternRare(uint64_t fingerprint) {
  if (const std::optional<KeyId> known = Find(fingerprint)) return *known;
  const KeyId key = TakeId();
  if (++stored_ > bucket_count_ * (kSlots - 1)) Grow();
  Insert(fingerprint, key);
  return key;
}

KeyId KeyIndex::TakeId() {
  if (size_ == kMaxKeys) Refuse(phrases::kTraceTooManyKeys, kMaxKeys);
  return size_++;
}

void KeyIndex::Insert(uint64_t fingerprint, KeyId key) {
  size_t at = Home(fingerprint);
  while (buckets_[at].full()) at = After(at);
  Bucket& bucket = buckets_[at];
  const auto slot = static_cast<size_t>(std::countr_one(bucket.used));
  bucket.fingerprints[slot] = fingerprint;
  bucket.keys[slot] = key;
  bucket.used |= 1U << slot;
}

// Homes follow the fingerprints' order, so this reads and writes memory front to back.
void KeyIndex::Grow() {
  bucket_count_ *= 2;
  const LargeArray<Bucket> old =
      std::exchange(buckets_, LargeArray<Bucket>(static_cast<size_t>(bucket_count_)));
  for (const Bucket& bucket : old) {
    for (size_t slot = 0; (bucket.used >> slot) != 0; ++slot) {
      Insert(bucket.fingerprints[slot], bucket.keys[slot]);
    }
  }
}

}  // namespace evictlab
