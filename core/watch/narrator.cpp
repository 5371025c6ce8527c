#include "watch/narrator.h"

#include <utility>

#include "phrases/narration.h"
#include "server/server.h"

namespace evictlab {
namespace {

constexpr int kDeadKeysNamed = 3;
constexpr int64_t kRoundsTold = 3;
constexpr int64_t kVictimsTold = 3;
constexpr size_t kRankProbes = size_t{1} << 20;

}  // namespace

Narrator::Narrator(const Server& server, const KeyNames& names, Sink sink)
    : server_(server), names_(names), sink_(std::move(sink)) {}

void Narrator::On(const Event& event) {
  if (const KeyId used = KeyUsedBy(event, server_); used != kNoKey) {
    recency_.Use(used, server_.now_us());
  }
  const std::optional<Topic> topic = TopicOf(event);
  if (topic == Topic::kExpiry) {
    OnExpiry({event, server_});
  } else if (topic == Topic::kEviction) {
    OnEviction({event, server_});
  } else if (std::holds_alternative<SettingChanged>(event)) {
    stuck_ = rejection_told_ = false;
    Tell({event, server_});
  }
}

void Narrator::OnExpiry(const Moment& moment) {
  if (moment.As<CycleBegan>() != nullptr) {
    cycle_ = {moment};
    last_round_.reset();
    rounds_ = dead_keys_named_ = 0;
  } else if (const auto* examined = moment.As<KeyExamined>()) {
    if (examined->dead && rounds_ == 0 && dead_keys_named_++ < kDeadKeysNamed) {
      cycle_.push_back(moment);
    }
  } else if (moment.As<RoundBegan>() != nullptr) {
    if (rounds_ == 0) cycle_.push_back(moment);
  } else if (moment.As<RoundEnded>() != nullptr) {
    if (++rounds_ <= kRoundsTold) {
      cycle_.push_back(moment);
    } else {
      last_round_ = moment;
    }
  } else if (const auto* ended = moment.As<CycleEnded>()) {
    EndCycle(moment, *ended);
  } else {
    Tell(moment);
  }
}

void Narrator::EndCycle(const Moment& moment, const CycleEnded& cycle) {
  const bool was_quiet = std::exchange(quiet_, cycle.expired == 0);
  if (quiet_) {
    if (was_quiet) return;
    sink_({moment.time_us, Topic::kExpiry, 0, Say(phrases::narrate::kQuietCycles, cycle.sampled)});
    return;
  }
  for (const Moment& held : cycle_) Tell(held);
  if (const int64_t untold = rounds_ - kRoundsTold - 1; untold > 0) {
    sink_({cycle_.back().time_us, Topic::kExpiry, 1, Say(phrases::narrate::kMoreRounds, untold)});
  }
  if (last_round_) Tell(*last_round_);
  Tell(moment);
}

void Narrator::OnEviction(Moment moment) {
  if (moment.As<EvictionBegan>() != nullptr) {
    eviction_began_ = moment;
    victims_ = 0;
    return;
  }
  if (moment.As<WriteRejected>() != nullptr) {
    if (!std::exchange(rejection_told_, true)) Tell(moment);
    return;
  }
  const auto* ended = moment.As<EvictionEnded>();
  if (ended != nullptr) {
    const bool was_stuck = std::exchange(stuck_, ended->evicted == 0);
    if (stuck_ && was_stuck) return;
    rejection_told_ = false;
  }
  if (eviction_began_) Tell(*std::exchange(eviction_began_, std::nullopt));

  if (const auto* victim = moment.As<VictimChosen>()) {
    if (++victims_ > kVictimsTold) return;
    moment.rank = recency_.RankOf(server_, victim->slot, kRankProbes);
  } else if (ended == nullptr) {
    if (victims_ > 0) return;  // One sample is enough to show how it goes.
  } else if (victims_ > kVictimsTold) {
    sink_({moment.time_us, Topic::kEviction, 1,
           Say(phrases::narrate::kMoreVictims, victims_ - kVictimsTold)});
  }
  Tell(moment);
}

}  // namespace evictlab
