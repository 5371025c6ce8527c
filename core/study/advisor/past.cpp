#include "study/advisor/past.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <queue>
#include <utility>

#include "base/portable_math.h"
#include "base/random.h"

namespace evictlab {
namespace {

constexpr int kFewestCopies = 2;
constexpr int kMostCopies = 6;
constexpr size_t kRecentRequestBudget = 450'000;
// Past this many uses in a window, one read in each slice keeps a key just as safe.
constexpr uint32_t kBusyRequests = 4 * kSlices;
// The distant past is squeezed into this time, as an idle server's cron is costly to simulate. Its
// order and its deadlines stay, and LFU counters have decayed either way.
constexpr int64_t kDistantUs = 1'800 * kUsPerSecond;
// With no uptime to go by, the past is this many windows, or what it takes to fill the cache.
constexpr double kUsualHistory = 64;
constexpr double kLongestHistory = 1e5;

int64_t BytesOf(const Request& request) {
  return request.value_bytes + request.key_bytes + kLeastKeyOverhead;
}

double Churn(const std::vector<std::vector<Track>>& tracks) {
  // The keys that two sixteenths share, on average over some distances between them.
  const auto shared = [&](int nearest, int furthest) {
    double keys = 1;
    double pairs = 0;
    for (int distance = nearest; distance <= furthest; ++distance) {
      pairs += 16 - distance;
      for (const std::vector<Track>& of_class : tracks) {
        for (const Track& track : of_class) {
          keys +=
              std::popcount(static_cast<unsigned>(track.sixteenths & track.sixteenths >> distance));
        }
      }
    }
    return keys / pairs;
  };
  // Neighbours are left out, since a burst of requests for one key is no lasting change.
  return std::min(std::abs(1 - shared(9, 15) / shared(3, 5)), 1.0);
}

// A key of the past, as far back as it has been followed.
struct Actor {
  KeyFacts facts;
  double log_rate = 0;
  double first_lag = 0;  // Of its earliest use so far, in windows before the capture.
};

// When a key was used before that.
struct Claim {
  double lag;
  KeyId key;

  bool operator>(const Claim& other) const {
    return std::pair(lag, key) > std::pair(other.lag, other.key);
  }
};

using Scored = std::vector<std::pair<double, uint32_t>>;

class PastMaker {
 public:
  PastMaker(const Capture& capture, const Behaviour& behaviour, const Outline& outline,
            const PastPlan& plan)
      : capture_(capture),
        behaviour_(behaviour),
        outline_(outline),
        plan_(plan),
        random_(plan.seed, 0x9A57),
        claims_(outline.gaps.size()),
        cast_(capture.id_limit),
        last_slice_read_(capture.id_limit),
        busy_(capture.id_limit) {
    for (const GapCounts& gaps : outline.gaps) curves_.emplace_back(gaps, plan.outlook, plan.tilt);
    for (const KeyFacts& facts : behaviour.keys) {
      actors_.push_back({.facts = facts});
    }
    for (const std::vector<Track>& tracks : outline.tracks) {
      permanent_keys_ +=
          std::ranges::count_if(tracks, [&](const Track& track) { return IsPermanent(track); });
    }
  }

  Past Make() {
    const size_t affordable = kRecentRequestBudget / std::max<size_t>(capture_.requests.size(), 1);
    int copies = std::clamp(static_cast<int>(affordable), kFewestCopies, kMostCopies);
    if (plan_.history <= 2 * copies) copies = static_cast<int>(std::ceil(plan_.history));

    for (size_t key_class = 0; key_class < curves_.size(); ++key_class) {
      for (const Track& track : outline_.tracks[key_class]) {
        cast_[track.key] = track.key;
        busy_[track.key] = track.requests > kBusyRequests;
        actors_[track.key].log_rate = DrawLogRate(track, key_class, IsBorn(track));
      }
      StakeClaims(key_class, 0);
    }
    for (int copy = 0; copy < copies; ++copy) {
      for (size_t key_class = 0; key_class < curves_.size(); ++key_class) {
        Cast(key_class, copy);
        StakeClaims(key_class, copy + 1);
      }
      Perform(copy);
    }
    const size_t recent = backwards_.size();
    if (plan_.history > copies) AddDistantPast(copies);

    Past past;
    past.recent_from = backwards_.size() - recent;
    past.id_limit = next_id();
    past.requests = std::move(backwards_);
    std::ranges::reverse(past.requests);
    StorePreexistingKeys(past.requests);
    return past;
  }

