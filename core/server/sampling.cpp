#include "server/sampling.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace evictlab {
namespace {

// A walk over consecutive buckets, which jumps to a random one after a long run of empty ones.
struct NeighbourWalk {
  uint32_t bucket;
  int64_t steps_left;
  uint32_t patience;
  size_t array = 0;  // During a rehash, each step looks at the same bucket of both arrays.
};

// The next chain of the walk, or kNoSlot once its steps are used up.
[[gnu::noinline]] Slot NextChain(const HashTable& table, NeighbourWalk& walk, Random& random) {
  const uint32_t mask = std::max(table.buckets(0), table.buckets(1)) - 1;
  for (uint32_t empty_run = 0; walk.steps_left > 0;) {
    const size_t array = walk.array;
    walk.bucket &= mask;
    // Neither array has anything between the end of the new one and the unmoved part of the old.
    if (array == 0 && walk.bucket >= table.buckets(1))
      walk.bucket = std::max(walk.bucket, table.rehash_index());
    const bool exists =
        walk.bucket < table.buckets(array) && (array == 1 || walk.bucket >= table.rehash_index());
    const Slot head = exists ? table.heads(array)[walk.bucket] : kNoSlot;
    if (exists && head == kNoSlot && ++empty_run == walk.patience) {
      empty_run = 0;
      walk.bucket = static_cast<uint32_t>(random.Next());
    }
    walk.array = table.rehashing() ? 1 - array : 0;
    if (walk.array == 0) {
      ++walk.bucket;
      --walk.steps_left;
    }
    if (head != kNoSlot) return head;
  }
  return kNoSlot;
}

// Fills `sample` and returns how far it got; `next` is left at the rest of the last chain.
//
// Whether a chain goes on is a coin flip that the CPU cannot predict, so the loop picks between the
// next key and the next chain by arithmetic. The occupancy bits are a short cut to a chain that is
// near; NextChain decides every other case.
uint32_t WalkNeighbours(const HashTable& table, const Entry* entries, uint32_t start,
                        Random& random, std::span<Slot> sample, Slot& next) {
  const auto wanted = static_cast<uint32_t>(sample.size());
  NeighbourWalk walk{start, int64_t{10} * wanted, std::max(wanted + 1, 5U)};
  const uint32_t mask = table.buckets(0) - 1;
  const uint32_t nearby = std::min(walk.patience, 62U);
  const TableId id = table.id();
  const Slot* heads = nullptr;
  uint64_t occupied = 0;
  uint32_t passed = 0;
  const auto look_ahead = [&] {
    heads = &table.heads(0)[walk.bucket & mask];
    const uint64_t reachable = (uint64_t{1} << std::min<int64_t>(walk.steps_left, 62)) - 1;
    occupied = table.rehashing() ? 0 : table.OccupiedFrom(walk.bucket & mask) & reachable;
    passed = 0;
  };
  look_ahead();
  for (uint32_t seen = 0; seen < wanted; ++seen) {
    const uint32_t chain_ended = -static_cast<uint32_t>(next == kNoSlot);
    const uint32_t ahead =
        static_cast<uint32_t>(std::countr_zero(occupied >> passed | uint64_t{1} << 63)) &
        chain_ended;
    Slot slot = kNoSlot;
    if (ahead < nearby) [[likely]] {
      slot = next | (heads[(passed + ahead) & chain_ended] & chain_ended);
      passed += ahead - chain_ended;
    } else {
      walk.bucket += passed;
      walk.steps_left -= passed;
      slot = NextChain(table, walk, random);
      if (slot == kNoSlot) return seen;
      look_ahead();
    }
    sample[seen] = slot;
    next = entries[slot].next[id];
  }
  return wanted;
}

// The same for whole buckets in SCAN's order, with no limit on steps.
[[gnu::noinline]] uint32_t WalkInScanOrder(const HashTable& table, const Entry* entries,
                                           uint32_t cursor, std::span<Slot> sample, Slot& next) {
  size_t seen = 0;
  while (seen < sample.size()) {
    cursor = table.ScanStep(cursor, [&](Chain chain) {
      if (seen == sample.size()) return;
      for (next = chain.head; next != kNoSlot && seen < sample.size();
           next = entries[next].next[table.id()])
        sample[seen++] = next;
    });
  }
  return static_cast<uint32_t>(seen);
}

}  // namespace

[[gnu::noinline]] Pick PickRandomKey(HashTable& table, TableArena& arena, Sampling sampling,
                                     Random& random) {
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

Sampler::Sampler(Random& random) {
  for (uint32_t& start : starts_) start = static_cast<uint32_t>(random.Next());
}

std::span<const Slot> Sampler::Draw(HashTable& table, TableArena& arena, Sampling sampling,
                                    uint32_t wanted, Random& random) {
  if (sample_.size() <= wanted) sample_.resize(wanted + 1);
  const bool scans = sampling == Sampling::kScanOrder;
  for (uint32_t step = 0; table.rehashing() && step < (scans ? 1 : wanted); ++step)
    table.Rehash(arena, 1);

  const uint32_t start = TakeStart(table, arena, random);
  const Entry* const entries = arena.entries.data();
  const std::span<Slot> sample(sample_.data(), wanted);
  Slot next = kNoSlot;
  const uint32_t found = scans ? WalkInScanOrder(table, entries, start, sample, next)
                               : WalkNeighbours(table, entries, start, random, sample, next);
  if (sampling != Sampling::kCutChain) {
    // Each further key of the last chain replaces a random one, with the chance that leaves all
    // equally likely. The spare place at the end takes those that do not.
    for (uint32_t seen = found; next != kNoSlot; next = entries[next].next[table.id()]) {
      sample_[std::min(random.Below(++seen), wanted)] = next;
    }
  }
  return sample.first(found);
}

uint32_t Sampler::TakeStart(const HashTable& table, const TableArena& arena, Random& random) {
  const auto start_of = [this](uint32_t later) -> uint32_t& {
    return starts_[(draws_ + later) % starts_.size()];
  };
  const uint32_t start = std::exchange(start_of(0), static_cast<uint32_t>(random.Next()));
  constexpr uint32_t kKeysThatFitInCache = 16'384;
  constexpr uint32_t kRun = 8;
  if (table.size() > kKeysThatFitInCache && table.buckets(0) > kRun) {
    // Three dependent loads, each fetched a draw before the next: buckets, first keys, second keys.
    const auto run_of = [&](uint32_t later) {
      return &table.heads(
          0)[std::min(start_of(later) & (table.buckets(0) - 1), table.buckets(0) - kRun)];
    };
    const Entry* const entries = arena.entries.data();
    __builtin_prefetch(run_of(3));
    __builtin_prefetch(run_of(3) + kRun);
    for (const Slot head : std::span(run_of(2), kRun)) __builtin_prefetch(&entries[head]);
    for (const Slot head : std::span(run_of(1), kRun))
      __builtin_prefetch(&entries[entries[head].next[table.id()]]);
  }
  ++draws_;
  return start;
}

}  // namespace evictlab
