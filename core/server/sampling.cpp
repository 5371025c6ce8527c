#include "server/sampling.h"

#include <algorithm>

namespace evictlab {
namespace {

// Keeps the first keys offered. Each later one replaces a random one of them with the chance that
// leaves all equally likely, or is dropped if chains are cut.
class Reservoir {
 public:
  Reservoir(std::span<Slot> out, bool cuts, Random& random)
      : out_(out), cuts_(cuts), random_(random) {}

  void operator()(Slot slot, uint32_t /*bucket*/) {
    if (seen_ < out_.size()) {
      out_[seen_] = slot;
    } else if (!cuts_) {
      const uint32_t place = random_.Below(seen_ + 1);
      if (place < out_.size()) out_[place] = slot;
    }
    ++seen_;
  }

  uint32_t seen() const { return seen_; }
  bool full() const { return seen_ >= out_.size(); }

 private:
  std::span<Slot> out_;
  bool cuts_;
  Random& random_;
  uint32_t seen_ = 0;
};

void WalkNeighbours(const HashTable& table, const TableArena& arena, uint32_t wanted,
                    Random& random, Reservoir& sample) {
  const size_t arrays = table.rehashing() ? 2 : 1;
  const uint32_t mask = std::max(table.buckets(0), table.buckets(1)) - 1;
  const uint32_t patience = std::max(wanted + 1, 5U);
  uint32_t bucket = static_cast<uint32_t>(random.Next()) & mask;
  uint32_t empty_run = 0;
  for (uint64_t steps = uint64_t{10} * wanted; steps > 0; --steps, bucket = (bucket + 1) & mask) {
    for (size_t array = 0; array < arrays; ++array) {
      if (array == 0 && bucket < table.rehash_index()) {
        if (bucket < table.buckets(1)) continue;
        bucket = table.rehash_index();  // Neither array has anything before it.
      }
      if (bucket >= table.buckets(array)) continue;
      if (table.heads(array)[bucket] != kNoSlot) {
        empty_run = 0;
        table.VisitBucket(arena, array, bucket, sample);
        if (sample.full()) return;
      } else if (++empty_run == patience) {
        empty_run = 0;
        bucket = static_cast<uint32_t>(random.Next()) & mask;
      }
    }
  }
}

}  // namespace

Pick PickRandomKey(HashTable& table, TableArena& arena, Sampling sampling, Random& random) {
  if (table.rehashing()) table.Rehash(arena, 1);
  Pick pick{kNoSlot, 0};
  uint32_t seen = 0;
  const auto consider = [&](Slot slot, uint32_t bucket) {
    if (++seen == 1 || random.Below(seen) == 0) pick = {slot, bucket};
  };
  // With cache-line buckets, a bucket's worth of keys is gathered first, which evens out the odds.
  const uint32_t enough =
      sampling == Sampling::kScanOrder ? std::min(table.size(), HashTable::kKeysPerCacheLine) : 1;
  const uint32_t first = table.rehash_index();
  while (seen < enough) {
    const uint32_t bucket = first + random.Below(table.buckets(0) + table.buckets(1) - first);
    const bool in_new = bucket >= table.buckets(0);
    table.VisitBucket(arena, in_new ? 1 : 0, in_new ? bucket - table.buckets(0) : bucket, consider);
  }
  return pick;
}

size_t SampleKeys(HashTable& table, TableArena& arena, Sampling sampling, Random& random,
                  std::span<Slot> out) {
  const auto wanted = static_cast<uint32_t>(out.size());
  Reservoir sample(out, sampling == Sampling::kCutChain, random);
  if (sampling == Sampling::kScanOrder) {
    auto cursor = static_cast<uint32_t>(random.Next());
    while (!sample.full()) cursor = table.ScanStep(arena, cursor, sample);
    if (table.rehashing()) table.Rehash(arena, 1);
  } else {
    for (uint32_t step = 0; step < wanted && table.rehashing(); ++step) table.Rehash(arena, 1);
    WalkNeighbours(table, arena, wanted, random, sample);
  }
  return std::min(sample.seen(), wanted);
}

}  // namespace evictlab
