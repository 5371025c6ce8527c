#include <xxhash.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "server/commands/handlers.h"
#include "server/commands/key.h"
#include "server/commands/words.h"

namespace evictlab {
namespace {

enum Option : uint16_t {
  kNx = 1 << 0,
  kXx = 1 << 1,
  kIfEq = 1 << 2,
  kIfNe = 1 << 3,
  kIfDigestEq = 1 << 4,
  kIfDigestNe = 1 << 5,
  kGet = 1 << 6,
  kEx = 1 << 7,
  kPx = 1 << 8,
  kExAt = 1 << 9,
  kPxAt = 1 << 10,
  kKeepTtl = 1 << 11,
  kPersist = 1 << 12,
};
constexpr unsigned kComparisons = kIfEq | kIfNe | kIfDigestEq | kIfDigestNe;
constexpr unsigned kConditions = kNx | kXx | kComparisons;
constexpr unsigned kDeadlines = kEx | kPx | kExAt | kPxAt;
constexpr unsigned kLifetimes = kDeadlines | kKeepTtl | kPersist;

struct OptionSpec {
  std::string_view word;
  Option option;
  Trait needs;
};
constexpr auto kOptions = std::to_array<OptionSpec>({
    {"nx", kNx, kEveryVersion},
    {"xx", kXx, kEveryVersion},
    {"ifeq", kIfEq, kSetIfEqual},
    {"ifne", kIfNe, kSetComparisons},
    {"ifdeq", kIfDigestEq, kSetComparisons},
    {"ifdne", kIfDigestNe, kSetComparisons},
    {"get", kGet, kGetEx},
    {"ex", kEx, kEveryVersion},
    {"px", kPx, kEveryVersion},
    {"exat", kExAt, kGetEx},
    {"pxat", kPxAt, kGetEx},
    {"keepttl", kKeepTtl, kGetEx},
    {"persist", kPersist, kGetEx},
});

// The options of SET and GETEX.
struct Options {
  bool Any(unsigned wanted) const { return (given & wanted) != 0; }

