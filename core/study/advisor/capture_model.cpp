#include "study/advisor/capture_model.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace evictlab {
namespace {

// A trial is kept to about this size, unless that would leave too few keys to count misses by.
constexpr size_t kRequestBudget = 110'000;
constexpr int64_t kFewestKeysForSpeed = 30'000;
constexpr double kCachedKeyBudget = 1'000'000;
constexpr int64_t kFewestKeysForMemory = 4'000;

constexpr uint32_t kDefaultValueBytes = 100;
constexpr double kUsualKeyOverhead = 80;
// Disagreements with INFO that are smaller than this are left alone.
constexpr double kMemoryTolerance = 0.02;

std::optional<Settings> CapturedSettings(const Assignments& assignments,
                                         const Observation& observed) {
  const auto has = [&](Setting setting) {
    return std::ranges::count(assignments, setting, &Assignment::setting) > 0;
  };
  const bool limit_known = has(Setting::kMaxmemory) && has(Setting::kMaxmemoryPolicy);
  if (!limit_known && observed.has_evicted != false) return std::nullopt;
  return Settings(assignments);
}

void SampleKeys(Capture& capture, const Room& room, std::optional<double> history) {
  while (capture.requests.size() > kRequestBudget && capture.keys >= kFewestKeysForSpeed) {
    capture.Halve();
  }
  double bytes = 0;
  double values = 1;
  for (const Request& request : capture.requests) {
    if (!IsWrite(request.op) && !IsFilling(request)) continue;
    bytes += request.value_bytes;
    ++values;
  }
  const double fit = static_cast<double>(room.bytes) / (bytes / values + kUsualKeyOverhead) +
                     static_cast<double>(room.keys);
  const double cached =
      std::min(fit, static_cast<double>(capture.keys * capture.scale) * history.value_or(1e9));
  while (cached / static_cast<double>(capture.scale) > kCachedKeyBudget &&
         capture.keys >= kFewestKeysForMemory) {
    capture.Halve();
  }
  capture.Renumber();
}

// A past needs time before the capture, which a trace that counts from zero does not leave.
void MakeTimeForPast(Capture& capture) {
  const int64_t needed_us = LongestPastUs(capture) - capture.start_us;
  if (needed_us <= 0) return;
  constexpr int64_t kHourUs = 3'600 * kUsPerSecond;
  const int64_t shift_us = (needed_us / kHourUs + 1) * kHourUs;
  for (Request& request : capture.requests) request.time_us += shift_us;
  capture.start_us += shift_us;
  capture.first_us += shift_us;
  capture.last_us += shift_us;
}

}  // namespace

CaptureModel::CaptureModel(Capture capture, const Evidence& evidence, ModelOptions options)
    : capture_(std::move(capture)),
      options_(std::move(options)),
      observed_(Observe(evidence.dumps, capture_)),
      captured_(CapturedSettings(evidence.captured, observed_)),
      misses_counted_by_info_(observed_.miss_ratio.has_value()),
      class_names_(capture_.class_names) {
  if (captured_) options_.room.Include(Room::For(*captured_));
  if (options_.may_sample) SampleKeys(capture_, options_.room, observed_.history);
  MakeTimeForPast(capture_);
  ReadBehaviour();
  outline_.emplace(capture_);
  if (observed_.keys && class_names_.size() < 255) class_names_.emplace_back("(idle)");

  for (const Outlook outlook : options_.outlooks) {
    PastPlan& plan = story(outlook).plan;
    plan.outlook = outlook;
    plan.seed = options_.seed + static_cast<uint64_t>(outlook);
    plan.history = observed_.history.value_or(plan.history);
    plan.room = (captured_ ? Room::For(*captured_) : Room()).Over(capture_.scale);
    if (NeverLosesPermanentKeys()) {
      plan.most_permanent_keys = (*observed_.keys - *observed_.expires) / capture_.scale;
    }
  }
  if (captured_) MatchSizes();
  options_.run_jobs(options_.outlooks.size(), [this](size_t i) {
    Story& told = story(options_.outlooks[i]);
    if (captured_) {
      Retell(told);
      MatchKeyCount(told);
      MatchMisses(told);
      MatchKeyCount(told);
      MatchMemory(told);
    }
    told.plan.room = options_.room.Over(capture_.scale);
    Build(told);
  });
}

void CaptureModel::ReadBehaviour() {
  if (!options_.infer_fills) {
    behaviour_ = TakeAsStated(capture_);
    return;
  }
  options_.refills.resize(capture_.class_names.size());
  const double value_bytes =
      ObservedBytesPerKey().value_or(kDefaultValueBytes + kUsualKeyOverhead) - kUsualKeyOverhead;
  behaviour_ = InferFills(capture_, options_.refills,
                          static_cast<uint32_t>(std::clamp(value_bytes, 1.0, 1e8)));
  if (!observed_.history && behaviour_.began_empty) observed_.history = 0;
  if (capture_.reads == 0) return;

  const auto reads = static_cast<double>(capture_.reads);
  const double visible = static_cast<double>(behaviour_.visible_misses * capture_.scale) / reads;
  if (!observed_.miss_ratio) {
    observed_.miss_ratio = std::min(visible, 1.0);
  } else if (const double hidden = *observed_.miss_ratio - visible; hidden > Noise(visible)) {
    AssumeAbsentKeys(capture_, behaviour_, static_cast<int64_t>(hidden * reads) / capture_.scale,
                     observed_.has_evicted.value_or(true));
  }
}

