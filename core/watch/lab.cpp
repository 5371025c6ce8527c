#include "watch/lab.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "phrases/lab.h"
#include "phrases/narration.h"

namespace evictlab {
namespace {

using Position = LiveRun::Position;

constexpr int64_t kAllTheWork = int64_t{1} << 60;
constexpr int64_t kWatchAll = 0;
// At speed, only this much is watched at each end of a call: no picture could show more.
constexpr int64_t kWatchedWork = 2'000;
constexpr double kWatchedRequests = 500;
constexpr int64_t kLongestWatchedUs = 10 * kUsPerSecond;
constexpr int64_t kSmallRunTurns = 30'000;
constexpr size_t kMaxStepsBack = 10'000;

bool StopsAt(StepKind kind, const Event& event) {
  switch (kind) {
    case StepKind::kDecision:
      return TopicOf(event).has_value() && !IsFlush(event);
    case StepKind::kExpiryDecision:
      return TopicOf(event) == Topic::kExpiry;
    case StepKind::kEvictionDecision:
      return TopicOf(event) == Topic::kEviction;
    case StepKind::kRound:
      return std::holds_alternative<RoundEnded>(event);
    case StepKind::kCycle:
      return std::holds_alternative<CycleEnded>(event);
    case StepKind::kEviction:
      return std::holds_alternative<EvictionEnded>(event);
    case StepKind::kRequest:
      break;
  }
  return false;
}

// What a request came to, without the steps on the way.
bool IsOutcome(const Event& event) {
  return TopicOf(event) == Topic::kRequest || std::holds_alternative<KeyRemoved>(event) ||
         std::holds_alternative<VictimChosen>(event) ||
         std::holds_alternative<WriteRejected>(event);
}

// The old run goes first, so that the copy can have its memory. Assigning would do as well, at the
// price of twice the code in the element's script.
void Replace(std::unique_ptr<LiveRun>& run, const LiveRun& with) {
  run.reset();
  run = std::make_unique<LiveRun>(with);
}

struct Paused {};

// Lets `skip` events of the first turn pass, and then stops the run at the first of `kind`, or
// at once if there is no kind.
struct Stopper final : Observer {
  Stopper(int64_t events_to_skip, std::optional<StepKind> stop_at)
      : skip(events_to_skip), kind(stop_at) {}

  void On(const Event& event) override {
    if (++events > skip && (!kind || StopsAt(*kind, event))) throw Paused{};
  }

