#include "server/ideal_order.h"

#include <algorithm>

#include "base/error.h"
#include "phrases/server.h"

namespace evictlab {
namespace {

// An ideal-lfu priority is a count of uses above the tick of the last one.
constexpr int kTickBits = 38;
constexpr int64_t kMaxUses = (int64_t{1} << (63 - kTickBits)) - 1;

bool DiscardsOldValue(const Request& request) {
  return request.op == Op::kDelete ||
         (request.op == Op::kSet &&
          (request.flags & (Request::kIfAbsent | Request::kIfPresent)) == 0);
}

}  // namespace

void Future::Append(std::span<const Request> requests) {
  if (requests.size() >= kNever - next_use_.size()) Refuse(phrases::kBeladyTooLong, kNever - 1);
  auto number = static_cast<uint32_t>(next_use_.size());
  next_use_.resize(next_use_.size() + requests.size(), kNever);
  for (size_t i = 0; i < requests.size(); ++i) {
    constexpr size_t kLookAhead = 16;
    const Request& request = requests[i];
    const KeyId ahead = requests[std::min(i + kLookAhead, requests.size() - 1)].key;
    if (ahead < last_request_.size()) __builtin_prefetch(&last_request_[ahead]);
    if (NamesKey(request.op)) {
      if (request.key >= last_request_.size())
        last_request_.resize((request.key | 1023) + 1, kNever);
      uint32_t& last = last_request_[request.key];
      if (last != kNever && !DiscardsOldValue(request)) next_use_[last] = number;
      last = number;
    }
    ++number;
  }
}

void IdealOrder::Restart(Policy policy) {
  policy_ = policy;
  links_.assign(1, {});
  heap_ = {};
}

[[gnu::noinline]] void IdealOrder::Add(Slot slot, int64_t request) {
  if (policy_ == Policy::kBelady) {
    heap_.Set(slot, -int64_t{future_->NextUse(request)});
  } else if (policy_ == Policy::kIdealLfu) {
    Rank(slot, 1);
  } else {
    if (slot >= links_.size()) links_.resize(slot + 1);
    const Slot newest = links_[kNoSlot].older;
    links_[slot] = {.older = newest, .newer = kNoSlot};
    links_[newest].newer = slot;
    links_[kNoSlot].older = slot;
  }
}

[[gnu::noinline]] void IdealOrder::Use(Slot slot, int64_t request, bool touches) {
  if (policy_ == Policy::kBelady) {
    Add(slot, request);
  } else if (touches && policy_ == Policy::kIdealLfu) {
    Rank(slot, (heap_.PriorityOf(slot) >> kTickBits) + 1);
  } else if (touches) {
    Erase(slot);
    Add(slot, request);
  }
}

[[gnu::noinline]] void IdealOrder::Erase(Slot slot) {
  if (policy_ == Policy::kIdealLru) {
    const Link link = links_[slot];
    links_[link.older].newer = link.newer;
    links_[link.newer].older = link.older;
  } else {
    heap_.Erase(slot);
  }
}

void IdealOrder::Rank(Slot slot, int64_t uses) {
  heap_.Set(slot, std::min(uses, kMaxUses) << kTickBits | ticks_++);
}

}  // namespace evictlab
