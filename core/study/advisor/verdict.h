#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "study/advisor/advice.h"

namespace evictlab {

struct Kept {
  std::vector<bool> classes;  // By KeyClass.
  // No such key was simulated, so any eviction at all might take one.
  std::vector<std::string> unseen_prefixes;
};

struct Setup {
  std::vector<std::string> class_names;
  Kept kept;
  // Of a capture. Zero for a scenario, which cannot be too short.
  int64_t window_us = 0;
  int64_t window_bytes = 0;  // What its keys take up.
  bool still_filling = false;
};

// Searches, and puts the outcome into words.
Advice Decide(Workload& workload, const Question& question, const Setup& setup);

}  // namespace evictlab
