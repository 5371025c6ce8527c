#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/text.h"
#include "traffic/evidence/conf.h"
#include "traffic/evidence/info.h"
#include "traffic/trace/trace.h"

// What holds for any bytes at all: a reader refuses them in harmless words, or gives something
// valid. The fuzzers and the seeded tests share these checks, which throw std::logic_error.
namespace evictlab::checks {

inline void Require(bool condition, const char* what) {
  if (!condition) throw std::logic_error(what);
}

inline void RequireHarmless(const Message& message) {
  for (const Language language : {Language::kEnglish, Language::kChinese}) {
    const std::string text = message.In(language);
    Require(Printable(text, SIZE_MAX) == text, "a message holds raw bytes");
  }
}

inline void CheckRequests(Trace& trace) {
  constexpr int kMaxBatches = 1'000;  // One row of Meta's may stand for a million requests.
  std::vector<Request> batch(61);
  std::vector<Request> first_uses;
  int64_t last_us = trace.start_us();
  Require(last_us % kUsPerSecond == 0, "the start is not a whole second");
  for (int i = 0; i < kMaxBatches; ++i) {
    const size_t count = trace.Read(batch);
    if (count == 0) break;
    Require(trace.origins().size() == (trace.format() == TraceFormat::kMonitor ? count : 0),
            "origins and requests differ in number");
    const size_t classes = trace.names().ClassNames().size();
    for (const Request& request : std::span(batch).first(count)) {
      Require(request.time_us >= last_us, "time goes back");
      last_us = request.time_us;
      Require(request.time_us < kMaxTimeUs + kUsPerSecond && request.ttl_ms >= 0 &&
                  request.value_bytes <= kMaxValueBytes,
              "a figure is out of range");
      if (!NamesKey(request.op)) continue;
      Require(request.key < trace.key_count() && request.key_class < classes, "an id is unknown");
      if (request.key >= first_uses.size()) first_uses.resize(request.key + 1, {.time_us = -1});
      Request& first = first_uses[request.key];
      if (first.time_us < 0) {
        first = request;
        Require(trace.names().Find(trace.names().NameOf(request.key), request.db) == request.key,
                "a name does not lead back to its key");
      }
      Require(first.db == request.db && first.key_bytes == request.key_bytes &&
                  first.key_class == request.key_class,
              "a key has changed");
    }
  }
}

// These return whether the input was accepted.

inline bool CheckTrace(std::string_view bytes, std::optional<TraceFormat> format) {
  try {
    const std::unique_ptr<Trace> trace =
        OpenTrace(std::make_unique<BytesInMemory>(std::string(bytes)),
                  {.name = "input", .format = format, .with_origins = true});
    CheckRequests(*trace);
    std::ranges::for_each(trace->Notes(), RequireHarmless);
    return true;
  } catch (const InputError& error) {
    RequireHarmless(error.message());
    return false;
  }
}

inline void RequireInRange(const Assignments& assignments) {
  for (const auto [setting, value] : assignments) {
    Require(value >= Describe(setting).min && value <= Describe(setting).max,
            "a setting is out of range");
  }
}

inline bool CheckConf(std::string_view bytes) {
  const Document document{"input", std::string(bytes)};
  try {
    const auto include_itself = [&](std::string_view, std::string_view) {
      return std::vector{document};
    };
    RequireInRange(ReadConf(document, include_itself).assignments);
    return true;
  } catch (const InputError& error) {
    RequireHarmless(error.message());
    return false;
  }
}

inline bool CheckInfo(std::string_view bytes) {
  try {
    const Info info = ReadInfo({"input", std::string(bytes)});
    RequireInRange(info.assignments);
    Require(info.expires().value_or(0) <= info.keys().value_or(0), "more TTLs than keys");
    for (const auto& [field, number] : info.numbers) {
      Require(info.Integer(field).has_value(), "a number is lost");
    }
    std::ranges::for_each(info.notes, RequireHarmless);
    return true;
  } catch (const InputError& error) {
    RequireHarmless(error.message());
    return false;
  }
}

}  // namespace evictlab::checks
