#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "server/events.h"
#include "traffic/source.h"
#include "watch/line.h"

namespace evictlab {

class Server;

// One key's life: written, read, sampled, dead, removed, and whom it lost to. Runs of like events
// become one line, and a long story keeps its beginning and its end. Pass it to Server::Watch from
// the start of the run; `server` and `names` must outlive it.
class KeyStory : public Observer {
 public:
  // Follows the key called `name`, in whichever database it first appears.
  KeyStory(const Server& server, const KeyNames& names, std::string name);
  ~KeyStory() override;

  void On(const Event& event) override;

  // False if the run has not used the key.
  bool found() const;
  // The story so far, closed by the key's state at `now_us`.
  std::vector<Line> Lines(int64_t now_us) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace evictlab
