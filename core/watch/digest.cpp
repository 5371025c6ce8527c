#include "watch/digest.h"

#include <algorithm>

namespace evictlab {
namespace {

constexpr size_t kMaxKeysListed = 256;

}  // namespace

void Digest::Add(const Moment& moment) {
  if (const auto* removed = moment.As<KeyRemoved>()) {
    departures.Add(
        {moment.time_us, moment.key, moment.db, removed->removal, moment.has_deadline()});
    if (removed->removal == Removal::kEviction && eviction) {
      ++eviction->evicted;
      eviction->freed_bytes += removed->bytes;
    }
  }

  const std::optional<Topic> topic = TopicOf(moment.event);
  if (!topic || (IsFlush(moment.event) && last_decision && IsFlush(last_decision->event))) return;
  told[static_cast<size_t>(*topic)].Add({++lines_told, moment});
  last_decision = moment;
  if (*topic == Topic::kRequest) last_request = moment;
  if (*topic == Topic::kExpiry) AddToCycle(moment);
  if (*topic == Topic::kEviction) AddToEviction(moment);
  if (moment.As<KeyStored>() != nullptr || moment.As<KeyExamined>() != nullptr ||
      moment.As<KeySampled>() != nullptr || moment.As<VictimChosen>() != nullptr) {
    active_db = moment.db;
  }
}

std::vector<const Digest::Numbered*> Digest::ToldAfter(int64_t serial) const {
  std::vector<const Numbered*> lines;
  for (const auto& of_topic : told) {
    for (size_t i = 0; i < of_topic.size(); ++i) {
      const Numbered& line = of_topic[i];
      if (line.serial <= serial) continue;
      lines.insert(std::ranges::upper_bound(lines, line.serial, {}, &Numbered::serial), &line);
    }
  }
  return lines;
}

void Digest::AddToCycle(const Moment& moment) {
  if (const auto* began = moment.As<CycleBegan>()) {
    cycle = {.time_us = moment.time_us, .began = *began};
  }
  if (!cycle || !cycle->running) return;

  const auto begin_round = [&](uint16_t db) {
    cycle->rounds.Add({.db = db});
    ++cycle->round_count;
    cycle->picks.clear();
    cycle->verdict.reset();
  };
  if (const auto* began = moment.As<RoundBegan>()) {
    begin_round(began->db);
    cycle->wanted = began->wanted;
  } else if (const auto* examined = moment.As<KeyExamined>()) {
    const int dead = examined->dead ? 1 : 0;
    ++cycle->sampled;
    ++cycle->rounds.newest().sampled;
    cycle->expired += dead;
    cycle->rounds.newest().dead += dead;
    cycle->used_ns = (moment.time_us - cycle->time_us) * kNsPerUs;
    if (cycle->picks.size() < kMaxKeysListed) {
      cycle->picks.push_back({moment.key, examined->bucket, examined->dead});
    }
  } else if (const auto* round = moment.As<RoundEnded>()) {
    if (cycle->round_count == 0 || cycle->verdict) begin_round(round->db);
    cycle->rounds.newest().outcome = round->outcome;
    cycle->verdict = moment;
    cycle->used_ns = round->elapsed_ns;
  } else if (const auto* ended = moment.As<CycleEnded>()) {
    cycle->running = false;
    cycle->timed_out = ended->timed_out;
    cycle->used_ns = ended->elapsed_ns;
  }
}

void Digest::AddToEviction(const Moment& moment) {
  if (const auto* began = moment.As<EvictionBegan>()) {
    eviction = {.time_us = moment.time_us, .began = *began};
  }
  if (!eviction) return;

  if (moment.As<KeySampled>() != nullptr) {
    if (eviction->victim) eviction->sample.clear();
    eviction->victim.reset();
    if (eviction->sample.size() < kMaxKeysListed) eviction->sample.push_back(moment);
  } else if (moment.As<VictimChosen>() != nullptr) {
    eviction->victim = moment;
    if (moment.rank.of > 0) {
      ++victims_by_decile[static_cast<size_t>((moment.rank.place - 1) * 10 / moment.rank.of)];
    }
  } else if (const auto* ended = moment.As<EvictionEnded>()) {
    eviction->outcome = ended->outcome;
    eviction->freed_bytes = ended->freed_bytes;
  }
}

}  // namespace evictlab
