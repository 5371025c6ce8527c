#include "traffic/trace/monitor/collection.h"

#include <xxhash.h>

#include <algorithm>

namespace evictlab::monitor {
namespace {

// Redis packs a collection into one block until it passes these, its default limits.
constexpr int64_t kMaxCompactMembers = 128;
constexpr int64_t kMaxCompactFields = 512;
constexpr int64_t kMaxCompactBytes = 64;

constexpr int64_t kBlockHeader = 7;
constexpr int64_t kPackedString = 2;  // Its length before it, and after.
constexpr int64_t kTableHeader = 96;
// A list entry, a share of the buckets, and a string's header and rounding.
constexpr int64_t kTableEntry = 24 + 12 + 6;
constexpr int64_t kSkiplistNode = 48;
constexpr int64_t kStreamHeader = 600;
constexpr int64_t kStreamBlock = 4096;  // Allocated in advance.

}  // namespace

Member Member::Of(const Argument& name, double score) {
  uint64_t lead = 0;
  for (size_t i = 0; i < sizeof lead; ++i) {
    lead = lead << 8 | (i < name.text.size() ? static_cast<uint8_t>(name.text[i]) : 0);
  }
  return {score, lead, XXH3_64bits(name.text.data(), name.text.size()),
          static_cast<int64_t>(name.bytes)};
}

int64_t Collection::size() const { return items_ ? std::ssize(*items_) : std::ssize(members_); }

int64_t Collection::bytes() const {
  const auto with = [this](int64_t header, int64_t each) {
    return header + payload_bytes_ + (size() * each);
  };
  switch (type_) {
    case ValueType::kHash:
      return compact_ ? with(kBlockHeader, 2 * kPackedString) : with(kTableHeader, kTableEntry + 6);
    case ValueType::kSet:
      return compact_ ? with(kBlockHeader, kPackedString) : with(kTableHeader, kTableEntry);
    case ValueType::kSortedSet:
      return compact_ ? with(kBlockHeader, (2 * kPackedString) + 4)
                      : with(kTableHeader, kTableEntry + kSkiplistNode);
    case ValueType::kStream:
      return kStreamHeader + std::max(kStreamBlock, with(0, 5 * kPackedString));
    default:
      return with(kBlockHeader, kPackedString);
  }
}

void Collection::Add(const Member& member, End end) {
  if (is_sequence()) {
    InsertItem(end == End::kFront ? 0 : size(), member);
    return;
  }
  Remove(member.hash);
  members_.emplace(member.hash, member);
  if (type_ == ValueType::kSortedSet) ranking_.insert(member);
  payload_bytes_ += member.bytes;
  const int64_t limit = type_ == ValueType::kHash ? kMaxCompactFields : kMaxCompactMembers;
  compact_ = compact_ && size() <= limit && member.bytes <= kMaxCompactBytes;
}

std::optional<Member> Collection::Pop(End end) {
  if (size() == 0) return std::nullopt;
  const bool front = end == End::kFront;
  if (is_sequence()) {
    const Member member = front ? Items().front() : Items().back();
    RemoveItem(front ? 0 : size() - 1);
    return member;
  }
  Member member = members_.values().back().second;
  if (type_ == ValueType::kSortedSet) member = front ? *ranking_.begin() : *ranking_.rbegin();
  Remove(member.hash);
  return member;
}

const Member* Collection::Find(uint64_t hash) const {
  const auto found = members_.find(hash);
  return found == members_.end() ? nullptr : &found->second;
}

bool Collection::Remove(uint64_t hash) {
  const auto found = members_.find(hash);
  if (found == members_.end()) return false;
  payload_bytes_ -= found->second.bytes;
  ranking_.erase(found->second);
  members_.erase(found);
  return true;
}

void Collection::RemoveItems(uint64_t hash, int64_t count) {
  const auto remove_if_named = [&](int64_t index) {
    const bool named = Items()[static_cast<size_t>(index)].hash == hash;
    if (named) RemoveItem(index);
    return named;
  };
  if (count > 0) {
    for (int64_t i = 0; i < size() && count > 0;) {
      if (remove_if_named(i)) {
        --count;
      } else {
        ++i;
      }
    }
    return;
  }
  for (int64_t i = size() - 1; i >= 0; --i) {
    if (remove_if_named(i) && ++count == 0) return;
  }
}

void Collection::InsertItem(int64_t index, const Member& member) {
  Items().insert(Items().begin() + static_cast<ptrdiff_t>(index), member);
  payload_bytes_ += member.bytes;
}

void Collection::RemoveItem(int64_t index) {
  const auto item = Items().begin() + static_cast<ptrdiff_t>(index);
  payload_bytes_ -= item->bytes;
  Items().erase(item);
}

}  // namespace evictlab::monitor
