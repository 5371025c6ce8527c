#pragma once

#include <ankerl/unordered_dense.h>

#include <compare>
#include <cstdint>
#include <deque>
#include <optional>
#include <set>

#include "traffic/trace/monitor/line.h"
#include "traffic/trace/trace.h"

namespace evictlab::monitor {

// An element of a collection, without its content.
struct Member {
  static Member Of(const Argument& name, double score = 0);

  // In a sorted set's order, as far as eight bytes of a name decide it.
  double score = 0;
  uint64_t lead = 0;
  uint64_t hash = 0;
  int64_t bytes = 0;  // With its value, in a hash.

  auto operator<=>(const Member&) const = default;
};

enum class End : uint8_t { kFront, kBack };

// Follows which members a key holds, so that it can vanish with the last of them, and what they
// weigh. Hashes, sets and sorted sets hold each name once; lists and streams keep their order.
class Collection {
 public:
  explicit Collection(ValueType type) : type_(type) {}

  int64_t size() const;
  // An estimate of the memory taken, as the length of a string that would take the same.
  int64_t bytes() const;

  // At an end of a list or stream. Anywhere else, it replaces the member of that name.
  void Add(const Member& member, End end = End::kBack);
  // From a set or a hash, any member.
  std::optional<Member> Pop(End end);

  // ---- By name
  const Member* Find(uint64_t hash) const;
  bool Remove(uint64_t hash);
  const auto& members() const { return members_; }
  const std::set<Member>& ranking() const { return ranking_; }

  // ---- By position
  const std::deque<Member>& items() { return Items(); }
  // As LREM: `count` from the front, from the back if negative, or all if 0.
  void RemoveItems(uint64_t hash, int64_t count);
  void InsertItem(int64_t index, const Member& member);
  void RemoveItem(int64_t index);

 private:
  bool is_sequence() const { return type_ == ValueType::kList || type_ == ValueType::kStream; }
  std::deque<Member>& Items() { return items_ ? *items_ : items_.emplace(); }

  ValueType type_;
  ankerl::unordered_dense::map<uint64_t, Member> members_;
  std::set<Member> ranking_;
  std::optional<std::deque<Member>> items_;  // Even an empty deque allocates.
  int64_t payload_bytes_ = 0;
  bool compact_ = true;
};

}  // namespace evictlab::monitor
