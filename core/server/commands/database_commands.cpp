#include <algorithm>
#include <charconv>

#include "base/text.h"
#include "server/commands/handlers.h"
#include "server/commands/key.h"
#include "server/commands/words.h"

namespace evictlab {
namespace {

constexpr auto kTypeNames =
    std::to_array<std::string_view>({"string", "list", "set", "zset", "hash", "stream"});

// Redis finds the empty name only through a lone star.
bool MatchesName(std::string_view pattern, std::string_view name) {
  return pattern == "*" || (name.empty() ? pattern.empty() : MatchesGlob(pattern, name));
}

// The server reads a cursor with strtoul, which takes more spellings than other integers have.
uint32_t ReadCursor(const Call& call) {
  std::string_view text = call.words[1];
  const bool strict = call.Has(kStrictCursor);
  if (text.empty() && !strict) return 0;
  const bool negative = !strict && text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  uint64_t cursor = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), cursor);
  if (error != std::errc() || end != text.data() + text.size()) Fail({"invalid cursor"});
  return static_cast<uint32_t>(negative ? 0 - cursor : cursor);
}

void CheckFlushMode(const Call& call) {
  const bool known =
      call.WordIs(1, "async") || (call.WordIs(1, "sync") && call.Has(kScanTypeAndSync));
  if (call.words.size() > (known ? 2 : 1)) FailSyntax();
}

}  // namespace

Reply handlers::Select(Call& call) {
  if (!call.Has(kBasicReasons) && !ParseCanonicalInteger(call.words[1])) Fail({"invalid DB index"});
  const int64_t db = call.Integer(1);
  if (db != static_cast<int32_t>(db) && call.Has(kBasicReasons)) {
    Fail({"value is out of range, value must between -2147483648 and 2147483647"});
  }
  if (db < 0 || db >= call.server.settings()[Setting::kDatabases]) {
    Fail({"DB index is out of range"});
  }
  call.session.db = static_cast<uint16_t>(db);
  return Reply::Ok();
}

Reply handlers::DbSize(Call& call) {
  const std::span<const Database> databases = call.server.keyspace().databases();
  const size_t db = call.session.db;
  return Reply::Integer(db < databases.size() ? databases[db].keys().size() : 0);
}

Reply handlers::Keys(Call& call) {
  std::vector<Reply> names;
  for (const Entry& entry : call.server.keyspace().entries()) {
    if (!entry.in_use() || entry.db != call.session.db || entry.IsDead(call.now_ms())) continue;
    std::string name = call.host.NameOf(entry.key);
    if (MatchesName(call.words[1], name)) names.push_back(Reply::Bulk(std::move(name)));
  }
  return Reply::Array(std::move(names));
}

Reply handlers::Scan(Call& call) {
  uint32_t cursor = ReadCursor(call);
  int64_t count = 10;
  std::string_view pattern = "*";
  bool filters_type = false;
  bool wants_strings = true;
  for (size_t i = 2; i < call.words.size(); i += 2) {
    if (i + 1 == call.words.size()) FailSyntax();
    const std::string& argument = call.words[i + 1];
    if (call.WordIs(i, "count")) {
      count = call.Integer(i + 1);
      if (count < 1) FailSyntax();
    } else if (call.WordIs(i, "match")) {
      pattern = argument;
    } else if (call.WordIs(i, "type") && call.Has(kScanTypeAndSync)) {
      const auto* type = std::ranges::find(kTypeNames, Lowercase(argument));
      if (type == kTypeNames.end() && call.Has(kChecksScanType)) {
        Fail({"unknown type name '", argument, "'"});
      }
      filters_type = true;
      wants_strings = type == kTypeNames.begin();
    } else {
      FailSyntax();
    }
  }

  std::vector<KeyId> keys;
  cursor = call.server.store().Walk(call.session.db, cursor, count, keys);
  std::vector<Reply> names;
  for (const KeyId id : keys) {
    // A stale key is deleted only if it gets as far as being looked up.
    std::string name = call.host.NameOf(id);
    if (!MatchesName(pattern, name) || (!wants_strings && call.Has(kChecksScanType))) continue;
    const Lookup how = filters_type && call.Has(kScanTypeCounts) ? kCount : kQuiet;
    if (Key(call, name).LookUp(how) && wants_strings) names.push_back(Reply::Bulk(std::move(name)));
  }
  return Reply::Array({Reply::Bulk(std::to_string(cursor)), Reply::Array(std::move(names))});
}

Reply handlers::RandomKey(Call& call) {
  const Slot slot = call.server.store().RandomKey(call.session.db);
  if (slot == kNoSlot) return Reply::Nil();
  return Reply::Bulk(call.host.NameOf(call.server.keyspace()[slot].key));
}

Reply handlers::FlushDb(Call& call) {
  CheckFlushMode(call);
  call.server.store().Flush(call.session.db);
  return Reply::Ok();
}

Reply handlers::FlushAll(Call& call) {
  CheckFlushMode(call);
  call.server.store().FlushAll();
  call.session.values.clear();
  return Reply::Ok();
}

}  // namespace evictlab
