#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <utility>

#include "traffic/trace/monitor/call.h"

namespace evictlab::monitor {
namespace {

void RemoveMembersFrom(Call& call, size_t first) {
  call.keyspace.Shrink(call.KeyAt(), [&](Collection& collection) {
    for (size_t i = first; i < call.size(); ++i) collection.Remove(Member::Of(call[i]).hash);
  });
}

void RemoveMembers(Call& call) { RemoveMembersFrom(call, 2); }

// ---- Hashes

void SetFieldsFrom(Call& call, size_t first, bool replaces) {
  if (first >= call.size() || (call.size() - first) % 2 != 0) return;
  call.keyspace.Grow(call.KeyAt(), [&](Collection& hash) {
    for (size_t i = first; i < call.size(); i += 2) {
      Member field = Member::Of(call[i]);
      field.bytes += static_cast<int64_t>(call[i + 1].bytes);
      if (replaces || hash.Find(field.hash) == nullptr) hash.Add(field);
    }
  });
}

// The first argument after "FIELDS count".
size_t FirstField(const Call& call) { return call.FindWord("fields", 2).value_or(call.size()) + 2; }

void GetAndDeleteFields(Call& call) { RemoveMembersFrom(call, FirstField(call)); }

// ---- Sets

void AddMembers(Call& call) {
  call.keyspace.Grow(call.KeyAt(), [&](Collection& set) {
    for (size_t i = 2; i < call.size(); ++i) set.Add(Member::Of(call[i]));
  });
}

// Asked for the whole set, Redis reads it as SMEMBERS would, which counts as a hit.
void PopAnyMembers(Call& call) {
  const Value* value = call.keyspace.Find(call.KeyAt());
  if (value != nullptr && value->type == ValueType::kSet &&
      call.IntegerAt(2) >= value->collection->size()) {
    ReadFirstKey(call);
  }
  PopMembers<End::kBack>(call);
}

void MoveMember(Call& call) {
  const Key from = call.KeyAt(1);
  const Key to = call.KeyAt(2);
  const Member member = Member::Of(call[3]);
  const Value* target = call.keyspace.Find(to);
  const bool may_move = from.id != to.id && (target == nullptr || target->type == ValueType::kSet);
  bool moved = false;
  call.keyspace.Shrink(from, [&](Collection& set) { moved = may_move && set.Remove(member.hash); });
  if (moved) {
    call.keyspace.Grow(to, [&](Collection& set) { set.Add(member); });
  } else {
    call.keyspace.Touch(to);
  }
}

enum class Combination : uint8_t { kUnion, kIntersection, kDifference };

// Scores are added up, whatever weights the command gives.
Collection Combine(std::span<const Collection* const> sources, Combination how, ValueType type) {
  Collection result(type);
  for (const Collection* source : how == Combination::kUnion ? sources : sources.first(1)) {
    for (auto [hash, member] : source->members()) {
      if (result.Find(hash) != nullptr) continue;
      size_t holders = 0;
      member.score = 0;
      for (const Collection* other : sources) {
        if (const Member* same = other->Find(hash)) {
          ++holders;
          member.score = std::isnan(member.score + same->score) ? 0 : member.score + same->score;
        }
      }
      const size_t wanted = how == Combination::kIntersection ? sources.size() : 1;
      if (how == Combination::kUnion || holders == wanted) result.Add(member);
    }
  }
  return result;
}

// SUNIONSTORE destination key..., or ZUNIONSTORE destination count key...
template <Combination kHow>
void StoreCombination(Call& call) {
  const ValueType type = call.keyspace.origin().type;
  const Key destination = call.KeyAt();
  const Collection nothing(type);
  std::vector<const Collection*> sources;
  for (const Key key :
       type == ValueType::kSet ? call.KeysAt(2, call.size()) : call.CountedKeysAt(2)) {
    call.keyspace.Read(key);
    const Value* value = call.keyspace.Find(key);
    if (value != nullptr && value->type != type && value->type != ValueType::kSet) return;
    sources.push_back(value != nullptr ? value->collection.get() : &nothing);
  }
  if (sources.empty()) return;
  Collection result = Combine(sources, kHow, type);
  if (result.size() == 0) {
    call.keyspace.Delete(destination);
  } else {
    call.keyspace.Set(destination, Value::Of(std::move(result), type));
  }
}

// ---- Sorted sets

struct AddOptions {
  bool adds = true;
  bool changes = true;
  bool only_up = false;
  bool only_down = false;
  bool increments = false;
};

void AddScored(Call& call, size_t first, const AddOptions& options) {
  if ((call.size() - first) % 2 != 0) return;
  const auto change = [&](Collection& sorted) {
    for (size_t i = first; i < call.size(); i += 2) {
      Member member = Member::Of(call[i + 1], call.NumberAt(i).value_or(NAN));
      const Member* old = sorted.Find(member.hash);
      if (old != nullptr && options.increments) member.score += old->score;
      const bool allowed = old == nullptr ? options.adds
                                          : options.changes &&
                                                (!options.only_up || member.score > old->score) &&
                                                (!options.only_down || member.score < old->score);
      if (allowed && !std::isnan(member.score)) sorted.Add(member);
    }
  };
  if (options.adds) {
    call.keyspace.Grow(call.KeyAt(), change);
  } else {
    call.keyspace.Shrink(call.KeyAt(), change);
  }
}

void AddScoredMembers(Call& call) {
  AddOptions options;
  size_t i = 2;
  for (; i < call.size() && !call.NumberAt(i); ++i) {
    options.adds &= !call.Is(i, "xx");
    options.changes &= !call.Is(i, "nx");
    options.only_up |= call.Is(i, "gt");
    options.only_down |= call.Is(i, "lt");
    options.increments |= call.Is(i, "incr");
  }
  AddScored(call, i, options);
}

// GEOADD key [options] longitude latitude member...
void AddPlaces(Call& call) {
  call.keyspace.Grow(call.KeyAt(), [&](Collection& sorted) {
    for (size_t i = call.size() - 1; i >= 4; i -= 3) sorted.Add(Member::Of(call[i]));
  });
}

// Removes the members from `first` on, for as long as `within` holds.
template <typename Within>
void RemoveRun(Collection& sorted, std::set<Member>::const_iterator first, Within within) {
  while (first != sorted.ranking().end() && within(*first)) sorted.Remove((first++)->hash);
}

void RemoveByScore(Call& call) {
  // "(" leaves the bound itself out.
  const auto bound = [&](size_t i, double inwards) -> std::optional<double> {
    if (!call[i].text.starts_with('(')) return call.NumberAt(i);
    const std::optional<double> score = call.NumberAt(i, 1);
    return score ? std::optional(std::nextafter(*score, inwards)) : std::nullopt;
  };
  const std::optional<double> low = bound(2, HUGE_VAL);
  const std::optional<double> high = bound(3, -HUGE_VAL);
  if (!low || !high) return;
  call.keyspace.Shrink(call.KeyAt(), [&](Collection& sorted) {
    RemoveRun(sorted, sorted.ranking().lower_bound({.score = *low}),
              [&](const Member& member) { return member.score <= *high; });
  });
}

void RemoveByRank(Call& call) {
  call.keyspace.Shrink(call.KeyAt(), [&](Collection& sorted) {
    const int64_t size = sorted.size();
    std::optional<Positions> range = PositionsAt(call, 2, size);
    if (!range) return;
    // From the nearer end: keeping the top thousand of a board is the usual case.
    const auto skip = static_cast<ptrdiff_t>(range->first);
    const auto first = 2 * range->first < size
                           ? std::next(sorted.ranking().begin(), skip)
                           : std::prev(sorted.ranking().end(), static_cast<ptrdiff_t>(size) - skip);
    RemoveRun(sorted, first, [&](const Member&) { return range->first++ < range->end; });
  });
}

void RemoveByName(Call& call) {
  const auto bound = [&](size_t i) -> uint64_t {
    if (call[i].text.size() < 2) return call.Is(i, "+") ? UINT64_MAX : 0;
    const uint64_t lead = Member::Of({call[i].text.substr(1)}).lead;
    if (!call[i].text.starts_with('(')) return lead;
    return i == 2 ? lead + 1 : lead - 1;
  };
  call.keyspace.Shrink(call.KeyAt(), [&](Collection& sorted) {
    const Member low{.score = sorted.ranking().begin()->score, .lead = bound(2)};
    RemoveRun(sorted, sorted.ranking().lower_bound(low),
              [high = bound(3)](const Member& member) { return member.lead <= high; });
  });
}

using enum ValueType;
using enum End;
using enum Combination;
constexpr Coverage kRoughly = Coverage::kApproximated;

constexpr auto kRules = std::to_array<CommandRule>({
    {"hget hmget hgetall hkeys hvals hlen hexists hstrlen hscan hrandfield httl hpttl hexpiretime "
     "hpexpiretime",
     kHash, 2, ReadFirstKey},
    {"hset hmset", kHash, 4, [](Call& call) { SetFieldsFrom(call, 2, true); }},
    {"hsetnx hincrby hincrbyfloat", kHash, 4, [](Call& call) { SetFieldsFrom(call, 2, false); }},
    {"hdel", kHash, 3, RemoveMembers},
    {"hgetdel", kHash, 5, GetAndDeleteFields},
    // Fields do not expire here.
    {"hsetex", kHash, 6, [](Call& call) { SetFieldsFrom(call, FirstField(call), true); }, kRoughly},
    {"hgetex hexpire hpexpire hexpireat hpexpireat hpersist", kHash, 5, TouchFirstKey, kRoughly},

    {"smembers sismember smismember scard srandmember sscan", kSet, 2, ReadFirstKey},
    {"sinter sunion sdiff", kSet, 2, ReadEveryKey},
    {"sintercard", kSet, 3, ReadCountedKeys},
    {"sadd", kSet, 3, AddMembers},
    {"srem", kSet, 3, RemoveMembers},
    {"smove", kSet, 4, MoveMember},
    {"spop", kSet, 2, PopAnyMembers, kRoughly},
    {"sunionstore", kSet, 3, StoreCombination<kUnion>},
    {"sinterstore", kSet, 3, StoreCombination<kIntersection>},
    {"sdiffstore", kSet, 3, StoreCombination<kDifference>},

    {"zrange zrevrange zrangebyscore zrevrangebyscore zrangebylex zrevrangebylex zscore zmscore "
     "zcard "
     "zcount zlexcount zrank zrevrank zrandmember zscan geopos geodist geohash geosearch "
     "georadius_ro georadiusbymember_ro",
     kSortedSet, 2, ReadFirstKey},
    {"zunion zinter zdiff zintercard", kSortedSet, 3, ReadCountedKeys},
    {"zadd", kSortedSet, 4, AddScoredMembers},
    {"zincrby", kSortedSet, 4, [](Call& call) { AddScored(call, 2, {.increments = true}); }},
    {"zrem", kSortedSet, 3, RemoveMembers},
    {"zremrangebyscore", kSortedSet, 4, RemoveByScore},
    {"zremrangebyrank", kSortedSet, 4, RemoveByRank},
    {"zremrangebylex", kSortedSet, 4, RemoveByName, kRoughly},
    {"zpopmin", kSortedSet, 2, PopMembers<kFront>},
    {"zpopmax", kSortedSet, 2, PopMembers<kBack>},
    {"zmpop", kSortedSet, 4, PopFromMany},
    {"bzpopmin", kSortedSet, 3, PopOrWait<kFront>, kRoughly},
    {"bzpopmax", kSortedSet, 3, PopOrWait<kBack>, kRoughly},
    {"bzmpop", kSortedSet, 5, PopFromManyOrWait, kRoughly},
    {"zunionstore", kSortedSet, 4, StoreCombination<kUnion>, kRoughly},
    {"zinterstore", kSortedSet, 4, StoreCombination<kIntersection>, kRoughly},
    {"zdiffstore", kSortedSet, 4, StoreCombination<kDifference>},
    {"geoadd", kSortedSet, 5, AddPlaces, kRoughly},
    {"georadius georadiusbymember", kSortedSet, 2, ReadFirstKey, kRoughly},
});

}  // namespace

std::span<const CommandRule> SetRules() { return kRules; }

}  // namespace evictlab::monitor
