#include "verify/replay.h"

#include <algorithm>
#include <chrono>
#include <thread>

namespace evictlab {
namespace {

using std::chrono::duration_cast;
using std::chrono::microseconds;
using std::chrono::steady_clock;

constexpr size_t kBatchSize = 256;
// No multiple of the cron's period, so that samples meet it at every phase.
constexpr int64_t kDefaultIntervalUs = 237'000;

int64_t UnixTimeUs() {
  return duration_cast<microseconds>(std::chrono::system_clock::now().time_since_epoch()).count();
}

// Unix time at the start of the replay, and a steady clock from there.
class WallClock {
 public:
  // It starts one cron period into the next second. Any sooner, and the real server would stamp the
  // first keys with the second before, and then evict them first.
  explicit WallClock(int64_t hz) {
    const int64_t now_us = UnixTimeUs();
    start_us_ = (now_us / kUsPerSecond + 1) * kUsPerSecond + (kMsPerSecond / hz + 10) * kUsPerMs;
    start_ = steady_clock::now() + microseconds(start_us_ - now_us);
  }

  int64_t start_us() const { return start_us_; }
  // Returns the time since the start, which is at least `elapsed_us`.
  int64_t WaitUntil(int64_t elapsed_us) const {
    std::this_thread::sleep_until(start_ + microseconds(elapsed_us));
    return duration_cast<microseconds>(steady_clock::now() - start_).count();
  }

 private:
  int64_t start_us_;
  steady_clock::time_point start_;
};

class Replay {
 public:
  Replay(const RunPlan& plan, const Settings& settings, RealClient& client, Progress& progress)
      : plan_(plan),
        client_(client),
        clock_(settings.EffectiveHz()),
        simulation_(settings,
                    {.seed = plan.seed, .start_us = clock_.start_us(), .timeline = false}),
        progress_(progress) {}

  // The requests' times count from the start. Returns false once one lies past the end.
  bool Send(std::span<Request> requests, const KeyNames& names) {
    while (!requests.empty()) {
      const int64_t due_us = requests.front().time_us;
      if (plan_.duration_us && due_us >= *plan_.duration_us) return false;
      while (next_sample_us_ <= due_us) TakeSample(next_sample_us_);
      const int64_t now_us = WaitUntil(due_us);

      // Whatever else is already due goes with it.
      const int64_t limit_us =
          std::min({now_us + 1, next_sample_us_, plan_.duration_us.value_or(now_us + 1)});
      const auto due_end = std::ranges::lower_bound(requests, limit_us, {}, &Request::time_us);
      const std::span<Request> pipeline =
          requests.first(RealClient::PipelineLength({requests.begin(), due_end}));
      last_due_us_ = pipeline.back().time_us;
      for (Request& request : pipeline) request.time_us = clock_.start_us() + now_us;
      simulation_.Feed(pipeline);
      client_.Send(pipeline, names);
      result_.requests += std::ssize(pipeline);
      requests = requests.subspan(pipeline.size());
    }
    return true;
  }

  SideBySide Finish() {
    result_.duration_us =
        plan_.duration_us.value_or((last_due_us_ / kUsPerSecond + 1) * kUsPerSecond);
    while (next_sample_us_ < result_.duration_us) TakeSample(next_sample_us_);
    TakeSample(result_.duration_us);
    result_.cycles_ran_out_of_time =
        client_.cycles_out_of_time() + simulation_.server().stats().expired_time_cap_reached_count >
        0;
    return std::move(result_);
  }

 private:
  int64_t WaitUntil(int64_t due_us) {
    const int64_t now_us = clock_.WaitUntil(due_us);
    result_.worst_lag_us = std::max(result_.worst_lag_us, now_us - due_us);
    return now_us;
  }

  void TakeSample(int64_t due_us) {
    const int64_t now_us = WaitUntil(due_us);
    result_.real.push_back(client_.Measure());
    // INFO is a command like any other: it makes room first.
    simulation_.AdvanceTo(clock_.start_us() + now_us);
    simulation_.server().BeginCommand(clock_.start_us() + now_us, 0);
    simulation_.server().EndCommand();
    result_.simulated.push_back(simulation_.Now());
    result_.real.back().time_us = result_.simulated.back().time_us = due_us;

    // Long replays are sampled less and less often.
    next_sample_us_ = due_us + plan_.interval_us.value_or(kDefaultIntervalUs *
                                                          (1 + due_us / (100 * kUsPerSecond)));
    if (plan_.duration_us) {
      progress_.Update(static_cast<double>(due_us) / static_cast<double>(*plan_.duration_us));
    }
  }

  const RunPlan& plan_;
  RealClient& client_;
  WallClock clock_;
  Simulation simulation_;
  Progress& progress_;
  SideBySide result_;
  int64_t next_sample_us_ = 0;
  int64_t last_due_us_ = 0;
};

}  // namespace

SideBySide ReplayOnBoth(Source& source, const RunPlan& plan, const Settings& settings,
                        RealClient& client, Progress& progress) {
  std::vector<Request> batch(kBatchSize);
  size_t count = source.Read(batch);  // Before the clock starts, since the first read is slow.
  Replay replay(plan, settings, client, progress);
  for (; count > 0; count = source.Read(batch)) {
    const std::span<Request> requests = std::span(batch).first(count);
    for (Request& request : requests) request.time_us -= source.start_us();
    if (!replay.Send(requests, source.names())) break;
  }
  return replay.Finish();
}

}  // namespace evictlab
