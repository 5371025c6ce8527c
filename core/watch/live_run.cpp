#include "watch/live_run.h"

#include <algorithm>
#include <array>

namespace evictlab {
namespace {

constexpr size_t kBatch = 128;
constexpr size_t kRankProbes = 2'048;
constexpr int64_t kRankProbesPerWork = 32;
constexpr int64_t kLittleToEvict = 1 << 20;

}  // namespace

// Watches the server for as long as it exists.
class LiveRun::Watcher final : public Observer {
 public:
  Watcher(LiveRun& run, Observer* guest) : run_(run), guest_(guest) {
    run_.simulation_.server().Watch(this);
  }
  ~Watcher() override { run_.simulation_.server().Watch(nullptr); }

  void On(const Event& event) override {
    const Server& server = run_.server();
    if (const KeyId used = KeyUsedBy(event, server); used != kNoKey) {
      run_.recency_.Use(used, run_.time_us_);
    }
    Moment moment(event, server);
    if (const auto* victim = moment.As<VictimChosen>()) {
      // One command can evict a whole keyspace, and only the end of that is ever seen.
      const size_t probes = ++victims_ > kVictimsRanked ? 16 : kRankProbes;
      moment.rank = run_.recency_.RankOf(server, victim->slot, probes);
      run_.work_ += std::min(moment.rank.of, static_cast<int64_t>(probes)) / kRankProbesPerWork;
    }
    run_.digest_.Add(moment);
    if (guest_ != nullptr) guest_->On(event);
  }

 private:
  static constexpr int kVictimsRanked = 256;

  LiveRun& run_;
  Observer* guest_;
  int victims_ = 0;
};

class LiveRun::Host final : public CommandHost {
 public:
  Host(LiveRun& run, Exchange& exchange) : run_(run), exchange_(exchange) {}

  Server& server() override { return run_.simulation_.server(); }
  int64_t now_us() const override { return run_.time_us_; }
  // Left to the caller, who spreads the work over many calls.
  void AdvanceTo(int64_t time_us) override { exchange_.advance_to_us = time_us; }
  Key Identify(std::string_view name, uint16_t db) override {
    const KeyId id = run_.source_.catalog().Intern(name, db);
    return {id, run_.catalog().ClassOf(id)};
  }
  std::string NameOf(KeyId key) const override { return run_.catalog().NameOf(key); }
  std::vector<Message> StoryOf(KeyId key) override {
    return exchange_.story ? exchange_.story(key) : std::vector<Message>();
  }

