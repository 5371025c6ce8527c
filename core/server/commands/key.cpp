#include "server/commands/key.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "phrases/commands.h"
#include "server/commands/words.h"

namespace evictlab {
namespace {

constexpr int64_t kSharedIntegers = 10'000;

uint8_t FlagsOf(std::string_view value) {
  const std::optional<int64_t> integer = ParseCanonicalInteger(value);
  if (!integer) return 0;
  const bool small = *integer >= 0 && *integer < kSharedIntegers;
  return small ? Request::kInteger | Request::kSmallInteger : Request::kInteger;
}

void CheckLength(size_t length) {
  if (length > kMaxValueBytes) Fail({"string exceeds maximum allowed size (proto-max-bulk-len)"});
}

}  // namespace

Key::Key(Call& call, std::string_view name) : call_(call), store_(call.server.store()) {
  if (name.size() > kMaxKeyBytes) Refuse(phrases::commands::kKeyTooLong, kMaxKeyBytes);
  const CommandHost::Key key = call.host.Identify(name, call.session.db);
  request_ = {.key = key.id,
              .key_bytes = static_cast<uint16_t>(name.size()),
              .db = call.session.db,
              .key_class = key.key_class};
  store_.Introduce(request_);
}

bool Key::LookUp(Lookup how) {
  slot_ = store_.LookUp(request_, how);
  return slot_ != kNoSlot;
}

bool Key::Peek() {
  slot_ = store_.keyspace().Find(id());
  return slot_ != kNoSlot;
}

Interpreter::Session::TypedValue* Key::Typed() const {
  const auto found = call_.session.values.find(id());
  if (found == call_.session.values.end()) return nullptr;
  const bool current = found->second.written_us == store_.keyspace().provenance(slot_).written_us &&
                       found->second.stored_bytes == entry().value_bytes;
  return current ? &found->second : nullptr;
}

std::string Key::Value() const {
  if (const auto* typed = Typed()) return typed->bytes;
  std::string placeholder(entry().value_bytes, (entry().flags & Entry::kInteger) != 0 ? '1' : 'x');
  return placeholder;
}

int64_t Key::Length() const {
  const auto* typed = Typed();
  return typed != nullptr ? static_cast<int64_t>(typed->bytes.size()) : entry().value_bytes;
}

void Key::Put(std::string value, int64_t deadline_ms, bool raw) {
  if (slot_ == kNoSlot && !call_.server.AdmitNewKey()) RefuseWrite();
  request_.flags = FlagsOf(value);
  slot_ = store_.Write(slot_, request_, deadline_ms, raw);
  call_.session.values[id()] = {std::move(value), store_.keyspace().provenance(slot_).written_us,
                                request_.value_bytes};
}

void Key::Write(std::string value, int64_t deadline_ms) {
  CheckLength(value.size());
  request_.value_bytes = static_cast<uint32_t>(value.size());
  Put(std::move(value), deadline_ms, false);
}

void Key::Update(std::string value) {
  request_.op = Op::kUpdate;
  Write(std::move(value), deadline_ms());
}

// The server is told the string's capacity, since that is what takes memory.
void Key::Append(std::string_view tail) {
  const KeyLayout layout = store_.profile().layout;
  const int64_t length = Length() + static_cast<int64_t>(tail.size());
  CheckLength(static_cast<size_t>(length));
  const int64_t stored = entry().value_bytes;
  int64_t capacity = stored > Length() ? stored : CapacityOf(layout, stored);
  if (stored == Length() && capacity - stored > stored / 10 && !call_.Has(kKeepsSpareRoom)) {
    capacity = stored;
  }
  request_.value_bytes = static_cast<uint32_t>(length <= capacity ? std::max(stored, length)
                                                                  : GrownCapacity(layout, length));
  auto* typed = Typed();
  std::string value = typed != nullptr ? std::move(typed->bytes) : Value();
  value += tail;
  Put(std::move(value), deadline_ms(), true);
}

void Key::TakeOver(Key& source) {
  const Entry moved = source.entry();
  std::string value = source.Value();
  source.Remove();
  request_.value_bytes = moved.value_bytes;
  const bool raw =
      (moved.flags & Entry::kInteger) == 0 && !EmbedsValue(store_.profile().layout, moved);
  Put(std::move(value), moved.deadline_ms, raw);
  if (!IsLrm(store_.policy()) && !call_.Has(kRenameResetsAccess)) {
    store_.keyspace().SetAccess(slot_, moved.access);
  }
}

void Key::Expire(int64_t deadline_ms) {
  if (deadline_ms > store_.clock().ms()) {
    store_.SetDeadline(slot_, std::min(deadline_ms, kLastDeadline));
  } else {
    Remove(store_.profile().past_deadline_counts_as_expired ? Removal::kLazyExpiry
                                                            : Removal::kDelete);
  }
}

void Key::Persist() {
  if (entry().has_deadline()) store_.SetDeadline(slot_, kNoDeadline);
}

void Key::Remove(Removal removal) {
  store_.Remove(std::exchange(slot_, kNoSlot), removal);
  call_.session.values.erase(id());
}

void Key::RefuseWrite() {
  store_.RejectWrite(request_);
  throw CommandError{"OOM command not allowed when used memory > 'maxmemory'."};
}

}  // namespace evictlab
