#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/events.h"
#include "traffic/source.h"
#include "watch/line.h"
#include "watch/moment.h"
#include "watch/recency.h"

namespace evictlab {

// One key's life: written, read, sampled, dead, removed, and whom it lost to. Runs of like events
// become one line, and a long story keeps its beginning and its end. Pass it to Server::Watch from
// the start of the run; `server` and `names` must outlive it.
class KeyStory : public Observer {
 public:
  // Follows the key called `name`, in whichever database it first appears.
  KeyStory(const Server& server, const KeyNames& names, std::string name);
  KeyStory(const Server& server, const KeyNames& names, KeyId key);

  void On(const Event& event) override;

  // False if the run has not used the key.
  bool found() const { return !chapters_.empty(); }
  // The story so far, closed by the key's state at `now_us`.
  std::vector<Line> Lines(int64_t now_us) const;

 private:
  // Something that happened `times` times between the line's time and `last_us`.
  struct Chapter {
    Line line;
    const Phrase* routine = nullptr;  // Set if repeats are merged.
    int64_t times = 1;
    int64_t last_us = 0;
  };

  void OnOwn(const Moment& moment);
  void OnRemoved(const Moment& moment, Removal removal);
  void OnVictim(const Moment& moment, const VictimChosen& victim);
  void NoteDeath();
  Line DeathLine() const;
  void Add(Topic topic, Message text);
  void AddRoutine(Topic topic, const Phrase& routine, Message text);
  void Append(Chapter chapter);

  const Server& server_;
  const KeyNames& names_;
  std::string name_;
  KeyId key_ = kNoKey;
  KeyId names_checked_ = 0;
  Recency recency_;

  std::vector<Chapter> chapters_;
  int64_t left_out_ = 0;

  int64_t deadline_ms_ = kNoDeadline;  // Until its passing has been told.
  std::optional<Moment> sample_;       // Until the victim is chosen.
  bool used_since_pooled_ = false;
};

}  // namespace evictlab
