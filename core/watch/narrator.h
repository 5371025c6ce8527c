#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "server/events.h"
#include "traffic/source.h"
#include "watch/line.h"
#include "watch/moment.h"
#include "watch/recency.h"

namespace evictlab {

// Tells the expire cycles and evictions of a run in sentences, as they happen. A long one is told
// by its beginning and its end, and cycles that find nothing dead are told once for each quiet
// stretch. Pass it to Server::Watch; `server` and `names` must outlive it.
class Narrator : public Observer {
 public:
  using Sink = std::function<void(const Line&)>;

  Narrator(const Server& server, const KeyNames& names, Sink sink);

  void On(const Event& event) override;

 private:
  void OnExpiry(const Moment& moment);
  void EndCycle(const Moment& moment, const CycleEnded& cycle);
  void OnEviction(Moment moment);
  void Tell(const Moment& moment) { sink_(Narrate(moment, names_)); }

  const Server& server_;
  const KeyNames& names_;
  Sink sink_;
  Recency recency_;

  // A cycle is held back until it is known to have found something.
  std::vector<Moment> cycle_;
  std::optional<Moment> last_round_;
  int64_t rounds_ = 0;
  int dead_keys_named_ = 0;
  bool quiet_ = false;

  // So is the start of an eviction: a full server may refuse thousands of commands alike.
  std::optional<Moment> eviction_began_;
  int64_t victims_ = 0;
  bool stuck_ = false;
  bool rejection_told_ = false;
};

}  // namespace evictlab
