#pragma once

#include "base/message.h"

// The shell's own words. Redis's replies and errors are never translated.
namespace evictlab::phrases::commands {

inline constexpr Phrase kSet{"commands.set",
                             "Stores a value. The old TTL is dropped unless KEEPTTL is given.",
                             "写入一个值。不带 KEEPTTL 时会清除原有的 TTL。"};
inline constexpr Phrase kSetEx{"commands.set-ex", "Stores a value with a TTL.",
                               "写入一个值并设置 TTL。"};
inline constexpr Phrase kSetNx{
    "commands.set-nx", "Stores a value if the key is absent. Otherwise it only touches the key.",
    "键不存在时才写入；键已存在则只算一次访问。"};
inline constexpr Phrase kMSet{"commands.m-set", "Stores several values and drops their TTLs.",
                              "写入多个值，并清除它们的 TTL。"};
inline constexpr Phrase kGet{"commands.get",
                             "Reads and touches. A stale key is deleted here: lazy deletion.",
                             "读取并记一次访问。键已过期则当场删除，即惰性删除。"};
inline constexpr Phrase kGetEx{"commands.get-ex", "Reads a value and changes its TTL.",
                               "读取一个值并修改它的 TTL。"};
inline constexpr Phrase kGetDel{"commands.get-del", "Reads a value and deletes the key.",
                                "读取一个值并删除该键。"};
inline constexpr Phrase kGetSet{"commands.get-set",
                                "Replaces a value and returns the old one. The TTL is dropped.",
                                "写入新值并返回旧值，同时清除 TTL。"};
inline constexpr Phrase kIncrement{"commands.increment", "Changes an integer and keeps its TTL.",
                                   "修改整数值，保留 TTL。"};
inline constexpr Phrase kAppend{"commands.append",
                                "Extends a value and keeps its TTL. It reserves room for more.",
                                "追加内容，保留 TTL，并预留额外空间。"};
inline constexpr Phrase kStrLen{"commands.str-len", "The length of a value. It touches the key.",
                                "返回值的长度，算一次访问。"};
inline constexpr Phrase kDelete{"commands.delete",
                                "Deletes keys. A stale one counts as expired, not as deleted.",
                                "删除键。已过期的键计为过期，不计入删除数。"};
inline constexpr Phrase kExists{"commands.exists", "Counts the keys that are live.",
                                "统计其中存在且未过期的键。"};
inline constexpr Phrase kTouch{"commands.touch", "Marks keys as used, for LRU and LFU.",
                               "给键记一次访问，供 LRU 和 LFU 使用。"};
inline constexpr Phrase kType{"commands.type", "The value's type. Only strings are simulated.",
                              "返回值的类型。这里只模拟字符串。"};
inline constexpr Phrase kRename{"commands.rename", "Moves a value and its TTL to another name.",
                                "重命名键，TTL 随之保留。"};
inline constexpr Phrase kExpire{
    "commands.expire", "Sets a key's deadline. One that has passed deletes the key at once.",
    "设置键的过期时间。时间已过则立即删除。"};
inline constexpr Phrase kTtl{"commands.ttl", "The time left: -1 for no TTL, -2 for no key.",
                             "剩余时间：-1 表示没有 TTL，-2 表示键不存在。"};
inline constexpr Phrase kExpireTime{"commands.expire-time", "The deadline, in Unix time.",
                                    "过期时刻（Unix 时间）。"};
inline constexpr Phrase kPersist{"commands.persist", "Removes a key's TTL.", "移除键的 TTL。"};
inline constexpr Phrase kSelect{"commands.select", "Switches to another database.", "切换数据库。"};
inline constexpr Phrase kDbSize{"commands.db-size",
                                "The number of keys in memory, stale ones included.",
                                "内存中的键数，包括已过期但未删除的键。"};
inline constexpr Phrase kKeys{"commands.keys",
                              "Lists live keys. Stale ones are hidden but not deleted.",
                              "列出未过期的键。已过期的键只隐藏，不删除。"};
inline constexpr Phrase kScan{"commands.scan",
                              "Walks the keys, deleting the stale ones that it meets.",
                              "遍历键，顺带删除遇到的过期键。"};
inline constexpr Phrase kRandomKey{"commands.random-key", "A live key, chosen at random.",
                                   "随机返回一个未过期的键。"};
inline constexpr Phrase kFlushDb{"commands.flush-db", "Empties this database.", "清空当前数据库。"};
inline constexpr Phrase kFlushAll{"commands.flush-all", "Empties every database.",
                                  "清空所有数据库。"};
inline constexpr Phrase kFreq{"commands.freq", "The key's LFU counter. Needs an LFU policy.",
                              "键的 LFU 计数器，需使用 LFU 策略。"};
inline constexpr Phrase kIdleTime{"commands.idle-time",
                                  "Seconds since the key was touched, by the LRU clock.",
                                  "按 LRU 时钟计算的空闲秒数。"};
inline constexpr Phrase kEncoding{"commands.encoding", "How the value is held: int, embstr or raw.",
                                  "值的编码：int、embstr 或 raw。"};
inline constexpr Phrase kUsage{"commands.usage",
                               "The bytes that the server reports for a key and its value.",
                               "服务器报告的键和值所占字节数。"};
inline constexpr Phrase kConfigGet{"commands.config-get", "Shows settings.", "查看配置。"};
inline constexpr Phrase kConfigSet{"commands.config-set",
                                   "Changes settings. Lowering maxmemory starts eviction.",
                                   "修改配置。调低 maxmemory 会触发内存淘汰。"};
inline constexpr Phrase kResetStat{"commands.reset-stat", "Zeroes the counters of INFO.",
                                   "将 INFO 中的计数器清零。"};
inline constexpr Phrase kInfo{
    "commands.info", "Memory and counters. INFO SIMULATOR adds what no real server can tell.",
    "内存与各项计数。INFO SIMULATOR 给出真实服务器无法提供的数据。"};
inline constexpr Phrase kActiveExpire{"commands.active-expire",
                                      "Turns periodic deletion off or on.", "关闭或开启定期删除。"};
inline constexpr Phrase kTime{"commands.time",
                              "The virtual clock, in Unix seconds and microseconds.",
                              "虚拟时钟的 Unix 秒数和微秒数。"};
inline constexpr Phrase kPing{"commands.ping",
                              "Answers, and like any command gives eviction a turn.",
                              "原样应答；和其他命令一样，执行前会检查是否需要淘汰。"};
inline constexpr Phrase kAdvance{"commands.advance",
                                 "Moves the clock on by 250ms, 5s, 2h or the like.",
                                 "让时钟前进，例如 250ms、5s、2h。"};
inline constexpr Phrase kWhy{"commands.why", "Tells what has happened to a key, and why.",
                             "讲述一个键经历了什么，以及原因。"};
inline constexpr Phrase kHelp{"commands.help", "Explains a command.", "说明一条命令。"};

inline constexpr Phrase kOverview{
    "commands.overview", "The commands of {0}, on string keys:", "{0} 的命令（仅限字符串键）："};
inline constexpr Phrase kOwnCommands{"commands.own-commands",
                                     "The simulator's own:", "模拟器自带的命令："};
inline constexpr Phrase kNoSuchCommand{
    "commands.no-such-command", "{0} is not simulated. Did you mean {1}? HELP lists the commands.",
    "没有模拟 {0} 命令。是想输入 {1} 吗？HELP 可列出所有命令。"};
inline constexpr Phrase kBadDuration{
    "commands.bad-duration", "ADVANCE takes a length of time, such as 250ms, 5s or 2h, not \"{0}\"",
    "ADVANCE 需要一段时长，例如 250ms、5s 或 2h，而不是“{0}”"};
inline constexpr Phrase kPastTheEnd{"commands.past-the-end",
                                    "the virtual clock cannot pass the year 2200",
                                    "虚拟时钟不能超过 2200 年"};
inline constexpr Phrase kNoStory{"commands.no-story",
                                 "Nothing has happened to {0} in database {1}.",
                                 "数据库 {1} 中的 {0} 还没有任何记录。"};
inline constexpr Phrase kKeyTooLong{"commands.key-too-long",
                                    "the simulator takes keys of up to {0} bytes",
                                    "模拟器支持的键最长为 {0} 字节"};
inline constexpr Phrase kTooManyRepeats{"commands.too-many-repeats",
                                        "a command can be repeated up to {0} times",
                                        "一条命令最多重复 {0} 次"};
inline constexpr Phrase kNotSimulated{"commands.not-simulated", "{0} is not simulated",
                                      "没有模拟 {0}"};

}  // namespace evictlab::phrases::commands
