#include "study/advisor/trial.h"

#include <algorithm>
#include <numeric>

namespace evictlab {
namespace {

// The empty server keeps its size, and the data shrinks.
Settings Shrunk(Settings settings, int64_t scale) {
  const int64_t idle = settings[Setting::kIdleMemory];
  if (settings.maxmemory() > idle) {
    settings.Set({Setting::kMaxmemory, idle + (settings.maxmemory() - idle) / scale});
  }
  if (const int64_t keys = settings[Setting::kMaxKeys]; keys > 0) {
    settings.Set({Setting::kMaxKeys, std::max<int64_t>(keys / scale, 1)});
  }
  return settings;
}

}  // namespace

int64_t Trial::Class::misses() const {
  return std::accumulate(misses_by_cause.begin(), misses_by_cause.end(), int64_t{0});
}

Trial::Class Trial::Total() const {
  Class total;
  for (const Class& part : classes) {
    total.hits += part.hits;
    for (size_t i = 0; i < kMissCauseCount; ++i)
      total.misses_by_cause[i] += part.misses_by_cause[i];
    total.evicted_keys += part.evicted_keys;
    total.expired_keys += part.expired_keys;
    total.rejected_writes += part.rejected_writes;
    total.keys += part.keys;
    total.expires += part.expires;
    total.loses_keys |= part.loses_keys;
  }
  return total;
}

TrialServer::TrialServer(const Settings& settings, uint64_t seed, int64_t start_us, int64_t scale)
    : scale_(scale),
      idle_memory_(settings[Setting::kIdleMemory]),
      server_(Shrunk(settings, scale), seed, start_us) {}

void TrialServer::NoteLosses() {
  const std::vector<ClassStats>& classes = server_.stats().classes;
  loses_keys_.resize(std::max(loses_keys_.size(), classes.size()));
  for (size_t i = 0; i < classes.size(); ++i) {
    if (classes[i].evicted_keys > classes[i].evicted_dead_keys || classes[i].rejected_writes > 0) {
      loses_keys_[i] = true;
    }
  }
}

void TrialServer::EndWarmUp() {
  NoteLosses();
  server_.ResetStats();
}

Trial TrialServer::Finish(int64_t end_us, size_t class_count, int64_t reads) {
  server_.AdvanceTo(end_us);
  NoteLosses();
  std::vector<ClassStats> stats = server_.stats().classes;
  std::vector<Population> census = server_.Census(end_us / kUsPerMs);
  stats.resize(class_count);
  census.resize(class_count);
  loses_keys_.resize(class_count);

  Trial trial;
  for (size_t i = 0; i < class_count; ++i) {
    Trial::Class& part = trial.classes.emplace_back(
        Trial::Class{.hits = stats[i].keyspace_hits * scale_,
                     .misses_by_cause = stats[i].misses_by_cause,
                     .evicted_keys = stats[i].evicted_keys * scale_,
                     .expired_keys = stats[i].expired_keys * scale_,
                     .rejected_writes = stats[i].rejected_writes * scale_,
                     .keys = census[i].stored.keys * scale_,
                     .expires = census[i].with_deadline.keys * scale_,
                     .loses_keys = loses_keys_[i]});
    for (int64_t& misses : part.misses_by_cause) misses *= scale_;
  }
  const auto enlarged = [this](int64_t bytes) {
    return idle_memory_ + std::max<int64_t>(bytes - idle_memory_, 0) * scale_;
  };
  trial.used_memory = enlarged(server_.used_memory());
  trial.used_memory_peak = std::max(trial.used_memory, enlarged(server_.stats().used_memory_peak));

  // Whether a very busy key is in the sample changes the hits a lot, and the misses hardly at all.
  const Trial::Class total = trial.Total();
  if (reads == 0) reads = total.hits + total.misses();
  if (reads > 0) {
    trial.miss_ratio =
        std::min(static_cast<double>(total.misses()) / static_cast<double>(reads), 1.0);
  }
  return trial;
}

void InSequence(size_t count, const std::function<void(size_t)>& job) {
  for (size_t i = 0; i < count; ++i) job(i);
}

}  // namespace evictlab
