#include "traffic/trace/monitor/keyspace.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "server/commands/words.h"
#include "traffic/trace/scan.h"

namespace evictlab::monitor {

Value Value::Text(int64_t bytes) {
  return {.text_bytes = static_cast<uint32_t>(std::min(bytes, kMaxValueBytes)),
          .type = ValueType::kString};
}

Value Value::Integer(int64_t integer) {
  Value value = Text(std::ssize(std::to_string(integer)));
  value.integer = integer;
  value.flags = Request::kInteger | (integer >= 0 && integer < 10'000 ? Request::kSmallInteger : 0);
  return value;
}

Value Value::Of(const Argument& argument) {
  if (!argument.text.empty() && argument.text.size() <= 20 && IsDigit(argument.text.back())) {
    if (const std::optional<int64_t> integer = ParseCanonicalInteger(argument.text)) {
      return Integer(*integer);
    }
  }
  return Text(static_cast<int64_t>(argument.bytes));
}

Value Value::Of(Collection collection, ValueType type) {
  return {.collection = std::make_unique<Collection>(std::move(collection)), .type = type};
}

Value Value::Clone() const {
  return {collection ? std::make_unique<Collection>(*collection) : nullptr,
          deadline_ms,
          integer,
          text_bytes,
          flushes,
          type,
          flags};
}

uint32_t Value::bytes() const {
  return collection ? static_cast<uint32_t>(std::min(collection->bytes(), kMaxValueBytes))
                    : text_bytes;
}

uint32_t LoggedKeyspace::FlushesOf(uint16_t db) const {
  const auto found = flushes_.find(db);
  return flushes_of_all_ + (found == flushes_.end() ? 0 : found->second);
}

Value* LoggedKeyspace::Find(Key key) {
  if (key.id >= positions_.size()) return nullptr;
  Value& value = values_[positions_[key.id]];
  if (value.type == ValueType::kAny) return nullptr;
  const bool dead = value.deadline_ms != 0 && now_ms() > value.deadline_ms;
  if (!dead && value.flushes == FlushesOf(key.db)) return &value;
  value = {};
  return nullptr;
}

Value& LoggedKeyspace::Put(Key key, Value value) {
  if (key.id >= positions_.size()) positions_.resize(key.id + size_t{1'024});
  uint32_t& position = positions_[key.id];
  value.flushes = FlushesOf(key.db);
  if (position != 0) return values_[position] = std::move(value);
  position = static_cast<uint32_t>(values_.size());
  return values_.emplace_back(std::move(value));
}

void LoggedKeyspace::Touch(Key key) {
  Request request{.op = Op::kUpdate, .flags = Request::kIfPresent};
  if (const Value* value = Find(key)) {
    request.value_bytes = value->bytes();
    request.flags |= value->flags;
  }
  Emit(key, request);
}

void LoggedKeyspace::Delete(Key key) {
  Emit(key, {.op = Op::kDelete});
  if (Value* value = Find(key)) *value = {};
}

void LoggedKeyspace::Set(Key key, Value value, uint8_t flags) {
  // Most writes do not depend on what was there, and looking is a wait for memory.
  const Value* old = flags != 0 ? Find(key) : nullptr;
  const bool applies = (flags & (old != nullptr ? Request::kIfAbsent : Request::kIfPresent)) == 0;
  if (value.deadline_ms != 0 && value.deadline_ms <= now_ms()) {
    if (applies) Delete(key);
    return;
  }
  Emit(key, {.ttl_ms = value.deadline_ms == 0 ? 0 : value.deadline_ms - now_ms(),
             .value_bytes = value.bytes(),
             .op = Op::kSet,
             .flags = static_cast<uint8_t>(flags | value.flags)});
  if (old != nullptr && (flags & Request::kKeepTtl) != 0) value.deadline_ms = old->deadline_ms;
  if (applies) Put(key, std::move(value));
}

void LoggedKeyspace::Expire(Key key, int64_t deadline_ms) {
  Emit(key, {.ttl_ms = std::max<int64_t>(deadline_ms - now_ms(), 0), .op = Op::kExpire});
  if (Value* value = Find(key)) {
    value->deadline_ms = deadline_ms;
    if (deadline_ms <= now_ms()) *value = {};
  }
}

void LoggedKeyspace::Persist(Key key) {
  Emit(key, {.op = Op::kPersist});
  if (Value* value = Find(key)) value->deadline_ms = 0;
}

void LoggedKeyspace::Update(Key key, Value value) {
  const Value* old = Find(key);
  if (old != nullptr && old->type != ValueType::kString) {
    Touch(key);
    return;
  }
  Emit(key, {.value_bytes = value.bytes(), .op = Op::kUpdate, .flags = value.flags});
  if (old != nullptr) value.deadline_ms = old->deadline_ms;
  Put(key, std::move(value));
}

Collection* LoggedKeyspace::Open(Key key, bool create) {
  const ValueType type = origin_.type;
  Value* value = Find(key);
  if (value == nullptr && create) value = &Put(key, Value::Of(Collection(type), type));
  if (value != nullptr && value->type == type) return value->collection.get();
  Touch(key);
  return nullptr;
}

void LoggedKeyspace::Close(Key key, bool grows, bool existed) {
  Value& value = values_[positions_[key.id]];
  Request request{.op = Op::kUpdate};
  if (value.collection->size() > 0 || value.type == ValueType::kStream) {
    request.value_bytes = value.bytes();
    if (!grows) request.flags = Request::kIfPresent;
  } else {
    value = {};
    if (!existed) return;
    request.op = Op::kDelete;
  }
  Emit(key, request, existed);
}

void LoggedKeyspace::Scan(uint16_t db, bool restart, uint32_t count) {
  const uint8_t flags = restart ? Request::kRestart : 0;
  Emit({.db = db}, {.value_bytes = count, .op = Op::kScan, .flags = flags}, false);
}

void LoggedKeyspace::Flush(uint16_t db) {
  ++flushes_[db];
  Emit({.db = db}, {.op = Op::kFlushDb}, false);
}

void LoggedKeyspace::FlushAll() {
  ++flushes_of_all_;
  Emit({}, {.op = Op::kFlushAll}, false);
}

}  // namespace evictlab::monitor
