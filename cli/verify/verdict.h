#pragma once

#include <string>
#include <vector>

#include "verify/figures.h"

namespace evictlab {

// What a verification found.
struct Verdict {
  bool agrees() const;
  bool fell_behind() const;

  std::string traffic = {};  // Its name, safe to show.
  std::string server;        // Such as "redis 8.8.0".
  std::string allocator;     // As INFO names it.
  Settings settings;         // With the idle memory that was measured.
  uint64_t seed = 0;
  SideBySide run = {};
  std::vector<Figure> figures = {};
  std::vector<std::string> notes = {};
};

void PrintVerdict(const Verdict& verdict);
std::string VerdictJson(const Verdict& verdict);

}  // namespace evictlab
