#include "traffic/evidence/info.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "base/units.h"
#include "phrases/evidence.h"
#include "phrases/trace.h"
#include "traffic/trace/line_reader.h"
#include "traffic/trace/recognise.h"

namespace evictlab {
namespace {

constexpr size_t kNowhere = std::string_view::npos;
constexpr size_t kMaxShown = 32;
constexpr double kMaxNumber = 1e18;
constexpr double kMaxKeysInDatabase = 1e12;

// Conclusions rest on these, so a damaged one is an error, where other fields are passed over.
constexpr std::array<std::string_view, 12> kVital{"keyspace_hits",
                                                  "keyspace_misses",
                                                  "evicted_keys",
                                                  "expired_keys",
                                                  "used_memory",
                                                  "maxmemory",
                                                  "hz",
                                                  "configured_hz",
                                                  "uptime_in_seconds",
                                                  "server_time_usec",
                                                  "connected_clients",
                                                  "total_commands_processed"};

struct Line {
  std::string name;  // Lower case.
  std::string_view value;
};

std::optional<Line> SplitLine(std::string_view text) {
  const size_t colon = text.find(':');
  if (colon == kNowhere || colon > 100) return std::nullopt;
  Line line{Lowercase(Trim(text.substr(0, colon))), Trim(text.substr(colon + 1))};
  line.value = Trim(line.value.substr(0, line.value.find(" #")));
  if (line.name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_|-.") != kNowhere) {
    return std::nullopt;
  }
  return line;
}

// Figures that were retyped may have commas between thousands.
std::optional<double> ParseNumber(std::string_view text) {
  if (text.size() > kMaxShown) return std::nullopt;
  std::string digits(text);
  for (size_t end = digits.size(); end > 4 && digits[end - 4] == ','; end -= 4)
    digits.erase(end - 4, 1);
  double value = 0;
  const char* const end = digits.data() + digits.size();
  const auto result = fast_float::from_chars(digits.data(), end, value);
  const bool valid = result.ec == std::errc() && result.ptr == end && std::abs(value) <= kMaxNumber;
  return valid ? std::optional(value) : std::nullopt;
}

// "19.98M", or Keysizes' "4K": powers of 1,024.
std::optional<double> ParseHumanBytes(std::string_view text) {
  const size_t power = text.empty() ? kNowhere : std::string_view("BKMGTP").find(text.back());
  if (power == kNowhere) return ParseNumber(text);
  const std::optional<double> number = ParseNumber(text.substr(0, text.size() - 1));
  const double bytes = std::round(std::ldexp(number.value_or(-1), 10 * static_cast<int>(power)));
  return bytes >= 0 && bytes <= kMaxNumber ? std::optional(bytes) : std::nullopt;
}

[[noreturn]] void RefuseValue(const Line& line) {
  Refuse(phrases::kInfoBadValue, line.name, Printable(line.value, kMaxShown));
}

// "keys=5,expires=2"
template <typename Visit>
void ForEachPair(const Line& line, Visit visit) {
  for (std::string_view rest = line.value; !rest.empty();) {
    const std::string_view pair = rest.substr(0, rest.find(','));
    rest.remove_prefix(std::min(pair.size() + 1, rest.size()));
    const size_t equals = pair.find('=');
    const std::optional<double> number =
        equals == kNowhere ? std::nullopt : ParseNumber(Trim(pair.substr(equals + 1)));
    if (!number || *number < 0) RefuseValue(line);
    visit(Trim(pair.substr(0, equals)), static_cast<int64_t>(*number));
  }
}

// The 3 of "db3" followed by `suffix`.
std::optional<int64_t> DatabaseOf(std::string_view name, std::string_view suffix) {
  if (!name.starts_with("db") || !name.substr(2).ends_with(suffix)) return std::nullopt;
  const std::optional<int64_t> db = ParseInteger(name.substr(2, name.size() - 2 - suffix.size()));
  return db && *db >= 0 && *db < kMaxDatabases ? db : std::nullopt;
}

bool IsKeyspaceLine(const Line& line) {
  return DatabaseOf(line.name, "") && line.value.starts_with("keys=");
}

// Each profile stands for the releases from the one that brought in its key layout and tables.
std::string_view NearestProfile(std::string_view server, std::string_view version) {
  const size_t dot = version.find('.');
  const std::string_view rest = dot == kNowhere ? "" : version.substr(dot + 1);
  const std::pair<int64_t, int64_t> release{
      ParseInteger(version.substr(0, dot)).value_or(0),
      ParseInteger(rest.substr(0, rest.find('.'))).value_or(0)};
  const auto since = [&](int64_t major, int64_t minor) {
    return release >= std::pair(major, minor);
  };
  if (server == "valkey" && since(8, 1)) return "valkey-9.1";
  if (since(8, 2)) return "redis-8.8";
  if (since(7, 4)) return "redis-7.4";
  if (since(7, 0)) return "redis-7.2";
  return since(6, 0) ? "redis-6.2" : "redis-5.0";
}

class InfoReader {
 public:
  void Read(const Line& line) {
    if (line.name == "redis_version" || line.name == "valkey_version") {
      ReadVersion(line);
    } else if (line.name == "maxmemory_policy") {
      info_.assignments.push_back(ParseAssignment(line.name, line.value));
    } else if (line.name == "run_id") {
      info_.run_id = Printable(line.value);
    } else if (line.name == "role") {
      info_.is_replica =
          !EqualsIgnoringCase(line.value, "master") && !EqualsIgnoringCase(line.value, "primary");
    } else if (IsKeyspaceLine(line)) {
      ReadDatabase(line);
    } else if (const std::optional<int64_t> db = DatabaseOf(line.name, "_distrib_strings_sizes")) {
      ForEachPair(line, [&](std::string_view size, int64_t keys) {
        const std::optional<double> bytes = ParseHumanBytes(size);
        if (!bytes) RefuseValue(line);
        info_.string_sizes.push_back({*db, static_cast<int64_t>(*bytes), keys});
      });
    } else if (line.name.starts_with("cmdstat_")) {
      ForEachPair(line, [&](std::string_view name, int64_t calls) {
        if (name == "calls") info_.command_calls[line.name.substr(line.name.find('_') + 1)] = calls;
      });
    } else {
      ReadNumber(line);
    }
  }

