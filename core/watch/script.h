#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/message.h"
#include "server/settings.h"
#include "traffic/scenario/scenario.h"

namespace evictlab {

// What a live run can hold, so that it fits in a browser's tab.
inline constexpr int64_t kMaxLiveKeys = 4'000'000;
inline constexpr int64_t kMaxLiveRequests = 2'000'000'000;
inline constexpr size_t kMaxInputs = 5'000;
inline constexpr size_t kMaxLineBytes = 4'096;
inline constexpr int64_t kMaxRepeats = 100'000;

struct ReaderOp {
  Op op;
  std::string_view command;
};
inline constexpr std::array<ReaderOp, 6> kReaderOps{{{Op::kGet, "GET"},
                                                     {Op::kSet, "SET"},
                                                     {Op::kDelete, "DEL"},
                                                     {Op::kExpire, "EXPIRE"},
                                                     {Op::kPersist, "PERSIST"},
                                                     {Op::kFlushAll, "FLUSHALL"}}};

// A request that the reader makes with a button. Its op is one of kReaderOps.
struct ReaderRequest {
  Op op = Op::kGet;
  std::string key;
  int64_t value_bytes = 100;
  int64_t ttl_ms = 0;
  int64_t times = 1;
};

struct ConsoleLine {
  std::string text;
};

// Something that the reader did. It comes before any traffic of the same microsecond.
struct Input {
  int64_t time_us = 0;  // Since the start.
  std::variant<Assignment, ReaderRequest, ConsoleLine> what;
};

// Everything that decides a live run: replaying it gives the same run again.
struct Script {
  Scenario scenario;
  std::string builtin;    // "NAME" or "NAME:VARIANT", if the scenario is a built-in one.
  Assignments overrides;  // They win over the scenario's settings.
  uint64_t seed = 0;
  int64_t duration_us = 0;
  std::vector<Input> inputs;  // In order of time.
  // Where a lab opens, if not just after the scenario's keys are loaded.
  std::optional<int64_t> open_at_us;

  void Override(Assignment assignment);
  const Profile& profile() const;

  // Without what the profile lacks.
  Assignments Fitted(Assignments assignments) const;
  // The scenario without the settings that the profile lacks.
  Scenario FittedScenario() const;
  // Throws InputError for an override that the profile lacks.
  Settings FirstSettings() const;
  // Takes out the overrides and inputs that the profile lacks, and says what it or FittedScenario
  // leaves out.
  std::vector<Message> FitToProfile();

  // Throws InputError if the run is too large, or cannot be run live.
  void Check() const;
};

// Throws InputError if a live run cannot have the value.
void CheckLive(Assignment assignment);
// As the reader would type it.
std::string Spell(const Input& input);

}  // namespace evictlab
