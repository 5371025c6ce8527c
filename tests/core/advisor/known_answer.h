#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/random.h"
#include "study/advisor/advice.h"

namespace evictlab::testing {

// An application whose whole history is known, so that the simulator gives the right answer, while
// the advisor is shown only what MONITOR and INFO would have shown of its last seconds.
class KnownAnswer {
 public:
  static constexpr int64_t kStartUs = 1'800'000'000 * kUsPerSecond;

  KnownAnswer(double past_seconds, double window_seconds);

  // Calls `at` with the time of each of `rate` arrivals a second.
  void Every(double rate, const std::function<void(double seconds)>& at);
  // A read that is filled after a miss. Keys are named PREFIX:NUMBER.
  void Cached(double seconds, const std::string& prefix, uint32_t number, int64_t ttl_ms = 0);
  void Send(double seconds, Op op, const std::string& prefix, uint32_t number, int64_t ttl_ms = 0);

  // Runs the history on a server and records the window.
  void Capture(const Assignments& server);
  double TrueHitRatio(const Settings& settings) const;

  std::unique_ptr<Trace> OpenLog() const;
  // With both INFO dumps, about the captured server.
  Question Ask(double target) const;
  Advice Advise(const Question& question) const { return evictlab::Advise(*OpenLog(), question); }

  Random random{7};

 private:
  void Add(double seconds, Request request, const std::string& prefix, uint32_t number);
  void Log(const Request& request, bool missed);

  int64_t window_us_;  // When it begins.
  int64_t end_us_;
  std::vector<Request> history_;
  std::vector<std::string> prefixes_;    // By KeyClass.
  std::vector<std::vector<KeyId>> ids_;  // By KeyClass and number, plus one.
  std::vector<std::string> names_;       // By KeyId.
  std::string log_;
  std::vector<Info> dumps_;
};

// Draws ranks from 0, the most popular, with Zipf's law.
class Zipf {
 public:
  Zipf(uint32_t keys, double exponent);
  uint32_t operator()(Random& random) const;

 private:
  std::vector<double> cumulative_;
};

// A server with room for `data_bytes` besides its own needs.
Assignments ServerWith(Policy policy, int64_t data_bytes);

}  // namespace evictlab::testing
