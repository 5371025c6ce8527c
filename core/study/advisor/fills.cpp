#include "study/advisor/fills.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "base/histogram.h"
#include "base/random.h"
#include "base/units.h"
#include "server/entry.h"

namespace evictlab {
namespace {

// MONITOR shows no replies, so a miss is known only by the write that soon follows it. But a write
// also follows a read that hit, when a session or a counter is saved back. The two differ in one
// way: a fill does not follow the read of a key that was stored a moment ago.

constexpr int64_t kSlowestFillUs = 5 * kUsPerSecond;
constexpr int64_t kLeastPatienceUs = 20 * kUsPerMs;
constexpr int64_t kPatienceInMedians = 20;
constexpr size_t kNone = SIZE_MAX;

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

std::vector<Symptoms> Examine(const Capture& capture) {
  struct LastRead {
    int64_t time_us = 0;
    Known known = Known::kNothing;
    uint8_t idle_bits = 0;
    bool unanswered = false;
  };
  std::vector<Symptoms> classes(capture.class_names.size());
  std::vector<LastRead> last_reads(capture.id_limit);
  Presence presence(capture.id_limit);
  for (const Request& request : capture.requests) {
    if (!NamesKey(request.op)) continue;
    Symptoms& symptoms = classes[request.key_class];
    LastRead& read = last_reads[request.key];
    const auto count = [&](double Share::* field) {
      ++(symptoms.by_knowledge[static_cast<size_t>(read.known)].*field);
      if (read.known == Known::kStored) ++(symptoms.stored_by_idle_bits[read.idle_bits].*field);
    };
    if (request.op == Op::kGet) {
      const auto idle_bits = std::bit_width(static_cast<uint64_t>(presence.IdleUs(request)));
      read = {request.time_us, presence.Of(request), static_cast<uint8_t>(idle_bits), true};
      count(&Share::reads);
    } else if (IsWrite(request.op)) {
      ++symptoms.writes;
      const int64_t delay_us = request.time_us - read.time_us;
      if (std::exchange(read.unanswered, false) && delay_us <= kSlowestFillUs) {
        count(&Share::written_after);
        if (read.known != Known::kStored) symptoms.delay_us.Add(delay_us);
      }
    } else if (request.op != Op::kPeek) {
      read.unanswered = false;
      symptoms.expires += request.op == Op::kExpire ? 1 : 0;
    }
    presence.Apply(request);
  }
  return classes;
}

void Learn(const Request& request, KeyFacts& key) {
  // An update that only shrinks does not know the size of a key that is older than the log.
  const bool shrinks = request.op == Op::kUpdate && (request.flags & Request::kIfPresent) != 0;
  if ((IsWrite(request.op) && !shrinks) || IsFilling(request)) {
    key.value_bytes = request.value_bytes;
    key.written = true;
  }
  const bool sets_ttl = request.op == Op::kSet && (request.flags & Request::kKeepTtl) == 0;
  if (sets_ttl || IsFilling(request) || (request.op == Op::kExpire && request.ttl_ms > 0)) {
    key.ttl_ms = request.ttl_ms;
  }
}

// Moves each fill into the read that caused it, and drops it. A fill may be several commands, as
// HSET and EXPIRE, and clients that missed together each send their own.
void FoldFills(Capture& capture, std::span<const Symptoms> symptoms, Behaviour& behaviour) {
  struct Pending {
    size_t read = kNone;
    uint32_t unanswered = 0;
    bool just_stored = false;
  };
  std::vector<int64_t> patience_us;
  for (const Symptoms& of_class : symptoms) patience_us.push_back(of_class.PatienceUs());
  std::vector<Pending> pending(capture.id_limit);
  Presence presence(capture.id_limit);
  std::vector<Request>& requests = capture.requests;
  size_t kept = 0;
  for (size_t i = 0; i < requests.size(); ++i) {
    const Request request = requests[i];
    bool folded = false;
    if (NamesKey(request.op)) {
      ClassBehaviour& of_class = behaviour.classes[request.key_class];
      Pending& key = pending[request.key];
      const int64_t patience = patience_us[request.key_class];
      const bool waiting =
          key.read != kNone && request.time_us - requests[key.read].time_us <= patience;
      const Known known = presence.Of(request);
      if (IsRead(request.op) && known == Known::kGone &&
          (!of_class.refills || request.op == Op::kPeek)) {
        ++behaviour.visible_misses;
      }
      if (request.op == Op::kGet && of_class.refills) {
        const bool joins = waiting && !IsFilling(requests[key.read]);
        key = {.read = kept,
               .unanswered = joins ? key.unanswered + 1 : 1,
               .just_stored = known == Known::kStored && presence.IdleUs(request) < patience};
      } else if (waiting && request.op != Op::kPeek) {
        Request& read = requests[key.read];
        const bool fills = IsWrite(request.op) && key.unanswered > 0 && !key.just_stored &&
                           (request.op == Op::kSet || !IsFilling(read));
        const bool completes =
            IsFilling(read) &&
            (request.op == Op::kUpdate || (request.op == Op::kExpire && request.ttl_ms > 0));
        folded = fills || completes;
        if (fills) {
          --key.unanswered;
          ++of_class.fills;
          ++behaviour.visible_misses;
          read.flags |= Request::kFillOnMiss;
        }
        if (folded && IsWrite(request.op)) read.value_bytes = request.value_bytes;
        if (folded && request.op != Op::kUpdate) read.ttl_ms = request.ttl_ms;
        if (!folded) key = {};
      }
      presence.Apply(request);
    }
    if (!folded) requests[kept++] = request;
  }
  requests.resize(kept);
}

// Each key's last known size and TTL.
std::vector<KeyFacts> CollectFacts(const Capture& capture) {
  std::vector<KeyFacts> keys(capture.id_limit);
  for (const Request& request : capture.requests) {
    if (!NamesKey(request.op)) continue;
    KeyFacts& key = keys[request.key];
    if (!key.used) {
      key.used = true;
      key.key_bytes = request.key_bytes;
      key.db = request.db;
      key.key_class = request.key_class;
      key.preexisting = IsRead(request.op) || request.op == Op::kExpire;
    }
    Learn(request, key);
  }
  return keys;
}

void Impute(Behaviour& behaviour, uint32_t default_value_bytes) {
  std::vector<std::vector<KeyId>> donors(behaviour.classes.size());
  for (KeyId id = 0; id < behaviour.keys.size(); ++id) {
    if (behaviour.keys[id].written) donors[behaviour.keys[id].key_class].push_back(id);
  }
  Random random(behaviour.keys.size());
  for (KeyFacts& key : behaviour.keys) {
    if (!key.used || key.written) continue;
    ++behaviour.imputed_keys;
    const std::vector<KeyId>& of_class = donors[key.key_class];
    key.value_bytes = default_value_bytes;
    if (of_class.empty()) continue;
    const KeyFacts& donor =
        behaviour.keys[of_class[random.Below(static_cast<uint32_t>(of_class.size()))]];
    key.value_bytes = donor.value_bytes;
    if (key.ttl_ms == 0) key.ttl_ms = donor.ttl_ms;
  }
}

std::vector<ClassBehaviour> CountOperations(const Capture& capture) {
  std::vector<ClassBehaviour> classes(capture.class_names.size());
  for (const Request& request : capture.requests) {
    if (IsRead(request.op)) ++classes[request.key_class].reads;
    if (IsWrite(request.op)) ++classes[request.key_class].writes;
    if (IsFilling(request)) classes[request.key_class].refills = true;
  }
  return classes;
}

}  // namespace

Behaviour InferFills(Capture& capture, std::span<const std::optional<bool>> rules,
                     uint32_t default_value_bytes) {
  Behaviour behaviour;
  behaviour.classes = CountOperations(capture);
  const std::vector<Symptoms> symptoms = Examine(capture);
  Share first_reads;
  double later_reads = 0;
  for (size_t i = 0; i < symptoms.size(); ++i) {
    behaviour.classes[i].refills = rules[i].value_or(symptoms[i].Refills());
    first_reads.Add(symptoms[i].of(Known::kFirstUse));
    later_reads += symptoms[i].of(Known::kStored).reads;
  }
  behaviour.began_empty = later_reads > std::max(first_reads.reads / 2, 30.0) &&
                          first_reads.written_after >= 0.98 * first_reads.reads;
  FoldFills(capture, symptoms, behaviour);
  behaviour.keys = CollectFacts(capture);
  Impute(behaviour, default_value_bytes);

  std::vector<KeyFacts> current = behaviour.keys;
  for (Request& request : capture.requests) {
    if (!NamesKey(request.op)) continue;
    KeyFacts& key = current[request.key];
    if (IsWrite(request.op) || IsFilling(request)) Learn(request, key);
    if (IsRead(request.op) && !key.written) ++behaviour.imputed_reads;
    if (request.op != Op::kGet || !behaviour.classes[request.key_class].refills) continue;
    behaviour.keys[request.key].preexisting = false;
    request.flags |= Request::kFillOnMiss;
    request.value_bytes = key.value_bytes;
    request.ttl_ms = key.ttl_ms;
  }
  return behaviour;
}

Behaviour TakeAsStated(const Capture& capture) {
  Behaviour behaviour;
  behaviour.classes = CountOperations(capture);
  behaviour.keys = CollectFacts(capture);
  for (KeyFacts& key : behaviour.keys) key.preexisting = false;
  return behaviour;
}

void AssumeAbsentKeys(Capture& capture, Behaviour& behaviour, int64_t misses, bool server_evicts) {
  std::vector<int64_t> reads(behaviour.keys.size());
  for (const Request& request : capture.requests) {
    if (IsRead(request.op) && !behaviour.keys[request.key].written) ++reads[request.key];
  }
  std::vector<std::pair<uint64_t, KeyId>> suspects;
  for (KeyId id = 0; id < reads.size(); ++id) {
    if (reads[id] == 0) continue;
    const ClassBehaviour& of_class = behaviour.classes[behaviour.keys[id].key_class];
    // Where the server evicts, a key that is not refilled may have been lost, which depends on
    // the configuration and is the simulation's to find.
    if (server_evicts && !of_class.refills) return;
    // A class that is never written is the likeliest not to exist.
    suspects.emplace_back(Mix(id) >> (of_class.writes == 0 ? 32 : 0), id);
  }
  std::ranges::sort(suspects);
  for (const auto& [order, id] : suspects) {
    if (reads[id] > misses) continue;
    misses -= reads[id];
    behaviour.keys[id].absent = true;
    behaviour.keys[id].preexisting = false;
    ++behaviour.absent_keys;
  }
  for (Request& request : capture.requests) {
    if (IsFilling(request) && behaviour.keys[request.key].absent) request.flags = 0;
  }
}

void ScaleImputedSizes(Capture& capture, Behaviour& behaviour, double factor) {
  for (KeyFacts& key : behaviour.keys) {
    if (key.written) continue;
    key.value_bytes = static_cast<uint32_t>(
        std::min(key.value_bytes * factor, static_cast<double>(kMaxValueBytes)));
  }
  for (Request& request : capture.requests) {
    if (IsFilling(request) && !behaviour.keys[request.key].written) {
      request.value_bytes = behaviour.keys[request.key].value_bytes;
    }
  }
}

}  // namespace evictlab
