#include "study/advisor/symptoms.h"

#include <bit>
#include <utility>

namespace evictlab::symptoms {

std::vector<Symptoms> Examine(const Capture& capture) {
  struct LastRead {
    int64_t time_us = 0;
    Known known = Known::kNothing;
    uint8_t idle_bits = 0;
    bool unanswered = false;
  };
  std::vector<Symptoms> classes(capture.class_names.size());
  std::vector<LastRead> last_reads(capture.id_limit);
  Presence presence(capture.id_limit);
  for (const Request& request : capture.requests) {
    if (!NamesKey(request.op)) continue;
    Symptoms& symptoms = classes[request.key_class];
    LastRead& read = last_reads[request.key];
    const auto count = [&](double Share::* field) {
      ++(symptoms.by_knowledge[static_cast<size_t>(read.known)].*field);
      if (read.known == Known::kStored) ++(symptoms.stored_by_idle_bits[read.idle_bits].*field);
    };
    if (request.op == Op::kGet) {
      const auto idle_bits = std::bit_width(static_cast<uint64_t>(presence.IdleUs(request)));
      read = {request.time_us, presence.Of(request), static_cast<uint8_t>(idle_bits), true};
      count(&Share::reads);
    } else if (IsWrite(request.op)) {
      ++symptoms.writes;
      const int64_t delay_us = request.time_us - read.time_us;
      if (std::exchange(read.unanswered, false) && delay_us <= kSlowestFillUs) {
        count(&Share::written_after);
        if (read.known != Known::kStored) symptoms.delay_us.Add(delay_us);
      }
    } else if (request.op != Op::kPeek) {
      read.unanswered = false;
      symptoms.expires += request.op == Op::kExpire ? 1 : 0;
    }
    presence.Apply(request);
  }
  return classes;
}

}  // namespace evictlab::symptoms
