#include "server/commands/handlers.h"
#include "server/commands/key.h"

namespace evictlab {
namespace {

constexpr std::string_view kPolicySwitchNote =
    " not tracked. Please note that when switching between policies at runtime LRU and LFU data "
    "will take some time to adjust.";

Reply CountLive(Call& call, Lookup how, bool removes = false) {
  int64_t live = 0;
  for (size_t i = 1; i < call.words.size(); ++i) {
    Key key(call, i);
    if (!key.LookUp(how)) continue;
    ++live;
    if (removes) key.Remove();
  }
  return Reply::Integer(live);
}

struct ExpireConditions {
  bool nx = false;
  bool xx = false;
  bool gt = false;
  bool lt = false;
};

ExpireConditions ReadConditions(const Call& call) {
  ExpireConditions given;
  for (size_t i = 3; i < call.words.size(); ++i) {
    bool* condition = call.WordIs(i, "nx")   ? &given.nx
                      : call.WordIs(i, "xx") ? &given.xx
                      : call.WordIs(i, "gt") ? &given.gt
                      : call.WordIs(i, "lt") ? &given.lt
                                             : nullptr;
    if (condition == nullptr) Fail({"Unsupported option ", call.words[i]});
    *condition = true;
  }
  if (given.nx && (given.xx || given.gt || given.lt)) {
    Fail({"NX and XX, GT or LT options at the same time are not compatible"});
  }
  if (given.gt && given.lt) Fail({"GT and LT options at the same time are not compatible"});
  return given;
}

int64_t ReadDeadline(const Call& call) {
  const int64_t time = call.Integer(2);
  int64_t ms = 0;
  int64_t deadline_ms = 0;
  bool overflows = __builtin_mul_overflow(time, call.Is(CommandSpec::kSeconds) ? 1000 : 1, &ms);
  overflows |=
      __builtin_add_overflow(ms, call.Is(CommandSpec::kAbsolute) ? 0 : call.now_ms(), &deadline_ms);
  // Older versions notice only an overflow that changes the sign.
  if (!call.Has(kChecksOverflow)) overflows = time < 0 ? ms > 0 : deadline_ms < 0;
  if (overflows) call.FailExpireTime();
  return deadline_ms;
}

// OBJECT never touches.
bool FindObject(Call& call, Key& key) {
  return call.Has(kObjectLooksUp) ? key.LookUp(kCount) : key.Peek();
}

}  // namespace

Reply handlers::Delete(Call& call) { return CountLive(call, kQuiet, true); }

Reply handlers::Exists(Call& call) {
  return CountLive(call, call.server.settings().profile().exists_touches ? kTouchAndCount : kCount);
}

Reply handlers::Touch(Call& call) { return CountLive(call, kTouchAndCount); }

Reply handlers::Type(Call& call) {
  return Reply::Status(Key(call, 1).LookUp(kCount) ? "string" : "none");
}

Reply handlers::Rename(Call& call) {
  Key source(call, 1);
  Key target(call, 2);
  if (!source.LookUp(kTouch)) Fail({"no such key"});
  if (source.id() == target.id()) return Reply::Ok();
  if (target.LookUp(kQuiet)) target.Remove();
  target.TakeOver(source);
  return Reply::Ok();
}

Reply handlers::Expire(Call& call) {
  const ExpireConditions only_if = ReadConditions(call);
  const int64_t deadline_ms = ReadDeadline(call);
  Key key(call, 1);
  if (!key.LookUp(kTouch)) return Reply::Integer(0);
  // For GT and LT, no deadline is later than any.
  const int64_t old_ms = key.deadline_ms();
  const int64_t new_ms = std::min(deadline_ms, kLastDeadline);
  if ((old_ms == kNoDeadline ? only_if.xx : only_if.nx) || (only_if.gt && new_ms <= old_ms) ||
      (only_if.lt && new_ms >= old_ms)) {
    return Reply::Integer(0);
  }
  key.Expire(deadline_ms);
  return Reply::Integer(1);
}

Reply handlers::Ttl(Call& call) {
  Key key(call, 1);
  if (!key.LookUp(kCount)) return Reply::Integer(-2);
  if (key.deadline_ms() == kNoDeadline) return Reply::Integer(-1);
  int64_t ms = key.deadline_ms() == kLastDeadline ? kNoDeadline : key.deadline_ms();
  if (!call.Is(CommandSpec::kAbsolute)) ms = std::max<int64_t>(ms - call.now_ms(), 0);
  return Reply::Integer(call.Is(CommandSpec::kSeconds) ? ms / 1000 + ms % 1000 / 500 : ms);
}

Reply handlers::Persist(Call& call) {
  Key key(call, 1);
  if (!key.LookUp(kTouch) || key.deadline_ms() == kNoDeadline) return Reply::Integer(0);
  key.Persist();
  return Reply::Integer(1);
}

Reply handlers::ObjectFreq(Call& call) {
  Key key(call, 2);
  if (!FindObject(call, key)) return Reply::Nil();
  if (!IsLfu(call.server.settings().policy())) {
    Fail({"An LFU maxmemory policy is not selected, access frequency", kPolicySwitchNote});
  }
  return Reply::Integer(call.server.store().Frequency(key.slot()));
}

Reply handlers::ObjectIdleTime(Call& call) {
  Key key(call, 2);
  if (!FindObject(call, key)) return Reply::Nil();
  if (IsLfu(call.server.settings().policy())) {
    Fail({"An LFU maxmemory policy is selected, idle time", kPolicySwitchNote});
  }
  return Reply::Integer(call.server.store().IdleSeconds(key.slot()));
}

Reply handlers::ObjectEncoding(Call& call) {
  Key key(call, 2);
  if (!FindObject(call, key)) return Reply::Nil();
  if ((key.entry().flags & Entry::kInteger) != 0) return Reply::Bulk("int");
  return Reply::Bulk(EmbedsValue(call.server.settings().profile().layout, key.entry()) ? "embstr"
                                                                                       : "raw");
}

// The server's own estimate, which differs a little from what used_memory charges.
Reply handlers::MemoryUsage(Call& call) {
  for (size_t i = 3; i < call.words.size(); i += 2) {
    if (!call.WordIs(i, "samples") || i + 1 == call.words.size() || call.Integer(i + 1) < 0) {
      FailSyntax();
    }
  }
  Key key(call, 2);
  if (!key.Peek()) return Reply::Nil();

  const KeyLayout layout = call.server.settings().profile().layout;
  Entry entry = key.entry();
  // It leaves out the expires dict, and charges for a shared integer.
  entry.deadline_ms = kNoDeadline;
  entry.flags &= ~uint32_t{Entry::kSharedInteger};
  int64_t bytes = EntryBytes(layout, entry);
  const int64_t length = entry.value_bytes;
  if (EmbedsValue(layout, entry)) {
    if (!call.Has(kUsageRoundsEmbedded)) {
      bytes += kObjectBytes + length + 2 - StringObjectBytes(layout, length);
    }
  } else if (call.Has(kUsageSkipsTinySlack) && (entry.flags & Entry::kInteger) == 0 &&
             length == key.Length() && HasTinyHeader(length)) {
    bytes += StringBytes(layout, length) - AllocationBytes(StringBytes(layout, length));
  }
  return Reply::Integer(bytes);
}

}  // namespace evictlab