  int64_t skip;
  std::optional<StepKind> kind;
  int64_t events = 0;
};

// Just after the scenario's keys are loaded, unless that takes long enough to be worth watching.
int64_t OpeningUs(const Scenario& scenario) {
  int64_t keys = 0;
  for (const Stream& stream : scenario.streams) keys += stream.preload;
  const int64_t loaded_us = keys * kPreloadGapUs;
  return loaded_us > 0 && loaded_us <= kUsPerSecond ? loaded_us : 1;
}

}  // namespace

Lab::Lab(Script script, Console console)
    : script_(std::move(script)), first_overrides_(script_.overrides), console_(console) {
  script_.Check();
  for (const Input& input : script_.inputs) {
    if (!has_console() && std::holds_alternative<ConsoleLine>(input.what)) {
      Refuse(phrases::lab::kNoConsole);
    }
  }
  Restart(script_.open_at_us.value_or(OpeningUs(script_.scenario)));
}

int64_t Lab::time_us() const {
  return (paused() ? paused_->server().now_us() : present_->position().time_us) - kScenarioStartUs;
}

void Lab::Restart(int64_t time_us) {
  story_.reset();
  steps_.clear();
  present_ = std::make_unique<LiveRun>(script_, console_);
  checkpoints_.StartAgain(*present_);

  const ScenarioSize size = EstimateSize(script_.scenario, script_.duration_us);
  const int64_t wakes =
      script_.duration_us / kUsPerSecond * present_->server().settings().EffectiveHz();
  small_ = size.requests + wakes <= kSmallRunTurns;
  watched_stretch_us_ = static_cast<int64_t>(std::min<double>(
      kLongestWatchedUs, kWatchedRequests * kUsPerSecond / std::max(size.peak_rate, 1.0)));
  HeadFor({{kScenarioStartUs + std::min(time_us, script_.duration_us)}});
}

int64_t Lab::WatchFrom(int64_t goal_us) const {
  return small_ ? kWatchAll : goal_us - watched_stretch_us_;
}

void Lab::HeadFor(Mark goal) {
  const Position now = present_->position();
  const Position to = goal.position;
  const bool behind =
      to.served == Position::kAllDue
          ? to.time_us < now.time_us || (to.time_us == now.time_us && present_->amid_requests())
          : to.time_us < now.time_us || to.served < now.served;
  const LiveRun& checkpoint = checkpoints_.Before(to.time_us - (small_ ? 0 : watched_stretch_us_));
  if (behind || checkpoint.position().time_us > now.time_us) Replace(present_, checkpoint);
  goal_ = goal;
  paused_events_ = 0;
  step_unfinished_ = false;
  ++revision_;
}

bool Lab::RunPresent(Position goal, int64_t work, int64_t watch_from_us) {
  ++revision_;
  const int64_t limit = present_->work() + work;
  while (true) {
    const int64_t slice_limit = std::min(limit, present_->work() + Checkpoints::kFirstSpacing / 4);
    const bool arrived = present_->RunTo(goal, slice_limit, watch_from_us);
    checkpoints_.Offer(*present_);
    if (arrived || present_->work() >= limit) return arrived;
  }
}

Headway Lab::Resume(int64_t work) {
  if (!goal_) return Settled();
  if (!RunPresent(goal_->position, work, WatchFrom(goal_->position.time_us))) {
    return Headway::kWorking;
  }
  if (goal_->events > 0) PauseAfter(goal_->events);
  goal_.reset();
  return Settled();
}

Headway Lab::Seek(int64_t time_us, int64_t work) {
  steps_.clear();
  time_us = std::min(std::max(time_us, OpeningUs(script_.scenario)), script_.duration_us);
  HeadFor({{kScenarioStartUs + time_us}});
  return Resume(work);
}

Headway Lab::Advance(int64_t by_us, int64_t work) {
  if (busy()) return Resume(work);
  if (by_us <= 0) return Settled();
  const Position goal{kScenarioStartUs + std::min(time_us() + std::min(by_us, script_.duration_us),
                                                  script_.duration_us)};
  steps_.clear();
  step_unfinished_ = false;
  paused_events_ = 0;
  paused_.reset();

  const int64_t edge = std::min(kWatchedWork, work / 3 + 1);
  const bool arrived = RunPresent(goal, edge, kWatchAll) ||
                       RunPresent(goal, work - 2 * edge, WatchFrom(goal.time_us)) ||
                       RunPresent(goal, edge, kWatchAll);
  return arrived ? Settled() : Headway::kWorking;
}

void Lab::PauseAfter(int64_t events) {
  Replace(paused_, *present_);
  Stopper stopper(events - 1, std::nullopt);
  try {
    paused_->TakeTurn(end(), &stopper);
  } catch (const Paused&) {
    paused_events_ = events;
  }
}

Headway Lab::Step(StepKind kind, int64_t work) {
  if (busy()) {
    Resume(work);
    return Headway::kWorking;
  }
  if (!std::exchange(step_unfinished_, false) && !(ended() && !paused())) {
    if (steps_.size() == kMaxStepsBack) steps_.erase(steps_.begin());
    steps_.push_back({present_->position(), paused_events_});
  }
  ++revision_;
  Replace(paused_, *present_);
  Stopper stopper(std::exchange(paused_events_, 0), kind);
  const int64_t limit = paused_->work() + work;
  int64_t turns = 0;
  try {
    for (;; ++turns, stopper.skip = stopper.events = 0) {
      const std::optional<LiveRun::Turn> turn = paused_->TakeTurn(end(), &stopper);
      if (!turn) paused_->RunTo(end(), kAllTheWork, kWatchAll);
      if (!turn || (kind == StepKind::kRequest && turn != LiveRun::Turn::kWake)) break;
      step_unfinished_ = paused_->work() >= limit;
      if (step_unfinished_) break;
    }
  } catch (const Paused&) {
    for (; turns > 0; --turns) present_->TakeTurn(end(), nullptr);
    checkpoints_.Offer(*present_);
    paused_events_ = stopper.events;
    return Headway::kDone;
  }
  std::swap(present_, paused_);
  checkpoints_.Offer(*present_);
  return step_unfinished_ ? Headway::kWorking : Settled();
}

Headway Lab::StepBack(int64_t work) {
  if (!busy() && !steps_.empty()) {
    HeadFor(steps_.back());
    steps_.pop_back();
  }
  return Resume(work);
}

// The first moment from now at which an input can come before that microsecond's traffic.
int64_t Lab::NextInputUs() const {
  if (goal_) return goal_->position.time_us - kScenarioStartUs + (goal_->events > 0 ? 1 : 0);
  if (paused()) return time_us() + 1;
  return time_us() + (present_->amid_requests() ? 1 : 0);
}

void Lab::Log(Input input) {
  std::erase_if(script_.inputs, [&](const Input& old) { return old.time_us > input.time_us; });
  if (script_.inputs.size() >= kMaxInputs) Refuse(phrases::lab::kTooManyInputs, kMaxInputs);
  checkpoints_.DropFrom(kScenarioStartUs + input.time_us);
  story_.reset();
  steps_.clear();
  script_.duration_us = std::max(script_.duration_us, input.time_us);
  script_.inputs.push_back(std::move(input));
}

// Finishes whatever is paused or under way, and returns the time.
int64_t Lab::ReachNextInput() {
  HeadFor({{kScenarioStartUs + NextInputUs()}});
  Resume(kAllTheWork);
  return time_us();
}

void Lab::ServeNow(Input input, LiveRun::Exchange* exchange) {
  Log(std::move(input));
  present_->TakeTurn({present_->position().time_us}, nullptr, exchange);
}

std::vector<Message> Lab::Set(Assignment assignment, bool from_start) {
  CheckLive(assignment);
  const SettingInfo& info = Describe(assignment.setting);
  if (info.live && !from_start) {
    Settings(shown().server().settings()).Set(assignment);
    const int64_t at_us = NextInputUs();
    Log({at_us, assignment});
    const bool was_busy = busy();
    HeadFor({{kScenarioStartUs + at_us}});
    if (!was_busy) Resume(kAllTheWork);
    return {};
  }

  Script changed = script_;
  changed.Override(assignment);
  std::erase_if(changed.inputs, [&](const Input& input) {
    const auto* earlier = std::get_if<Assignment>(&input.what);
    return earlier != nullptr && earlier->setting == assignment.setting;
  });
  std::vector<Message> notes;
  if (assignment.setting == Setting::kProfile) notes = changed.FitToProfile();
  changed.Check();
  if (!from_start) notes.push_back(Say(phrases::lab::kReplayed, info.name));
  const int64_t now_us = NextInputUs();
  script_ = std::move(changed);
  Restart(now_us);
  return notes;
}

Message Lab::Ask(const ReaderRequest& request) {
  const int64_t at_us = ReachNextInput();
  const int64_t told_before = present_->digest().lines_told;
  ServeNow({at_us, request}, nullptr);

  Message outcome;
  for (const Digest::Numbered* line : present_->digest().ToldAfter(told_before)) {
    if (!IsOutcome(line->moment.event)) continue;
    Message told = Narrate(line->moment, present_->catalog()).text;
    const bool alone = outcome.empty() || request.times > 1;
    outcome = alone ? std::move(told) : Say(phrases::narrate::kThen, outcome, std::move(told));
  }
  return outcome.empty() ? phrases::narrate::kNothingChanged : outcome;
}

std::vector<Message> Lab::StoryForConsole(KeyId key, Position until) const {
  StoryReplay replay(checkpoints_.Before(0), key);
  replay.run.RunTo(until, kAllTheWork, kWatchAll, &replay.story);
  std::vector<Message> lines;
  for (Line& told : replay.story.Lines(until.time_us)) {
    lines.push_back(Say(phrases::story::kAt, FormatDurationUs(told.time_us - kScenarioStartUs),
                        std::move(told.text)));
  }
  return lines;
}

void Lab::PlayOnTo(int64_t time_us) {
  if (time_us > script_.duration_us) {
    Script longer = script_;
    longer.duration_us = time_us;
    longer.Check();
    script_.duration_us = time_us;
    small_ = false;
  }
  HeadFor({{kScenarioStartUs + time_us}});
}

std::optional<Reply> Lab::Command(std::string line, Language language) {
  if (!has_console()) Refuse(phrases::lab::kNoConsole);
  if (line.size() > kMaxLineBytes) Refuse(phrases::lab::kLineTooLong, kMaxLineBytes);
  const int64_t at_us = ReachNextInput();
  const std::vector<Input> inputs_before = script_.inputs;
  const int64_t commands_before = present_->server().stats().commands;
  const Position before = present_->position();

  LiveRun::Exchange exchange{.language = language,
                             .story = [&](KeyId key) { return StoryForConsole(key, before); }};
  try {
    ServeNow({at_us, ConsoleLine{std::move(line)}}, &exchange);
    // A line that the server never ran is not kept: a mistyped one may hold a password.
    const bool refused = !exchange.reply || exchange.reply->kind == Reply::kError;
    if (exchange.advance_to_us ||
        (refused && present_->server().stats().commands == commands_before)) {
      script_.inputs = inputs_before;
      present_->ForgetLastInput();
    }
    if (exchange.advance_to_us) PlayOnTo(*exchange.advance_to_us - kScenarioStartUs);
  } catch (const InputError& error) {
    script_.inputs = inputs_before;
    Replace(present_, checkpoints_.Before(before.time_us));
    HeadFor({before});
    return Reply::Error("ERR " + error.message().In(language));
  }
  return exchange.reply;
}

void Lab::Reset(bool keep_settings) {
  if (keep_settings) {
    for (const Input& input : script_.inputs) {
      const auto* assignment = std::get_if<Assignment>(&input.what);
      if (assignment != nullptr && input.time_us <= NextInputUs()) script_.Override(*assignment);
    }
  } else {
    script_.overrides = first_overrides_;
  }
  script_.inputs.clear();
  script_.duration_us = script_.scenario.duration_us;
  Restart(OpeningUs(script_.scenario));
}

std::optional<std::vector<Line>> Lab::Story(KeyId key, int64_t work) {
  // A turn that is paused is told to its end.
  const Position goal =
      paused() ? Position{kScenarioStartUs + NextInputUs()} : present_->position();
  const auto is_past_goal = [&](Position at) {
    return at.time_us > goal.time_us || (!paused() && at.served > goal.served);
  };
  if (!story_ || story_->key != key || is_past_goal(story_->run.position())) {
    story_ = std::make_unique<StoryReplay>(checkpoints_.Before(0), key);
  }
  if (!story_->run.RunTo(goal, story_->run.work() + work, kWatchAll, &story_->story)) {
    return std::nullopt;
  }
  return story_->story.Lines(goal.time_us);
}

}  // namespace evictlab
