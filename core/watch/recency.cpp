#include "watch/recency.h"

#include "server/server.h"

namespace evictlab {

Rank Recency::RankOf(const Server& server, Slot victim, size_t max_probes) const {
  const Entries& entries = server.keyspace().entries();
  const bool needs_deadline = IsVolatile(server.settings().policy());
  const int64_t stamp = StampOf(entries[victim].key);
  const size_t stride = (entries.size() - 1) / max_probes + 1;

  int64_t others = 0;
  int64_t older = 0;
  for (size_t slot = 1; slot < entries.size(); slot += stride) {
    const Entry& entry = entries[slot];
    if (!entry.in_use() || slot == victim || (needs_deadline && !entry.has_deadline())) continue;
    ++others;
    older += StampOf(entry.key) < stamp ? 1 : 0;
  }
  const int64_t candidates =
      needs_deadline ? server.keyspace().expires() : server.keyspace().keys();
  return {.place = 1 + (others == 0 ? 0 : older * (candidates - 1) / others),
          .of = candidates,
          .exact = stride == 1};
}

}  // namespace evictlab
