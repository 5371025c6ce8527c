#include "watch/moment.h"

#include <algorithm>

#include "base/text.h"
#include "phrases/narration.h"
#include "server/server.h"

namespace evictlab {
namespace {

using namespace phrases::narrate;  // NOLINT(google-build-using-namespace)

constexpr size_t kLongestName = 48;

Slot SlotOf(const Event& event) {
  return std::visit(
      [](const auto& kind) {
        if constexpr (requires { kind.slot; }) return kind.slot;
        return kNoSlot;
      },
      event);
}

// Words each kind of event.
struct Wording {
  const Moment& moment;
  const KeyNames& names;

  Message Key() const { return ShownName(names, moment.key); }
  Message Left() const { return FormatDurationMs(moment.deadline_ms - moment.time_ms()); }
  Message Dead() const { return FormatDurationMs(moment.time_ms() - moment.deadline_ms); }
  Message Score(int64_t score) const {
    return DescribeScore(moment.policy, score, moment.time_ms());
  }

  Message operator()(const KeyRead& read) const {
    if (read.dead) return Say(kDeadHit, Key(), Dead());
    static constexpr std::array<const Phrase*, kMissCauseCount> kMisses{
        &kMissNew, &kMissExpired, &kMissEvicted, &kMissDeleted, &kMissRejected};
    return Say(read.slot != kNoSlot ? kHit : *kMisses[static_cast<size_t>(read.cause)], Key());
  }
  Message operator()(const KeyTouched&) const { return {}; }
  Message operator()(const KeyStored&) const {
    return moment.has_deadline() ? Say(kStoredWithTtl, Key(), Left()) : Say(kStored, Key());
  }
  Message operator()(const DeadlineChanged&) const {
    return moment.has_deadline() ? Say(kDeadlineSet, Key(), Left()) : Say(kDeadlineGone, Key());
  }
  Message operator()(const KeyRemoved& removed) const {
    switch (removed.removal) {
      case Removal::kLazyExpiry:
        return Say(kLazy, Key(), Dead());
      case Removal::kTimerExpiry:
        return Say(kTimer, Key());
      case Removal::kFlush:
        return kFlushed;
      default:
        return Say(kDeleted, Key(), FormatBytes(removed.bytes));
    }
  }
  Message operator()(const WriteRejected&) const { return Say(kRejected, Key()); }

  Message operator()(const CycleBegan& cycle) const {
    return Say(cycle.fast ? kFastCycle : kSlowCycle, FormatDurationNs(cycle.budget_ns));
  }
  Message operator()(const RoundBegan& round) const {
    return Say(moment.random_picks ? kRoundRandom : kRoundCursor, round.wanted);
  }
  Message operator()(const KeyExamined& examined) const {
    return examined.dead ? Say(kDead, Key(), Dead()) : Say(kAlive, Key(), Left());
  }
  Message operator()(const RoundEnded& round) const {
    // Redis 5 counts the dead against a whole round, however few keys there were to pick.
    const bool short_round =
        moment.random_picks && round.dead * 100 > round.sampled * round.repeat_percent;
    const std::array<const Phrase*, kRoundOutcomeCount> outcomes{
        &kRepeat,        &kRepeatEmpty, short_round ? &kFewDeadOfFullRound : &kFewDead,
        &kCursorWrapped, &kNoKeysLeft,  &kTooSparse,
        &kRoundOutOfTime};
    return Say(*outcomes[static_cast<size_t>(round.outcome)], round.dead, round.sampled,
               round.outcome == RoundOutcome::kOutOfTime ? FormatDurationNs(round.elapsed_ns)
                                                         : FormatCount(round.repeat_percent));
  }
  Message operator()(const CycleEnded& cycle) const {
    const std::string elapsed = FormatDurationNs(cycle.elapsed_ns);
    return cycle.timed_out ? Say(kCycleTimedOut, cycle.expired, elapsed)
                           : Say(kCycleEnded, cycle.expired, cycle.sampled, cycle.rounds, elapsed);
  }

  Message operator()(const EvictionBegan& began) const {
    return began.for_max_keys
               ? Say(kOverKeys, began.used)
               : Say(kOverMemory, FormatBytes(began.used - began.limit), FormatBytes(began.limit));
  }
  Message operator()(const KeySampled& sampled) const {
    const Phrase& pooled = sampled.entered_pool ? kSampledIn : kSampledOut;
    return Say(moment.has_pool ? pooled : kSampled, Key(), Score(sampled.score));
  }
  Message operator()(const GhostDropped&) const { return Say(kGhost, Key()); }
  Message operator()(const VictimChosen& victim) const {
    return Say(kVictim, Key(), Score(victim.score), DescribeRank(moment.rank));
  }
  Message operator()(const EvictionEnded& ended) const {
    switch (ended.outcome) {
      case EvictionOutcome::kEnoughFreed:
        return Say(kEnoughFreed, ended.evicted, FormatBytes(ended.freed_bytes));
      case EvictionOutcome::kOutOfTime:
        return Say(kEvictionOutOfTime, ended.evicted, FormatDurationNs(ended.elapsed_ns));
      case EvictionOutcome::kForbidden:
        return kForbidden;
      case EvictionOutcome::kNoCandidates:
        return IsVolatile(moment.policy) ? Say(kNoVolatileKeys, NameOf(moment.policy)) : kNoKeys;
      case EvictionOutcome::kEmptySample:
        break;
    }
    return kEmptySample;
  }

