#include <algorithm>
#include <array>

#include "base/units.h"
#include "traffic/trace/monitor/call.h"

namespace evictlab::monitor {
namespace {

// ---- Lists

template <End kEnd, bool kCreates>
void Push(Call& call) {
  const Key key = call.KeyAt();
  if (!kCreates && call.keyspace.Find(key) == nullptr) {
    call.keyspace.Touch(key);
    return;
  }
  call.keyspace.Grow(key, [&](Collection& list) {
    for (size_t i = 2; i < call.size(); ++i) list.Add(Member::Of(call[i]), kEnd);
  });
}

void Trim(Call& call) {
  call.keyspace.Shrink(call.KeyAt(), [&](Collection& list) {
    if (const std::optional<Positions> kept = PositionsAt(call, 2, list.size())) {
      while (list.size() > kept->end) list.Pop(End::kBack);
      for (int64_t i = 0; i < kept->first; ++i) list.Pop(End::kFront);
    }
  });
}

void RemoveByValue(Call& call) {
  if (const std::optional<int64_t> count = call.IntegerAt(2)) {
    call.keyspace.Shrink(call.KeyAt(), [&](Collection& list) {
      list.RemoveItems(Member::Of(call[3]).hash, *count);
    });
  }
}

void SetItem(Call& call) {
  call.keyspace.Shrink(call.KeyAt(), [&](Collection& list) {
    int64_t index = call.IntegerAt(2).value_or(list.size());
    if (index < 0) index += list.size();
    if (index < 0 || index >= list.size()) return;
    list.RemoveItem(index);
    list.InsertItem(index, Member::Of(call[3]));
  });
}

void InsertItem(Call& call) {
  call.keyspace.Shrink(call.KeyAt(), [&](Collection& list) {
    const auto pivot = std::ranges::find(list.items(), Member::Of(call[3]).hash, &Member::hash);
    if (pivot == list.items().end()) return;
    list.InsertItem(pivot - list.items().begin() + (call.Is(2, "after") ? 1 : 0),
                    Member::Of(call[4]));
  });
}

// RPOPLPUSH is LMOVE with its ends left out.
Take MoveOf(const Call& call) {
  return {.sources = {call.KeyAt(1)},
          .from = call.Is(3, "left") ? End::kFront : End::kBack,
          .destination = call.KeyAt(2),
          .to = call.Is(4, "right") ? End::kBack : End::kFront};
}

// ---- Streams, which stay when empty. An entry's score is the millisecond of its id.

double MillisecondAt(const Call& call, size_t i) {
  const std::string_view id = i < call.size() ? call[i].text : "";
  return static_cast<double>(
      ParseInteger(id.substr(0, id.find('-'))).value_or(call.keyspace.now_ms()));
}

struct StreamOptions {
  bool creates = true;
  std::optional<int64_t> max_length;
  double min_ms = 0;
  size_t end = 2;  // The first argument after them.
};

StreamOptions StreamOptionsOf(const Call& call) {
  StreamOptions options;
  for (size_t& i = options.end; i < call.size(); ++i) {
    const bool by_length = call.Is(i, "maxlen");
    if (by_length || call.Is(i, "minid")) {
      i += call.Is(i + 1, "~") || call.Is(i + 1, "=") ? 2 : 1;
      if (by_length) options.max_length = call.IntegerAt(i);
      if (!by_length) options.min_ms = MillisecondAt(call, i);
    } else if (call.Is(i, "limit")) {
      ++i;
    } else if (call.Is(i, "nomkstream")) {
      options.creates = false;
    } else if (!call.Is(i, "keepref") && !call.Is(i, "delref") && !call.Is(i, "acked")) {
      break;
    }
  }
  return options;
}

void TrimStream(Collection& stream, const StreamOptions& options) {
  while (stream.size() > 0 && (stream.size() > options.max_length.value_or(stream.size()) ||
                               stream.items().front().score < options.min_ms)) {
    stream.Pop(End::kFront);
  }
}

void AddEntry(Call& call) {
  const StreamOptions options = StreamOptionsOf(call);
  const Key key = call.KeyAt();
  if (!options.creates && call.keyspace.Find(key) == nullptr) {
    call.keyspace.Touch(key);
    return;
  }
  // Entries share their field names, so only the values are counted.
  Member entry{.score = MillisecondAt(call, options.end)};
  for (size_t i = options.end + 2; i < call.size(); i += 2)
    entry.bytes += static_cast<int64_t>(call[i].bytes) + 2;
  call.keyspace.Grow(key, [&](Collection& stream) {
    stream.Add(entry);
    TrimStream(stream, options);
  });
}

void TrimEntries(Call& call) {
  call.keyspace.Shrink(call.KeyAt(),
                       [&](Collection& stream) { TrimStream(stream, StreamOptionsOf(call)); });
}

void DeleteEntries(Call& call) {
  call.keyspace.Shrink(call.KeyAt(), [&](Collection& stream) {
    for (size_t i = 2; i < call.size(); ++i) stream.Pop(End::kFront);
  });
}

// XREAD ... STREAMS key... id...
void ReadStreams(Call& call) {
  const size_t first = call.FindWord("streams", 1).value_or(call.size() - 1) + 1;
  const std::vector<Key> keys = call.KeysAt(first, first + ((call.size() - first) / 2));
  // Each is looked up once to check it, and again to read it.
  for (int pass = 0; pass < 2; ++pass) {
    for (const Key key : keys) call.keyspace.Read(key);
  }
}

void ManageGroup(Call& call) {
  if (call.Is(1, "create") && call.FindWord("mkstream", 5)) {
    call.keyspace.Grow(call.KeyAt(2), [](const Collection&) {});
  } else {
    call.keyspace.Touch(call.KeyAt(2));
  }
}

using enum ValueType;
using enum End;
constexpr Coverage kRoughly = Coverage::kApproximated;

constexpr auto kRules = std::to_array<CommandRule>({
    {"lrange llen lindex lpos", kList, 2, ReadFirstKey},
    {"lpush", kList, 3, Push<kFront, true>},
    {"rpush", kList, 3, Push<kBack, true>},
    {"lpushx", kList, 3, Push<kFront, false>},
    {"rpushx", kList, 3, Push<kBack, false>},
    {"lpop", kList, 2, PopMembers<kFront>},
    {"rpop", kList, 2, PopMembers<kBack>},
    {"lmpop", kList, 4, PopFromMany},
    {"lmove rpoplpush", kList, 3, [](Call& call) { MoveOf(call).Try(call.keyspace); }},
    {"ltrim", kList, 4, Trim},
    {"lrem", kList, 4, RemoveByValue},
    {"lset", kList, 4, SetItem},
    {"linsert", kList, 5, InsertItem},
    // The log has no line for a waiting client being served, nor for one that goes away.
    {"blpop", kList, 3, PopOrWait<kFront>, kRoughly},
    {"brpop", kList, 3, PopOrWait<kBack>, kRoughly},
    {"blmpop", kList, 5, PopFromManyOrWait, kRoughly},
    {"blmove brpoplpush", kList, 4,
     [](Call& call) { call.TakeOrWait(MoveOf(call), call.size() - 1); }, kRoughly},

    {"xrange xrevrange xlen xpending xack xclaim xautoclaim", kStream, 2, ReadFirstKey},
    {"xinfo", kStream, 3, [](Call& call) { call.keyspace.Read(call.KeyAt(2)); }},
    {"xadd", kStream, 5, AddEntry},
    {"xtrim", kStream, 4, TrimEntries},
    {"xdel", kStream, 3, DeleteEntries},
    {"xgroup", kStream, 4, ManageGroup},
    {"xsetid", kStream, 3, TouchFirstKey},
    {"xdelex xackdel", kStream, 3, TouchFirstKey, kRoughly},
    {"xread xreadgroup", kStream, 4, ReadStreams, kRoughly},
});

}  // namespace

std::span<const CommandRule> ListRules() { return kRules; }

}  // namespace evictlab::monitor
