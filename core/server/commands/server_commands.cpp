#include <cstdlib>

#include "base/error.h"
#include "base/text.h"
#include "phrases/commands.h"
#include "server/commands/handlers.h"
#include "server/commands/key.h"
#include "server/commands/words.h"

namespace evictlab {
namespace {

namespace say = phrases::commands;

// INFO's text: the sections asked for, each with the fields that the simulator knows.
class InfoText {
 public:
  explicit InfoText(const Call& call) : call_(call) {}

  // Whether the section is wanted. If so, its heading has been written.
  bool Section(std::string_view title, bool by_default = true) {
    bool wanted = by_default && call_.words.size() == 1;
    for (size_t i = 1; i < call_.words.size(); ++i) {
      wanted |= call_.WordIs(i, title) || call_.WordIs(i, "all") || call_.WordIs(i, "everything") ||
                (by_default && call_.WordIs(i, "default"));
    }
    if (wanted) text_.append(text_.empty() ? "# " : "\r\n# ").append(title).append("\r\n");
    return wanted;
  }
  void Field(std::string_view name, std::string_view value) {
    text_.append(name).append(":").append(value).append("\r\n");
  }
  void Field(std::string_view name, int64_t value) { Field(name, std::to_string(value)); }
  void Bytes(const std::string& name, int64_t bytes) {
    Field(name, bytes);
    auto scaled = static_cast<double>(bytes);
    size_t unit = 0;
    for (; scaled >= 1024; scaled /= 1024) ++unit;
    Field(name + "_human", FormatFixed(scaled, unit == 0 ? 0 : 2) + "BKMGTPE"[unit]);
  }

  std::string Take() { return std::move(text_); }

 private:
  const Call& call_;
  std::string text_;
};

void AddServerFields(const Server& server, InfoText& info) {
  const Profile& profile = server.settings().profile();
  info.Field(std::string(profile.name.substr(0, profile.name.find('-'))) + "_version",
             profile.version);
  info.Field("arch_bits",
             SpellSettingValue(Setting::kArchBits, server.settings()[Setting::kArchBits]));
  info.Field("hz", server.settings().EffectiveHz());
  info.Field("configured_hz", server.settings()[Setting::kHz]);
  info.Field("lru_clock", server.store().lru_clock());
}

void AddStatsFields(const Call& call, InfoText& info) {
  const Stats& stats = call.server.stats();
  const Counters total = stats.TotalCounters();
  info.Field("total_commands_processed", stats.commands);
  info.Field("expired_keys", total.expired_keys);
  if (call.Has(kReportsActiveExpiry)) info.Field("expired_keys_active", total.expired_keys_active);
  info.Field("expired_stale_perc", FormatFixed(100 * stats.expired_stale_fraction, 2));
  info.Field("expired_time_cap_reached_count", stats.expired_time_cap_reached_count);
  if (call.Has(kReportsCycleCpu)) {
    info.Field("expire_cycle_cpu_milliseconds", total.expiry_cpu_ns / kNsPerMs);
  }
  info.Field("evicted_keys", total.evicted_keys);
  info.Field("keyspace_hits", total.keyspace_hits);
  info.Field("keyspace_misses", total.keyspace_misses());
}

void AddKeyspaceFields(const Server& server, InfoText& info) {
  const std::span<const Database> databases = server.keyspace().databases();
  for (size_t db = 0; db < databases.size(); ++db) {
    const Database& database = databases[db];
    if (database.keys().size() == 0) continue;
    info.Field("db" + std::to_string(db),
               "keys=" + std::to_string(database.keys().size()) +
                   ",expires=" + std::to_string(database.expires().size()) +
                   ",avg_ttl=" + std::to_string(database.avg_ttl_ms) +
                   std::string(DialectOf(server).keyspace_suffix));
  }
}

void AddSimulatorFields(const Call& call, InfoText& info) {
  KeysAndBytes stale;
  for (const Population& population : call.server.Census(call.now_ms())) stale += population.stale;
  info.Field("stale_keys", stale.keys);
  info.Field("stale_bytes", stale.bytes);
  info.Field("rejected_writes", call.server.stats().TotalCounters().rejected_writes);
  if (call.server.replica() == nullptr) return;
  const Divergence divergence = call.server.ReplicaDivergence();
  info.Field("replica_missing_keys", divergence.missing_keys);
  info.Field("replica_outdated_keys", divergence.outdated_keys);
}

}  // namespace

Reply handlers::Info(Call& call) {
  // redis-cli prints whatever INFO answers as it stands, even an error.
  if (call.words.size() > 2 && !call.Has(kSeveralNames)) return Reply::Text("ERR syntax error\n\n");
  const Server& server = call.server;
  InfoText info(call);
  if (info.Section("Server")) AddServerFields(server, info);
  if (info.Section("Memory")) {
    info.Bytes("used_memory", server.used_memory());
    info.Bytes("used_memory_peak", std::max(server.stats().used_memory_peak, server.used_memory()));
    info.Bytes("maxmemory", server.settings().maxmemory());
    info.Field("maxmemory_policy", NameOf(server.settings().policy()));
  }
  if (info.Section("Stats")) AddStatsFields(call, info);
  if (info.Section("Simulator", false)) AddSimulatorFields(call, info);
  if (info.Section("Keyspace")) AddKeyspaceFields(server, info);
  return Reply::Text(info.Take());
}

Reply handlers::ResetStat(Call& call) {
  call.server.ResetStats();
  return Reply::Ok();
}

Reply handlers::SetActiveExpire(Call& call) {
  const bool on = ParseInteger(call.words[2]).value_or(0) != 0;
  const Expiry expiry = call.server.settings().expiry();
  if (on ? expiry == Expiry::kLazy : expiry != Expiry::kLazy) {
    call.server.Configure(
        {Setting::kExpiry, static_cast<int64_t>(on ? Expiry::kLazyAndPeriodic : Expiry::kLazy)});
  }
  return Reply::Ok();
}

Reply handlers::Time(Call& call) {
  const int64_t now_us = call.host.now_us();
  return Reply::Array({Reply::Bulk(std::to_string(now_us / kUsPerSecond)),
                       Reply::Bulk(std::to_string(now_us % kUsPerSecond))});
}

Reply handlers::Ping(Call& call) {
  if (call.words.size() > 2) call.FailArity();
  return call.words.size() == 2 ? Reply::Bulk(call.words[1]) : Reply::Status("PONG");
}

Reply handlers::Advance(Call& call) {
  const std::vector<std::string_view> parts(call.words.begin() + 1, call.words.end());
  const std::string text = Join(parts, " ");
  const std::optional<int64_t> ns = ParseDurationNs(text);
  if (!ns) Refuse(say::kBadDuration, Printable(text));
  const int64_t time_us = call.host.now_us() + *ns / kNsPerUs;
  if (time_us > kMaxTimeUs) Refuse(say::kPastTheEnd);
  call.host.AdvanceTo(time_us);
  return Reply::Ok();
}

Reply handlers::Why(Call& call) {
  std::vector<Message> story = call.host.StoryOf(Key(call, 1).id());
  if (story.empty()) story.push_back(Say(say::kNoStory, Printable(call.words[1]), call.session.db));
  std::string text;
  for (const Message& line : story) text += line.In(call.language) + "\n";
  return Reply::Text(std::move(text));
}

}  // namespace evictlab
