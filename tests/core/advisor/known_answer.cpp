#include "known_answer.h"

#include <algorithm>

#include "base/portable_math.h"

namespace evictlab::testing {
namespace {

constexpr uint64_t kServerSeed = 99;  // Not the advisor's.

Info InfoOf(const Server& server, int64_t now_us) {
  const Counters total = server.stats().TotalCounters();
  Population all;
  for (const Population& part : server.Census(now_us / kUsPerMs)) all += part;
  const Settings& settings = server.settings();
  std::string text = "redis_version:" + std::string(settings.profile().version) +
                     "\nmaxmemory_policy:" + std::string(NameOf(settings.policy())) + "\n";
  const auto line = [&](const std::string& name, int64_t value) {
    text += name + ":" + std::to_string(value) + "\n";
  };
  line("server_time_usec", now_us);
  line("uptime_in_seconds", (now_us - KnownAnswer::kStartUs) / kUsPerSecond);
  line("maxmemory", settings.maxmemory());
  line("used_memory", server.used_memory());
  line("total_commands_processed", server.stats().commands);
  line("keyspace_hits", total.keyspace_hits);
  line("keyspace_misses", total.keyspace_misses());
  line("evicted_keys", total.evicted_keys);
  line("expired_keys", total.expired_keys);
  text += "# Keyspace\ndb0:keys=" + std::to_string(all.stored.keys) +
          ",expires=" + std::to_string(all.with_deadline.keys) + ",avg_ttl=0\n";
  return ReadInfo({"info", text});
}

}  // namespace

KnownAnswer::KnownAnswer(double past_seconds, double window_seconds)
    : window_us_(kStartUs + static_cast<int64_t>(past_seconds * kUsPerSecond)),
      end_us_(window_us_ + static_cast<int64_t>(window_seconds * kUsPerSecond)) {}

void KnownAnswer::Every(double rate, const std::function<void(double)>& at) {
  const double arrivals = static_cast<double>(end_us_ - kStartUs) / kUsPerSecond * rate;
  for (int i = 0; i < arrivals; ++i) at((i + random.Unit()) / rate);
}

void KnownAnswer::Cached(double seconds, const std::string& prefix, uint32_t number,
                         int64_t ttl_ms) {
  Add(seconds, {.ttl_ms = ttl_ms, .flags = Request::kFillOnMiss}, prefix, number);
}

void KnownAnswer::Send(double seconds, Op op, const std::string& prefix, uint32_t number,
                       int64_t ttl_ms) {
  Add(seconds, {.ttl_ms = ttl_ms, .op = op}, prefix, number);
}

void KnownAnswer::Add(double seconds, Request request, const std::string& prefix, uint32_t number) {
  request.time_us = kStartUs + static_cast<int64_t>(seconds * kUsPerSecond);
  if (request.time_us >= end_us_) return;
  const auto key_class =
      static_cast<size_t>(std::ranges::find(prefixes_, prefix) - prefixes_.begin());
  if (key_class == prefixes_.size()) {
    prefixes_.push_back(prefix);
    ids_.emplace_back();
  }
  std::vector<KeyId>& ids = ids_[key_class];
  if (number >= ids.size()) ids.resize(number + 1);
  if (ids[number] == 0) {
    names_.push_back(prefix + ":" + std::to_string(number));
    ids[number] = static_cast<KeyId>(names_.size());
  }
  request.key = ids[number] - 1;
  request.key_class = static_cast<KeyClass>(key_class);
  request.key_bytes = static_cast<uint16_t>(names_[request.key].size());
  request.value_bytes = 20 + static_cast<uint32_t>(Mix(number) % 160);
  history_.push_back(request);
}

void KnownAnswer::Log(const Request& request, bool missed) {
  const auto line = [&](const std::string& command, const std::string& arguments) {
    log_ += std::to_string(request.time_us / kUsPerSecond) + "." +
            std::to_string(kUsPerSecond + request.time_us % kUsPerSecond).substr(1) +
            " [0 127.0.0.1:50000] \"" + command + "\" \"" + names_[request.key] + "\"" + arguments +
            "\n";
  };
  const std::string ttl = " \"" + std::to_string(request.ttl_ms) + "\"";
  if (request.op == Op::kGet) line("GET", "");
  if (request.op == Op::kDelete) line("DEL", "");
  if (request.op == Op::kExpire) line("PEXPIRE", ttl);
  if (request.op == Op::kSet || (missed && request.flags == Request::kFillOnMiss)) {
    line("SET", " \"" + std::string(request.value_bytes, 'v') + "\"" +
                    (request.ttl_ms > 0 ? " \"PX\"" + ttl : ""));
  }
}

void KnownAnswer::Capture(const Assignments& server_settings) {
  std::ranges::stable_sort(history_, {}, &Request::time_us);
  const auto window = std::ranges::lower_bound(history_, window_us_, {}, &Request::time_us);
  Server server(Settings(server_settings), kServerSeed, kStartUs);
  server.Serve({history_.begin(), window});
  server.AdvanceTo(window_us_);
  dumps_ = {InfoOf(server, window_us_)};
  log_ = "OK\n";
  for (const Request& request : std::span(window, history_.end())) {
    const int64_t hits = server.stats().TotalCounters().keyspace_hits;
    server.Serve(request);
    Log(request, server.stats().TotalCounters().keyspace_hits == hits);
  }
  server.AdvanceTo(end_us_);
  dumps_.push_back(InfoOf(server, end_us_));
}

double KnownAnswer::TrueHitRatio(const Settings& settings) const {
  const auto window = std::ranges::lower_bound(history_, window_us_, {}, &Request::time_us);
  Server server(settings, kServerSeed, kStartUs);
  server.Serve({history_.begin(), window});
  server.ResetStats();
  server.Serve({window, history_.end()});
  return server.stats().TotalCounters().hit_ratio();
}

std::unique_ptr<Trace> KnownAnswer::OpenLog() const {
  return OpenTrace(std::make_unique<BytesInMemory>(log_), {.name = "monitor.log"});
}

Question KnownAnswer::Ask(double target) const {
  return {.target_hit_ratio = target,
          .current = dumps_.back().assignments,
          .evidence = {.dumps = dumps_, .captured = dumps_.back().assignments}};
}

Zipf::Zipf(uint32_t keys, double exponent) {
  double sum = 0;
  for (uint32_t rank = 1; rank <= keys; ++rank) cumulative_.push_back(sum += Pow(rank, -exponent));
}

uint32_t Zipf::operator()(Random& random) const {
  return static_cast<uint32_t>(
      std::ranges::lower_bound(cumulative_, random.Unit() * cumulative_.back()) -
      cumulative_.begin());
}

Assignments ServerWith(Policy policy, int64_t data_bytes) {
  return {{Setting::kMaxmemoryPolicy, static_cast<int64_t>(policy)},
          {Setting::kMaxmemory, Settings()[Setting::kIdleMemory] + data_bytes}};
}

}  // namespace evictlab::testing