  unsigned given = 0;
  // Indexes of words.
  size_t time = 0;
  size_t comparand = 0;
};

// The earlier options that rule this one out. Most may be repeated, and then the last wins.
unsigned ConflictsOf(const Call& call, unsigned option) {
  if ((option & kLifetimes) != 0) return kLifetimes & ~option;
  if (option == kGet) return call.Has(kSetNxGet) ? 0U : unsigned{kNx};
  if (option == kNx && !call.Has(kSetNxGet)) return kXx | kGet;
  if ((option & kComparisons) != 0) return kConditions & ~(call.Has(kSetComparisons) ? option : 0);
  return (call.Has(kSetComparisons) ? kNx | kXx : kConditions) & ~option;
}

Options ReadOptions(const Call& call, size_t first, unsigned allowed) {
  Options options;
  for (size_t i = first; i < call.words.size(); ++i) {
    const auto* spec = std::ranges::find_if(kOptions, [&](const OptionSpec& known) {
      return call.WordIs(i, known.word) && call.Has(known.needs) && (known.option & allowed) != 0;
    });
    if (spec == kOptions.end() || options.Any(ConflictsOf(call, spec->option))) FailSyntax();
    options.given |= spec->option;
    if ((spec->option & kDeadlines) != 0) options.time = ++i;
    if ((spec->option & kComparisons) != 0) options.comparand = ++i;
    if (i == call.words.size()) FailSyntax();
  }
  return options;
}

int64_t DeadlineOf(const Call& call, const Options& options) {
  if (!options.Any(kDeadlines)) return kNoDeadline;
  int64_t time = call.Integer(options.time);
  const int64_t base_ms = options.Any(kEx | kPx) ? call.now_ms() : 0;
  if (time <= 0 || __builtin_mul_overflow(time, options.Any(kEx | kExAt) ? 1000 : 1, &time) ||
      __builtin_add_overflow(time, base_ms, &time)) {
    call.FailExpireTime();
  }
  return std::min(time, kLastDeadline);
}

bool ComparisonHolds(const Call& call, const Options& options, Key& key) {
  if (call.Has(kSetComparisons)) key.LookUp(kTouchAndCount);
  const std::string& comparand = call.words[options.comparand];
  const std::string value = key.Value();
  if (options.Any(kIfEq | kIfNe)) return (value == comparand) == options.Any(kIfEq);
  if (comparand.size() != 16) Fail({"must be exactly 16 hexadecimal characters"});
  uint64_t digest = 0;
  const char* end = comparand.data() + comparand.size();
  const bool equal = std::from_chars(comparand.data(), end, digest, 16).ptr == end &&
                     digest == XXH3_64bits(value.data(), value.size());
  return equal == options.Any(kIfDigestEq);
}

// Every form of SET. The reply is nil if a condition failed, and under kGet is the old value.
Reply Write(Call& call, size_t key_index, size_t value_index, const Options& options) {
  int64_t deadline_ms = DeadlineOf(call, options);
  Key key(call, key_index);
  // Older versions test XX with a lookup of its own, ahead of everything else.
  if (options.Any(kXx) && call.server.settings().profile().set_xx_touches_twice &&
      !key.LookUp(kTouch)) {
    return Reply::Nil();
  }
  Reply old;
  if (options.Any(kGet) && key.LookUp(kTouchAndCount)) old = key.ValueOrNil();
  const bool found = key.LookUp(kTouch);
  if (options.Any(found ? kNx : kXx | kIfEq | kIfDigestEq) ||
      (found && options.Any(kComparisons) && !ComparisonHolds(call, options, key))) {
    return old;
  }

  if (options.Any(kKeepTtl)) deadline_ms = key.deadline_ms();
  const bool past = options.Any(kDeadlines) && deadline_ms <= call.now_ms();
  if (!past || !call.Has(kPastSetExpires) || (!found && call.Has(kPastSetAlwaysCounts))) {
    key.Write(call.words[value_index], deadline_ms);
  }
  if (past && call.Has(kPastSetExpires) && key.Peek()) key.Remove(Removal::kLazyExpiry);
  return options.Any(kGet) ? old : Reply::Ok();
}

Reply Read(Call& call, size_t index) {
  Key key(call, index);
  key.LookUp(kTouchAndCount);
  return key.ValueOrNil();
}

}  // namespace

Reply handlers::Set(Call& call) { return Write(call, 1, 2, ReadOptions(call, 3, ~kPersist)); }

Reply handlers::SetEx(Call& call) {
  return Write(call, 1, 3, {.given = call.Is(CommandSpec::kSeconds) ? kEx : kPx, .time = 2});
}

Reply handlers::SetNx(Call& call) {
  return Reply::Integer(Write(call, 1, 2, {.given = kNx}).kind == Reply::kNil ? 0 : 1);
}

Reply handlers::GetSet(Call& call) { return Write(call, 1, 2, {.given = kGet}); }

Reply handlers::MSet(Call& call) {
  if (call.words.size() % 2 == 0) {
    if (call.Has(kQuotedErrors)) call.FailArity();
    Fail({"wrong number of arguments for MSET"});
  }
  for (size_t i = 1; i < call.words.size(); i += 2) Write(call, i, i + 1, {});
  return Reply::Ok();
}

Reply handlers::Get(Call& call) { return Read(call, 1); }

Reply handlers::MGet(Call& call) {
  std::vector<Reply> values;
  for (size_t i = 1; i < call.words.size(); ++i) values.push_back(Read(call, i));
  return Reply::Array(std::move(values));
}

Reply handlers::GetEx(Call& call) {
  const Options options = ReadOptions(call, 2, kDeadlines | kPersist);
  if (call.Has(kGetExChecksTtlFirst)) DeadlineOf(call, options);
  Key key(call, 1);
  if (!key.LookUp(kTouchAndCount)) return Reply::Nil();
  Reply value = key.ValueOrNil();
  if (options.Any(kDeadlines)) key.Expire(DeadlineOf(call, options));
  if (options.Any(kPersist)) key.Persist();
  return value;
}

Reply handlers::GetDel(Call& call) {
  Key key(call, 1);
  if (!key.LookUp(kTouchAndCount)) return Reply::Nil();
  Reply value = key.ValueOrNil();
  key.Remove();
  return value;
}

Reply handlers::Increment(Call& call) {
  int64_t amount = call.words.size() > 2 ? call.Integer(2) : 1;
  if (call.Is(CommandSpec::kNegates) && __builtin_sub_overflow(0, amount, &amount) &&
      call.Has(kChecksOverflow)) {
    Fail({"decrement would overflow"});
  }
  Key key(call, 1);
  int64_t value = key.LookUp(kTouch) ? IntegerOrFail(key.Value()) : 0;
  if (__builtin_add_overflow(value, amount, &value)) {
    Fail({"increment or decrement would overflow"});
  }
  key.Update(std::to_string(value));
  return Reply::Integer(value);
}

Reply handlers::Append(Call& call) {
  Key key(call, 1);
  if (key.LookUp(kTouch)) {
    key.Append(call.words[2]);
  } else {
    key.Write(call.words[2], kNoDeadline);
  }
  return Reply::Integer(key.Length());
}

Reply handlers::StrLen(Call& call) {
  Key key(call, 1);
  return Reply::Integer(key.LookUp(kTouchAndCount) ? key.Length() : 0);
}

}  // namespace evictlab
