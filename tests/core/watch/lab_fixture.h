#pragma once

#include <string>
#include <string_view>

#include "study/json_writer.h"
#include "watch/lab.h"
#include "watch/lab_json.h"
#include "watch/saved.h"

namespace evictlab {

inline constexpr int64_t kPlenty = 1'000'000'000;
inline constexpr int64_t kSecond = kUsPerSecond;

// Expiry and eviction are both busy, and the shared deadline makes cycles run out of time.
inline constexpr std::string_view kBusyScenario = R"({
  "format": 1, "duration": "12s",
  "settings": {"maxmemory": "1400kb", "maxmemory-policy": "allkeys-lru", "cost-free": "200us"},
  "streams": [
    {"name": "page", "pattern": "zipf", "keys": 1500, "rate": 4000, "size": 500, "preload": 200},
    {"name": "cart", "pattern": "unique", "op": "set", "rate": 200, "deadline": "3s"}]})";

inline Script ScriptFor(std::string_view scenario, std::string_view settings = "{}") {
  JsonWriter text;
  return ReadRunOptions(R"({"scenario": )" + text.Value(scenario).Take() + R"(, "settings": )" +
                        std::string(settings) + "}");
}

// A lab that has opened, and has a console.
struct OpenLab : Lab {
  explicit OpenLab(std::string_view scenario, std::string_view settings = "{}")
      : Lab(ScriptFor(scenario, settings),
            [](Interpreter& interpreter, std::string_view line, CommandHost& host,
               Language language) { return interpreter.Execute(line, host, language); }) {
    Resume(kPlenty);
  }

  const Server& server() const { return shown().server(); }
  KeyId Id(std::string_view name) const { return shown().FindKey(name).value(); }
  bool Has(std::string_view name) const { return server().keyspace().Find(Id(name)) != kNoSlot; }

  std::vector<Message> Change(std::string_view name, std::string_view value) {
    std::vector<Message> notes = Set(ParseAssignment(name, value), false);
    Resume(kPlenty);
    return notes;
  }
  std::string Type(std::string line) {
    const std::string reply = FormatReply(Command(std::move(line), Language::kEnglish).value());
    Resume(kPlenty);
    return reply;
  }
  std::string Said(Language language = Language::kEnglish) const {
    return Narrate(shown().digest().last_decision.value(), shown().catalog()).text.In(language);
  }
  std::string StepAndSay(StepKind kind = StepKind::kDecision) {
    Step(kind, kPlenty);
    return Said();
  }
};

// Equal only if two servers are in the same state, down to each key's place and stamp.
inline std::string Fingerprint(const Server& server) {
  uint64_t keys = 0;
  for (const Entry& entry : server.keyspace().entries()) {
    if (entry.in_use())
      keys = Mix(keys + entry.key) + Mix(entry.access + uint64_t(entry.deadline_ms));
  }
  const ClassStats total = server.stats().Total();
  std::string text = std::to_string(keys);
  for (const int64_t figure :
       {server.used_memory(), total.keyspace_hits, total.keyspace_misses(), total.expired_keys,
        total.evicted_keys, total.expiry_cpu_ns, total.stall_us.count(), server.stats().fast_cycles,
        server.stats().keys_examined, server.stats().requests}) {
    text += " " + std::to_string(figure);
  }
  return text;
}

}  // namespace evictlab
