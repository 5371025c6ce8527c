#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "server/entry.h"
#include "server/profile.h"

namespace evictlab {

// What used_memory charges for things. It adds up jemalloc's size classes, not the bytes asked for.

// Multiples of 8 up to 64, then four steps to each doubling.
constexpr int64_t AllocationBytes(int64_t wanted) {
  const int width = static_cast<int>(std::bit_width(static_cast<uint64_t>(wanted - 1) | 63));
  const int64_t step = int64_t{1} << (width - 3);
  return (wanted + step - 1) & -step;
}

// The one-byte header holds a length and no capacity, so such a string has no spare room.
constexpr bool HasTinyHeader(int64_t length) { return length > 0 && length < 32; }

// A value of 32 KiB or more is not copied: the server keeps the buffer that it was read into, and
// trims it. That buffer also held the protocol's two closing bytes, and its header stays, so the
// widest header begins a little short of 64 KiB.
inline constexpr int64_t kLongestUnderShortHeader = 65'536 - 6 - 2;

// A string with its length header and terminator, before rounding.
constexpr int64_t StringBytes(KeyLayout layout, int64_t length) {
  // Newer versions choose the header by the size of the whole allocation.
  const bool counts_header = layout != KeyLayout::kSeparate;
  if (HasTinyHeader(length) || (length == 0 && counts_header)) return length + 2;
  if (length <= (counts_header ? 252 : 255)) return length + 4;
  if (length <= kLongestUnderShortHeader) return length + 6;
  return length + 10;
}

// How long a string that can grow may get in the allocation that `length` bytes need.
constexpr int64_t RoomFor(KeyLayout layout, int64_t length) {
  const int64_t overhead = std::max<int64_t>(StringBytes(layout, length) - length, 4);
  const int64_t header_limit = overhead == 4   ? 255
                               : overhead == 6 ? kLongestUnderShortHeader
                                               : kMaxValueBytes;
  return std::min(AllocationBytes(length + overhead) - overhead, header_limit);
}

// The capacity of a string as it was first stored.
constexpr int64_t CapacityOf(KeyLayout layout, int64_t length) {
  return HasTinyHeader(length) ? length : RoomFor(layout, length);
}

// When APPEND runs out of room it asks for twice the new length, or at most a megabyte more.
constexpr int64_t GrownCapacity(KeyLayout layout, int64_t length) {
  return RoomFor(layout, length + std::min<int64_t>(length, 1 << 20));
}

inline constexpr int64_t kObjectBytes = 16;
inline constexpr int64_t kLongestEmbeddedString = 44;

// A string object on its own: a stored value in the separate layout, or a command's argument.
constexpr int64_t StringObjectBytes(KeyLayout layout, int64_t length, bool raw = false) {
  if (length <= kLongestEmbeddedString && !raw) return AllocationBytes(kObjectBytes + length + 4);
  return kObjectBytes + AllocationBytes(StringBytes(layout, length));
}

// One parsed word of a waiting command. It counts against maxmemory while room is being made.
constexpr int64_t ArgumentBytes(KeyLayout layout, int64_t length) {
  return 8 + StringObjectBytes(layout, length);
}

// Whether a string value shares one allocation with its object: OBJECT ENCODING's "embstr".
inline bool EmbedsValue(KeyLayout layout, const Entry& entry) {
  if ((entry.flags & (Entry::kInteger | Entry::kRawString)) != 0) return false;
  const int64_t value = entry.value_bytes;
  if (layout == KeyLayout::kSeparate) return value <= kLongestEmbeddedString;
  if (layout == KeyLayout::kRedisEmbedded) return entry.key_bytes + value <= 41;
  const int64_t deadline = (entry.flags & Entry::kDeadlineRoom) != 0 ? 8 : 0;
  return 13 + StringBytes(layout, entry.key_bytes) + value + deadline <= 128;
}

// Whether an object's room for a deadline outlasts a write that leaves the key without one. It does
// when the object is reused, with only its pointer to the value exchanged.
inline bool KeepsDeadlineRoom(KeyLayout layout, const Entry& old, const Request& write, bool raw,
                              bool may_share) {
  if ((old.flags & Entry::kDeadlineRoom) == 0) return false;
  const bool valkey = layout == KeyLayout::kValkeyEmbedded;
  if (valkey && old.has_deadline()) return true;  // It drops the deadline only afterwards.
  if (EmbedsValue(layout, old)) return false;
  if (raw || write.op == Op::kUpdate) return true;
  // Where it may, Redis parses a small integer into a shared object, whose pointer it cannot take.
  if ((write.flags & Request::kInteger) != 0) {
    return valkey || !may_share || (write.flags & Request::kSmallInteger) == 0;
  }
  return write.value_bytes > (valkey ? 116 : kLongestEmbeddedString);
}

// A key with its value and deadline, without its share of the tables' buckets.
inline int64_t EntryBytes(KeyLayout layout, const Entry& entry) {
  const int64_t key = StringBytes(layout, entry.key_bytes);
  const int64_t value = entry.value_bytes;
  const bool integer = (entry.flags & Entry::kInteger) != 0;
  const bool raw = (entry.flags & Entry::kRawString) != 0;

  if (layout == KeyLayout::kSeparate) {
    constexpr int64_t kListEntryBytes = 24;
    const int64_t bytes = AllocationBytes(key) + (entry.has_deadline() ? 2 : 1) * kListEntryBytes;
    if ((entry.flags & Entry::kSharedInteger) != 0) return bytes;
    return bytes + (integer ? kObjectBytes : StringObjectBytes(layout, value, raw));
  }

  const int64_t deadline = (entry.flags & Entry::kDeadlineRoom) != 0 ? 8 : 0;
  if (EmbedsValue(layout, entry)) {
    // Valkey writes the value over the object's own pointer to it.
    const int64_t value_room =
        layout == KeyLayout::kValkeyEmbedded ? std::max<int64_t>(value + 4 - 8, 0) : value + 4;
    return AllocationBytes(kObjectBytes + deadline + 1 + key + value_room);
  }
  // A long key gets room for a deadline at once, so that setting one never has to move it.
  const int64_t object =
      AllocationBytes(kObjectBytes + 1 + key + (entry.key_bytes >= 128 ? 8 : deadline));
  return integer ? object : object + AllocationBytes(StringBytes(layout, value));
}

}  // namespace evictlab
