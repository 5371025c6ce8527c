#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "base/histogram.h"
#include "base/units.h"
#include "server/entry.h"
#include "study/advisor/capture.h"

namespace evictlab::symptoms {

// MONITOR shows no replies, so a miss is known only by the write that soon follows it. But a write
// also follows a read that hit, when a session or a counter is saved back. The two differ in one
// way: a fill does not follow the read of a key that was stored a moment ago.

inline constexpr int64_t kSlowestFillUs = 5 * kUsPerSecond;
inline constexpr int64_t kLeastPatienceUs = 20 * kUsPerMs;
inline constexpr int64_t kPatienceInMedians = 20;

// What the log itself says about a key when it is read.
enum class Known : uint8_t { kFirstUse, kNothing, kStored, kGone };

// Follows the log's own writes, deadlines and deletions.
class Presence {
 public:
  explicit Presence(KeyId id_limit) : keys_(id_limit) {}

  Known Of(const Request& request) const {
    const State& key = keys_[request.key];
    return request.time_us / kUsPerMs > key.deadline_ms ? Known::kGone : key.known;
  }
  int64_t IdleUs(const Request& request) const {
    return request.time_us - keys_[request.key].used_us;
  }

  void Apply(const Request& request) {
    State& key = keys_[request.key];
    if (Of(request) == Known::kGone) key = {.known = Known::kGone};
    if (key.known == Known::kFirstUse) key.known = Known::kNothing;
    key.used_us = request.time_us;
    const int64_t deadline_ms = request.time_us / kUsPerMs + request.ttl_ms;
    if (IsWrite(request.op)) key.known = Known::kStored;
    if (request.op == Op::kSet && (request.flags & Request::kKeepTtl) == 0) {
      key.deadline_ms = request.ttl_ms > 0 ? deadline_ms : kNoDeadline;
    }
    if (request.op == Op::kPersist) key.deadline_ms = kNoDeadline;
    if (request.op == Op::kExpire) key.deadline_ms = deadline_ms;
    if (request.op == Op::kDelete) key = {.known = Known::kGone};
  }

 private:
  struct State {
    int64_t used_us = 0;
    int64_t deadline_ms = kNoDeadline;
    Known known = Known::kFirstUse;
  };
  std::vector<State> keys_;
};

struct Share {
  double reads = 0;
  double written_after = 0;

  double value() const { return reads > 0 ? written_after / reads : 0; }
  void Add(const Share& other) {
    reads += other.reads;
    written_after += other.written_after;
  }
};

// How often a write follows the reads of one class, by what was known of the key.
struct Symptoms {
  std::array<Share, 4> by_knowledge;
  std::array<Share, 64> stored_by_idle_bits;
  Histogram delay_us;  // From a read that may well have missed.
  int64_t writes = 0;
  int64_t expires = 0;

  const Share& of(Known known) const { return by_knowledge[static_cast<size_t>(known)]; }

  int64_t PatienceUs() const {
    return std::clamp(delay_us.Percentile(0.5) * kPatienceInMedians, kLeastPatienceUs,
                      kSlowestFillUs);
  }

  // The stored keys that were used most recently: no policy will have evicted many of those.
  Share SurelyPresent() const {
    Share share;
    for (const Share& bin : stored_by_idle_bits) {
      if (share.reads >= std::max(of(Known::kStored).reads / 3, 30.0)) break;
      share.Add(bin);
    }
    return share;
  }

  bool Refills() const {
    // A cache that never missed shows no write at all, while a session's TTL is pushed back.
    if (writes == 0) return expires == 0;
    const double after_hit = SurelyPresent().value();
    return std::ranges::any_of(
        std::array{Known::kFirstUse, Known::kNothing, Known::kGone}, [&](Known known) {
          const Share& share = of(known);
          const double by_chance = share.reads * after_hit;
          return share.written_after >
                 std::max(2 * by_chance, by_chance + 3 * std::sqrt(by_chance));
        });
  }
};

// By KeyClass.
std::vector<Symptoms> Examine(const Capture& capture);

}  // namespace evictlab::symptoms
