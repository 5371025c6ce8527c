#include <array>

#include "phrases/commands.h"
#include "server/commands/handlers.h"

namespace evictlab {
namespace {

using enum CommandSpec::Flag;
namespace run = handlers;
namespace help = phrases::commands;

constexpr auto kCommands = std::to_array<CommandSpec>({
    {"set", "key value [NX|XX] [GET] [EX seconds|PX ms|EXAT time|PXAT ms-time|KEEPTTL]", -3, kGrows,
     run::Set, &help::kSet},
    {"setex", "key seconds value", 4, kGrows | kSeconds, run::SetEx, &help::kSetEx},
    {"psetex", "key ms value", 4, kGrows, run::SetEx, &help::kSetEx},
    {"setnx", "key value", 3, kGrows, run::SetNx, &help::kSetNx},
    {"mset", "key value [key value ...]", -3, kGrows, run::MSet, &help::kMSet},
    {"get", "key", 2, 0, run::Get, &help::kGet},
    {"mget", "key [key ...]", -2, 0, run::MGet, &help::kGet},
    {"getex", "key [EX seconds|PX ms|EXAT time|PXAT ms-time|PERSIST]", -2, 0, run::GetEx,
     &help::kGetEx, kGetEx},
    {"getdel", "key", 2, 0, run::GetDel, &help::kGetDel, kGetEx},
    {"getset", "key value", 3, kGrows, run::GetSet, &help::kGetSet},
    {"incr", "key", 2, kGrows, run::Increment, &help::kIncrement},
    {"decr", "key", 2, kGrows | kNegates, run::Increment, &help::kIncrement},
    {"incrby", "key amount", 3, kGrows, run::Increment, &help::kIncrement},
    {"decrby", "key amount", 3, kGrows | kNegates, run::Increment, &help::kIncrement},
    {"append", "key value", 3, kGrows, run::Append, &help::kAppend},
    {"strlen", "key", 2, 0, run::StrLen, &help::kStrLen},
    {"del", "key [key ...]", -2, 0, run::Delete, &help::kDelete},
    {"unlink", "key [key ...]", -2, 0, run::Delete, &help::kDelete},
    {"exists", "key [key ...]", -2, 0, run::Exists, &help::kExists},
    {"touch", "key [key ...]", -2, 0, run::Touch, &help::kTouch},
    {"type", "key", 2, 0, run::Type, &help::kType},
    {"rename", "key newkey", 3, 0, run::Rename, &help::kRename},
    {"expire", "key seconds [NX|XX|GT|LT]", -3, kSeconds, run::Expire, &help::kExpire},
    {"pexpire", "key ms [NX|XX|GT|LT]", -3, 0, run::Expire, &help::kExpire},
    {"expireat", "key time [NX|XX|GT|LT]", -3, kSeconds | kAbsolute, run::Expire, &help::kExpire},
    {"pexpireat", "key ms-time [NX|XX|GT|LT]", -3, kAbsolute, run::Expire, &help::kExpire},
    {"ttl", "key", 2, kSeconds, run::Ttl, &help::kTtl},
    {"pttl", "key", 2, 0, run::Ttl, &help::kTtl},
    {"expiretime", "key", 2, kSeconds | kAbsolute, run::Ttl, &help::kExpireTime, kExpireTime},
    {"pexpiretime", "key", 2, kAbsolute, run::Ttl, &help::kExpireTime, kExpireTime},
    {"persist", "key", 2, 0, run::Persist, &help::kPersist},
    {"select", "db", 2, 0, run::Select, &help::kSelect},
    {"dbsize", "", 1, 0, run::DbSize, &help::kDbSize},
    {"keys", "pattern", 2, 0, run::Keys, &help::kKeys},
    {"scan", "cursor [MATCH pattern] [COUNT count] [TYPE type]", -2, 0, run::Scan, &help::kScan},
    {"randomkey", "", 1, 0, run::RandomKey, &help::kRandomKey},
    {"flushdb", "[ASYNC|SYNC]", -1, 0, run::FlushDb, &help::kFlushDb},
    {"flushall", "[ASYNC|SYNC]", -1, 0, run::FlushAll, &help::kFlushAll},
    {"object|freq", "key", 3, 0, run::ObjectFreq, &help::kFreq},
    {"object|idletime", "key", 3, 0, run::ObjectIdleTime, &help::kIdleTime},
    {"object|encoding", "key", 3, 0, run::ObjectEncoding, &help::kEncoding},
    {"memory|usage", "key [SAMPLES count]", -3, 0, run::MemoryUsage, &help::kUsage},
    {"config|get", "pattern [pattern ...]", -3, 0, run::ConfigGet, &help::kConfigGet},
    {"config|set", "setting value [setting value ...]", -4, 0, run::ConfigSet, &help::kConfigSet},
    {"config|resetstat", "", 2, 0, run::ResetStat, &help::kResetStat},
    {"info", "[SERVER|MEMORY|STATS|KEYSPACE|SIMULATOR]", -1, 0, run::Info, &help::kInfo},
    {"debug|set-active-expire", "0|1", 3, 0, run::SetActiveExpire, &help::kActiveExpire},
    {"time", "", 1, 0, run::Time, &help::kTime},
    {"ping", "[text]", -1, 0, run::Ping, &help::kPing},
    {"echo", "text", 2, 0, run::Ping, &help::kPing},
    {"advance", "duration", -2, kOwn, run::Advance, &help::kAdvance},
    {"why", "key", 2, kOwn, run::Why, &help::kWhy},
    {"help", "[command]", -1, kOwn, run::Help, &help::kHelp},
});

}  // namespace

std::vector<const CommandSpec*> CommandsOf(const Server& server) {
  std::vector<const CommandSpec*> commands;
  commands.reserve(kCommands.size());
  const uint32_t traits = DialectOf(server).traits;
  for (const CommandSpec& command : kCommands) {
    if ((traits & command.needs) == command.needs) commands.push_back(&command);
  }
  return commands;
}

}  // namespace evictlab
