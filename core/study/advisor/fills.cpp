#include "study/advisor/fills.h"

#include <algorithm>
#include <tuple>

#include "base/random.h"
#include "study/advisor/symptoms.h"

namespace evictlab {
namespace {

using symptoms::Known;
using symptoms::kPatienceInMedians;
using symptoms::kSlowestFillUs;
using symptoms::Presence;
using symptoms::Share;
using symptoms::Symptoms;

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

// Moves each fill into the read that caused it. A fill may be several commands, as HSET and EXPIRE,
// and clients that missed together each send their own.
class FillFolder {
 public:
  FillFolder(const Capture& capture, std::span<const Symptoms> symptoms, Behaviour& behaviour)
      : first_us_(capture.first_us),
        behaviour_(behaviour),
        pending_(capture.id_limit),
        presence_(capture.id_limit) {
    for (const Symptoms& of_class : symptoms) patience_us_.push_back(of_class.PatienceUs());
  }

  void Fold(std::vector<Request>& requests) {
    size_t kept = 0;
    for (size_t i = 0; i < requests.size(); ++i) {
      const Request request = requests[i];
      bool folded = false;
      if (NamesKey(request.op)) {
        if (IsRead(request.op)) {
          NoteRead(request, requests[kept]);
        } else {
          folded = Absorb(request);
        }
        presence_.Apply(request);
      }
      if (!folded) requests[kept++] = request;
    }
    requests.resize(kept);
  }

 private:
  struct Pending {
    Request* read = nullptr;
    int64_t until_us = -1;
    uint32_t unanswered = 0;
  };

  // `kept` is where the read is about to be put.
  void NoteRead(const Request& request, Request& kept) {
    const Known known = presence_.Of(request);
    if (request.op == Op::kPeek || !behaviour_.classes[request.key_class].refills) {
      behaviour_.visible_misses += known == Known::kGone ? 1 : 0;
      return;
    }
    Pending& key = pending_[request.key];
    const int64_t patience_us = patience_us_[request.key_class];
    const int64_t idle_us = std::min(presence_.IdleUs(request), request.time_us - first_us_);
    const bool joins = request.time_us <= key.until_us && !IsFilling(*key.read);
    const bool just_stored = known == Known::kStored && idle_us < patience_us;
    // The less a key is used, the less likely a late write is a coincidence.
    const int64_t wait_us = std::clamp(idle_us / kPatienceInMedians, patience_us, kSlowestFillUs);
    key = {.read = &kept,
           .until_us = request.time_us + wait_us,
           .unanswered = (joins ? key.unanswered : 0) + (just_stored ? 0 : 1)};
  }

  bool Absorb(const Request& request) {
    Pending& key = pending_[request.key];
    if (request.time_us > key.until_us) return false;
    Request& read = *key.read;
    const bool fills =
        IsWrite(request.op) && key.unanswered > 0 && (request.op == Op::kSet || !IsFilling(read));
    const bool completes = IsFilling(read) && (request.op == Op::kUpdate ||
                                               (request.op == Op::kExpire && request.ttl_ms > 0));
    if (!fills && !completes) {
      key = {};
      return false;
    }
    if (fills) {
      --key.unanswered;
      key.until_us = request.time_us + patience_us_[request.key_class];
      ++behaviour_.visible_misses;
      read.flags |= Request::kFillOnMiss;
    }
    if (IsWrite(request.op)) read.value_bytes = request.value_bytes;
    if (request.op != Op::kUpdate) read.ttl_ms = request.ttl_ms;
    return true;
  }

  int64_t first_us_;
  Behaviour& behaviour_;
  std::vector<int64_t> patience_us_;  // By KeyClass.
  std::vector<Pending> pending_;      // By KeyId.
  Presence presence_;
};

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
  const std::vector<Symptoms> signs = symptoms::Examine(capture);
  Share first_reads;
  double later_reads = 0;
  for (size_t i = 0; i < signs.size(); ++i) {
    behaviour.classes[i].refills = rules[i].value_or(signs[i].Refills());
    first_reads.Add(signs[i].of(Known::kFirstUse));
    later_reads += signs[i].of(Known::kStored).reads;
  }
  behaviour.began_empty = later_reads > std::max(first_reads.reads / 2, 30.0) &&
                          first_reads.written_after >= 0.98 * first_reads.reads;
  FillFolder(capture, signs, behaviour).Fold(capture.requests);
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
  std::vector<int64_t> keys_read(behaviour.classes.size());
  for (KeyId id = 0; id < reads.size(); ++id)
    keys_read[behaviour.keys[id].key_class] += reads[id] > 0 ? 1 : 0;
  std::vector<std::tuple<int64_t, uint64_t, KeyId>> suspects;
  for (KeyId id = 0; id < reads.size(); ++id) {
    if (reads[id] == 0) continue;
    const ClassBehaviour& of_class = behaviour.classes[behaviour.keys[id].key_class];
    // Where the server evicts, a key that is not refilled may have been lost, which depends on
    // the configuration and is the simulation's to find.
    if (server_evicts && !of_class.refills) return;
    // Likeliest not to exist is a class that is never written, though too cold to stay cached.
    const int64_t reads_per_key = of_class.reads / keys_read[behaviour.keys[id].key_class];
    suspects.emplace_back(of_class.writes == 0 ? reads_per_key : INT64_MAX, Mix(id), id);
  }
  std::ranges::sort(suspects);
  for (const auto& [innocence, order, id] : suspects) {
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
