#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "study/advisor/capture.h"

namespace evictlab {

// What the application stores under a key.
struct KeyFacts {
  int64_t ttl_ms = 0;
  uint32_t value_bytes = 0;
  uint16_t key_bytes = 0;
  uint16_t db = 0;
  KeyClass key_class = 0;
  bool used : 1 = false;     // The window names it.
  bool written : 1 = false;  // If not, the size and TTL are those of another key of its class.
  // The window uses it without storing it first, and nothing would store it again: a session.
  bool preexisting : 1 = false;
  bool absent : 1 = false;  // Asked for, but never there.
};

struct ClassBehaviour {
  bool refills = false;
  int64_t reads = 0;
  int64_t writes = 0;
};

// A capture with the old configuration's consequences taken out. Counts are of the sample.
struct Behaviour {
  std::vector<ClassBehaviour> classes;
  std::vector<KeyFacts> keys;  // By KeyId.
  int64_t visible_misses = 0;  // Fills, and reads of keys that the log had deleted or let expire.
  int64_t imputed_keys = 0;
  int64_t imputed_reads = 0;
  int64_t absent_keys = 0;
  bool began_empty = false;  // No first read found its key, though keys were read again and again.
};

// A MONITOR log holds the SETs that followed the captured server's misses, and another server would
// miss elsewhere. This finds the classes that are filled after a miss, removes those fills and
// makes each of their reads carry what would be stored. `rules` overrides, by class.
Behaviour InferFills(Capture& capture, std::span<const std::optional<bool>> rules,
                     uint32_t default_value_bytes);

// For a trace that already says what is stored after a miss.
Behaviour TakeAsStated(const Capture& capture);

// Explains about `misses` misses that no fill followed, as reads of keys that never exist.
void AssumeAbsentKeys(Capture& capture, Behaviour& behaviour, int64_t misses, bool server_evicts);

// Multiplies the sizes that were imputed.
void ScaleImputedSizes(Capture& capture, Behaviour& behaviour, double factor);

}  // namespace evictlab