  Info Finish() {
    info_.numbers.merge(rounded_);  // Keeps the exact figure where there are both.
    if (!info_.version.empty()) {
      const std::string_view profile = NearestProfile(info_.server, info_.version);
      info_.assignments.insert(info_.assignments.begin(), ParseAssignment("profile", profile));
      if (!(info_.server + "-" + info_.version + ".").starts_with(std::string(profile) + ".")) {
        info_.notes.push_back(Say(phrases::kNoteNearestProfile,
                                  info_.server == "valkey" ? "Valkey" : "Redis", info_.version,
                                  profile));
      }
    }
    Assign(Setting::kMaxmemory, "maxmemory");
    // Where dynamic-hz has raised it, "hz" is the outcome and not the setting.
    Assign(Setting::kHz, info_.Number("configured_hz") ? "configured_hz" : "hz");
    Assign(Setting::kClients, "connected_clients");
    if (info_.Integer("arch_bits") == 32) {
      info_.assignments.push_back({Setting::kArchBits, static_cast<int64_t>(ArchBits::k32)});
    }
    for (const auto& [db, database] : databases_) info_.databases.push_back(database);
    // A server may have more databases than the default, and only their use shows it.
    if (!databases_.empty() &&
        databases_.rbegin()->first >= Describe(Setting::kDatabases).default_value) {
      info_.assignments.push_back({Setting::kDatabases, databases_.rbegin()->first + 1});
    }
    return std::move(info_);
  }

 private:
  // Valkey gives a redis_version too, for the sake of clients.
  void ReadVersion(const Line& line) {
    const std::string_view version =
        line.value.substr(0, line.value.find_first_not_of("0123456789."));
    if (version.empty() || version.size() > kMaxShown) RefuseValue(line);
    if (info_.server == "valkey" && line.name == "redis_version") return;
    info_.server = line.name.substr(0, line.name.find('_'));
    info_.version = version;
  }

