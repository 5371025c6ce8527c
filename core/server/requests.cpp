// What each kind of Request does to the server.

#include <algorithm>

#include "base/error.h"
#include "phrases/server.h"
#include "server/server.h"

namespace evictlab {
namespace {

// Far enough ahead to hide a fetch from main memory.
constexpr size_t kLookAhead = 8;

int64_t DeadlineAfter(const Clock& clock, int64_t ttl_ms) {
  return clock.ms() + std::min(ttl_ms, kNoDeadline - 1 - clock.ms());
}

}  // namespace

// Everything on the path of an ordinary request is inlined here; the rest is marked noinline.
[[gnu::flatten]] void Server::Serve(std::span<const Request> requests) {
  if (store_.ideal_order().lacks_future()) Refuse(phrases::kBeladyNeedsFuture);
  if (requests.empty()) return;
  Request highest;
  for (const Request& request : requests) {
    highest.key = std::max(highest.key, request.key);
    highest.db = std::max(highest.db, request.db);
    highest.key_class = std::max(highest.key_class, request.key_class);
  }
  store_.Introduce(highest);

  const Request* const end = requests.data() + requests.size();
  const Request* const last_with_look_ahead = end - std::min(2 * kLookAhead, requests.size());
  for (const Request* request = requests.data(); request != end; ++request) {
    if (request < last_with_look_ahead) {
      keyspace().PrefetchWhereabouts(request[2 * kLookAhead].key);
      keyspace().PrefetchEntry(request[kLookAhead].key);
    }
    ServeOne(*request);
    previous_arrival_us_ = request->time_us;
  }
}

inline void Server::Arrive(int64_t time_us) {
  Clock& clock = store_.clock();
  const int64_t time_ns = time_us * kNsPerUs;
  if (std::max(time_ns, clock.ns()) >= calm_until_ns_) [[unlikely]] {
    RunLoopUntil(time_ns);
  }
  clock.WaitUntil(time_ns);
  if (time_ns > turn_began_ns_) turn_began_ns_ = clock.ns();
  unhindered_ns_ = std::max(unhindered_ns_, time_ns);
}

bool Server::BeginCommand(int64_t time_us, int64_t argument_bytes) {
  Arrive(time_us);
  const bool has_room = MakeRoom(argument_bytes);
  FireTimers();
  return has_room;
}

bool Server::AdmitNewKey() {
  const int64_t max_keys = settings()[Setting::kMaxKeys];
  return max_keys == 0 || keyspace().keys() < max_keys ||
         evictor_.FreeKeys(store_, max_keys) == EvictionOutcome::kEnoughFreed;
}

void Server::EndCommand() {
  const int64_t cost_ns = settings()[Setting::kCostCommand];
  ++store_.stats().commands;
  store_.clock().Spend(cost_ns);
  unhindered_ns_ += cost_ns;
  if (!replica_.empty()) [[unlikely]] {
    FeedReplica();
  }
}

// Returns whether a command that grows memory may run.
inline bool Server::Begin(const Request& request, bool writes_value) {
  bool has_room = true;
  if (settings().maxmemory() > 0) {
    const KeyLayout layout = store_.profile().layout;
    // Words as short as "GET", "PX" and "60000" cost the same in every layout.
    constexpr int64_t kVerbBytes = ArgumentBytes(KeyLayout::kSeparate, 3);
    constexpr int64_t kTtlBytes =
        ArgumentBytes(KeyLayout::kSeparate, 2) + ArgumentBytes(KeyLayout::kSeparate, 5);
    int64_t bytes = kVerbBytes + ArgumentBytes(layout, request.key_bytes);
    if (writes_value)
      bytes += ArgumentBytes(layout, request.value_bytes) + (request.ttl_ms > 0 ? kTtlBytes : 0);
    // A request is pipelined if another is within a round trip on either side. The next one is not
    // known yet, so the window is twice as long and lies wholly behind.
    const int64_t gap_ns = (request.time_us - previous_arrival_us_) * kNsPerUs;
    bytes += store_.profile().pipeline_queue_bytes *
             static_cast<int64_t>(gap_ns < 2 * settings()[Setting::kRoundTrip]);
    if (bytes > store_.headroom()) has_room = MakeRoom(bytes);
  }
  if (store_.timers().active()) [[unlikely]] {
    FireTimers();
  }
  return has_room;
}

inline void Server::CountStall(KeyClass key_class) {
  const int64_t stall_ns = store_.clock().ns() - unhindered_ns_;
  if (stall_ns >= kLeastStallUs * kNsPerUs) [[unlikely]] {
    store_.stats().classes[key_class].stall_us.Add(stall_ns / kNsPerUs);
  }
}

inline void Server::ServeOne(const Request& request) {
  Arrive(request.time_us);
  store_.CountRequest();
  if (request.op <= Op::kPeek) [[likely]] {
    Read(request);
  } else if (request.op <= Op::kUpdate) {
    Set(request);
  } else if (NamesKey(request.op)) {
    Expire(request);
  } else {
    Administer(request);
    return;
  }
  CountStall(request.key_class);
}

inline void Server::Read(const Request& request) {
  Begin(request, false);
  const Slot slot = store_.LookUp(request, request.op == Op::kGet ? kTouchAndCount : kCount);
  EndCommand();
  if (slot == kNoSlot && (request.flags & Request::kFillOnMiss) != 0) Set(request);
}

void Server::Set(const Request& request) {
  keyspace().PrefetchInsertion(request.key, request.db, request.ttl_ms > 0);
  const bool in_place = request.op == Op::kUpdate;
  const bool needs_key = (request.flags & Request::kIfPresent) != 0;
  if (!Begin(request, true) && !(in_place && needs_key)) {
    store_.RejectWrite(request);
    EndCommand();
    return;
  }
  const Slot slot = store_.LookUp(request, kTouch);
  const bool exists = slot != kNoSlot;
  if (exists && needs_key && !in_place && store_.profile().set_xx_touches_twice) store_.Touch(slot);

  if (exists ? (request.flags & Request::kIfAbsent) == 0 : !needs_key) {
    if (exists && (in_place || (request.flags & Request::kKeepTtl) != 0)) {
      store_.Write(slot, request, keyspace()[slot].deadline_ms);
    } else if (exists || AdmitNewKey()) {
      store_.Write(
          slot, request,
          request.ttl_ms > 0 ? DeadlineAfter(store_.clock(), request.ttl_ms) : kNoDeadline);
    } else {
      store_.RejectWrite(request);
    }
  }
  EndCommand();
}

// DEL, EXPIRE and PERSIST, which are all allowed when memory is full.
[[gnu::noinline]] void Server::Expire(const Request& request) {
  Begin(request, false);
  const Slot slot = store_.LookUp(request, request.op == Op::kDelete ? kQuiet : kTouch);
  if (slot != kNoSlot) {
    if (request.op == Op::kDelete) {
      store_.Remove(slot, Removal::kDelete);
    } else if (request.op == Op::kPersist) {
      if (keyspace()[slot].has_deadline()) store_.SetDeadline(slot, kNoDeadline);
    } else if (request.ttl_ms > 0) {
      store_.SetDeadline(slot, DeadlineAfter(store_.clock(), request.ttl_ms));
    } else {
      store_.Remove(slot, store_.profile().past_deadline_counts_as_expired ? Removal::kLazyExpiry
                                                                           : Removal::kDelete);
    }
  }
  EndCommand();
}

[[gnu::noinline]] void Server::Administer(const Request& request) {
  if (request.op == Op::kClientBuffers) {
    store_.SetClientBuffers(request.ttl_ms);
    return;
  }
  if (request.op == Op::kScan) {
    if (request.db >= scan_cursors_.size()) scan_cursors_.resize(request.db + 1, 0);
    std::optional<uint32_t>& cursor = scan_cursors_[request.db];
    if ((request.flags & Request::kRestart) != 0) cursor = 0;
    if (!cursor) return;
    Begin(request, false);
    scanned_.clear();
    cursor = store_.Scan(request.db, *cursor, request.value_bytes, scanned_);
    if (cursor == 0U) cursor.reset();
  } else {
    Begin(request, false);
    if (request.op == Op::kFlushDb) store_.Flush(request.db);
    if (request.op == Op::kFlushAll) store_.FlushAll();
    if (request.op == Op::kConfigSet)
      Configure({static_cast<Setting>(request.value_bytes), request.ttl_ms});
  }
  EndCommand();
}

}  // namespace evictlab
