#include "shell_session.h"

#include <fmt/format.h>

#include <utility>

#include "terminal.h"
#include "traffic/scenario/scenario_source.h"
#include "watch/key_story.h"

namespace evictlab {

ShellSession::ShellSession(const Settings& settings, uint64_t seed)
    : first_settings_(settings),
      seed_(seed),
      now_us_(kScenarioStartUs),
      server_(settings, seed, now_us_),
      costs_(MakeWorkFree()) {}

std::optional<Reply> ShellSession::Execute(std::string line) {
  std::optional<Reply> reply = interpreter_.Execute(line, *this);
  lines_.push_back(std::move(line));
  return reply;
}

int64_t ShellSession::elapsed_us() const { return now_us_ - kScenarioStartUs; }

// Typed commands take no time, but the server's own work does, or no budget would ever run out.
void ShellSession::AdvanceTo(int64_t time_us) {
  for (const Assignment cost : costs_) server_.Configure(cost);
  now_us_ = time_us;
  server_.AdvanceTo(time_us + 1);  // What falls due at that very moment runs too.
  server_.store().RefreshLruClock();
  costs_ = MakeWorkFree();
}

// Returns the costs as they were.
Assignments ShellSession::MakeWorkFree() {
  Assignments costs;
  for (const SettingInfo& info : AllSettings()) {
    if (info.group != SettingGroup::kCost) continue;
    costs.push_back({info.setting, server_.settings()[info.setting]});
    server_.Configure({info.setting, 0});
  }
  return costs;
}

CommandHost::Key ShellSession::Identify(std::string_view name, uint16_t db) {
  const KeyId id = catalog_.Intern(name, db);
  return {id, catalog_.ClassOf(id)};
}

std::vector<Message> ShellSession::StoryOf(KeyId key) {
  if (replaying_) return {};
  ShellSession again(first_settings_, seed_);
  again.replaying_ = true;
  KeyStory story(again.server_, catalog_, key);
  again.server_.Watch(&story);
  for (const std::string& line : lines_) again.interpreter_.Execute(line, again);

  std::vector<Message> told;
  for (const Line& line : story.Lines(now_us_)) {
    const double seconds = static_cast<double>(line.time_us - kScenarioStartUs) / kUsPerSecond;
    std::string text = Wrap(line.text.English(), fmt::format("{:9.3f} s  ", seconds));
    text.pop_back();
    told.emplace_back(std::move(text));
  }
  return told;
}

}  // namespace evictlab
