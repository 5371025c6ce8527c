#include "verify/real_client.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "base/text.h"
#include "command.h"
#include "traffic/evidence/info.h"

namespace evictlab {
namespace {

constexpr size_t kMostPipelined = 32;
constexpr int64_t kMostPipelinedBytes = 8'192;

// An anonymised trace gives a key's length apart from its name, and memory depends on the length.
std::string KeyOf(const Request& request, const KeyNames& names) {
  std::string name = names.NameOf(request.key);
  if (name.size() == request.key_bytes) return name;
  name = "\x01";
  for (int shift = 0; shift < 32; shift += 8) name += static_cast<char>(request.key >> shift);
  name.resize(std::max<size_t>(request.key_bytes, name.size()), 'k');
  return name;
}

// The crowd of clients that would raise hz is not really there, so hz is raised directly.
Assignment ForOneClient(Settings& settings, Assignment assignment) {
  settings.Set(assignment);
  const Setting setting = assignment.setting;
  const bool sets_rate =
      setting == Setting::kHz || setting == Setting::kDynamicHz || setting == Setting::kClients;
  return sets_rate ? Assignment{Setting::kHz, settings.EffectiveHz()} : assignment;
}

}  // namespace

void RequireRealSetting(Assignment assignment) {
  const SettingInfo& info = Describe(assignment.setting);
  const bool ideal =
      info.setting == Setting::kMaxmemoryPolicy && IsIdeal(static_cast<Policy>(assignment.value));
  const bool changed = assignment.value != info.default_value;
  if (info.setting == Setting::kReplica && changed) {
    RefuseUsage("verify starts one server, and no replica. Add --replica no.");
  }
  if (ideal || (info.group == SettingGroup::kTeaching && changed)) {
    RefuseUsage(fmt::format("No real server can run with {} {}, so it cannot be verified.",
                            info.name, SpellSettingValue(info.setting, assignment.value)));
  }
}

RealClient::RealClient(ThrowawayServer& server, const Settings& settings)
    : server_(server), connection_(server.Connect()), settings_(settings) {
  WarmUp();
  warm_ = Measure();
  for (const Assignment assignment : settings.Changes()) {
    const SettingInfo& info = Describe(assignment.setting);
    if ((info.group == SettingGroup::kRedis && info.live) || info.setting == Setting::kClients) {
      Configure(assignment);
    }
  }
}

// The first use of each command allocates a latency histogram, which counts against maxmemory.
void RealClient::WarmUp() {
  // On a busy machine, the slow log would fill with commands that merely waited for the CPU.
  connection_.Call({"CONFIG", "SET", "slowlog-log-slower-than", "-1"});
  for (const std::string_view command : {"GET", "TYPE", "PERSIST", "DEL"}) {
    connection_.Call({command, "key"});
  }
  connection_.Call({"SET", "key", "value"});
  connection_.Call({"PEXPIRE", "key", "60000"});
  connection_.Call({"SELECT", "0"});
  connection_.Call({"SCAN", "0"});
  connection_.Call({"FLUSHDB"});
  connection_.Call({"FLUSHALL"});
  Measure();
}

void RealClient::Configure(Assignment assignment) {
  RequireRealSetting(assignment);
  assignment = ForOneClient(settings_, assignment);
  const SettingInfo& info = Describe(assignment.setting);
  if (info.group != SettingGroup::kRedis) return;
  connection_.Call({"CONFIG", "SET", info.name, SpellSettingValue(info.setting, assignment.value)});
}

size_t RealClient::PipelineLength(std::span<const Request> requests) {
  const Request& first = requests.front();
  int64_t bytes = 0;
  size_t length = 0;
  for (; length < std::min(requests.size(), kMostPipelined); ++length) {
    const Request& next = requests[length];
    const std::span<const Request> before = requests.first(length);
    bytes += next.key_bytes + next.value_bytes;
    if (!NamesKey(next.op) || next.db != first.db || bytes > kMostPipelinedBytes ||
        std::ranges::find(before, next.key, &Request::key) != before.end()) {
      break;
    }
  }
  return std::max<size_t>(length, 1);
}

void RealClient::Send(std::span<const Request> requests, const KeyNames& names) {
  const Request& first = requests.front();
  if (!NamesKey(first.op)) {
    Administer(first);
    return;
  }
  Select(first.db);
  for (const Request& request : requests) QueueKeyCommand(request, names);

  // A second command follows a read that missed, and an update that found no key to update.
  std::vector<Request> fills;
  for (const Request& request : requests) {
    const Connection::Answer answer = Receive();
    // Such an update stands for a command like HDEL, which a full server would not refuse.
    if (answer.is_error && request.op == Op::kUpdate &&
        (request.flags & Request::kIfPresent) != 0) {
      --rejected_writes_;
    }
    const bool missed = answer.is_nil || (request.op == Op::kPeek && answer.text == "none");
    const bool fills_on_miss =
        request.op == Op::kUpdate ? request.ttl_ms > 0 && (request.flags & Request::kIfPresent) == 0
                                  : (request.flags & Request::kFillOnMiss) != 0;
    if (missed && fills_on_miss) fills.push_back(request);
  }
  for (Request& fill : fills) {
    fill.op = Op::kSet;
    QueueKeyCommand(fill, names);
  }
  for (size_t i = 0; i < fills.size(); ++i) Receive();
}

void RealClient::Queue(std::initializer_list<std::string_view> words) {
  connection_.Send({words.begin(), words.size()});
}

void RealClient::QueueKeyCommand(const Request& request, const KeyNames& names) {
  const std::string key = KeyOf(request, names);
  switch (request.op) {
    case Op::kGet:
      return Queue({"GET", key});
    case Op::kPeek:
      return Queue({"TYPE", key});
    case Op::kDelete:
      return Queue({"DEL", key});
    case Op::kExpire:
      return Queue({"PEXPIRE", key, std::to_string(request.ttl_ms)});
    case Op::kPersist:
      return Queue({"PERSIST", key});
    default:
      return QueueSet(request, key);
  }
}

void RealClient::QueueSet(const Request& request, const std::string& key) {
  if (filler_.size() < request.value_bytes) filler_.resize(request.value_bytes, 'x');
  std::string_view value = std::string_view(filler_).substr(0, request.value_bytes);
  if ((request.flags & Request::kInteger) != 0) {
    value = (request.flags & Request::kSmallInteger) != 0 ? "1" : "1000000";
  }
  std::vector<std::string_view> words{"SET", key, value};
  const std::string ttl = std::to_string(request.ttl_ms);
  const bool updates = request.op == Op::kUpdate;
  if (updates || (request.flags & Request::kKeepTtl) != 0) {
    words.emplace_back("KEEPTTL");
  } else if (request.ttl_ms > 0) {
    words.insert(words.end(), {"PX", ttl});
  }
  if ((request.flags & Request::kIfAbsent) != 0) {
    words.emplace_back("NX");
  } else if ((request.flags & Request::kIfPresent) != 0 || (updates && request.ttl_ms > 0)) {
    words.emplace_back("XX");
  }
  connection_.Send(words);
}

void RealClient::Select(uint16_t db) {
  if (db != db_) connection_.Call({"SELECT", std::to_string(db)});
  db_ = db;
}

Connection::Answer RealClient::Receive() {
  Connection::Answer answer = connection_.Receive();
  if (answer.is_error && !answer.text.starts_with("OOM")) {
    throw std::runtime_error("The server refused a command: " + Printable(answer.text, 200));
  }
  rejected_writes_ += static_cast<int>(answer.is_error);
  return answer;
}

void RealClient::Administer(const Request& request) {
  if (request.op == Op::kClientBuffers) return HoldClientBuffers(request.ttl_ms);
  if (request.op == Op::kConfigSet) {
    return Configure({static_cast<Setting>(request.value_bytes), request.ttl_ms});
  }
  Select(request.db);
  if (request.op != Op::kScan) {
    connection_.Call({request.op == Op::kFlushDb ? "FLUSHDB" : "FLUSHALL"});
    return;
  }
  if (request.db >= scan_cursors_.size()) scan_cursors_.resize(request.db + 1, "0");
  std::string& cursor = scan_cursors_[request.db];
  if ((request.flags & Request::kRestart) != 0) cursor = "0";
  if (cursor.empty()) return;
  cursor = connection_.Call({"SCAN", cursor, "COUNT", std::to_string(request.value_bytes)});
  if (cursor == "0") cursor.clear();
}

// Extra clients each begin a very long command and never finish it, so the server keeps its words.
void RealClient::HoldClientBuffers(int64_t bytes) {
  constexpr int64_t kWordBytes = 16'384;  // A size class, once the string's header is added.
  constexpr int64_t kWordsPerClient = 4'096;
  const int64_t words = bytes / kWordBytes;
  if (words < hoarded_words_) {
    hoarders_.clear();
    hoarded_words_ = 0;
  }
  const std::string word = fmt::format("${0}\r\n{1:x<{0}}\r\n", kWordBytes - 16, "");
  for (; hoarded_words_ < words; ++hoarded_words_) {
    if (hoarded_words_ % kWordsPerClient == 0) {
      hoarders_.push_back(server_.Connect());
      hoarders_.back().Write(fmt::format("*{}\r\n", kWordsPerClient + 1));
    }
    hoarders_.back().Write(word);
  }
}

Sample RealClient::Measure() {
  // One section at a time: the text of a whole INFO would itself show in used_memory.
  std::string text;
  for (const std::string_view section : {"memory", "stats", "keyspace"}) {
    text += connection_.Call({"INFO", section});
  }
  const Info info = ReadInfo({.name = "the server's INFO", .text = text});
  const auto number = [&](std::string_view name) { return info.Integer(name).value_or(0); };
  cycles_out_of_time_ = number("expired_time_cap_reached_count");
  return {.keyspace_hits = number("keyspace_hits") - warm_.keyspace_hits,
          .keyspace_misses = number("keyspace_misses") - warm_.keyspace_misses,
          .expired_keys = number("expired_keys"),
          .evicted_keys = number("evicted_keys"),
          .rejected_writes = rejected_writes_,
          .used_memory = number("used_memory"),
          .keys = info.keys().value_or(0),
          .expires = info.expires().value_or(0)};
}

}  // namespace evictlab
