#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "server/events.h"
#include "traffic/source.h"
#include "watch/line.h"

namespace evictlab {

class Server;

// Tells the expire cycles and evictions of a run in sentences, as they happen. Cycles that find
// nothing dead are told once for each quiet stretch. Pass it to Server::Watch; `server` and `names`
// must outlive it.
class Narrator : public Observer {
 public:
  using Sink = std::function<void(const Line&)>;

  Narrator(const Server& server, const KeyNames& names, Sink sink);
  ~Narrator() override;

  void On(const Event& event) override;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace evictlab
