#pragma once

#include <string>
#include <vector>

#include "base/message.h"
#include "study/advisor/evidence.h"
#include "study/page.h"
#include "study/simulation.h"

namespace evictlab {

// What a report says about the traffic, which a RunResult does not know. It is all safe to print.
struct Subject {
  std::string name;   // The scenario's, or the trace file's.
  std::string title;  // A scenario's only, as is the description.
  std::string description;
  std::vector<Check> checks;   // The real server beside the simulation.
  std::vector<Message> notes;  // What was assumed or skipped.
};

// What the reports of run, compare and sweep share.

// The title, and the facts of `run` but for the settings in `varied`.
Page StartPage(const Subject& subject, const RunResult& run, std::span<const Setting> varied);
// The checks and the notes, if there are any.
void AppendEvidence(Page& page, const Subject& subject);
// Those that are not empty, the first one strong.
std::vector<Page::Block> Paragraphs(std::vector<std::string> texts);

// For people: "11.4 MB", "78,058".
std::string ShowSetting(const Settings& settings, Setting setting);
// The same in a few words that stand alone: "maxmemory 11.4 MB", "allkeys-lru".
std::string FactOf(const Settings& settings, Setting setting);
// "1 key", "2 keys".
std::string Counted(int64_t count, const std::string& noun);
// 0 if `whole` is.
double ShareOf(int64_t part, int64_t whole);
// Never rounds a real share to nothing, or to everything.
std::string ShowShare(double share);

// Zero is a faint dash, and a column of nothing but those can be dropped.
Page::Cell CountCell(int64_t count, Tone tone = Tone::kPlain);
Page::Cell HitRatioCell(const Counters& counters, Tone tone = Tone::kPlain);
void DropEmptyColumns(Page::Table& table);

}  // namespace evictlab