  Message operator()(const TableResized& resized) const {
    return Say(resized.buckets_after > resized.buckets_before ? kGrows : kShrinks,
               resized.table == kKeysTable ? kKeyspace : kExpiresDict, resized.buckets_before,
               resized.buckets_after);
  }
  Message operator()(const SettingChanged& changed) const {
    return Say(kSettingChanged, Describe(changed.setting).name,
               SpellSettingValue(changed.setting, moment.setting_value));
  }
};

template <typename... Kinds>
bool IsOneOf(const Event& event) {
  return (std::holds_alternative<Kinds>(event) || ...);
}

int DepthOf(const Event& event) {
  if (IsOneOf<KeyExamined, KeySampled, GhostDropped>(event)) return 2;
  return IsOneOf<RoundBegan, RoundEnded, CycleEnded, VictimChosen, EvictionEnded>(event) ? 1 : 0;
}

}  // namespace

Moment::Moment(const Event& happened, const Server& server)
    : event(happened),
      time_us(server.now_us()),
      key(KeyOf(happened, server)),
      policy(server.settings().policy()),
      has_pool(server.settings()[Setting::kEvictionPool] > 0),
      random_picks(server.settings().profile().expire_walk == ExpireWalk::kRandomPicks) {
  if (const Slot slot = SlotOf(event); slot != kNoSlot) {
    const Entry& entry = server.keyspace().entries()[slot];
    db = entry.db;
    deadline_ms = entry.deadline_ms;
  } else if (const auto* changed = As<SettingChanged>()) {
    setting_value = server.settings()[changed->setting];
  }
}

KeyId KeyOf(const Event& event, const Server& server) {
  return std::visit(
      [&](const auto& kind) -> KeyId {
        if constexpr (requires { kind.key; }) {
          return kind.key;
        } else if constexpr (requires { kind.slot; }) {
          return server.keyspace().entries()[kind.slot].key;
        }
        return kNoKey;
      },
      event);
}

KeyId KeyUsedBy(const Event& event, const Server& server) {
  return IsOneOf<KeyTouched, KeyStored>(event) ? KeyOf(event, server) : kNoKey;
}

bool IsFlush(const Event& event) {
  const auto* removed = std::get_if<KeyRemoved>(&event);
  return removed != nullptr && removed->removal == Removal::kFlush;
}

std::optional<Topic> TopicOf(const Event& event) {
  if (const auto* removed = std::get_if<KeyRemoved>(&event)) {
    // A cycle's and an eviction's removals were told when they were decided.
    if (removed->removal == Removal::kCycleExpiry || removed->removal == Removal::kEviction) {
      return std::nullopt;
    }
    return IsExpiry(removed->removal) ? Topic::kExpiry : Topic::kRequest;
  }
  if (IsOneOf<KeyRead, KeyStored, DeadlineChanged>(event)) return Topic::kRequest;
  if (IsOneOf<CycleBegan, RoundBegan, KeyExamined, RoundEnded, CycleEnded>(event)) {
    return Topic::kExpiry;
  }
  if (IsOneOf<KeyTouched>(event)) return std::nullopt;
  if (const auto* resized = std::get_if<TableResized>(&event)) {
    if (resized->buckets_before == 0 || resized->buckets_after == 0) return std::nullopt;
  }
  return IsOneOf<TableResized, SettingChanged>(event) ? Topic::kServer : Topic::kEviction;
}

Line Narrate(const Moment& moment, const KeyNames& names) {
  return {.time_us = moment.time_us,
          .topic = TopicOf(moment.event).value_or(Topic::kServer),
          .depth = DepthOf(moment.event),
          .text = std::visit(Wording{moment, names}, moment.event)};
}

std::string ShownName(const KeyNames& names, KeyId key) {
  return Printable(names.NameOf(key), kLongestName);
}

Message DescribeScore(Policy policy, int64_t score, int64_t now_ms) {
  // The pool outlives a change of policy, and its scores then mean nothing.
  if (UsesPool(policy) && (IsDeadlineScore(score) != (policy == Policy::kVolatileTtl) ||
                           (IsLfu(policy) && score > LfuRules::kMaxCounter))) {
    return kScoreOld;
  }
  if (IsLru(policy)) return Say(kScoreIdle, score / kMsPerSecond);
  if (IsLrm(policy)) return Say(kScoreUnchanged, score / kMsPerSecond);
  if (IsLfu(policy)) return Say(kScoreCounter, 255 - score);
  switch (policy) {
    case Policy::kVolatileTtl: {
      const int64_t left_ms = kNoDeadline - score - now_ms;
      return left_ms < 0 ? kScoreDead : Say(kScoreLeft, FormatDurationMs(left_ms));
    }
    case Policy::kIdealLru:
      return kScoreOldest;
    case Policy::kIdealLfu:
      return kScoreRarest;
    case Policy::kBelady:
      return kScoreFurthest;
    default:
      return kScoreRandom;
  }
}

Message DescribeRank(const Rank& rank) {
  if (!rank.exact) {
    const double older = static_cast<double>(rank.place - 1) / static_cast<double>(rank.of);
    return Say(kRankAbout, FormatPercent(older, 0));
  }
  return rank.place == 1 ? kRankFirst : Say(kRankExact, rank.place, rank.of);
}

}  // namespace evictlab
