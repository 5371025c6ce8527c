#pragma once

#include <cstdint>
#include <string>

#include "server/commands/call.h"

namespace evictlab {

// A key that a command names. The server keeps its size and the session its bytes.
class Key {
 public:
  // `index` is that of the word that names it. Nothing is looked up yet.
  Key(Call& call, size_t index) : Key(call, call.words[index]) {}
  Key(Call& call, std::string_view name);

  // Whether the key is live. A dead one is deleted.
  bool LookUp(Lookup how);
  // Whether it is in memory, even if dead. Nothing changes.
  bool Peek();

  KeyId id() const { return request_.key; }
  // The rest need the key to have been found, except where they say otherwise.
  Slot slot() const { return slot_; }
  const Entry& entry() const { return store_.keyspace()[slot_]; }
  std::string Value() const;
  int64_t Length() const;
  // Nil if it was not found.
  Reply ValueOrNil() const { return slot_ == kNoSlot ? Reply::Nil() : Reply::Bulk(Value()); }
  // kNoDeadline if it was not found.
  int64_t deadline_ms() const { return slot_ == kNoSlot ? kNoDeadline : entry().deadline_ms; }

  // Creates the key if it was not found.
  void Write(std::string value, int64_t deadline_ms);
  // As INCR does: the deadline stays.
  void Update(std::string value);
  void Append(std::string_view tail);
  // Takes the value, deadline and access field of `source`, and removes it. This key is absent.
  void TakeOver(Key& source);
  // One that has passed removes the key.
  void Expire(int64_t deadline_ms);
  void Persist();
  void Remove(Removal removal = Removal::kDelete);
  // Counts a refused write and fails, whether or not the key was found.
  [[noreturn]] void RefuseWrite();

 private:
  Interpreter::Session::TypedValue* Typed() const;
  void Put(std::string value, int64_t deadline_ms, bool raw);

  Call& call_;
  Store& store_;
  Request request_;
  Slot slot_ = kNoSlot;
};

// The greatest time stands for "none" in the store, so a key that is given it gets this one.
inline constexpr int64_t kLastDeadline = kNoDeadline - 1;

}  // namespace evictlab
