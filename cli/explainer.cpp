#include "explainer.h"

#include <utility>

#include "base/text.h"
#include "study/subject.h"

namespace evictlab {
namespace {

constexpr int kEpisodesOfAKind = 2;
// Watching is slow, so the digest does not wait for ever for something new.
constexpr int64_t kStepsHeardForDigest = 100'000;

}  // namespace

Explainer::Explainer(ExplainRequest request, Simulation& simulation, const KeyNames& names)
    : request_(std::move(request)), simulation_(simulation) {
  if (request_.narrate) {
    narrator_.emplace(simulation.server(), names, [this](const Line& line) { Collect(line); });
  }
  for (const std::string& key : request_.keys)
    stories_.emplace_back(simulation.server(), names, key);
  simulation.server().Watch(this);
}

Explainer::~Explainer() { simulation_.server().Watch(nullptr); }

void Explainer::On(const Event& event) {
  if (narrator_ && !cut_short_) narrator_->On(event);
  for (KeyStory& story : stories_) story.On(event);
  if (cut_short_ && stories_.empty()) simulation_.server().Watch(nullptr);
}

void Explainer::Collect(const Line& line) {
  // The narration never opens in the middle of a cycle.
  const bool may_open =
      line.depth == 0 && line.time_us >= simulation_.plan().start_us + request_.from_us;
  if (lines_.empty() && !may_open) return;
  ++steps_heard_;
  if (request_.steps) {
    cut_short_ = steps_heard_ > *request_.steps;
  } else if (line.depth == 0) {
    cut_short_ |= steps_heard_ > kStepsHeardForDigest;
    skipping_ = ++episodes_by_kind_[line.text.id()] > kEpisodesOfAKind;
  }
  if (!cut_short_ && !skipping_) lines_.push_back(line);
}

std::vector<Page::Section> Explainer::Sections() const {
  std::vector<Page::Section> sections;
  if (narrator_) sections.push_back(Narration());
  for (size_t i = 0; i < stories_.size(); ++i) {
    Page::Section& section =
        sections.emplace_back(Page::Section{"The life of " + Printable(request_.keys[i], 60)});
    if (stories_[i].found()) {
      section.blocks.emplace_back(LogOf(stories_[i].Lines(simulation_.server().now_us())));
    } else {
      section.blocks.emplace_back(Page::Paragraph{"No request of this run named that key."});
    }
  }
  return sections;
}

Page::Section Explainer::Narration() const {
  Page::Section section{"Step by step"};
  if (lines_.empty()) {
    section.blocks.emplace_back(
        Page::Paragraph{std::string("There was no expire cycle or eviction to tell of") +
                        (request_.from_us > 0 ? " after that moment." : ".")});
    return section;
  }
  section.blocks.emplace_back(LogOf(lines_));
  if (steps_heard_ > std::ssize(lines_)) {
    const std::string extent = request_.steps
                                   ? "Stopped after " + Counted(*request_.steps, "step") + "."
                                   : "These are the first examples of each kind.";
    section.blocks.emplace_back(
        Page::Paragraph{extent + " --explain-steps N tells them all, up to N steps, and "
                                 "--explain-from TIME starts later.",
                        Tone::kFaint});
  }
  return section;
}

Page::Log Explainer::LogOf(const std::vector<Line>& lines) const {
  Page::Log log;
  for (const Line& line : lines) {
    Page::Log::Entry entry{.text = line.text.English(), .depth = line.depth};
    if (line.depth == 0) {
      const auto elapsed_us = static_cast<double>(line.time_us - simulation_.plan().start_us);
      entry.time = FormatFixed(elapsed_us / kUsPerSecond, 3) + " s";
      if (line.topic == Topic::kExpiry) entry.tone = Tone::kExpiry;
      if (line.topic == Topic::kEviction) entry.tone = Tone::kEviction;
    }
    log.entries.push_back(std::move(entry));
  }
  return log;
}

}  // namespace evictlab
