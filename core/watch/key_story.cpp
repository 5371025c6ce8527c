#include "watch/key_story.h"

#include <algorithm>
#include <utility>

#include "phrases/narration.h"
#include "server/server.h"

namespace evictlab {
namespace {

using namespace phrases::story;  // NOLINT(google-build-using-namespace)

constexpr size_t kFirstChaptersKept = 12;
constexpr size_t kMaxChapters = 40;
constexpr size_t kRankProbes = size_t{1} << 14;

}  // namespace

KeyStory::KeyStory(const Server& server, const KeyNames& names, std::string name)
    : server_(server), names_(names), name_(std::move(name)) {}

KeyStory::KeyStory(const Server& server, const KeyNames& names, KeyId key)
    : server_(server), names_(names), key_(key) {}

void KeyStory::On(const Event& event) {
  const KeyId key = KeyOf(event, server_);
  if (key == kNoKey) {
    if (std::holds_alternative<EvictionEnded>(event)) sample_.reset();
    return;
  }
  // Ids are handed out in order, so each name is spelt only once.
  for (; key_ == kNoKey && names_checked_ <= key; ++names_checked_) {
    if (names_.NameOf(names_checked_) == name_) key_ = names_checked_;
  }
  if (KeyUsedBy(event, server_) != kNoKey) {
    recency_.Use(key, server_.now_us());
    if (key == key_) used_since_pooled_ = true;
  }

  if (const auto* victim = std::get_if<VictimChosen>(&event)) {
    OnVictim({event, server_}, *victim);
  } else if (key == key_) {
    OnOwn({event, server_});
  }
}

void KeyStory::OnOwn(const Moment& moment) {
  const auto left = [&] { return FormatDurationMs(moment.deadline_ms - moment.time_ms()); };
  if (moment.time_ms() > deadline_ms_) NoteDeath();

  if (const auto* read = moment.As<KeyRead>()) {
    const Phrase& served = read->dead ? kReadDead : kRead;
    const Phrase& phrase = read->slot == kNoSlot ? kMissed : served;
    AddRoutine(Topic::kRequest, phrase, phrase);
  } else if (const auto* stored = moment.As<KeyStored>()) {
    deadline_ms_ = moment.deadline_ms;
    const std::string size = FormatBytes(server_.keyspace().entries()[stored->slot].value_bytes);
    Message text = moment.has_deadline() ? Say(kWrittenWithTtl, size, left()) : Say(kWritten, size);
    if (stored->created) {
      Add(Topic::kRequest, std::move(text));
    } else {
      AddRoutine(Topic::kRequest, kWritten, std::move(text));
    }
  } else if (moment.As<DeadlineChanged>() != nullptr) {
    deadline_ms_ = moment.deadline_ms;
    if (moment.has_deadline()) {
      AddRoutine(Topic::kRequest, kDeadlineSet, Say(kDeadlineSet, left()));
    } else {
      Add(Topic::kRequest, kDeadlineGone);
    }
  } else if (moment.As<WriteRejected>() != nullptr) {
    AddRoutine(Topic::kEviction, kRefused, kRefused);
  } else if (const auto* examined = moment.As<KeyExamined>()) {
    if (!examined->dead) AddRoutine(Topic::kExpiry, kExamined, kExamined);
  } else if (const auto* sampled = moment.As<KeySampled>()) {
    sample_ = moment;
    if (sampled->entered_pool) used_since_pooled_ = false;
  } else if (const auto* removed = moment.As<KeyRemoved>()) {
    OnRemoved(moment, removed->removal);
  }
}

void KeyStory::OnRemoved(const Moment& moment, Removal removal) {
  if (IsExpiry(removal)) NoteDeath();
  deadline_ms_ = kNoDeadline;
  const auto lag = [&] { return FormatDurationMs(moment.time_ms() - moment.deadline_ms); };
  switch (removal) {
    case Removal::kLazyExpiry:
      return Add(Topic::kExpiry, Say(kLazy, lag()));
    case Removal::kCycleExpiry:
      return Add(Topic::kExpiry, Say(kCycle, lag()));
    case Removal::kTimerExpiry:
      return Add(Topic::kExpiry, kTimer);
    case Removal::kDelete:
      return Add(Topic::kRequest, kDeleted);
    case Removal::kFlush:
      return Add(Topic::kRequest, kFlushed);
    case Removal::kEviction:
      return;  // Told when it was chosen.
  }
}

void KeyStory::OnVictim(const Moment& moment, const VictimChosen& victim) {
  const std::optional<Moment> sample = std::exchange(sample_, std::nullopt);
  if (moment.key != key_ && !sample) return;
  if (moment.time_ms() > deadline_ms_) NoteDeath();
  const auto score = [&](int64_t value) {
    return DescribeScore(moment.policy, value, moment.time_ms());
  };

  if (moment.key != key_) {
    const KeySampled& sampled = *sample->As<KeySampled>();
    const Phrase& phrase = sampled.entered_pool && moment.has_pool ? kSampledIn : kSampledOut;
    AddRoutine(Topic::kEviction, phrase,
               Say(kSpared, Say(phrase, score(sampled.score)), ShownName(names_, moment.key),
                   score(victim.score)));
    return;
  }

  const Rank rank = recency_.RankOf(server_, victim.slot, kRankProbes);
  Add(Topic::kEviction, Say(kEvicted, score(victim.score), DescribeRank(rank)));
  if (!UsesPool(moment.policy)) return;
  const std::span<const PoolEntry> pool = server_.eviction_pool();
  const auto rival = std::find_if(pool.rbegin(), pool.rend(), [&](const PoolEntry& entry) {
    return entry.key != key_ && server_.keyspace().Find(entry.key) != kNoSlot;
  });
  if (rival != pool.rend()) {
    Add(Topic::kEviction, Say(kLostTo, ShownName(names_, rival->key), score(rival->score)));
  }
  if (used_since_pooled_ && moment.has_pool && (IsLru(moment.policy) || IsLfu(moment.policy))) {
    Add(Topic::kEviction, kUsedSince);
  }
}

Line KeyStory::DeathLine() const { return {deadline_ms_ * kUsPerMs, Topic::kExpiry, 0, kDied}; }

void KeyStory::NoteDeath() {
  if (deadline_ms_ == kNoDeadline) return;
  Append({.line = DeathLine()});
  deadline_ms_ = kNoDeadline;
}

void KeyStory::Add(Topic topic, Message text) {
  Append({.line = {server_.now_us(), topic, 0, std::move(text)}});
}

// Routine events interleave, as reads do with the cycle's checks, so each kind gets one line until
// something that changes the key's life comes between.
void KeyStory::AddRoutine(Topic topic, const Phrase& routine, Message text) {
  const int64_t now_us = server_.now_us();
  for (auto at = chapters_.rbegin(); at != chapters_.rend() && at->routine != nullptr; ++at) {
    if (at->routine != &routine) continue;
    ++at->times;
    at->last_us = now_us;
    return;
  }
  Append({.line = {now_us, topic, 0, std::move(text)}, .routine = &routine});
}

void KeyStory::Append(Chapter chapter) {
  if (chapters_.size() == kMaxChapters) {
    chapters_.erase(chapters_.begin() + kFirstChaptersKept);
    ++left_out_;
  }
  chapters_.push_back(std::move(chapter));
}

std::vector<Line> KeyStory::Lines(int64_t now_us) const {
  std::vector<Line> lines;
  for (const Chapter& chapter : chapters_) {
    if (left_out_ > 0 && lines.size() == kFirstChaptersKept) {
      lines.push_back({lines.back().time_us, Topic::kServer, 0, Say(kLeftOut, left_out_)});
    }
    Line& line = lines.emplace_back(chapter.line);
    if (chapter.times > 1) {
      line.text = Say(kRepeated, chapter.line.text, chapter.times,
                      FormatDurationUs(chapter.last_us - line.time_us));
    }
  }

  const Slot slot = found() ? server_.keyspace().Find(key_) : kNoSlot;
  if (slot == kNoSlot) return lines;
  const Entry& entry = server_.keyspace().entries()[slot];
  now_us = std::max(now_us, server_.now_us());
  const int64_t now_ms = now_us / kUsPerMs;
  Message closing = kNowStored;
  if (entry.IsDead(now_ms)) {
    if (deadline_ms_ != kNoDeadline) lines.push_back(DeathLine());
    closing = Say(kNowStale, FormatDurationMs(now_ms - entry.deadline_ms),
                  FormatBytes(server_.keyspace().BytesOf(slot)));
  } else if (entry.has_deadline()) {
    closing = Say(kNowAlive, FormatDurationMs(entry.deadline_ms - now_ms));
  }
  lines.push_back({now_us, Topic::kServer, 0, std::move(closing)});
  return lines;
}

}  // namespace evictlab
