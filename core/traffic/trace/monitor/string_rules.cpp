#include <algorithm>
#include <array>
#include <utility>

#include "base/units.h"
#include "traffic/trace/monitor/call.h"

namespace evictlab::monitor {
namespace {

bool HoldsOtherType(Call& call, Key key) {
  const Value* value = call.keyspace.Find(key);
  return value != nullptr && value->type != ValueType::kString;
}

struct SetOptions {
  int64_t deadline_ms = 0;
  uint8_t flags = 0;
  bool get = false;
};

std::optional<SetOptions> SetOptionsAt(const Call& call, size_t first) {
  SetOptions options;
  for (size_t i = first; i < call.size(); ++i) {
    if (const std::optional<int64_t> deadline_ms = call.DeadlineOptionAt(i)) {
      if (*deadline_ms == 0) return std::nullopt;
      options.deadline_ms = *deadline_ms;
      ++i;
    } else if (call.Is(i, "nx")) {
      options.flags |= Request::kIfAbsent;
    } else if (call.Is(i, "xx")) {
      options.flags |= Request::kIfPresent;
    } else if (call.Is(i, "keepttl")) {
      options.flags |= Request::kKeepTtl;
    } else if (call.Is(i, "get")) {
      options.get = true;
    } else if (call.Is(i, "ifeq") || call.Is(i, "ifdeq")) {  // Values are taken to match.
      options.flags |= Request::kIfPresent;
      ++i;
    } else if (call.Is(i, "ifne") || call.Is(i, "ifdne")) {
      ++i;
    } else {
      return std::nullopt;
    }
  }
  return options;
}

void Store(Call& call, size_t key_at, size_t value_at, const SetOptions& options) {
  const Key key = call.KeyAt(key_at);
  if (options.get) {
    call.keyspace.Read(key);
    if (HoldsOtherType(call, key)) return;
  }
  Value value = Value::Of(call[value_at]);
  value.deadline_ms = options.deadline_ms;
  call.keyspace.Set(key, std::move(value), options.flags);
}

void Set(Call& call) {
  if (const std::optional<SetOptions> options = SetOptionsAt(call, 3)) Store(call, 1, 2, *options);
}

template <int64_t kUnitMs>
void SetWithTtl(Call& call) {
  if (call.IntegerAt(2).value_or(0) <= 0) return;
  Store(call, 1, 3, {.deadline_ms = call.DeadlineAt(2, kUnitMs, false).value_or(0)});
}

// All of the pairs are stored, or none.
void StorePairs(Call& call, size_t first, size_t end, const SetOptions& options) {
  if ((end - first) % 2 != 0) return;
  for (size_t i = first; options.flags != 0 && i < end; i += 2) {
    const Key key = call.KeyAt(i);
    const bool exists = call.keyspace.Find(key) != nullptr;
    if ((options.flags & (exists ? Request::kIfAbsent : Request::kIfPresent)) != 0) {
      call.keyspace.Touch(key);
      return;
    }
  }
  const auto flags = static_cast<uint8_t>(options.flags & Request::kKeepTtl);
  for (size_t i = first; i < end; i += 2) Store(call, i, i + 1, {options.deadline_ms, flags});
}

void SetManyWithTtl(Call& call) {
  const int64_t count = call.IntegerAt(1).value_or(0);
  if (count < 1 || count >= static_cast<int64_t>(call.size() / 2)) return;
  const size_t end = 2 + (2 * static_cast<size_t>(count));
  if (const std::optional<SetOptions> options = SetOptionsAt(call, end)) {
    StorePairs(call, 2, end, *options);
  }
}

void GetAndExpire(Call& call) {
  const Key key = call.KeyAt();
  call.keyspace.Read(key);
  if (HoldsOtherType(call, key)) return;
  if (call.Is(2, "persist")) call.keyspace.Persist(key);
  const int64_t deadline_ms = call.DeadlineOptionAt(2).value_or(0);
  if (deadline_ms != 0) call.keyspace.Expire(key, deadline_ms);
}

void GetAndDelete(Call& call) {
  const Key key = call.KeyAt();
  call.keyspace.Read(key);
  if (!HoldsOtherType(call, key)) call.keyspace.Delete(key);
}

template <int kSign>
void Increment(Call& call) {
  const std::optional<int64_t> step = call.size() > 2 ? call.IntegerAt(2) : 1;
  if (!step) return;
  const Key key = call.KeyAt();
  const Value* old = call.keyspace.Find(key);
  const int64_t before = old != nullptr ? old->integer : 0;
  int64_t after = 0;
  const bool overflows = kSign > 0 ? __builtin_add_overflow(before, *step, &after)
                                   : __builtin_sub_overflow(before, *step, &after);
  if (overflows || (old != nullptr && !old->is_integer())) {
    call.keyspace.Touch(key);
  } else {
    call.keyspace.Update(key, Value::Integer(after));
  }
}

// Makes the string `added` longer, and at least `least` long.
void Lengthen(Call& call, size_t added, int64_t least) {
  const Key key = call.KeyAt();
  const Value* old = call.keyspace.Find(key);
  const int64_t bytes = static_cast<int64_t>(added) + (old != nullptr ? old->text_bytes : 0);
  call.keyspace.Update(key, Value::Text(std::max(bytes, least)));
}

void SetRange(Call& call) {
  const int64_t offset = call.IntegerAt(2).value_or(-1);
  if (offset < 0 || offset > kMaxValueBytes || call[3].bytes == 0) {
    TouchFirstKey(call);
  } else {
    Lengthen(call, 0, offset + static_cast<int64_t>(call[3].bytes));
  }
}

void SetBit(Call& call) {
  const int64_t bit = call.IntegerAt(2).value_or(-1);
  if (bit >= 0 && bit / 8 < kMaxValueBytes) Lengthen(call, 0, (bit / 8) + 1);
}

void UseBitFields(Call& call) {
  if (call.FindWord("set", 2) || call.FindWord("incrby", 2)) {
    Lengthen(call, 0, sizeof(int64_t));
  } else {
    ReadFirstKey(call);
  }
}

void CombineBits(Call& call) {
  int64_t longest = 0;
  for (const Key key : call.KeysAt(3, call.size())) {
    call.keyspace.Read(key);
    if (const Value* value = call.keyspace.Find(key))
      longest = std::max<int64_t>(longest, value->text_bytes);
  }
  if (longest == 0) {
    call.keyspace.Delete(call.KeyAt(2));
  } else {
    call.keyspace.Set(call.KeyAt(2), Value::Text(longest));
  }
}

// A HyperLogLog grows by about two bytes an element, up to its dense form.
void AddToHyperLogLog(Call& call) {
  constexpr int64_t kEmptyBytes = 18;
  constexpr int64_t kDenseBytes = 12'304;
  const Key key = call.KeyAt();
  const Value* old = call.keyspace.Find(key);
  const int64_t bytes = (old != nullptr ? old->text_bytes : kEmptyBytes) +
                        (2 * static_cast<int64_t>(call.size() - 2));
  call.keyspace.Update(key, Value::Text(std::min(bytes, kDenseBytes)));
}

void MergeHyperLogLogs(Call& call) {
  ReadEveryKey(call);
  AddToHyperLogLog(call);
}

using enum ValueType;
constexpr Coverage kRoughly = Coverage::kApproximated;

constexpr auto kRules = std::to_array<CommandRule>({
    {"get strlen getrange substr getbit bitcount bitpos bitfield_ro digest", kString, 2,
     ReadFirstKey},
    {"mget pfcount", kString, 2, ReadEveryKey},
    {"set", kString, 3, Set},
    {"setex", kString, 4, SetWithTtl<kMsPerSecond>},
    {"psetex", kString, 4, SetWithTtl<1>},
    {"setnx", kString, 3, [](Call& call) { Store(call, 1, 2, {.flags = Request::kIfAbsent}); }},
    {"getset", kString, 3, [](Call& call) { Store(call, 1, 2, {.get = true}); }},
    {"mset", kString, 3, [](Call& call) { StorePairs(call, 1, call.size(), {}); }},
    {"msetnx", kString, 3,
     [](Call& call) { StorePairs(call, 1, call.size(), {.flags = Request::kIfAbsent}); }},
    {"msetex", kString, 4, SetManyWithTtl},
    {"getex", kString, 2, GetAndExpire},
    {"getdel", kString, 2, GetAndDelete},
    {"incr incrby", kString, 2, Increment<1>},
    {"decr decrby", kString, 2, Increment<-1>},
    {"incrbyfloat", kString, 3,
     [](Call& call) { Lengthen(call, 0, static_cast<int64_t>(call[2].bytes)); }},
    {"append", kString, 3, [](Call& call) { Lengthen(call, call[2].bytes, 0); }},
    {"setrange", kString, 4, SetRange},
    {"setbit", kString, 4, SetBit},
    {"bitop", kString, 4, CombineBits},
    {"pfadd", kString, 2, AddToHyperLogLog},
    {"pfmerge", kString, 2, MergeHyperLogLogs},
    {"bitfield", kString, 2, UseBitFields, kRoughly},
    {"delex delifeq", kString, 2, [](Call& call) { call.keyspace.Delete(call.KeyAt()); }, kRoughly},
    {"json.get", kString, 2, ReadFirstKey, kRoughly},
    {"json.set", kString, 4,
     [](Call& call) { Lengthen(call, 0, static_cast<int64_t>(call[3].bytes)); }, kRoughly},
});

}  // namespace

std::span<const CommandRule> StringRules() { return kRules; }

}  // namespace evictlab::monitor
