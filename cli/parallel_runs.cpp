#include "parallel_runs.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>

#include "study/recording.h"

namespace evictlab {
namespace {

// Moving from one simulation to another empties the processor's cache, so the more of them there
// are, the longer a batch should be.
constexpr size_t kPiecesPerRun = 16;
constexpr size_t kMaxPieces = 128;
constexpr size_t kBatchesInMemory = 4;

// `work` does not throw.
void OnThreads(size_t count, const std::function<void()>& work) {
  std::vector<std::thread> others;
  for (size_t i = 1; i < count; ++i) others.emplace_back(work);
  work();
  for (std::thread& other : others) other.join();
}

// Reading the next batch, feeding a batch to one simulation, and finishing one are all tasks, which
// any thread may take. So parsing overlaps simulating, and no thread waits while there is work.
class Pipeline {
 public:
  Pipeline(Source& source, const RunPlan& plan, std::vector<Simulation> simulations)
      : source_(source), plan_(plan), results_(simulations.size()) {
    for (Simulation& simulation : simulations) lanes_.push_back({std::move(simulation)});
  }

  std::vector<RunResult> Run(size_t threads) {
    OnThreads(std::min(threads, lanes_.size() + 1), [this] { Work(); });
    if (failure_) std::rethrow_exception(failure_);
    return std::move(results_);
  }

 private:
  // Aligned, so that two threads never write to one cache line.
  struct alignas(128) Lane {
    std::optional<Simulation> simulation;
    size_t batches_fed = 0;
    bool taken = false;  // For good, once it is being finished.
  };
  using Lock = std::unique_lock<std::mutex>;

  void Work() {
    Lock lock(mutex_);
    while (!failure_ && finished_ < lanes_.size()) {
      try {
        if (!TryToRead(lock) && !TryToSimulate(lock)) {
          changed_.wait(lock);
          continue;
        }
      } catch (...) {
        if (!lock.owns_lock()) lock.lock();
        if (!failure_) failure_ = std::current_exception();
      }
      changed_.notify_all();
    }
  }

  bool TryToRead(Lock& lock) {
    const size_t slowest = std::ranges::min_element(lanes_, {}, &Lane::batches_fed)->batches_fed;
    if (reading_ || read_all_ || batches_read_ - slowest == kBatchesInMemory) return false;
    reading_ = true;
    Batch& batch = batches_[batches_read_ % kBatchesInMemory];
    lock.unlock();
    const bool more =
        batch.Fill(source_, plan_, std::min(kPiecesPerRun * lanes_.size(), kMaxPieces));
    if (!more) class_names_ = source_.names().ClassNames();
    lock.lock();
    reading_ = false;
    read_all_ = !more;
    ++batches_read_;
    return true;
  }

  // The lane that is furthest behind goes first, since it holds up the reading.
  bool TryToSimulate(Lock& lock) {
    Lane* lane = nullptr;
    for (Lane& candidate : lanes_) {
      const bool ready = !candidate.taken && (candidate.batches_fed < batches_read_ || read_all_);
      if (ready && (lane == nullptr || candidate.batches_fed < lane->batches_fed))
        lane = &candidate;
    }
    if (lane == nullptr) return false;
    lane->taken = true;
    const bool finishing = lane->batches_fed == batches_read_;
    lock.unlock();
    if (finishing) {
      results_[static_cast<size_t>(lane - lanes_.data())] = lane->simulation->Finish(class_names_);
      lane->simulation.reset();
      lock.lock();
      ++finished_;
    } else {
      lane->simulation->Feed(batches_[lane->batches_fed % kBatchesInMemory].requests());
      lock.lock();
      ++lane->batches_fed;
      lane->taken = false;
    }
    return true;
  }

  Source& source_;
  RunPlan plan_;
  std::vector<Lane> lanes_;
  std::array<Batch, kBatchesInMemory> batches_;
  std::vector<std::string> class_names_;
  std::vector<RunResult> results_;

  std::mutex mutex_;
  std::condition_variable changed_;
  size_t batches_read_ = 0;
  size_t finished_ = 0;
  bool reading_ = false;
  bool read_all_ = false;
  std::exception_ptr failure_;
};

}  // namespace

int DefaultThreads() { return static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U)); }

void ParallelFor(size_t count, int threads, const std::function<void(size_t)>& task) {
  std::atomic<size_t> next = 0;
  std::vector<std::exception_ptr> failures(count);
  OnThreads(std::min(count, static_cast<size_t>(threads)), [&] {
    for (size_t index = next++; index < count; index = next++) {
      try {
        task(index);
      } catch (...) {
        failures[index] = std::current_exception();
        next = count;
      }
    }
  });
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

std::vector<RunResult> RunAll(Source& source, std::span<const Settings> configs, RunPlan plan,
                              int threads) {
  plan.start_us = source.start_us();
  if (configs.size() == 1 && threads == 1) return {RunToEnd(source, configs[0], plan)};

  std::vector<Simulation> simulations;
  std::optional<Recording> recording;
  for (const Settings& settings : configs) simulations.emplace_back(settings, plan);
  for (Simulation& simulation : simulations) {
    if (simulation.server().settings().policy() != Policy::kBelady) continue;
    if (!recording) recording.emplace(source, plan);
    simulation.server().Foresee(recording->future());
  }
  Pipeline pipeline(recording ? *recording : source, plan, std::move(simulations));
  return pipeline.Run(static_cast<size_t>(threads));
}

}  // namespace evictlab
