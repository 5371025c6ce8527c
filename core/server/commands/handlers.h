#pragma once

#include "server/commands/call.h"

// One function for each command, or each family of them. The arity has been checked.
namespace evictlab::handlers {

// string_commands.cpp
Reply Set(Call& call);
Reply SetEx(Call& call);
Reply SetNx(Call& call);
Reply MSet(Call& call);
Reply Get(Call& call);
Reply MGet(Call& call);
Reply GetEx(Call& call);
Reply GetDel(Call& call);
Reply GetSet(Call& call);
Reply Increment(Call& call);
Reply Append(Call& call);
Reply StrLen(Call& call);

// key_commands.cpp
Reply Delete(Call& call);
Reply Exists(Call& call);
Reply Touch(Call& call);
Reply Type(Call& call);
Reply Rename(Call& call);
Reply Expire(Call& call);
Reply Ttl(Call& call);
Reply Persist(Call& call);
Reply ObjectFreq(Call& call);
Reply ObjectIdleTime(Call& call);
Reply ObjectEncoding(Call& call);
Reply MemoryUsage(Call& call);

// database_commands.cpp
Reply Select(Call& call);
Reply DbSize(Call& call);
Reply Keys(Call& call);
Reply Scan(Call& call);
Reply RandomKey(Call& call);
Reply FlushDb(Call& call);
Reply FlushAll(Call& call);

// config_commands.cpp
Reply ConfigGet(Call& call);
Reply ConfigSet(Call& call);

// server_commands.cpp
Reply Info(Call& call);
Reply ResetStat(Call& call);
Reply SetActiveExpire(Call& call);
Reply Time(Call& call);
Reply Ping(Call& call);
Reply Advance(Call& call);
Reply Why(Call& call);

// help.cpp
Reply Help(Call& call);

}  // namespace evictlab::handlers
