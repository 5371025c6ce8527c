#pragma once

#include <cstdint>
#include <memory>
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
  Server(const Settings& settings, uint64_t seed, int64_t start_us);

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
  KeysAndBytes StaleAt(int64_t time_ms) { return store_.StaleAt(time_ms); }
  void ExpectSamples(int64_t origin_ms, int64_t step_ms) {
    store_.ExpectSamples(origin_ms, step_ms);
  }
  // By KeyClass. Visits every key.
  std::vector<Population> Census(int64_t time_ms) const { return store_.Census(time_ms); }

  // Null unless the `replica` setting is on.
  const Server* replica() const { return replica_.empty() ? nullptr : replica_.data(); }
  Divergence ReplicaDivergence() const;

 private:
  Store store_;
  ExpireCycle expire_cycle_;
  Evictor evictor_;
  std::vector<Server> replica_;
};

}  // namespace evictlab