 private:
  LiveRun& run_;
  Exchange& exchange_;
};

LiveRun::LiveRun(const Script& script, Console console)
    : script_(&script),
      console_(console),
      simulation_(script.FirstSettings(), {.seed = script.seed, .start_us = kScenarioStartUs}),
      source_(script.FittedScenario(), script.seed, kNeverUs),
      time_us_(kScenarioStartUs) {}

int64_t LiveRun::next_input_us() const {
  const std::vector<Input>& inputs = script_->inputs;
  return inputs_served_ < inputs.size() ? kScenarioStartUs + inputs[inputs_served_].time_us
                                        : kNeverUs;
}

std::optional<LiveRun::Turn> LiveRun::NextTurn(Position goal) const {
  const int64_t input_us = next_input_us();
  const int64_t request_us = source_.next_us();
  if (server().next_wake_us() < std::min({input_us, request_us, goal.time_us})) return Turn::kWake;
  const bool is_input = input_us <= request_us;
  const bool due = goal.served != Position::kAllDue ? served_ < goal.served
                   : is_input                       ? input_us <= goal.time_us
                                                    : request_us < goal.time_us;
  if (!due) return std::nullopt;
  return is_input ? Turn::kInput : Turn::kRequest;
}

std::optional<LiveRun::Turn> LiveRun::TakeTurn(Position goal, Observer* guest, Exchange* exchange) {
  const std::optional<Turn> turn = NextTurn(goal);
  if (!turn) return turn;
  const Watcher watcher(*this, guest);
  work_ += 2;
  if (turn == Turn::kWake) {
    Wake(server().next_wake_us() + 1);
  } else if (turn == Turn::kInput) {
    ServeInput(exchange);
  } else {
    ServeRequests(kNeverUs, 1);
  }
  return turn;
}

bool LiveRun::RunTo(Position goal, int64_t work_limit, int64_t watch_from_us, Observer* guest) {
  while (const std::optional<Turn> turn = NextTurn(goal)) {
    if (work() >= work_limit) return false;
    const int64_t wake_us = server().next_wake_us();
    const int64_t unwatched_until_us = std::min({watch_from_us, next_input_us(), goal.time_us});
    const int64_t period_us = kUsPerSecond / server().settings().EffectiveHz();
    // The last cycle is watched even when the last requests begin after it.
    const bool last_wake = goal.time_us - wake_us <= 2 * period_us;

    if (turn == Turn::kRequest && source_.next_us() < unwatched_until_us) {
      ServeRequests(std::min(unwatched_until_us, wake_us + 1), kBatch);
    } else if (turn == Turn::kWake && wake_us < unwatched_until_us && !last_wake) {
      const Keyspace& keyspace = server().keyspace();
      const bool idle = keyspace.expires() == 0 && keyspace.arena().rehashing_tables == 0 &&
                        server().store().headroom() >= -kLittleToEvict;
      Wake(idle ? std::min(unwatched_until_us, source_.next_us()) : wake_us + 1);
    } else {
      TakeTurn(goal, guest);
    }
  }
  Wake(goal.time_us);
  return true;
}

void LiveRun::Wake(int64_t until_us) {
  ++work_;
  time_us_ = std::max(time_us_, until_us);
  simulation_.AdvanceTo(time_us_);
}

void LiveRun::ServeRequests(int64_t before_us, size_t at_most) {
  if (at_most == 1) {
    Request request;
    source_.Read({&request, 1});
    last_request_us_ = request.time_us;
    ++served_;
    return Serve({&request, 1});
  }
  std::array<Request, kBatch> batch;
  const size_t count = source_.ReadBefore(before_us, batch);
  last_request_us_ = batch[count - 1].time_us;
  served_ += static_cast<int64_t>(count);
  Serve({batch.data(), count});
}

void LiveRun::Serve(std::span<const Request> requests) {
  time_us_ = requests.back().time_us;
  work_ += static_cast<int64_t>(requests.size());
  simulation_.Feed(requests);
  for (const Request& request : requests) {
    if (NamesKey(request.op) && request.op != Op::kPeek) recency_.Use(request.key, request.time_us);
  }
}

void LiveRun::ServeInput(Exchange* exchange) {
  Wake(next_input_us());
  const Input& input = script_->inputs[inputs_served_++];
  ++served_;
  if (const auto* assignment = std::get_if<Assignment>(&input.what)) {
    const Request request = ConfigSetRequest(time_us_, *assignment);
    Serve({&request, 1});
  } else if (const auto* asked = std::get_if<ReaderRequest>(&input.what)) {
    ServeReader(*asked);
  } else {
    Exchange unheard;
    if (exchange == nullptr) exchange = &unheard;
    Host host(*this, *exchange);
    exchange->reply =
        console_(interpreter_, std::get<ConsoleLine>(input.what).text, host, exchange->language);
    work_ += server().keyspace().keys() / 8;  // INFO and KEYS visit every key.
    for (const Assignment change : server().settings().Changes()) CheckLive(change);
  }
}

void LiveRun::ServeReader(const ReaderRequest& asked) {
  Request request{.time_us = time_us_, .op = asked.op};
  if (NamesKey(asked.op)) {
    request.db = DatabaseOf(asked.key).value_or(0);
    request.key = source_.catalog().Intern(asked.key, request.db);
    request.key_class = catalog().ClassOf(request.key);
    request.key_bytes = static_cast<uint16_t>(asked.key.size());
    request.value_bytes = asked.op == Op::kSet ? static_cast<uint32_t>(asked.value_bytes) : 0;
    request.ttl_ms = asked.ttl_ms;
  }
  for (int64_t i = 0; i < asked.times; ++i) Serve({&request, 1});
}

std::optional<uint16_t> LiveRun::DatabaseOf(std::string_view name) const {
  const auto databases = static_cast<uint16_t>(server().settings()[Setting::kDatabases]);
  for (uint16_t db = 0; db < databases; ++db) {
    if (catalog().Find(name, db)) return db;
  }
  return std::nullopt;
}

std::optional<KeyId> LiveRun::FindKey(std::string_view name) const {
  return catalog().Find(name, DatabaseOf(name).value_or(0));
}

int64_t LiveRun::work() const {
  const Stats& stats = server().stats();
  int64_t evicted = 0;
  for (const ClassStats& of_class : stats.classes) evicted += of_class.evicted_keys;
  const int64_t samples = server().settings()[Setting::kMaxmemorySamples];
  return work_ + stats.keys_examined / 2 + evicted * (1 + samples / 8);
}

int64_t LiveRun::MemoryBytes() const {
  constexpr int64_t kFixedParts = 32 << 10;
  constexpr size_t kBytesPerEntry = sizeof(Entry) + 24;  // With its buckets and bookkeeping.
  const size_t bytes = server().keyspace().entries().size() * kBytesPerEntry +
                       simulation_.timeline().size() * sizeof(Sample) +
                       digest_.departures.size() * sizeof(Departure);
  return kFixedParts + static_cast<int64_t>(bytes) * (server().replica() != nullptr ? 2 : 1) +
         2 * recency_.MemoryBytes() + catalog().MemoryBytes();
}

}  // namespace evictlab
