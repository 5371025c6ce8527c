#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace evictlab {

// Which keys a round of the expire cycle looks at.
enum class ExpireWalk : uint8_t {
  kRandomPicks,
  kLinearCursor,  // Buckets in index order.
  kScanCursor,    // Buckets in SCAN's order.
  kScanToWrap,    // The same, and a database is finished when its cursor comes round.
};

enum class TableKind : uint8_t {
  kChained,         // Every key has a list entry.
  kChainedBareKey,  // A key that lands in an empty bucket needs no entry.
  kBucketed,        // Cache-line buckets of seven keys.
};

enum class KeyLayout : uint8_t {
  kSeparate,        // Key string, value object and deadline are separate allocations.
  kRedisEmbedded,   // One object holds key, deadline and a short value.
  kValkeyEmbedded,  // The same, with a higher limit and no value pointer.
};

enum class Resizing : uint8_t {
  kUnguarded,  // Doubles whatever maxmemory says; the cron shrinks below 10% fill.
  kGuarded,    // Growth waits while it would pass maxmemory.
  kEager,      // Shrinks too are guarded, and come at 1/8 fill, straight after a delete.
};

// How eviction draws its sample.
enum class Sampling : uint8_t {
  kCutChain,   // Neighbouring buckets; the last chain is cut short.
  kReservoir,  // Neighbouring buckets; the last chain is read to its end.
  kScanOrder,  // Whole buckets in SCAN's order, until enough keys are seen.
};

// A server version, as data. Each mechanism has one implementation, which reads these fields.
struct Profile {
  std::string_view name;
  std::string_view version;  // The release that the figures were measured on.
  // used_memory with no keys and one client that has used INFO, GET and SET. From 7.0, each kind of
  // command keeps a latency histogram of 25 kB.
  int64_t idle_memory;
  // With cost-examine, what the expire cycle took for each of 200,000 dead keys on one machine.
  int64_t free_ns = 600;

  KeyLayout layout;
  TableKind table;
  Resizing resizing;
  bool shares_integers = false;

  ExpireWalk expire_walk;
  int buckets_per_wanted_key = 20;
  bool cycle_deletes_at_deadline = false;  // One millisecond before a lookup would.
  bool has_dynamic_hz = true;
  bool has_effort = true;

  Sampling sampling;
  int64_t max_samples = 64;
  bool has_tenacity = true;
  bool has_lrm = false;
  bool empty_sample_fails = false;   // Drawing no key at all ends the eviction with OOM.
  bool clocks_wrap_exactly = false;  // Redis loses one tick when a clock wraps.
  bool sampling_stores_decay = false;
  int64_t pipeline_queue_bytes = 0;  // Allocated while commands that came in one read are run.

  bool exists_touches = false;
  bool set_xx_touches_twice = false;
  bool past_deadline_counts_as_expired = false;  // EXPIRE with a time that has gone.
};

inline constexpr int64_t kUnlimitedSamples = 2'147'483'647;

inline constexpr std::array<Profile, 6> kProfiles{{
    {.name = "redis-5.0",
     .version = "5.0.14",
     .idle_memory = 853'432,
     .layout = KeyLayout::kSeparate,
     .table = TableKind::kChained,
     .resizing = Resizing::kUnguarded,
     .shares_integers = true,
     .expire_walk = ExpireWalk::kRandomPicks,
     .has_effort = false,
     .sampling = Sampling::kCutChain,
     .max_samples = kUnlimitedSamples,
     .has_tenacity = false,
     .exists_touches = true,
     .set_xx_touches_twice = true},
    {.name = "redis-6.2",
     .version = "6.2.6",
     .idle_memory = 872'104,
     .free_ns = 500,
     .layout = KeyLayout::kSeparate,
     .table = TableKind::kChained,
     .resizing = Resizing::kGuarded,
     .shares_integers = true,
     .expire_walk = ExpireWalk::kLinearCursor,
     .sampling = Sampling::kCutChain,
     .max_samples = kUnlimitedSamples,
     .set_xx_touches_twice = true},
    {.name = "redis-7.2",
     .version = "7.2.11",
     .idle_memory = 964'056,
     .free_ns = 750,
     .layout = KeyLayout::kSeparate,
     .table = TableKind::kChained,
     .resizing = Resizing::kGuarded,
     .shares_integers = true,
     .expire_walk = ExpireWalk::kScanCursor,
     .sampling = Sampling::kReservoir,
     .max_samples = kUnlimitedSamples},
    {.name = "redis-7.4",
     .version = "7.4.7",
     .idle_memory = 1'046'520,
     .free_ns = 850,
     .layout = KeyLayout::kSeparate,
     .table = TableKind::kChained,
     .resizing = Resizing::kEager,
     .shares_integers = true,
     .expire_walk = ExpireWalk::kScanToWrap,
     .sampling = Sampling::kReservoir},
    {.name = "redis-8.8",
     .version = "8.8.0",
     .idle_memory = 809'208,
     .layout = KeyLayout::kRedisEmbedded,
     .table = TableKind::kChainedBareKey,
     .resizing = Resizing::kEager,
     .expire_walk = ExpireWalk::kScanToWrap,
     .cycle_deletes_at_deadline = true,
     .sampling = Sampling::kReservoir,
     .has_lrm = true,
     .empty_sample_fails = true},
    {.name = "valkey-9.1",
     .version = "9.1.0",
     .idle_memory = 1'004'712,
     .free_ns = 300,
     .layout = KeyLayout::kValkeyEmbedded,
     .table = TableKind::kBucketed,
     .resizing = Resizing::kEager,
     .expire_walk = ExpireWalk::kScanToWrap,
     .buckets_per_wanted_key = 10,
     .has_dynamic_hz = false,
     .sampling = Sampling::kScanOrder,
     .clocks_wrap_exactly = true,
     .sampling_stores_decay = true,
     .pipeline_queue_bytes = 768,
     .past_deadline_counts_as_expired = true},
}};
inline constexpr int64_t kDefaultProfile = 4;

}  // namespace evictlab
