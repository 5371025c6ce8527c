#include "traffic/scenario/event_player.h"

#include <algorithm>
#include <tuple>

namespace evictlab {
namespace {

// Client buffers rise in steps at least this far apart.
constexpr int64_t kBufferStepUs = 10 * kUsPerMs;
constexpr int64_t kMaxBufferSteps = 1'000;

int64_t StepOffsetUs(const TimedEvent& event, int64_t number, int64_t steps) {
  if (event.action.op == Op::kScan) {
    return static_cast<int64_t>(static_cast<double>(number) * kUsPerSecond / event.rate);
  }
  return event.over_us * number / std::max<int64_t>(steps - 1, 1);
}

}  // namespace

EventPlayer::EventPlayer(const std::vector<TimedEvent>& events)
    : events_(std::make_shared<const std::vector<TimedEvent>>(events)) {
  for (size_t i = 0; i < events.size(); ++i) {
    Schedule({.time_us = events[i].at_us, .event = i, .began_us = events[i].at_us});
  }
}

int64_t EventPlayer::StepCount(const TimedEvent& event, int64_t keys) {
  switch (event.action.op) {
    case Op::kConfigSet:
      return std::ssize(event.settings);
    case Op::kScan:
      // Traffic cannot see the cursor, so it makes more calls than even a sparse table needs. The
      // server ignores those that come after the end.
      return 2 * keys / event.count + 4;
    case Op::kClientBuffers:
      return 1 + std::min((event.over_us + kBufferStepUs - 1) / kBufferStepUs, kMaxBufferSteps);
    default:
      return 1;
  }
}

bool EventPlayer::Later(const Step& a, const Step& b) {
  return std::tie(a.time_us, a.event) > std::tie(b.time_us, b.event);
}

void EventPlayer::Schedule(const Step& step) {
  due_.push_back(step);
  std::ranges::push_heap(due_, Later);
}

void EventPlayer::Play(KeyCatalog& catalog, Request& out) {
  std::ranges::pop_heap(due_, Later);
  Step step = due_.back();
  due_.pop_back();
  const TimedEvent& event = (*events_)[step.event];
  const int64_t steps = StepCount(event, static_cast<int64_t>(catalog.size()));

  out = {.time_us = step.time_us, .db = event.db, .op = event.action.op};
  if (NamesKey(out.op)) {
    out.ttl_ms = event.ttl_ms;
    out.key = catalog.Intern(event.key, event.db);
    out.value_bytes = static_cast<uint32_t>(event.bytes);
    out.key_bytes = static_cast<uint16_t>(event.key.size());
    out.key_class = catalog.ClassOf(out.key);
    out.flags = event.action.flags;
  } else if (out.op == Op::kConfigSet) {
    out = ConfigSetRequest(step.time_us, event.settings[static_cast<size_t>(step.number)]);
  } else if (out.op == Op::kScan) {
    out.value_bytes = event.count;
    out.flags = step.number == 0 ? Request::kRestart : 0;
  } else if (out.op == Op::kClientBuffers) {
    if (step.number == 0) step.buffers_before = client_buffers_;
    const int64_t rise = event.bytes - step.buffers_before;
    client_buffers_ = step.buffers_before + (steps == 1 ? rise : rise * step.number / (steps - 1));
    out.ttl_ms = client_buffers_;
  }

  if (++step.number < steps) {
    step.time_us = step.began_us + StepOffsetUs(event, step.number, steps);
    Schedule(step);
  } else if (event.every_us != kNeverUs) {
    // An occurrence that would overlap this one is left out.
    const int64_t periods = (step.time_us - step.began_us) / event.every_us + 1;
    const int64_t again_us = step.began_us + periods * event.every_us;
    Schedule({.time_us = again_us, .event = step.event, .began_us = again_us});
  }
}

}  // namespace evictlab
