#include <algorithm>
#include <array>
#include <utility>

#include "base/units.h"
#include "traffic/trace/monitor/call.h"

namespace evictlab::monitor {
namespace {

void DeleteEveryKey(Call& call) {
  for (size_t i = 1; i < call.size(); ++i) call.keyspace.Delete(call.KeyAt(i));
}

void PeekAtEveryKey(Call& call) {
  for (size_t i = 1; i < call.size(); ++i) call.keyspace.Peek(call.KeyAt(i));
}

template <int64_t kUnitMs, bool kAbsolute>
void Expire(Call& call) {
  const std::optional<int64_t> deadline_ms = call.DeadlineAt(2, kUnitMs, kAbsolute);
  if (!deadline_ms) return;
  const Key key = call.KeyAt();
  const Value* value = call.size() > 3 ? call.keyspace.Find(key) : nullptr;
  for (size_t i = 3; value != nullptr && i < call.size(); ++i) {
    const int64_t old_ms = value->deadline_ms;
    const bool refused = old_ms == 0
                             ? call.Is(i, "xx") || call.Is(i, "gt")
                             : call.Is(i, "nx") || (call.Is(i, "gt") && *deadline_ms <= old_ms) ||
                                   (call.Is(i, "lt") && *deadline_ms >= old_ms);
    if (refused) {
      call.keyspace.Touch(key);
      return;
    }
  }
  call.keyspace.Expire(key, *deadline_ms);
}

// The key under its new name starts a new history, where Redis would carry its LRU stamp over.
void MoveValue(LoggedKeyspace& keyspace, Key from, Key to, bool may_replace) {
  Value* value = keyspace.Find(from);
  if (value == nullptr || from.id == to.id || (!may_replace && keyspace.Find(to) != nullptr)) {
    keyspace.Touch(from);
    return;
  }
  Value moved = std::move(*value);
  keyspace.Delete(from);
  keyspace.Set(to, std::move(moved));
}

template <bool kMayReplace>
void Rename(Call& call) {
  const Key from = call.KeyAt(1);
  MoveValue(call.keyspace, from, call.KeyAt(2), kMayReplace);
}

std::optional<uint16_t> DatabaseAt(const Call& call, size_t i) {
  const int64_t db = call.IntegerAt(i).value_or(-1);
  return db >= 0 && db < kMaxDatabases ? std::optional(static_cast<uint16_t>(db)) : std::nullopt;
}

void Move(Call& call) {
  if (const std::optional<uint16_t> db = DatabaseAt(call, 2)) {
    const Key from = call.KeyAt();
    MoveValue(call.keyspace, from, call.KeyAt(1, *db), false);
  }
}

void Copy(Call& call) {
  const std::optional<size_t> db_at = call.FindWord("db", 3);
  const std::optional<uint16_t> db = db_at ? DatabaseAt(call, *db_at + 1) : call.db();
  if (!db) return;
  const Key from = call.KeyAt();
  const Key to = call.KeyAt(2, *db);
  if (from.id == to.id) return;
  call.keyspace.Read(from);
  if (const Value* value = call.keyspace.Find(from)) {
    call.keyspace.Set(to, value->Clone(), call.FindWord("replace", 3) ? 0 : Request::kIfAbsent);
  }
}

void Restore(Call& call) {
  Value value = Value::Text(static_cast<int64_t>(call[3].bytes));
  if (call.IntegerAt(2).value_or(0) > 0) {
    value.deadline_ms = call.DeadlineAt(2, 1, call.FindWord("absttl", 4).has_value()).value_or(0);
  }
  call.keyspace.Set(call.KeyAt(), std::move(value),
                    call.FindWord("replace", 4) ? 0 : Request::kIfAbsent);
}

void Scan(Call& call) {
  const std::optional<size_t> count_at = call.FindWord("count", 2);
  const int64_t count = count_at ? call.IntegerAt(*count_at + 1).value_or(0) : 10;
  if (count < 1) return;
  call.keyspace.Scan(call.db(), call.Is(1, "0"),
                     static_cast<uint32_t>(std::min<int64_t>(count, kMaxKeys)));
}

using enum ValueType;
constexpr Coverage kRoughly = Coverage::kApproximated;

constexpr auto kRules = std::to_array<CommandRule>({
    {"del unlink", kAny, 2, DeleteEveryKey},
    {"exists ttl pttl type expiretime pexpiretime", kAny, 2, PeekAtEveryKey},
    {"touch dump", kAny, 2, ReadEveryKey},
    {"object", kAny, 3, [](Call& call) { call.keyspace.Peek(call.KeyAt(2)); }},
    {"expire", kAny, 3, Expire<kMsPerSecond, false>},
    {"pexpire", kAny, 3, Expire<1, false>},
    {"expireat", kAny, 3, Expire<kMsPerSecond, true>},
    {"pexpireat", kAny, 3, Expire<1, true>},
    {"persist", kAny, 2, [](Call& call) { call.keyspace.Persist(call.KeyAt()); }},
    {"flushdb", kAny, 1, [](Call& call) { call.keyspace.Flush(call.db()); }},
    {"flushall", kAny, 1, [](Call& call) { call.keyspace.FlushAll(); }},
    {"rename", kAny, 3, Rename<true>, kRoughly},
    {"renamenx", kAny, 3, Rename<false>, kRoughly},
    {"move", kAny, 3, Move, kRoughly},
    {"copy", kAny, 3, Copy},
    {"restore", kAny, 4, Restore, kRoughly},
    {"sort sort_ro", kAny, 2, ReadFirstKey, kRoughly},
    {"scan", kAny, 2, Scan, kRoughly},
    // The log has a line for each command that these run, and the database on every line.
    {"multi exec discard select eval evalsha eval_ro evalsha_ro fcall fcall_ro", kAny, 1, nullptr},
    {"ping echo hello auth client info quit reset command config cluster readonly readwrite asking "
     "time role dbsize lastsave slowlog latency memory script function acl module monitor wait "
     "waitaof watch unwatch keys randomkey replconf psync sync save bgsave bgrewriteaof lolwut "
     "publish "
     "spublish subscribe ssubscribe psubscribe unsubscribe sunsubscribe punsubscribe pubsub",
     kAny, 1, nullptr, Coverage::kIgnored},
});

}  // namespace

std::span<const CommandRule> KeyRules() { return kRules; }

}  // namespace evictlab::monitor
