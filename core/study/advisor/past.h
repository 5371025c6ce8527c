#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "server/settings.h"
#include "study/advisor/capture.h"
#include "study/advisor/fills.h"
#include "study/advisor/reuse.h"

namespace evictlab {

// Requests that could have come before a capture, to warm a server with.
//
// The recent past is the window again and again with its keys renamed. That keeps all that happens
// within a window: bursts, writes, deletions and the mix of classes. What is left to choose is who
// plays each part in the copy before. The reuse curve says how many parts go to keys that are used
// again later, and after what gaps; the others go to keys that the window never saw. Busy keys get
// the short gaps and the busy parts, as LFU needs. Further back, only each key's last use matters,
// and that is all there is.

inline constexpr int64_t kMostUnseenKeys = 30'000'000;
inline constexpr int64_t kLeastKeyOverhead = 32;  // Bytes, besides the name and the value.

// A window's requests, key by key.
struct Track {
  KeyId key;
  uint32_t requests = 0;
  uint16_t sixteenths = 0;  // A bit for each in which it is used.
  uint8_t first_slice = 0;
  uint8_t last_slice = 0;
  float first = 0;  // From 0 to 1.
  bool deleted = false;
  bool left_stored = false;  // By a write or a fill that no deletion followed.
};

// What every past of one capture is made from.
struct Outline {
  explicit Outline(const Capture& capture);

  std::vector<GapCounts> gaps;             // By KeyClass.
  std::vector<std::vector<Track>> tracks;  // By KeyClass.
  // How much popularity moves, from 0 to 1: how much less distant parts of the window have in
  // common than nearer ones do.
  double churn = 0;
};

// Enough of the past to fill a cache of this size.
struct Room {
  int64_t bytes = 0;
  int64_t keys = 0;

  static Room For(const Settings& settings);
  bool Covers(const Room& other) const { return bytes >= other.bytes && keys >= other.keys; }
  void Include(const Room& other);
  Room Over(int64_t scale) const { return {bytes / scale, keys / scale}; }
};

struct PastPlan {
  Outlook outlook = Outlook::kCentral;
  Tilt tilt;
  uint64_t seed = 0;
  double history = std::numeric_limits<double>::infinity();  // In windows.
  Room room;
  // Keys without a TTL, where the server is known never to have lost one.
  int64_t most_permanent_keys = std::numeric_limits<int64_t>::max();
};

struct Past {
  std::vector<Request> requests;
  size_t recent_from = 0;  // Before this are the single uses.
  KeyId id_limit = 0;

  // Without the start, if that would have been evicted anyway.
  std::span<const Request> For(const Settings& settings, int64_t scale) const;
};

// No request of a past is stamped earlier than this before the capture.
int64_t LongestPastUs(const Capture& capture);

Past ImaginePast(const Capture& capture, const Behaviour& behaviour, const Outline& outline,
                 const PastPlan& plan);

}  // namespace evictlab
