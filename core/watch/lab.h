#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "watch/checkpoints.h"
#include "watch/key_story.h"
#include "watch/live_run.h"
#include "watch/script.h"

namespace evictlab {

// kWorking: the bound on work came first, and the same call goes on from there.
enum class Headway : uint8_t { kDone, kWorking, kEnded };

// Where a step stops: at any decision, at one of a mechanism's, or at the end of something.
enum class StepKind : uint8_t {
  kDecision,
  kExpiryDecision,
  kEvictionDecision,
  kRound,
  kCycle,
  kEviction,
  kRequest,
};

// A scenario running live: it can be played, stepped, changed and wound back. Times are
// microseconds since the start. `work` bounds a call, counted as LiveRun::work() is, though a turn
// once begun is finished. A call that throws InputError has changed nothing.
//
// The server runs a whole cycle or eviction in one call. To pause inside one, a copy of the run is
// stopped dead at the decision and shown, while the run itself waits at the start of that turn.
class Lab {
 public:
  // Call Resume() until the lab is no longer busy().
  explicit Lab(Script script, Console console = nullptr);
  Lab(const Lab&) = delete;
  Lab& operator=(const Lab&) = delete;

  // ---- Moving

  // Plays on. If it falls short, the rest is forgotten.
  Headway Advance(int64_t by_us, int64_t work);
  Headway Step(StepKind kind, int64_t work);
  Headway StepBack(int64_t work);
  Headway Seek(int64_t time_us, int64_t work);
  // Goes on with a seek or a replay.
  Headway Resume(int64_t work);

  // ---- Changing. An input drops those that lay ahead of it.

  // Returns notes for the reader. It may leave the lab busy().
  std::vector<Message> Set(Assignment assignment, bool from_start);
  // Returns what came of it.
  Message Ask(const ReaderRequest& request);
  // Empty for a blank line. ADVANCE leaves the lab busy().
  std::optional<Reply> Command(std::string line, Language language);
  void Reset(bool keep_settings);

  // ---- Looking

  const LiveRun& shown() const { return paused_events_ > 0 ? *paused_ : *present_; }
  const Script& script() const { return script_; }
  const Checkpoints& checkpoints() const { return checkpoints_; }
  int64_t time_us() const;
  bool busy() const { return goal_.has_value(); }
  bool paused() const { return paused_events_ > 0; }
  bool ended() const { return !busy() && time_us() >= script_.duration_us; }
  bool has_console() const { return console_ != nullptr; }
  // Changes whenever shown() does.
  int64_t revision() const { return revision_; }

  // The key's life up to the present, by replay. Empty if `work` ran out first; call again.
  std::optional<std::vector<Line>> Story(KeyId key, int64_t work);

 private:
  // A position, and how many events of the next turn have been seen.
  struct Mark {
    LiveRun::Position position;
    int64_t events = 0;
  };
  struct StoryReplay {
    StoryReplay(const LiveRun& start, KeyId followed)
        : key(followed), run(start), story(run.server(), run.catalog(), key) {}

    KeyId key;
    LiveRun run;
    KeyStory story;
  };

  LiveRun::Position end() const { return {kScenarioStartUs + script_.duration_us}; }
  int64_t WatchFrom(int64_t goal_us) const;
  Headway Settled() const { return ended() ? Headway::kEnded : Headway::kDone; }
  void Restart(int64_t time_us);
  void HeadFor(Mark goal);
  bool RunPresent(LiveRun::Position goal, int64_t work, int64_t watch_from_us);
  void PauseAfter(int64_t events);
  int64_t NextInputUs() const;
  void Log(Input input);
  int64_t ReachNextInput();
  void ServeNow(Input input, LiveRun::Exchange* exchange);
  std::vector<Message> StoryForConsole(KeyId key, LiveRun::Position until) const;
  void PlayOnTo(int64_t time_us);

  Script script_;
  const Assignments first_overrides_;
  Console console_;
  // Small runs are always watched, so that their past is told in full.
  bool small_ = false;
  int64_t watched_stretch_us_ = 0;

  std::unique_ptr<LiveRun> present_;
  std::unique_ptr<LiveRun> paused_;
  int64_t paused_events_ = 0;
  Checkpoints checkpoints_;
  std::optional<Mark> goal_;
  std::vector<Mark> steps_;  // Where each step began.
  bool step_unfinished_ = false;
  std::unique_ptr<StoryReplay> story_;
  int64_t revision_ = 0;
};

}  // namespace evictlab
