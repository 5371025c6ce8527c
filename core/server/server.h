#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "server/events.h"
#include "server/evictor.h"
#include "server/expire_cycle.h"
#include "server/ideal_order.h"
#include "server/request.h"
#include "server/settings.h"
#include "server/stats.h"
#include "server/store.h"

namespace evictlab {

// How a replica's data differs from its primary's.
struct Divergence {
  int64_t missing_keys = 0;   // Live on the primary, absent from the replica.
  int64_t outdated_keys = 0;  // On both, but the replica missed the latest write.
};

// The simulated Redis: a single-threaded event loop on a virtual clock. It is a value, so a copy is
// a checkpoint, and settings, requests and seed decide everything that it does.
class Server {
 public:
  Server(const Settings& settings, uint64_t seed, int64_t start_us, Role role = Role::kPrimary);

  // ---- Driving it. How requests are split into batches, and where the calls to AdvanceTo fall,
  // changes no result.

  // Runs everything that falls due up to each arrival, then serves it. Throws InputError for a
  // database or a setting that the server does not have.
  void Serve(std::span<const Request> requests);
  void Serve(const Request& request) { Serve({&request, 1}); }
  // Runs the timers due before `time_us`. Every request arriving before then has been served.
  void AdvanceTo(int64_t time_us);
  // When the server next wakes by itself: AdvanceTo(next_wake_us() + 1) runs that turn of its loop.
  int64_t next_wake_us() const;
  // CONFIG SET. Throws InputError if the profile lacks it or it is not a live setting.
  void Configure(Assignment assignment);
  // Belady needs every request of the run in advance. Without this, serving under it is refused.
  void Foresee(std::shared_ptr<const Future> future);
  // Null stops watching. A copy of the server starts unwatched.
  void Watch(Observer* observer);
  void ResetStats();

  // ---- For commands that a Request cannot express. They work on store() in between.

  // Waits for the server's turn, and makes room if memory is over the limit with the command's
  // `argument_bytes` counted (see ArgumentBytes). False means that a growing command gets OOM.
  bool BeginCommand(int64_t time_us, int64_t argument_bytes);
  // Makes room for one more key under max-keys. False means that the write is refused.
  bool AdmitNewKey();
  void EndCommand();
  Store& store() { return store_; }

  // ---- Looking at it

  const Store& store() const { return store_; }
  const Keyspace& keyspace() const { return store_.keyspace(); }
  const Settings& settings() const { return store_.settings(); }
  const Stats& stats() const { return store_.stats(); }
  // Ahead of the last arrival by the work done since.
  int64_t now_us() const { return store_.clock().us(); }
  int64_t used_memory() const { return store_.used_memory(); }
  MemoryParts memory() const { return store_.memory(); }
  // Lowest score first.
  std::span<const PoolEntry> eviction_pool() const { return evictor_.pool(); }
  const ExpireCycle& expire_cycle() const { return expire_cycle_; }

  // Stale keys at a moment no earlier than the last one asked about. It visits every key, unless
  // the moment is one of `origin_ms` + n * `step_ms` as last given to ExpectSamples.
  KeysAndBytes StaleAt(int64_t time_ms) { return store_.keyspace().StaleAt(time_ms); }
  void ExpectSamples(int64_t origin_ms, int64_t step_ms) {
    store_.keyspace().ExpectSamples(origin_ms, step_ms);
  }
  // By KeyClass. Visits every key.
  std::vector<Population> Census(int64_t time_ms) const { return store_.Census(time_ms); }

  // Null unless the `replica` setting is on.
  const Server* replica() const { return replica_.empty() ? nullptr : replica_.data(); }
  Divergence ReplicaDivergence() const;

 private:
  static constexpr int64_t kNoTurn = -1;

  // The event loop (server.cpp).
  void Arrive(int64_t time_us);
  void RunLoopUntil(int64_t time_ns);
  void EndTurn();
  bool RunCron();
  void RehashForAMillisecond();
  void FireTimers();
  int64_t NextWakeNs() const;
  void NoteWhatIsPending();
  bool MakeRoom(int64_t argument_bytes);
  void Reconfigure(const Settings& settings);

  // Requests (requests.cpp).
  void ServeOne(const Request& request);
  bool Begin(const Request& request, bool writes_value);
  void Read(const Request& request);
  void Set(const Request& request);
  void Expire(const Request& request);
  void Administer(const Request& request);
  void CountStall(KeyClass key_class);

  // Replication (replication.cpp).
  static Settings ReplicaSettings(Settings primary);
  void FeedReplica();
  void Follow(const Request& change);

  Store store_;
  ExpireCycle expire_cycle_;
  Evictor evictor_;
  std::vector<Server> replica_;

  int64_t cron_period_ns_ = 0;
  int64_t next_cron_ns_ = 0;
  // When the loop last looked for requests: it serves those that had arrived by then as one batch.
  int64_t turn_began_ns_ = kNoTurn;
  // Until then, turns of the loop have nothing to do but serve.
  int64_t calm_until_ns_ = 0;
  // What the clock would read if only ordinary commands took time. A stall is the difference.
  int64_t unhindered_ns_ = 0;
  int64_t previous_arrival_us_ = 0;
  bool eviction_unfinished_ = false;

  std::vector<std::optional<uint32_t>>
      scan_cursors_;  // By database; empty once a SCAN is complete.
  std::vector<KeyId> scanned_;
};

}  // namespace evictlab