std::optional<double> CaptureModel::ObservedBytesPerKey() const {
  if (observed_.keys.value_or(0) == 0 || !observed_.used_memory) return std::nullopt;
  const int64_t idle = captured_.value_or(Settings())[Setting::kIdleMemory];
  // On a nearly empty server, the difference is buffers and scripts.
  if (*observed_.used_memory < (*observed_.keys < 1'000 ? 8 : 2) * idle) return std::nullopt;
  return static_cast<double>(*observed_.used_memory - idle) / static_cast<double>(*observed_.keys);
}

bool CaptureModel::NeverLosesPermanentKeys() const {
  if (!observed_.keys || !observed_.expires) return false;
  return observed_.has_evicted == false ||
         (captured_ &&
          (captured_->policy() == Policy::kNoEviction || IsVolatile(captured_->policy())));
}

void CaptureModel::Build(Story& story) const {
  story.past = ImaginePast(capture_, behaviour_, *outline_, story.plan);
  AddIdleKeys(story);
  if (story.padding.bytes == 0) return;
  std::vector<Request>& requests = story.past.requests;
  const auto recent = requests.begin() + static_cast<ptrdiff_t>(story.past.recent_from);
  const int64_t time_us = recent == requests.end() ? capture_.first_us - 1 : recent->time_us;
  requests.insert(recent,
                  {.time_us = time_us, .ttl_ms = story.padding.bytes, .op = Op::kClientBuffers});
}

void CaptureModel::AddIdleKeys(Story& story) const {
  Past& past = story.past;
  const auto count = static_cast<size_t>(story.padding.permanent + story.padding.expiring);
  if (count == 0) return;

  const int64_t time_us =
      (past.requests.empty() ? capture_.first_us : past.requests.front().time_us) - kUsPerSecond;
  const double value_bytes = ObservedBytesPerKey().value_or(0) - kUsualKeyOverhead;
  past.requests.insert(past.requests.begin(), count,
                       {.time_us = time_us,
                        .value_bytes = static_cast<uint32_t>(std::clamp(value_bytes, 1.0, 1e8)),
                        .key_bytes = 16,
                        .key_class = static_cast<KeyClass>(class_names_.size() - 1),
                        .op = Op::kSet});
  for (size_t i = 0; i < count; ++i) {
    past.requests[i].key = past.id_limit++;
    if (std::cmp_less(i, story.padding.expiring)) {
      past.requests[i].ttl_ms =
          (capture_.last_us - time_us) / kUsPerMs + observed_.average_ttl_ms + kMsPerSecond;
    }
  }
  past.recent_from += count;
}

Trial CaptureModel::Run(const Settings& settings, const Past& past) const {
  const std::span<const Request> warm_up = past.For(settings, capture_.scale);
  const int64_t start_us = warm_up.empty() ? capture_.start_us : warm_up.front().time_us;
  TrialServer server(settings, options_.seed, start_us, capture_.scale);
  if (settings.policy() == Policy::kBelady) {
    auto future = std::make_shared<Future>();
    future->Append(warm_up);
    future->Append(capture_.requests);
    server.Foresee(std::move(future));
  }
  server.Serve(warm_up);
  server.EndWarmUp();
  server.Serve(capture_.requests);
  return server.Finish(capture_.last_us + 1, class_names_.size(), capture_.reads);
}

void CaptureModel::Retell(Story& story) const {
  Build(story);
  story.baseline = Run(*captured_, story.past);
}

// Busy keys are never written in the window, so their sizes are borrowed. INFO knows the mean.
void CaptureModel::MatchSizes() {
  const std::optional<double> observed = ObservedBytesPerKey();
  if (!observed || behaviour_.imputed_keys * 10 < capture_.keys) return;
  Story& central = story(Outlook::kCentral);
  Retell(central);
  const int64_t keys = central.baseline->Total().keys;
  if (keys * 2 < *observed_.keys) return;
  const double simulated =
      static_cast<double>(central.baseline->used_memory - (*captured_)[Setting::kIdleMemory]) /
      static_cast<double>(keys);
  if (std::abs(*observed / simulated - 1) < kMemoryTolerance) return;

  double imputed_bytes = 0;
  for (const KeyFacts& key : behaviour_.keys) imputed_bytes += key.written ? 0 : key.value_bytes;
  const double factor =
      1 + (*observed - simulated) * static_cast<double>(capture_.keys) / (imputed_bytes + 1);
  ScaleImputedSizes(capture_, behaviour_, std::clamp(factor, 0.1, 10.0));
}

void CaptureModel::MatchKeyCount(Story& story) const {
  if (!observed_.keys || !observed_.expires || !observed_.used_memory) return;
  const Trial::Class total = story.baseline->Total();
  const bool short_of_memory = static_cast<double>(story.baseline->used_memory) <
                               static_cast<double>(*observed_.used_memory) * (1 - kMemoryTolerance);
  const bool padded = story.padding.permanent + story.padding.expiring > 0;
  const auto adjust = [&](int64_t& padding, int64_t missing) {
    if (std::abs(static_cast<double>(missing)) <
        kMemoryTolerance * static_cast<double>(*observed_.keys)) {
      return false;
    }
    const int64_t before = padding;
    padding = std::clamp<int64_t>(padding + missing / capture_.scale, 0, kMostUnseenKeys);
    return padding != before;
  };
  bool changed = false;
  if (short_of_memory || NeverLosesPermanentKeys()) {
    changed |= adjust(story.padding.permanent,
                      (*observed_.keys - *observed_.expires) - (total.keys - total.expires));
  }
  if (short_of_memory || padded) {
    changed |= adjust(story.padding.expiring, *observed_.expires - total.expires);
  }
  if (changed) Retell(story);
}

// A server that never evicted shows all that it needs, and a smaller limit must hold it too.
void CaptureModel::MatchMemory(Story& story) const {
  if (!observed_.used_memory || !observed_.keys || observed_.has_evicted != false) return;
  const int64_t missing = *observed_.used_memory - story.baseline->used_memory;
  if (static_cast<double>(missing) < kMemoryTolerance * static_cast<double>(*observed_.used_memory))
    return;
  story.padding.bytes = missing / capture_.scale;
  Retell(story);
}

// A cache that holds more than the window remembers further back than the window does, and its
// misses then measure the very part of the reuse curve that had to be extrapolated.
void CaptureModel::MatchMisses(Story& story) const {
  if (!observed_.miss_ratio || story.plan.history == 0) return;
  const double tolerance = Noise(*observed_.miss_ratio) + kLeastError / 2;
  const auto excess = [&] { return story.baseline->miss_ratio - *observed_.miss_ratio; };
  const auto try_tilt = [&](double Tilt::* knob, double value) {
    story.plan.tilt.*knob = value;
    Retell(story);
    return excess();
  };
  // Bisects between no tilt and the most, unless even that does little.
  const auto turn = [&](double Tilt::* knob, double most) {
    const double at_rest = excess();
    if (std::abs(at_rest) <= tolerance) return;
    double too_little = 0;
    double too_much = at_rest > 0 ? most : -most;
    const double left = try_tilt(knob, too_much) / at_rest;
    if (left > 0.5) try_tilt(knob, 0);
    if (left > 0) return;
    for (int step = 0; step < 8; ++step) {
      const double middle = too_little + (too_much - too_little) * (step == 0 ? 0.15 : 0.5);
      const double now = try_tilt(knob, middle);
      if (std::abs(now) <= tolerance / 2) return;
      (now / at_rest > 0 ? too_little : too_much) = middle;
    }
  };
  const int64_t cached = observed_.keys.value_or(story.baseline->Total().keys);
  if (cached * 5 > capture_.keys * capture_.scale * 6 ||
      story.baseline->Total().evicted_keys == 0) {
    turn(&Tilt::far, 6);
  }
  turn(&Tilt::near, 1);
}

void CaptureModel::Prepare(std::span<const Settings> candidates) {
  Room needed;
  for (const Settings& settings : candidates) needed.Include(Room::For(settings));
  if (options_.room.Covers(needed)) return;
  options_.room.Include(needed);
  options_.run_jobs(options_.outlooks.size(), [this](size_t i) {
    Story& told = story(options_.outlooks[i]);
    told.plan.room = options_.room.Over(capture_.scale);
    Build(told);
  });
}

Trial CaptureModel::Try(const Settings& settings, Outlook outlook) const {
  return Run(settings, past(outlook));
}

std::vector<Check> CaptureModel::Checks() const {
  const std::optional<Trial>& trial = story(Outlook::kCentral).baseline;
  const Trial simulated = trial.value_or(Trial());
  const Trial::Class total = simulated.Total();
  std::vector<Check> checks;
  const auto add = [&](Check::Figure figure, auto observed, auto value) {
    if (!observed || (*observed == 0 && value == 0)) return;
    checks.push_back({figure, static_cast<double>(*observed), std::nullopt});
    if (trial) checks.back().simulated = static_cast<double>(value);
  };
  if (observed_.miss_ratio) {
    add(Check::kHitRatio, std::optional(1 - *observed_.miss_ratio), 1 - simulated.miss_ratio);
  }
  add(Check::kEvictedKeys, observed_.evicted_keys, total.evicted_keys);
  add(Check::kExpiredKeys, observed_.expired_keys, total.expired_keys);
  add(Check::kKeys, observed_.keys, total.keys);
  add(Check::kUsedMemory, observed_.used_memory, simulated.used_memory);
  return checks;
}

}  // namespace evictlab
