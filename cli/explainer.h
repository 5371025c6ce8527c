#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "study/page.h"
#include "study/simulation.h"
#include "watch/key_story.h"
#include "watch/narrator.h"

namespace evictlab {

struct ExplainRequest {
  bool narrate = false;
  int64_t from_us = 0;  // Since the start of the run.
  // Every episode, up to so many steps. Without it, a digest: a few of each kind.
  std::optional<int64_t> steps;
  std::vector<std::string> keys;
};

// Watches a simulation for --explain and --explain-key, for as long as there is more to tell.
class Explainer final : public Observer {
 public:
  Explainer(ExplainRequest request, Simulation& simulation, const KeyNames& names);
  Explainer(const Explainer&) = delete;
  Explainer& operator=(const Explainer&) = delete;
  ~Explainer() override;

  void On(const Event& event) override;

  // Once the simulation has finished.
  std::vector<Page::Section> Sections() const;

 private:
  void Collect(const Line& line);
  Page::Section Narration() const;
  Page::Log LogOf(const std::vector<Line>& lines) const;

  ExplainRequest request_;
  Simulation& simulation_;
  std::optional<Narrator> narrator_;
  std::vector<Line> lines_;
  int64_t steps_heard_ = 0;
  bool cut_short_ = false;

  // The digest. An episode is a line at depth 0 and those beneath it.
  std::map<std::string_view, int> episodes_by_kind_;
  bool skipping_ = false;

  std::deque<KeyStory> stories_;
};

}  // namespace evictlab
