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

KeyId KeyIndex::InternRare(uint64_t fingerprint) {
  if (const std::optional<KeyId> known = Find(fingerprint)) return *known;
  if (size_ == kMaxKeys) Refuse(phrases::kTraceTooManyKeys, kMaxKeys);
  if (size_ >= bucket_count_ * (kSlots - 1)) Grow();
  Insert(fingerprint, size_);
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
  const std::vector<Bucket> old =
      std::exchange(buckets_, std::vector<Bucket>(static_cast<size_t>(bucket_count_)));
  for (const Bucket& bucket : old) {
    for (size_t slot = 0; (bucket.used >> slot) != 0; ++slot) {
      Insert(bucket.fingerprints[slot], bucket.keys[slot]);
    }
  }
}

}  // namespace evictlab
