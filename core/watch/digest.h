#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "watch/moment.h"

namespace evictlab {

// The latest `kCapacity` of a series.
template <typename T, size_t kCapacity>
class Latest {
 public:
  void Add(const T& item) {
    if (items_.size() < kCapacity) {
      items_.push_back(item);
    } else {
      items_[oldest_] = item;
      oldest_ = (oldest_ + 1) % kCapacity;
    }
  }
  size_t size() const { return items_.size(); }
  // Oldest first.
  const T& operator[](size_t index) const { return items_[(oldest_ + index) % items_.size()]; }
  T& newest() { return items_[(oldest_ + items_.size() - 1) % items_.size()]; }

 private:
  std::vector<T> items_;
  size_t oldest_ = 0;
};

struct CycleRecord {
  struct Round {
    uint16_t db = 0;
    int sampled = 0;
    int dead = 0;
    std::optional<RoundOutcome> outcome;
  };
  struct Pick {
    KeyId key;
    uint32_t bucket;
    bool dead;
  };

  int64_t time_us = 0;
  CycleBegan began{};
  bool running = true;
  bool timed_out = false;
  int64_t used_ns = 0;
  int wanted = 0;
  int64_t round_count = 0;
  int64_t sampled = 0;
  int64_t expired = 0;
  Latest<Round, 32> rounds;
  std::vector<Pick> picks;        // Of the latest round.
  std::optional<Moment> verdict;  // The same.
};

struct EvictionRecord {
  int64_t time_us = 0;
  EvictionBegan began{};
  std::vector<Moment> sample;  // The latest.
  std::optional<Moment> victim;
  int64_t evicted = 0;
  int64_t freed_bytes = 0;
  std::optional<EvictionOutcome> outcome;
};

// A key that has just left memory.
struct Departure {
  int64_t time_us;
  KeyId key;
  uint16_t db;
  Removal removal;
  bool had_deadline;
};

// What a picture needs of the events so far, in bounded space. It is a value.
struct Digest {
  struct Numbered {
    int64_t serial;
    Moment moment;
  };

  // A VictimChosen has its rank.
  void Add(const Moment& moment);
  // Those that are still kept, in order.
  std::vector<const Numbered*> ToldAfter(int64_t serial) const;

  std::optional<CycleRecord> cycle;
  std::optional<EvictionRecord> eviction;
  std::array<int64_t, 10> victims_by_decile{};  // Of true LRU order, least recent first.
  Latest<Departure, 4096> departures;

  std::array<Latest<Numbered, 6>, 4> told;  // By Topic.
  int64_t lines_told = 0;
  std::optional<Moment> last_decision;  // The latest moment that has a topic.
  std::optional<Moment> last_request;   // The latest read or write.
  uint16_t active_db = 0;

 private:
  void AddToCycle(const Moment& moment);
  void AddToEviction(const Moment& moment);
};

}  // namespace evictlab
