#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "traffic/trace/key_table.h"
#include "traffic/trace/monitor/keyspace.h"
#include "traffic/trace/monitor/line.h"

namespace evictlab::monitor {

// Taking members from the first of some keys that has any, perhaps to put them in another.
struct Take {
  std::vector<Key> sources;
  End from = End::kFront;
  int64_t count = 1;
  std::optional<Key> destination;
  End to = End::kFront;

  // False if every source was empty.
  bool Try(LoggedKeyspace& keyspace) const;
};

// One logged command, as its handler sees it. Argument 0 is the command's name. A log also has the
// commands that the server answered with an error, so a handler that meets one does nothing.
class Call {
 public:
  Call(const MonitorLine& line, KeyTable& keys, LoggedKeyspace& logged_keyspace,
       const KeyTable::Lookup* first_key)
      : keyspace(logged_keyspace), line_(line), keys_(keys), first_key_(first_key) {}

  size_t size() const { return line_.arguments.size(); }
  const Argument& operator[](size_t i) const { return line_.arguments[i]; }
  uint16_t db() const { return line_.db; }

  // Throws InputError if it is too long.
  Key KeyAt(size_t i = 1) const {
    if (i != 1 || first_key_ == nullptr) return KeyAt(i, db());
    return {keys_.Intern(*first_key_), static_cast<uint16_t>(first_key_->name.size()), db()};
  }
  Key KeyAt(size_t i, uint16_t db) const;
  std::vector<Key> KeysAt(size_t first, size_t end) const;
  // Those counted by the argument at `i`, which they follow.
  std::vector<Key> CountedKeysAt(size_t i) const;

  // These allow an `i` past the end. `word` is in lower case.
  bool Is(size_t i, std::string_view word) const;
  std::optional<size_t> FindWord(std::string_view word, size_t from) const;
  std::optional<int64_t> IntegerAt(size_t i) const;
  std::optional<double> NumberAt(size_t i, size_t skip = 0) const;
  // From a time in `unit_ms`, which counts from now or from 1970. Never 0, which means none.
  std::optional<int64_t> DeadlineAt(size_t i, int64_t unit_ms, bool absolute) const;
  // From EX, PX, EXAT or PXAT at `i`, and the time after it. 0 if that is not valid.
  std::optional<int64_t> DeadlineOptionAt(size_t i) const;

  // Takes at once if it can, or else asks to wait for the seconds at `timeout_at`.
  void TakeOrWait(Take take, size_t timeout_at);

  LoggedKeyspace& keyspace;
  std::optional<Take> waiting;
  int64_t wait_until_us = 0;

 private:
  const MonitorLine& line_;
  KeyTable& keys_;
  const KeyTable::Lookup* first_key_;
};

struct CommandRule {
  std::string_view names;  // In lower case, with spaces between.
  ValueType type;
  size_t min_arguments;        // With the command's name.
  void (*handle)(Call& call);  // Null if the command does nothing to keys itself.
  Coverage coverage = Coverage::kModelled;
};

std::span<const CommandRule> KeyRules();
std::span<const CommandRule> StringRules();
std::span<const CommandRule> ListRules();  // With streams.
std::span<const CommandRule> SetRules();   // With hashes and sorted sets.

// Handlers that many commands share.
void ReadFirstKey(Call& call);
void ReadEveryKey(Call& call);
void ReadCountedKeys(Call& call);
void TouchFirstKey(Call& call);
// LPOP key [count]
template <End kEnd>
void PopMembers(Call& call) {
  Take{{call.KeyAt()}, kEnd, call.IntegerAt(2).value_or(1)}.Try(call.keyspace);
}
// BLPOP key... timeout
template <End kEnd>
void PopOrWait(Call& call) {
  call.TakeOrWait({call.KeysAt(1, call.size() - 1), kEnd}, call.size() - 1);
}
// LMPOP count key... LEFT|RIGHT [COUNT n], and with a timeout before all that, BLMPOP.
void PopFromMany(Call& call);
void PopFromManyOrWait(Call& call);

struct Positions {
  int64_t first;
  int64_t end;
};
// From the two arguments at `i`, which are inclusive and count from the back if negative.
std::optional<Positions> PositionsAt(const Call& call, size_t i, int64_t size);

}  // namespace evictlab::monitor
