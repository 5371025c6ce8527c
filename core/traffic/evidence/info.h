#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/message.h"
#include "server/settings.h"
#include "traffic/evidence/conf.h"

namespace evictlab {

struct DatabaseInfo {
  int64_t db = 0;
  int64_t keys = 0;
  int64_t expires = 0;
  int64_t avg_ttl_ms = 0;
};

// One bar of the Keysizes section: `keys` strings of at least `bytes`, and under twice that.
struct SizeBar {
  int64_t db = 0;
  int64_t bytes = 0;
  int64_t keys = 0;
};

// What an INFO dump says. People trim them, so any part may be missing.
struct Info {
  std::string server;   // "redis" or "valkey"; empty with the version.
  std::string version;  // Digits and dots.
  std::string run_id;   // Differs after a restart.
  bool is_replica = false;
  // The nearest profile, maxmemory, its policy, hz, clients and arch-bits, where it gives them.
  Assignments assignments;
  std::vector<DatabaseInfo> databases;
  std::vector<SizeBar> string_sizes;
  std::map<std::string, int64_t, std::less<>> command_calls;  // By lower-case name.
  // Every field that is a number, by INFO's name. A lone "used_memory_human" gives "used_memory".
  std::map<std::string, double, std::less<>> numbers;
  std::vector<Message> notes;  // As when the version is not the profile's own.

  std::optional<double> Number(std::string_view field) const;
  std::optional<int64_t> Integer(std::string_view field) const;
  // Summed over the databases; empty without a Keyspace section.
  std::optional<int64_t> keys() const;
  std::optional<int64_t> expires() const;
};

// Throws InputError, with the file and line, for a bad value or if nothing in it is INFO.
Info ReadInfo(const Document& document);
// Whether the start of a file is INFO output.
bool LooksLikeInfo(std::string_view head);

}  // namespace evictlab