 private:
  static constexpr KeyId kNobody = std::numeric_limits<KeyId>::max();

  KeyId next_id() const { return static_cast<KeyId>(actors_.size() + distant_keys_); }
  double LogExponential() { return Log(-Log(1 - random_.Unit()) + 1e-12); }

  // A key this busy would not have been silent for so long: it became popular, or ceased to be.
  static bool IsTooQuiet(const Track& track, int silent_slices) {
    return (std::popcount(track.sixteenths) - 1) * silent_slices > 4 * (kSlices - silent_slices) ||
           (track.requests > kSlices && silent_slices > kSlices / 8);
  }
  static bool IsBorn(const Track& track) { return IsTooQuiet(track, track.first_slice); }
  static bool Dies(const Track& track) { return IsTooQuiet(track, kSlices - 1 - track.last_slice); }

  // From the rates that could have given the track, counting a burst once. Only the order matters.
  double DrawLogRate(const Track& track, size_t key_class, bool as_stranger) {
    const int sixteenths = std::popcount(track.sixteenths);
    const double uses = sixteenths + (sixteenths > 12 ? track.requests / 8.0 : 0);
    const double prior = 1 / std::clamp(curves_[key_class].rate_spread(), 0.01, 4.0);
    const double shape = prior + (as_stranger ? 0 : uses - 1);
    const double normal = 2 * (random_.Unit() + random_.Unit() + random_.Unit()) - 3;
    return Log(shape) - 0.5 / shape + normal / std::sqrt(shape);
  }

  // Draws when each key of the copy that begins at `lag` was used before. Keys first used in one
  // slice share out the curve's quantiles, the busier ones taking the shorter gaps.
  void StakeClaims(size_t key_class, int lag) {
    const ReuseCurve& curve = curves_[key_class];
    const std::vector<Track>& tracks = outline_.tracks[key_class];
    std::array<Scored, kSlices> cohorts;
    for (uint32_t i = 0; i < tracks.size(); ++i) {
      const KeyId key = cast_[tracks[i].key];
      if (key == kNobody) continue;
      // A key that is found in place has a past, whatever its rate.
      const double priority = behaviour_.keys[tracks[i].key].preexisting ? 100 : 0;
      cohorts[tracks[i].first_slice].emplace_back(
          LogExponential() - actors_[key].log_rate - priority, i);
    }
    for (Scored& cohort : cohorts) {
      std::ranges::sort(cohort);
      const double offset = random_.Unit();
      for (size_t rank = 0; rank < cohort.size(); ++rank) {
        const Track& track = tracks[cohort[rank].second];
        const KeyId key = cast_[track.key];
        const double quantile =
            (static_cast<double>(rank) + offset) / static_cast<double>(cohort.size());
        const double gap = curve.GapAt(curve.Hazard(track.first) - Log(1 - quantile));
        Actor& actor = actors_[key];
        actor.first_lag = lag - static_cast<double>(track.first);
        double claim = actor.first_lag + gap;
        if (actor.facts.preexisting && lag == 0) claim = WithinLifetime(claim, actor.facts);
        if (claim < kLongestHistory) claims_[key_class].push({claim, key});
      }
    }
  }

  // A key that the window finds in place was used before, and not so long ago as to have expired.
  double WithinLifetime(double lag, const KeyFacts& facts) {
    double limit = std::min(plan_.history, kUsualHistory);
    if (facts.ttl_ms > 0) limit = std::min(limit, Windows(facts.ttl_ms));
    return lag < limit ? lag : limit * random_.Unit();
  }
  double Windows(int64_t ms) const {
    return static_cast<double>(ms) * kUsPerMs / static_cast<double>(capture_.span_us());
  }

