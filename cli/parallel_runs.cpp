#include "parallel_runs.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <numeric>
#include <optional>
#include <thread>

#include "spool.h"
#include "study/recording.h"

namespace evictlab {
namespace {

// Moving from one simulation to another empties the processor's cache, so the more of them there
// are, the longer a batch should be.
constexpr size_t kPiecesPerRun = 16;
constexpr size_t kMaxPieces = 128;
constexpr size_t kBatchesInMemory = 4;
// Each simulation holds its keys, so a large sweep runs in waves.
constexpr size_t kRunsPerWave = 16;

bool Foresees(const Settings& settings) { return settings.policy() == Policy::kBelady; }

// The indices of the configurations, in groups of even size. The first group runs while the
// requests are being read for the first time, so Belady is never in it, and it may be empty.
std::vector<std::vector<size_t>> PlanWaves(std::span<const Settings> configs, size_t threads) {
  std::vector<size_t> order(configs.size());
  std::iota(order.begin(), order.end(), size_t{0});
  const size_t foreseeing =
      std::ranges::stable_partition(order, [&](size_t i) { return !Foresees(configs[i]); }).size();
  const size_t largest = std::max(kRunsPerWave, 2 * threads);
  const size_t count =
      std::max<size_t>((order.size() + largest - 1) / largest, foreseeing > 0 ? 2 : 1);
  const size_t size = (order.size() + count - 1) / count;

  std::vector<std::vector<size_t>> waves(1);
  for (const size_t i : order) {
    if (waves.back().size() == size || (waves.size() == 1 && Foresees(configs[i])))
      waves.emplace_back();
    waves.back().push_back(i);
  }
  return waves;
}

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
  using Listener = std::function<void(std::span<const Request>)>;

  // `listener` hears each batch as it is read.
  Pipeline(Source& source, const RunPlan& plan, std::vector<Simulation> simulations,
           Listener listener)
      : source_(source), plan_(plan), listener_(std::move(listener)), results_(simulations.size()) {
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
    while (!failure_ && (!read_all_ || finished_ < lanes_.size())) {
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
    size_t slowest = batches_read_;
    for (const Lane& lane : lanes_) slowest = std::min(slowest, lane.batches_fed);
    if (reading_ || read_all_ || batches_read_ - slowest == kBatchesInMemory) return false;
    reading_ = true;
    Batch& batch = batches_[batches_read_ % kBatchesInMemory];
    lock.unlock();
    const bool more = batch.Fill(
        source_, plan_, std::clamp(kPiecesPerRun * lanes_.size(), kPiecesPerRun, kMaxPieces));
    listener_(batch.requests());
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
  Listener listener_;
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
  if (configs.size() == 1 && (threads == 1 || Foresees(configs[0])))
    return {RunToEnd(source, configs[0], plan)};

  const std::vector<std::vector<size_t>> waves = PlanWaves(configs, static_cast<size_t>(threads));
  Spool spool(source);
  const auto future = std::ranges::any_of(configs, Foresees) ? std::make_shared<Future>() : nullptr;
  bool first_pass = true;
  const auto keep = [&](std::span<const Request> requests) {
    if (first_pass && waves.size() > 1) spool.Append(requests);
    if (first_pass && future) future->Append(requests);
  };

  std::vector<RunResult> results(configs.size());
  for (const std::vector<size_t>& wave : waves) {
    std::vector<Simulation> simulations;
    for (const size_t i : wave) {
      Server& server = simulations.emplace_back(configs[i], plan).server();
      if (Foresees(configs[i])) server.Foresee(future);
    }
    Pipeline pipeline(first_pass ? source : spool, plan, std::move(simulations), keep);
    std::vector<RunResult> finished = pipeline.Run(static_cast<size_t>(threads));
    for (size_t i = 0; i < wave.size(); ++i) results[wave[i]] = std::move(finished[i]);
    first_pass = false;
    spool.Rewind();
  }
  return results;
}

}  // namespace evictlab
