#include "traffic/scenario/stream_player.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "traffic/scenario/samplers.h"

namespace evictlab {
namespace {

// Random numbers follow a stream's name, not its place, so adding a stream disturbs no other.
uint64_t HashOf(std::string_view name, std::string_view purpose) {
  uint64_t hash = 0;
  for (const std::string_view part : {name, purpose}) {
    for (const char byte : part) hash = Mix(hash + static_cast<uint8_t>(byte));
  }
  return hash;
}

uint64_t Salt(uint64_t seed, std::string_view name, std::string_view purpose) {
  return Random(seed, HashOf(name, purpose)).Next();
}

int DigitsOf(uint32_t number) {
  static constexpr std::array<uint32_t, 10> kPowers{
      1, 10, 100, 1'000, 10'000, 100'000, 1'000'000, 10'000'000, 100'000'000, 1'000'000'000};
  // Three tenths of its bits is the count, or one short of it.
  const int digits = static_cast<int>(std::bit_width(number)) * 3 / 10;
  return digits + (number >= kPowers[static_cast<size_t>(digits)] ? 1 : 0);
}

}  // namespace

struct StreamPlayer::Plan : Stream {
  Plan(const Stream& stream, std::string_view owner_name, KeyCatalog::FamilyId key_family,
       uint64_t seed)
      : Stream(stream),
        family(key_family),
        gap_us(kUsPerSecond / rate),
        zipf(pattern == Pattern::kZipf ? ZipfSampler(keys, alpha) : ZipfSampler()),
        sizes(size, Salt(seed, owner_name, " size")),
        ttls(ttl_ms, Salt(seed, owner_name, " ttl")) {}

  KeyCatalog::FamilyId family;
  double gap_us;
  ZipfSampler zipf;
  KeyedSampler sizes;
  KeyedSampler ttls;
  GapSampler gaps;
};

StreamPlayer::StreamPlayer(const Stream& stream, std::string_view owner_name,
                           KeyCatalog::FamilyId family, uint64_t seed, int64_t earliest_us)
    : plan_(std::make_shared<const Plan>(stream, owner_name, family, seed)),
      random_(seed, HashOf(stream.name, " requests")),
      jitter_random_(seed, HashOf(stream.name, " jitter")) {
  OpenWindow(earliest_us);
  Schedule();
}

void StreamPlayer::OpenWindow(int64_t earliest_us) {
  opened_us_ = std::max(window_us_ + plan_->from_us, earliest_us);
  gaps_ = plan_->poisson ? plan_->gaps.Draw(random_) : 0;
  if (plan_->pattern == Pattern::kScan) position_ = 0;
}

void StreamPlayer::Schedule() {
  const Plan& plan = *plan_;
  while (true) {
    next_us_ = opened_us_ + static_cast<int64_t>(gaps_ * plan.gap_us);
    const bool scanned = plan.pattern == Pattern::kScan && position_ == plan.keys;
    if (next_us_ < window_us_ + plan.to_us && !scanned) [[likely]] {
      return;
    }
    if (plan.every_us == kNeverUs) {
      next_us_ = kNeverUs;
      return;
    }
    window_us_ += plan.every_us;
    OpenWindow(opened_us_);
  }
}

uint32_t StreamPlayer::PickIndex() {
  const Plan& plan = *plan_;
  switch (plan.pattern) {
    case Pattern::kZipf:
      return plan.zipf.Draw(random_);
    case Pattern::kScan:
    case Pattern::kUnique:
      return position_++;
    case Pattern::kLoop:
      return std::exchange(position_, position_ + 1 == plan.keys ? 0 : position_ + 1);
    case Pattern::kHotSet:
      if (random_.Unit() < plan.hot_share) {
        const int64_t moves = (next_us_ - plan.from_us) / plan.move_every_us % plan.keys;
        return static_cast<uint32_t>((moves * plan.hot_keys + random_.Below(plan.hot_keys)) %
                                     plan.keys);
      }
      break;
    case Pattern::kUniform:
      break;
  }
  return random_.Below(plan.keys);
}

int64_t StreamPlayer::TtlMs(uint32_t index) {
  const Plan& plan = *plan_;
  const int64_t ttl_ms = plan.deadline_ms == 0
                             ? plan.ttls.At(index)
                             : plan.deadline_ms - next_us_ / kUsPerMs % plan.deadline_ms;
  if (plan.jitter_ms == 0 || ttl_ms == 0) return ttl_ms;
  return ttl_ms + static_cast<int64_t>(jitter_random_.Unit() * static_cast<double>(plan.jitter_ms));
}

KeyCatalog::FamilyId StreamPlayer::Play(const KeyCatalog& catalog, Request& out) {
  const Plan& plan = *plan_;
  const uint32_t index = PickIndex() + plan.first;
  const auto digits = static_cast<size_t>(std::max(plan.digits, DigitsOf(index + 1)));
  out = {.time_us = next_us_,
         .ttl_ms = TtlMs(index),
         .key = index,
         .value_bytes = static_cast<uint32_t>(plan.sizes.At(index)),
         .key_bytes = static_cast<uint16_t>(plan.prefix.size() + digits),
         .db = plan.db,
         .key_class = catalog.ClassOfFamily(plan.family),
         .op = plan.action.op,
         .flags = plan.action.flags};
  gaps_ += plan.poisson ? plan.gaps.Draw(random_) : 1;
  Schedule();
  return plan.family;
}

}  // namespace evictlab