  void ReadDatabase(const Line& line) {
    DatabaseInfo database{.db = DatabaseOf(line.name, "").value_or(0)};
    ForEachPair(line, [&](std::string_view name, int64_t value) {
      if (name == "keys") database.keys = value;
      if (name == "expires") database.expires = value;
      if (name == "avg_ttl") database.avg_ttl_ms = value;
    });
    if (database.expires > database.keys || static_cast<double>(database.keys) > kMaxKeysInDatabase)
      RefuseValue(line);
    databases_[database.db] = database;
  }

  void ReadNumber(const Line& line) {
    if (line.name.ends_with("_human")) {
      if (const std::optional<double> bytes = ParseHumanBytes(line.value)) {
        rounded_[line.name.substr(0, line.name.rfind('_'))] = *bytes;
      }
      return;
    }
    const bool vital = std::ranges::count(kVital, line.name) > 0;
    const std::optional<double> number = ParseNumber(line.value);
    if (vital && (!number || *number < 0 || *number != std::floor(*number))) RefuseValue(line);
    if (!number) return;
    const auto [known, is_new] = info_.numbers.try_emplace(line.name, *number);
    if (vital && known->second != *number) Refuse(phrases::kInfoTwoDumps, line.name);
  }

  void Assign(Setting setting, std::string_view field) {
    if (const std::optional<int64_t> value = info_.Integer(field)) {
      const SettingInfo& limits = Describe(setting);
      info_.assignments.push_back({setting, std::clamp(*value, limits.min, limits.max)});
    }
  }

  Info info_;
  std::map<std::string, double, std::less<>> rounded_;
  std::map<int64_t, DatabaseInfo> databases_;
};

std::optional<int64_t> Sum(const std::vector<DatabaseInfo>& databases,
                           int64_t DatabaseInfo::* field) {
  if (databases.empty()) return std::nullopt;
  int64_t sum = 0;
  for (const DatabaseInfo& database : databases) sum += database.*field;
  return sum;
}

}  // namespace

std::optional<double> Info::Number(std::string_view field) const {
  const auto found = numbers.find(field);
  return found == numbers.end() ? std::nullopt : std::optional(found->second);
}

std::optional<int64_t> Info::Integer(std::string_view field) const {
  const std::optional<double> number = Number(field);
  return number ? std::optional(static_cast<int64_t>(*number)) : std::nullopt;
}

std::optional<int64_t> Info::keys() const { return Sum(databases, &DatabaseInfo::keys); }

std::optional<int64_t> Info::expires() const { return Sum(databases, &DatabaseInfo::expires); }

Info ReadInfo(const Document& document) {
  if (!LooksLikeInfo(document.text)) {
    const std::string_view head = std::string_view(document.text).substr(0, kHeadBytes);
    Refuse(phrases::kInFile, document.name, WhyUnreadable(head).value_or(phrases::kInfoIsNot));
  }
  InfoReader reader;
  int64_t line_number = 0;
  for (const std::string_view text : SplitLines(document.text)) {
    ++line_number;
    try {
      if (const std::optional<Line> line = SplitLine(text)) reader.Read(*line);
    } catch (const InputError& error) {
      RefuseAtLine(document.name, line_number, error.message());
    }
  }
  return reader.Finish();
}

bool LooksLikeInfo(std::string_view head) {
  constexpr std::array<std::string_view, 12> kTelling{
      "redis_version", "valkey_version",    "keyspace_hits",     "keyspace_misses",
      "evicted_keys",  "expired_keys",      "maxmemory_policy",  "maxmemory_human",
      "used_memory",   "used_memory_human", "uptime_in_seconds", "cmdstat_get"};
  return std::ranges::any_of(SplitLines(head, 2'000), [&](std::string_view text) {
    const std::optional<Line> line = SplitLine(text);
    return line && (std::ranges::count(kTelling, line->name) > 0 || IsKeyspaceLine(*line));
  });
}

}  // namespace evictlab
