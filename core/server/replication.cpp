// One replica. It never expires a key itself: it waits for the primary's deletion, so that both
// hold the same data. By default it ignores maxmemory for the same reason. Made to obey it, the
// replica evicts by its own lights or refuses the primary's writes, and nobody is told.

#include "server/server.h"

namespace evictlab {

Settings Server::ReplicaSettings(Settings primary) {
  primary.Set({Setting::kMaxmemory, primary[Setting::kReplicaMaxmemory]});
  primary.Set({Setting::kMaxKeys, 0});
  // It keeps pace with the primary: replication lag is not modelled.
  for (const Setting cost :
       {Setting::kCostCommand, Setting::kCostExamine, Setting::kCostFree, Setting::kCostRehash}) {
    primary.Set({cost, 0});
  }
  if (primary.policy() == Policy::kBelady) {
    primary.Set({Setting::kMaxmemoryPolicy, static_cast<int64_t>(Policy::kIdealLru)});
  }
  return primary;
}

[[gnu::noinline]] void Server::FeedReplica() {
  for (const Request& change : store_.replication_stream()) replica_.front().Follow(change);
  store_.replication_stream().clear();
}

void Server::Follow(const Request& change) {
  const KeyLayout layout = store_.profile().layout;
  const int64_t value_bytes = change.op == Op::kSet ? ArgumentBytes(layout, change.value_bytes) : 0;
  store_.Introduce(change);
  const bool has_room =
      BeginCommand(change.time_us, ArgumentBytes(layout, 3) +
                                       ArgumentBytes(layout, change.key_bytes) + value_bytes);
  if (change.op == Op::kSet && !has_room) {
    store_.RejectWrite(change);
  } else if (const Slot slot = store_.LookUp(change, kTouch); change.op == Op::kSet) {
    store_.Write(slot, change, change.ttl_ms);
  } else if (slot != kNoSlot && change.op == Op::kExpire) {
    store_.SetDeadline(slot, change.ttl_ms);
  } else if (slot != kNoSlot) {
    store_.Remove(slot, Removal::kDelete);
  }
  EndCommand();
}

Divergence Server::ReplicaDivergence() const {
  Divergence divergence;
  if (replica_.empty()) return divergence;
  const Keyspace& copy = replica_.front().keyspace();
  for (Slot slot = 1; slot < keyspace().entries().size(); ++slot) {
    const Entry& entry = keyspace()[slot];
    if (!entry.in_use() || entry.IsDead(store_.clock().ms())) continue;
    const Slot twin = copy.Find(entry.key);
    if (twin == kNoSlot) {
      ++divergence.missing_keys;
    } else if (copy.provenance(twin).written_us < keyspace().provenance(slot).written_us) {
      ++divergence.outdated_keys;
    }
  }
  return divergence;
}

}  // namespace evictlab
