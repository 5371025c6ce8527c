#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "server/server.h"
#include "study/advisor/reuse.h"

namespace evictlab {

// What one configuration did with one version of the traffic. Counts are of the whole window, even
// where only a sample was simulated.
struct Trial {
  struct Class {
    int64_t hits = 0;
    std::array<int64_t, kMissCauseCount> misses_by_cause{};
    int64_t evicted_keys = 0;
    int64_t expired_keys = 0;
    int64_t rejected_writes = 0;
    int64_t keys = 0;  // These two at the end.
    int64_t expires = 0;
    bool loses_keys = false;  // A live key was evicted or a write refused, in the warm-up too.

    int64_t misses() const;
    bool empty() const {
      return hits + misses() + keys + evicted_keys + expired_keys + rejected_writes == 0;
    }
  };

  std::vector<Class> classes;  // By KeyClass.
  int64_t used_memory = 0;
  int64_t used_memory_peak = 0;
  double miss_ratio = 0;

  Class Total() const;
};

// Runs trials on a server `scale` times smaller than the settings say.
class TrialServer {
 public:
  TrialServer(const Settings& settings, uint64_t seed, int64_t start_us, int64_t scale = 1);

  // Needed under Belady alone.
  void Foresee(std::shared_ptr<const Future> future) { server_.Foresee(std::move(future)); }
  void Serve(std::span<const Request> requests) { server_.Serve(requests); }
  void EndWarmUp();
  // `reads` is the window's, sampled or not; 0 to take the server's count.
  Trial Finish(int64_t end_us, size_t class_count, int64_t reads = 0);

 private:
  void NoteLosses();

  int64_t scale_;
  int64_t idle_memory_;
  Server server_;
  std::vector<bool> loses_keys_;
};

// A hit ratio, and the range that should hold the true one.
struct Estimate {
  double hit_ratio = 0;
  double low = 0;
  double high = 0;
};

using Trials = std::array<Trial, kOutlooks.size()>;  // By Outlook.

// Calls `job` with every index below `count`, on any threads. What a job throws is passed on.
using JobRunner = std::function<void(size_t count, const std::function<void(size_t)>& job)>;
void InSequence(size_t count, const std::function<void(size_t)>& job);

// Traffic that advice can be given on.
class Workload {
 public:
  virtual ~Workload() = default;

  // Comes before these settings are tried, and never while a trial runs.
  virtual void Prepare(std::span<const Settings> /*candidates*/) {}
  // Several threads may call it at once.
  virtual Trial Try(const Settings& settings, Outlook outlook) const = 0;
  virtual Estimate Combine(const Settings& settings, const Trials& trials) const = 0;
};

}  // namespace evictlab