  // Chooses who plays each track in a copy, working back through the tracks' last uses.
  void Cast(size_t key_class, int copy) {
    const ReuseCurve& curve = curves_[key_class];
    const std::vector<Track>& tracks = outline_.tracks[key_class];
    std::array<std::vector<uint32_t>, kSlices> by_last_use;
    for (uint32_t i = 0; i < tracks.size(); ++i) by_last_use[tracks[i].last_slice].push_back(i);
    auto& claims = claims_[key_class];
    for (int slice = kSlices - 1; slice >= 0; --slice) {
      const double silence = (kSlices - slice - 0.5) / kSlices;
      const double used_again =
          1 - Exp(-std::min(curve.Hazard(silence + copy + 1) - curve.Hazard(silence), 50.0));
      const auto wanted = static_cast<size_t>(
          used_again * static_cast<double>(by_last_use[slice].size()) + random_.Unit());

      Scored returning;
      while (returning.size() < wanted && !claims.empty()) {
        returning.emplace_back(actors_[claims.top().key].log_rate, claims.top().key);
        claims.pop();
      }
      std::vector<std::pair<double, std::pair<double, uint32_t>>> by_next_gap;
      for (const uint32_t i : by_last_use[slice]) {
        const double log_rate = DrawLogRate(tracks[i], key_class, Dies(tracks[i]));
        by_next_gap.push_back({LogExponential() - log_rate, {log_rate, i}});
      }
      std::ranges::sort(by_next_gap);
      Scored parts;
      for (const auto& [next_gap, part] : by_next_gap) {
        if (parts.size() < returning.size()) {
          parts.push_back(part);
        } else {
          const Track& track = tracks[part.second];
          Assign(track, key_class, Hire(track, part.first));
        }
      }
      std::ranges::sort(parts);
      std::ranges::sort(returning);
      for (size_t i = 0; i < parts.size(); ++i) {
        Assign(tracks[parts[i].second], key_class, returning[i].second);
      }
    }
  }

  void Assign(const Track& track, size_t key_class, KeyId key) {
    cast_[track.key] = key;
    if (key != kNobody && (IsBorn(track) || Dies(track))) {
      actors_[key].log_rate = DrawLogRate(track, key_class, IsBorn(track));
    }
  }

  bool Stays(const Track& track) const {
    const KeyFacts& facts = behaviour_.keys[track.key];
    return track.left_stored ? !facts.absent : facts.preexisting && !track.deleted;
  }
  bool IsPermanent(const Track& track) const {
    return Stays(track) && behaviour_.keys[track.key].ttl_ms == 0;
  }
  bool HasRoomFor(const Track& like) {
    return !IsPermanent(like) || permanent_keys_++ < plan_.most_permanent_keys;
  }

  KeyId Hire(const Track& like, double log_rate) {
    if (!HasRoomFor(like)) return kNobody;
    actors_.push_back({.facts = behaviour_.keys[like.key], .log_rate = log_rate});
    actors_.back().facts.preexisting = false;
    return next_id() - 1;
  }

  static Request FillOf(KeyId key, const KeyFacts& facts, int64_t time_us) {
    return {.time_us = time_us,
            .ttl_ms = facts.ttl_ms,
            .key = key,
            .value_bytes = facts.value_bytes,
            .key_bytes = facts.key_bytes,
            .db = facts.db,
            .key_class = facts.key_class,
            .op = Op::kGet,
            .flags = Request::kFillOnMiss};
  }

  // A key that the window finds in place was stored once, and has been neither deleted nor left to
  // expire. Only eviction can have taken it, and then nothing brought it back.
  void StorePreexistingKeys(std::span<Request> requests) const {
    std::vector<bool> stored(behaviour_.keys.size());
    for (Request& request : requests) {
      if (request.key >= stored.size() || !behaviour_.keys[request.key].preexisting) continue;
      const bool stores = !stored[request.key] || request.op == Op::kSet;
      stored[request.key] = true;
      request = FillOf(request.key, behaviour_.keys[request.key], request.time_us);
      request.op = stores ? Op::kSet : Op::kGet;
      request.flags = 0;
      if (request.ttl_ms > 0) {
        request.ttl_ms =
            std::max(request.ttl_ms, (capture_.last_us - request.time_us) / kUsPerMs + 1);
      }
    }
  }

