// Seeded random settings and traffic, held against invariants and a naive map.

#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <set>

#include "server/client.h"

namespace evictlab {
namespace {

constexpr uint64_t kSeeds = 60;
constexpr size_t kRequests = 3000;

Assignment RandomPolicy(const Profile& profile, Random& random) {
  while (true) {
    const uint32_t policy = random.Below(static_cast<uint32_t>(Policy::kBelady));
    if (HasPolicy(profile, static_cast<Policy>(policy))) return {Setting::kMaxmemoryPolicy, policy};
  }
}

// Commands take no time, so that the naive map need not know the cost model.
Settings RandomSettings(uint64_t seed, Random& random, bool free_of_cost) {
  const size_t profile = seed % kProfiles.size();
  Assignments assignments{{Setting::kProfile, static_cast<int64_t>(profile)},
                          RandomPolicy(kProfiles[profile], random),
                          {Setting::kIdleMemory, 0},
                          {Setting::kMaxmemory, random.Below(3) * 20'000},
                          {Setting::kMaxKeys, random.Below(4) == 0 ? 50 : 0},
                          {Setting::kMaxmemorySamples, 1 + random.Below(8)},
                          {Setting::kEvictionPool, random.Below(17)},
                          {Setting::kHz, 1 + random.Below(100)},
                          {Setting::kExpiry, random.Below(2) == 0 ? 0 : random.Below(4)},
                          {Setting::kActiveRehashing, random.Below(2)},
                          {Setting::kDatabases, 3 + random.Below(40)},
                          {Setting::kReplica, 1}};
  for (const Setting cost : {Setting::kCostCommand, Setting::kCostExamine, Setting::kCostFree,
                             Setting::kCostRehash, Setting::kCostTimerStep}) {
    assignments.push_back({cost, free_of_cost ? 0 : random.Below(200'000)});
  }
  return Settings(assignments);
}

std::vector<Request> RandomTraffic(const Profile& profile, Random& random) {
  constexpr std::array kOps{Op::kGet, Op::kGet,    Op::kGet,    Op::kPeek,   Op::kSet,
                            Op::kSet, Op::kUpdate, Op::kDelete, Op::kExpire, Op::kPersist};
  constexpr std::array<uint8_t, 6> kSetFlags{0,
                                             0,
                                             Request::kKeepTtl,
                                             Request::kIfAbsent,
                                             Request::kIfPresent,
                                             Request::kInteger | Request::kSmallInteger};
  std::vector<Request> requests;
  for (int64_t time_us = 0; requests.size() < kRequests;) {
    time_us += random.Below(random.Below(400) == 0 ? 20'000'000 : 4000);
    const KeyId key = random.Below(1 + random.Below(900));
    Request request{
        .time_us = time_us,
        .ttl_ms = random.Below(3) == 0 ? 0 : random.Below(random.Below(4) == 0 ? 100'000 : 2000),
        .key = key,
        .value_bytes = random.Below(300),
        .key_bytes = static_cast<uint16_t>(1 + key % 140),
        .db = static_cast<uint16_t>(key % 8 == 0 ? 2 : 0),
        .key_class = static_cast<KeyClass>(key % 3),
        .op = kOps[random.Below(kOps.size())]};
    if (request.op == Op::kGet) request.flags = random.Below(2) == 0 ? Request::kFillOnMiss : 0;
    if (request.op == Op::kSet) request.flags = kSetFlags[random.Below(kSetFlags.size())];
    const uint32_t rare = random.Below(1500);
    if (rare == 0) request.op = Op::kFlushDb;
    if (rare == 1) request = ConfigSetRequest(time_us, RandomPolicy(profile, random));
    if (rare == 2) request = ConfigSetRequest(time_us, {Setting::kExpiry, random.Below(4)});
    if (rare == 3) request.op = Op::kClientBuffers;
    if (rare > 1490)
      request = {
          .time_us = time_us, .value_bytes = 50, .op = Op::kScan, .flags = Request::kRestart};
    requests.push_back(request);
  }
  return requests;
}

std::set<Slot> SlotsIn(const Keyspace& keyspace, TableId id) {
  std::set<Slot> slots;
  size_t listed = 0;
  size_t counted = 0;
  for (const Database& database : keyspace.databases()) {
    const HashTable& table = database.tables[id];
    counted += table.size();
    for (size_t array = 0; array < 2; ++array) {
      for (uint32_t bucket = 0; bucket < table.buckets(array); ++bucket) {
        table.VisitBucket(keyspace.arena(), array, bucket, [&](Slot slot, uint32_t) {
          const bool belongs =
              (keyspace.arena().Hash(keyspace[slot].key) & (table.buckets(array) - 1)) == bucket;
          if (belongs && &keyspace.databases()[keyspace[slot].db] == &database) slots.insert(slot);
          ++listed;
        });
      }
    }
  }
  CHECK(listed == slots.size());
  CHECK(counted == slots.size());
  return slots;
}

void CheckInvariants(Server& server, int64_t time_ms) {
  const Keyspace& keyspace = server.keyspace();
  std::set<Slot> stored;
  std::set<Slot> with_deadline;
  KeysAndBytes stale;
  int64_t bytes = server.memory().idle + server.memory().client_buffers;
  for (Slot slot = 0; slot < keyspace.entries().size(); ++slot) {
    if (!keyspace[slot].in_use()) continue;
    stored.insert(slot);
    if (keyspace[slot].has_deadline()) with_deadline.insert(slot);
    if (keyspace[slot].IsDead(time_ms)) stale += {1, keyspace.BytesOf(slot)};
    bytes += EntryBytes(server.settings().profile().layout, keyspace[slot]);
  }
  for (const Database& database : keyspace.databases()) {
    for (const HashTable& table : database.tables) bytes += table.CountBytes(keyspace.arena());
  }
  CHECK(server.used_memory() == bytes);
  CHECK((SlotsIn(keyspace, kKeysTable) == stored));
  CHECK((SlotsIn(keyspace, kExpiresTable) == with_deadline));
  CHECK(std::ranges::all_of(stored,
                            [&](Slot slot) { return keyspace.Find(keyspace[slot].key) == slot; }));
  CHECK(keyspace.keys() == std::ssize(stored));
  CHECK(keyspace.expires() == std::ssize(with_deadline));
  CHECK(server.StaleAt(time_ms) == stale);
  CHECK(server.replica()->keyspace().keys() == keyspace.keys());
  CHECK(server.replica()->keyspace().expires() == keyspace.expires());
  if (server.settings()[Setting::kMaxKeys] > 0)
    CHECK(keyspace.keys() <= server.settings()[Setting::kMaxKeys]);
}

// What any Redis would hold, given only word of which keys the server removed unasked and which
// writes it refused.
class NaiveMap : public Observer {
 public:
  explicit NaiveMap(const Server& server) : server_(server) {}

  // Comes just after the server has served the request.
  void Apply(const Request& request) {
    const int64_t now_ms = request.time_us / kUsPerMs;
    const int64_t deadline_ms = request.ttl_ms > 0 ? now_ms + request.ttl_ms : kNoDeadline;
    const bool refused = std::exchange(refused_, false);
    if (request.op == Op::kFlushDb)
      std::erase_if(values_, [&](const auto& item) { return item.second.db == request.db; });
    if (!NamesKey(request.op)) return;
    const bool exists = values_.contains(request.key);
    bool writes = request.op == Op::kSet || request.op == Op::kUpdate;
    if (request.op <= Op::kPeek) {
      ++reads;
      writes = !was_hit_ && (request.flags & Request::kFillOnMiss) != 0;
    }
    if (writes && !refused &&
        (request.flags & (exists ? Request::kIfAbsent : Request::kIfPresent)) == 0) {
      const bool keeps_ttl =
          exists && (request.op == Op::kUpdate || (request.flags & Request::kKeepTtl) != 0);
      values_[request.key] = {request.value_bytes,
                              keeps_ttl ? values_[request.key].deadline_ms : deadline_ms,
                              request.db};
    } else if (request.op == Op::kDelete || (request.op == Op::kExpire && request.ttl_ms == 0)) {
      values_.erase(request.key);
    } else if (exists && (request.op == Op::kExpire || request.op == Op::kPersist)) {
      values_[request.key].deadline_ms = request.op == Op::kExpire ? deadline_ms : kNoDeadline;
    }
  }

  void On(const Event& event) override {
    const int64_t now_ms = server_.now_us() / kUsPerMs;
    if (std::holds_alternative<WriteRejected>(event)) refused_ = true;
    if (const auto* read = std::get_if<KeyRead>(&event)) {
      was_hit_ = values_.contains(read->key);
      hits += was_hit_ ? 1 : 0;
      const bool dead = was_hit_ && now_ms > values_[read->key].deadline_ms;
      if (dead && server_.settings().expiry() != Expiry::kPeriodic)
        FAIL_CHECK("served a dead value");
    }
    const auto* removed = std::get_if<KeyRemoved>(&event);
    if (removed == nullptr || removed->removal == Removal::kDelete ||
        removed->removal == Removal::kFlush)
      return;
    const KeyId key = server_.keyspace()[removed->slot].key;
    const int64_t deadline_ms = values_.at(key).deadline_ms;
    if (removed->removal == Removal::kEviction) {
      if (IsVolatile(server_.settings().policy()) && deadline_ms == kNoDeadline)
        FAIL_CHECK("evicted a key with no TTL");
    } else if (now_ms < deadline_ms && key != key_told_to_expire) {
      FAIL_CHECK("expired a live key");
    }
    values_.erase(key);
  }

  bool Matches() const {
    const Keyspace& keyspace = server_.keyspace();
    return keyspace.keys() == std::ssize(values_) &&
           std::ranges::all_of(values_, [&](const auto& item) {
             const Entry& entry = keyspace[keyspace.Find(item.first)];
             return entry.in_use() && entry.value_bytes == item.second.bytes &&
                    entry.deadline_ms == item.second.deadline_ms;
           });
  }

  int64_t reads = 0;
  int64_t hits = 0;
  KeyId key_told_to_expire = kMaxKeys;

 private:
  struct Value {
    uint32_t bytes;
    int64_t deadline_ms;
    uint16_t db;
  };

  const Server& server_;
  std::map<KeyId, Value> values_;
  bool refused_ = false;
  bool was_hit_ = false;
};

std::vector<int64_t> Fingerprint(const Server& server) {
  const ClassStats total = server.stats().Total();
  std::vector<int64_t> figures{server.now_us(),
                               server.used_memory(),
                               total.keyspace_hits,
                               total.expired_keys,
                               total.evicted_keys,
                               total.expiry_cpu_ns,
                               total.stall_us.count(),
                               server.stats().keys_examined,
                               server.stats().slow_cycles,
                               server.stats().fast_cycles,
                               server.expire_cycle().next_db(),
                               server.next_wake_us(),
                               std::bit_cast<int64_t>(server.stats().expired_stale_fraction)};
  figures.insert(figures.end(), server.stats().rounds_by_outcome.begin(),
                 server.stats().rounds_by_outcome.end());
  for (const Entry& entry : server.keyspace().entries())
    figures.push_back(entry.key + entry.access);
  return figures;
}

}  // namespace

TEST_CASE("the keyspace equals a naive map, and its invariants hold throughout") {
  for (uint64_t seed = 0; seed < kSeeds; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Server server(RandomSettings(seed, random, true), seed, 0);
    NaiveMap model(server);
    server.Watch(&model);
    server.ExpectSamples(0, 20);
    int64_t next_check_ms = 0;
    for (const Request& request : RandomTraffic(server.settings().profile(), random)) {
      if (request.time_us >= next_check_ms * kUsPerMs) {
        next_check_ms = request.time_us / kUsPerMs / 20 * 20;
        server.AdvanceTo(next_check_ms * kUsPerMs);
        CheckInvariants(server, std::max(next_check_ms, server.now_us() / kUsPerMs));
        REQUIRE(model.Matches());
        next_check_ms += 600;
      }
      model.key_told_to_expire = request.op == Op::kExpire ? request.key : kMaxKeys;
      server.Serve(request);
      model.Apply(request);
    }
    CHECK(model.Matches());
    CHECK(server.stats().TotalCounters().keyspace_hits == model.hits);
    CHECK(server.stats().TotalCounters().keyspace_misses() == model.reads - model.hits);
  }
}

TEST_CASE("batching, pausing, watching and copying change no result") {
  for (uint64_t seed = 0; seed < kSeeds; ++seed) {
    CAPTURE(seed);
    Random random(seed, 1);
    Server whole(RandomSettings(seed, random, false), seed, 0);
    Server piecemeal = whole;
    const std::vector<Request> requests = RandomTraffic(whole.settings().profile(), random);
    whole.Serve(requests);

    Recorder<KeyRead> reads;
    int64_t paused_us = 0;
    for (const Request& request : requests) {
      if (random.Below(500) == 0) piecemeal = Server(piecemeal);
      piecemeal.Watch(&reads);
      while ((paused_us += random.Below(30'000)) <= request.time_us) piecemeal.AdvanceTo(paused_us);
      paused_us = request.time_us;
      piecemeal.Serve(request);
    }
    for (Server* server : {&whole, &piecemeal}) server->AdvanceTo(paused_us + 30 * kUsPerSecond);
    CHECK((Fingerprint(whole) == Fingerprint(piecemeal)));
    CheckInvariants(whole, whole.now_us() / kUsPerMs);
  }
}

}  // namespace evictlab
