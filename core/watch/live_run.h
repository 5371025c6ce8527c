#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "server/commands/interpreter.h"
#include "study/simulation.h"
#include "traffic/scenario/scenario_source.h"
#include "watch/digest.h"
#include "watch/recency.h"
#include "watch/script.h"

namespace evictlab {

// Runs a line of the console. Only builds that have a console pass one, so the others can leave
// the interpreter out.
using Console = std::optional<Reply> (*)(Interpreter&, std::string_view, CommandHost&, Language);

// A script being played, at one moment. It is a value, so a copy is a checkpoint.
//
// It moves in turns: the server waking by itself, a request, or one of the reader's inputs. How
// turns are grouped into calls, and which of them are watched, changes no result.
class LiveRun {
 public:
  // Unix time, and how many requests and inputs have been served by then.
  struct Position {
    static constexpr int64_t kAllDue = -1;  // Earlier requests, and inputs up to that very time.

    int64_t time_us = 0;
    int64_t served = kAllDue;
  };

  enum class Turn : uint8_t { kWake, kInput, kRequest };

  // What comes of a console line besides its reply, and what it may ask for.
  struct Exchange {
    Language language = Language::kEnglish;
    std::function<std::vector<Message>(KeyId)> story;
    std::optional<Reply> reply;
    std::optional<int64_t> advance_to_us;
  };

  // `script` must outlive the run and its copies. Inputs may be added to it that lie ahead.
  LiveRun(const Script& script, Console console);

  // Stops early, returning false, once work() has reached `work_limit`. Turns before
  // `watch_from_us` go by unwatched, which is several times faster.
  bool RunTo(Position goal, int64_t work_limit, int64_t watch_from_us, Observer* guest = nullptr);
  // Takes one turn, watched, unless it lies past `goal`. `guest` hears of each event after the
  // digest has. If it throws, the run stays as it was at that event, fit only to be looked at.
  std::optional<Turn> TakeTurn(Position goal, Observer* guest, Exchange* exchange = nullptr);

  // Takes back the input just served, which changed nothing and has left the script.
  void ForgetLastInput() {
    --inputs_served_;
    --served_;
  }

  Position position() const { return {time_us_, served_}; }
  // Whether a request of the present microsecond has been served, so that no input can join it.
  bool amid_requests() const { return last_request_us_ == time_us_; }
  // Grows with the processor time spent so far; a request counts about 1.
  int64_t work() const;
  // Roughly what a copy costs.
  int64_t MemoryBytes() const;

  const Server& server() const { return simulation_.server(); }
  const Simulation& simulation() const { return simulation_; }
  const KeyCatalog& catalog() const { return source_.catalog(); }
  const Recency& recency() const { return recency_; }
  const Digest& digest() const { return digest_; }
  // In whichever database has had a key of that name.
  std::optional<KeyId> FindKey(std::string_view name) const;

 private:
  class Watcher;
  class Host;

  int64_t next_input_us() const;
  std::optional<uint16_t> DatabaseOf(std::string_view name) const;
  std::optional<Turn> NextTurn(Position goal) const;
  void Wake(int64_t until_us);
  void ServeRequests(int64_t before_us, size_t at_most);
  void Serve(std::span<const Request> requests);
  void ServeInput(Exchange* exchange);
  void ServeReader(const ReaderRequest& asked);

  const Script* script_;
  Console console_;
  Simulation simulation_;
  ScenarioSource source_;
  Interpreter interpreter_;
  Recency recency_;
  Digest digest_;

  int64_t time_us_;
  int64_t served_ = 0;
  size_t inputs_served_ = 0;
  int64_t last_request_us_ = -1;
  int64_t work_ = 0;
};

}  // namespace evictlab