  void Perform(int copy) {
    const std::vector<Request>& window = capture_.requests;
    const double share = std::min(plan_.history - copy, 1.0);
    const auto from = static_cast<size_t>((1 - share) * static_cast<double>(window.size()));
    const int64_t shift_us = (copy + 1) * capture_.span_us();
    std::ranges::fill(last_slice_read_, kSlices);
    for (size_t i = window.size(); i-- > from;) {
      Request request = window[i];
      if (!NamesKey(request.op) || cast_[request.key] == kNobody) continue;
      if (busy_[request.key] && IsRead(request.op)) {
        const auto slice = static_cast<uint8_t>(uint64_t{i} * kSlices / window.size());
        if (std::exchange(last_slice_read_[request.key], slice) == slice) continue;
      }
      const KeyId key = cast_[request.key];
      const KeyFacts& facts = actors_[key].facts;
      if (facts.absent) continue;
      const int64_t time_us = request.time_us - shift_us;
      const bool needs_key = IsRead(request.op) && behaviour_.keys[request.key].preexisting;
      if (IsFilling(request) || needs_key) {
        backwards_.push_back(FillOf(key, facts, time_us));
      } else {
        request.time_us = time_us;
        request.key = key;
        request.key_bytes = facts.key_bytes;
        request.db = facts.db;
        if (IsWrite(request.op)) request.value_bytes = facts.value_bytes;
        backwards_.push_back(request);
      }
    }
  }

  // One use of a key at `lag`. Returns false if it would have expired before it mattered.
  bool AddDistantUse(KeyId key, const KeyFacts& facts, double lag, double next_gap, int copies) {
    const auto span_us = static_cast<double>(capture_.span_us());
    const double before_us = std::max(lag - copies, 0.0) * span_us;
    const double squeezed_us = before_us / (1 + before_us / kDistantUs);
    const int64_t time_us =
        capture_.first_us - copies * capture_.span_us() - 1 - static_cast<int64_t>(squeezed_us);
    Request use = FillOf(key, facts, time_us);
    if (facts.ttl_ms > 0 && !facts.preexisting) {
      // A key that is read often is somewhere in the middle of its TTL, unless it was stored when
      // the server started and has yet to expire for the first time.
      const double ttl = Windows(facts.ttl_ms);
      const double since_start = plan_.history - lag;
      const double age = since_start < ttl ? std::max(since_start - next_gap, 0.0)
                         : random_.Unit() * (ttl + next_gap) < ttl ? ttl * random_.Unit()
                                                                   : 0;
      const double left_us = (ttl - age) * span_us - before_us;
      if (left_us <= 0) return false;
      use.ttl_ms = static_cast<int64_t>((left_us + squeezed_us) / kUsPerMs) + 1;
    }
    backwards_.push_back(use);
    return true;
  }

  void AddDistantPast(int copies) {
    const size_t recent = backwards_.size();
    const double end = std::min(plan_.history, kLongestHistory);
    Room filled;
    std::vector<double> owed(curves_.size());
    for (double lag = copies; lag < end;) {
      const bool full = filled.Covers(plan_.room) || filled.keys > kMostUnseenKeys;
      if (full && lag > kUsualHistory && std::isinf(plan_.history)) break;
      const double step = std::min(lag / 32, end - lag);
      for (size_t key_class = 0; key_class < curves_.size(); ++key_class) {
        for (auto& claims = claims_[key_class]; !claims.empty() && claims.top().lag <= lag + step;
             claims.pop()) {
          const auto [claim, key] = claims.top();
          const Actor& actor = actors_[key];
          if (!actor.facts.absent) {
            AddDistantUse(key, actor.facts, claim, claim - actor.first_lag, copies);
          }
        }
        if (full) continue;
        owed[key_class] += curves_[key_class].RequestsBeyond(1 + lag + step / 2) * step;
        AddUnseenKeys(key_class, owed[key_class], lag, step, copies, filled);
      }
      lag += step;
    }
    std::stable_sort(backwards_.begin() + static_cast<ptrdiff_t>(recent), backwards_.end(),
                     [](const Request& a, const Request& b) { return a.time_us > b.time_us; });
  }

