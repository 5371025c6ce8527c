#include "traffic/trace/monitor/call.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "base/units.h"
#include "phrases/trace.h"

namespace evictlab::monitor {
namespace {

// Later deadlines than this all mean never.
constexpr int64_t kLatestMs = kMaxTimeUs / kUsPerMs;

Take TakeFromMany(const Call& call, size_t count_at) {
  Take take{call.CountedKeysAt(count_at)};
  const size_t end_at = count_at + take.sources.size() + 1;
  take.from = call.Is(end_at, "left") || call.Is(end_at, "min") ? End::kFront : End::kBack;
  take.count = call.IntegerAt(end_at + 2).value_or(1);
  return take;
}

}  // namespace

bool Take::Try(LoggedKeyspace& keyspace) const {
  const ValueType type = keyspace.origin().type;
  for (const Key source : sources) {
    const Value* value = keyspace.Find(source);
    const Value* target = destination ? keyspace.Find(*destination) : nullptr;
    if (value == nullptr || (target != nullptr && target->type != type)) {
      keyspace.Touch(source);
      if (value == nullptr) continue;
      return true;
    }
    std::optional<Member> member;
    const bool rotates = target == value;
    keyspace.Shrink(source, [&](Collection& collection) {
      for (int64_t i = 0; i < count && collection.size() > 0; ++i) member = collection.Pop(from);
      if (member && rotates) collection.Add(*member, to);
    });
    if (member && destination && !rotates) {
      keyspace.Grow(*destination, [&](Collection& collection) { collection.Add(*member, to); });
    }
    return true;
  }
  return false;
}

Key Call::KeyAt(size_t i, uint16_t db) const {
  const Argument& name = (*this)[i];
  if (name.bytes > kMaxKeyBytes) Refuse(phrases::kTraceKeyTooLong, kMaxKeyBytes);
  std::string scratch;
  return {keys_.Intern(name.Decode(scratch), db), static_cast<uint16_t>(name.bytes), db};
}

std::vector<Key> Call::KeysAt(size_t first, size_t end) const {
  std::vector<Key> keys;
  for (size_t i = first; i < end; ++i) keys.push_back(KeyAt(i));
  return keys;
}

std::vector<Key> Call::CountedKeysAt(size_t i) const {
  const int64_t count = IntegerAt(i).value_or(0);
  if (count < 1 || count >= static_cast<int64_t>(size() - i)) return {};
  return KeysAt(i + 1, i + 1 + static_cast<size_t>(count));
}

bool Call::Is(size_t i, std::string_view word) const {
  return i < size() && (*this)[i].bytes == word.size() && EqualsIgnoringCase((*this)[i].text, word);
}

std::optional<size_t> Call::FindWord(std::string_view word, size_t from) const {
  for (size_t i = from; i < size(); ++i) {
    if (Is(i, word)) return i;
  }
  return std::nullopt;
}

std::optional<int64_t> Call::IntegerAt(size_t i) const {
  return i < size() ? ParseInteger((*this)[i].text) : std::nullopt;
}

std::optional<double> Call::NumberAt(size_t i, size_t skip) const {
  if (i >= size()) return std::nullopt;
  std::string_view text = (*this)[i].text.substr(skip);
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const char* const end = text.data() + text.size();
  const auto result = fast_float::from_chars(text.data(), end, number);
  const bool valid = result.ec == std::errc() && result.ptr == end && !std::isnan(number);
  return valid ? std::optional(number) : std::nullopt;
}

std::optional<int64_t> Call::DeadlineAt(size_t i, int64_t unit_ms, bool absolute) const {
  const std::optional<int64_t> time = IntegerAt(i);
  if (!time) return std::nullopt;
  const int64_t deadline_ms =
      (std::clamp(*time, -kLatestMs, kLatestMs) * unit_ms) + (absolute ? 0 : keyspace.now_ms());
  return deadline_ms <= 0 ? -1 : std::min(deadline_ms, kLatestMs);
}

std::optional<int64_t> Call::DeadlineOptionAt(size_t i) const {
  const bool seconds = Is(i, "ex") || Is(i, "exat");
  if (!seconds && !Is(i, "px") && !Is(i, "pxat")) return std::nullopt;
  if (IntegerAt(i + 1).value_or(0) <= 0) return 0;
  return DeadlineAt(i + 1, seconds ? kMsPerSecond : 1, (*this)[i].bytes == 4);
}

void Call::TakeOrWait(Take take, size_t timeout_at) {
  const double seconds = NumberAt(timeout_at).value_or(-1);
  if (seconds < 0 || take.Try(keyspace) || keyspace.origin().scripted) return;
  const bool forever = seconds == 0 || seconds > 1e9;
  wait_until_us = forever ? kMaxTimeUs : keyspace.time_us() + std::llround(seconds * 1e6);
  waiting = std::move(take);
}

void ReadFirstKey(Call& call) { call.keyspace.Read(call.KeyAt()); }

void ReadEveryKey(Call& call) {
  for (size_t i = 1; i < call.size(); ++i) call.keyspace.Read(call.KeyAt(i));
}

void ReadCountedKeys(Call& call) {
  for (const Key key : call.CountedKeysAt(1)) call.keyspace.Read(key);
}

void TouchFirstKey(Call& call) { call.keyspace.Touch(call.KeyAt()); }

void PopFromMany(Call& call) { TakeFromMany(call, 1).Try(call.keyspace); }

void PopFromManyOrWait(Call& call) { call.TakeOrWait(TakeFromMany(call, 2), 1); }

std::optional<Positions> PositionsAt(const Call& call, size_t i, int64_t size) {
  const std::optional<int64_t> first = call.IntegerAt(i);
  const std::optional<int64_t> last = call.IntegerAt(i + 1);
  if (!first || !last) return std::nullopt;
  const auto from_front = [size](int64_t position) {
    return position < 0 ? position + size : position;
  };
  const int64_t begin = std::clamp<int64_t>(from_front(*first), 0, size);
  return Positions{begin, std::clamp(from_front(*last), begin - 1, size - 1) + 1};
}

}  // namespace evictlab::monitor
