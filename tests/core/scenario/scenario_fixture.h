#pragma once

#include <array>
#include <string>
#include <vector>

#include "traffic/scenario/scenario_source.h"

namespace evictlab {

// A scenario of ten seconds with these further top-level fields.
inline Scenario With(const std::string& fields, std::string_view variant = {}) {
  return ParseScenario(R"({"format": 1, "duration": "10s", )" + fields + "}", "s.json", variant);
}

// The same with one stream, named "k".
inline Scenario WithStream(const std::string& fields) {
  return With(R"("streams": [{"name": "k", )" + fields + "}]");
}

inline std::vector<Request> ReadAll(ScenarioSource& source, size_t batch = 1024) {
  std::vector<Request> all;
  std::vector<Request> some(batch);
  while (const size_t count = source.Read(some)) {
    all.insert(all.end(), some.begin(), some.begin() + static_cast<std::ptrdiff_t>(count));
  }
  return all;
}

// A scenario's requests, with times since the start.
struct Traffic {
  explicit Traffic(const Scenario& scenario, uint64_t seed = 1)
      : source(scenario, seed), requests(ReadAll(source)) {
    for (Request& request : requests) request.time_us -= kScenarioStartUs;
  }

  std::string NameOf(const Request& request) const { return source.names().NameOf(request.key); }
  int NumberOf(const Request& request) const {
    const std::string name = NameOf(request);
    return std::stoi(name.substr(name.find(':') + 1));
  }
  std::vector<int> Numbers() const {
    std::vector<int> numbers;
    for (const Request& request : requests) numbers.push_back(NumberOf(request));
    return numbers;
  }

  ScenarioSource source;
  std::vector<Request> requests;
};

}  // namespace evictlab
