#pragma once

#include <ankerl/unordered_dense.h>

#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "traffic/trace/monitor/collection.h"
#include "traffic/trace/parser.h"

namespace evictlab::monitor {

struct Key {
  KeyId id = 0;
  uint16_t bytes = 0;
  uint16_t db = 0;
};

// What the log has left in a key.
struct Value {
  static Value Text(int64_t bytes);
  static Value Integer(int64_t integer);
  static Value Of(const Argument& argument);
  static Value Of(Collection collection, ValueType type);

  Value Clone() const;
  uint32_t bytes() const;
  bool is_integer() const { return (flags & Request::kInteger) != 0; }

  std::unique_ptr<Collection> collection;
  int64_t deadline_ms = 0;  // 0 for none.
  int64_t integer = 0;
  uint32_t text_bytes = 0;
  uint32_t flushes = 0;              // How many its database had had when it was written.
  ValueType type = ValueType::kAny;  // kAny if it is absent.
  uint8_t flags = 0;
};

// A log has no replies, yet whether LPOP removes a key depends on what the list held. So this
// follows the keys as a server with no memory limit would, and reports each use as a Request.
class LoggedKeyspace {
 public:
  explicit LoggedKeyspace(bool with_origins) : with_origins_(with_origins) {}

  // Requests go to `queue`, with this time and origin, until the next call.
  void Begin(RequestQueue& queue, int64_t time_us, Origin origin) {
    queue_ = &queue;
    time_us_ = time_us;
    origin_ = origin;
  }
  int64_t time_us() const { return time_us_; }
  int64_t now_ms() const { return time_us_ / 1'000; }
  const Origin& origin() const { return origin_; }

  // Null if the key is absent or dead. It makes no request.
  Value* Find(Key key);
  // Unless it is inlined, GCC sees a function with no effect and drops the call.
  [[gnu::always_inline]] void Prefetch(KeyId key) const {
    if (key < positions_.size()) __builtin_prefetch(&values_[positions_[key]]);
  }

  void Read(Key key) { Emit(key, {.op = Op::kGet}); }
  void Peek(Key key) { Emit(key, {.op = Op::kPeek}); }
  // For a write that changed nothing.
  void Touch(Key key);
  void Delete(Key key);
  // `flags` are SET's conditions. A deadline that has passed deletes the key.
  void Set(Key key, Value value, uint8_t flags = 0);
  void Expire(Key key, int64_t deadline_ms);
  void Persist(Key key);
  // Changes a string in place, or creates it.
  void Update(Key key, Value value);

  // These call `change` on the key's collection, which must be of the command's type, and remove
  // the key if that leaves it empty. Only Grow creates it, or can be refused when memory is full.
  template <typename Change>
  void Grow(Key key, Change change) {
    Modify(key, true, change);
  }
  template <typename Change>
  void Shrink(Key key, Change change) {
    Modify(key, false, change);
  }

  void Scan(uint16_t db, bool restart, uint32_t count);
  void Flush(uint16_t db);
  void FlushAll();

 private:
  template <typename Change>
  void Modify(Key key, bool grows, Change change) {
    const bool existed = Find(key) != nullptr;
    if (Collection* collection = Open(key, grows)) {
      change(*collection);
      Close(key, grows, existed);
    }
  }
  Collection* Open(Key key, bool create);
  void Close(Key key, bool grows, bool existed);
  Value& Put(Key key, Value value);
  uint32_t FlushesOf(uint16_t db) const;
  void Emit(Key key, const Request& request) {
    Emit(key, request, with_origins_ && Find(key) != nullptr);
  }
  void Emit(Key key, const Request& action, bool existed) {
    Request& request = queue_->Push(1).front() = action;
    request.time_us = time_us_;
    request.key = key.id;
    request.key_bytes = key.bytes;
    request.db = key.db;

    if (with_origins_) queue_->origins.emplace_back(origin_).written_before = existed;
  }

  bool with_origins_;
  RequestQueue* queue_ = nullptr;
  int64_t time_us_ = 0;
  Origin origin_;
  // Many keys are only ever read, so a KeyId leads to a position in values_; the first is absent.
  std::vector<uint32_t> positions_;
  std::deque<Value> values_ = std::deque<Value>(1);
  uint32_t flushes_of_all_ = 0;
  ankerl::unordered_dense::map<uint16_t, uint32_t> flushes_;
};

}  // namespace evictlab::monitor