  void AddUnseenKeys(size_t key_class, double& owed, double lag, double step, int copies,
                     Room& filled) {
    const std::vector<Track>& tracks = outline_.tracks[key_class];
    // Once a run of them has all expired, or been turned away, so will the rest.
    for (int failures = 0; owed >= 1 && failures < 256; --owed) {
      // Tracks are in order of first use, and the later half are of seldom used keys.
      const uint32_t back = random_.Below(static_cast<uint32_t>(tracks.size() + 1) / 2);
      const Track& like = tracks[tracks.size() - 1 - back];
      KeyFacts facts = behaviour_.keys[like.key];
      facts.preexisting = false;
      if (Stays(like) && HasRoomFor(like) &&
          AddDistantUse(next_id(), facts, lag + step * random_.Unit(), kLongestHistory, copies)) {
        ++distant_keys_;
        ++filled.keys;
        filled.bytes += BytesOf(backwards_.back());
        failures = 0;
      } else {
        ++failures;
      }
    }
    owed -= std::floor(owed);
  }

  const Capture& capture_;
  const Behaviour& behaviour_;
  const Outline& outline_;
  const PastPlan& plan_;
  Random random_;
  std::vector<ReuseCurve> curves_;  // By KeyClass, as are the claims.
  std::vector<std::priority_queue<Claim, std::vector<Claim>, std::greater<>>> claims_;
  std::vector<Actor> actors_;  // By KeyId: the window's keys, then those it never saw.
  size_t distant_keys_ = 0;    // Their ids follow the actors'.
  int64_t permanent_keys_ = 0;
  // By the window's KeyId.
  std::vector<KeyId> cast_;
  std::vector<uint8_t> last_slice_read_;
  std::vector<bool> busy_;
  std::vector<Request> backwards_;
};

}  // namespace

Outline::Outline(const Capture& capture) : gaps(CountGaps(capture)), tracks(gaps.size()) {
  std::vector<uint32_t> index_plus_one(capture.id_limit);
  const size_t size = capture.requests.size();
  for (size_t i = 0; i < size; ++i) {
    const Request& request = capture.requests[i];
    if (!NamesKey(request.op)) continue;
    std::vector<Track>& of_class = tracks[request.key_class];
    const auto slice = static_cast<uint8_t>(uint64_t{i} * kSlices / size);
    if (index_plus_one[request.key] == 0) {
      const auto first = static_cast<float>(static_cast<double>(i) / static_cast<double>(size));
      of_class.push_back({.key = request.key, .first_slice = slice, .first = first});
      index_plus_one[request.key] = static_cast<uint32_t>(of_class.size());
    }
    Track& track = of_class[index_plus_one[request.key] - 1];
    ++track.requests;
    track.last_slice = slice;
    track.sixteenths |= 1U << (slice * 16 / kSlices);
    if (IsWrite(request.op) || IsFilling(request)) track.left_stored = true;
    if (request.op == Op::kDelete) {
      track.left_stored = false;
      track.deleted = true;
    }
  }
  churn = Churn(tracks);
}

Room Room::For(const Settings& settings) {
  // Random eviction spares some keys for longer than it takes to fill the cache once.
  return {.bytes = 2 * settings.maxmemory(), .keys = 2 * settings[Setting::kMaxKeys]};
}

void Room::Include(const Room& other) {
  bytes = std::max(bytes, other.bytes);
  keys = std::max(keys, other.keys);
}

std::span<const Request> Past::For(const Settings& settings, int64_t scale) const {
  const Room room = Room::For(settings).Over(scale);
  const Policy policy = settings.policy();
  if (Room().Covers(room) || policy == Policy::kNoEviction || IsVolatile(policy)) return requests;
  size_t from = recent_from;
  for (Room filled; from > 0 && !filled.Covers(room); ++filled.keys) {
    filled.bytes += BytesOf(requests[--from]);
  }
  return std::span(requests).subspan(from);
}

int64_t LongestPastUs(const Capture& capture) {
  return 2 * kMostCopies * capture.span_us() + kDistantUs + 2 * kUsPerSecond;
}

Past ImaginePast(const Capture& capture, const Behaviour& behaviour, const Outline& outline,
                 const PastPlan& plan) {
  return PastMaker(capture, behaviour, outline, plan).Make();
}

}  // namespace evictlab
