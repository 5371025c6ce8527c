#pragma once

#include "base/message.h"

namespace evictlab::phrases {

inline constexpr Phrase kHelpProfile{"help.profile", "The server version to simulate.",
                                     "要模拟的服务器版本。"};
inline constexpr Phrase kHelpMaxmemory{"help.maxmemory",
                                       "The memory limit, the empty server included; 0 for none.",
                                       "内存上限，含空服务器自身的占用；0 表示不限。"};
inline constexpr Phrase kHelpPolicy{"help.maxmemory-policy",
                                    "Which keys go when memory is full. ideal-lru, ideal-lfu and "
                                    "belady are exact baselines, not Redis settings.",
                                    "内存淘汰策略：内存满了淘汰哪些键。ideal-lru、ideal-lfu 和 "
                                    "belady 是用于对照的理想算法，并非 Redis 的配置。"};
inline constexpr Phrase kHelpSamples{"help.maxmemory-samples",
                                     "Keys sampled from each database for each eviction.",
                                     "每淘汰一个键，从每个数据库采样多少个键。"};
inline constexpr Phrase kHelpTenacity{
    "help.maxmemory-eviction-tenacity",
    "How long eviction may hold up a command: 10 is 500 µs, 100 is no limit.",
    "淘汰最多能让一条命令等多久：10 为 500 µs，100 为不限时。"};
inline constexpr Phrase kHelpLogFactor{
    "help.lfu-log-factor", "The higher it is, the more uses it takes to raise an LFU counter.",
    "越大，LFU 计数器每加 1 所需的访问次数越多。"};
inline constexpr Phrase kHelpDecayTime{
    "help.lfu-decay-time", "Minutes for an LFU counter to lose a point; 0 for no decay.",
    "LFU 计数器每隔几分钟衰减 1；0 表示不衰减。"};
inline constexpr Phrase kHelpHz{"help.hz",
                                "How many times a second the server looks for dead keys.",
                                "服务器每秒执行几次定期删除。"};
inline constexpr Phrase kHelpDynamicHz{"help.dynamic-hz",
                                       "Doubles hz while there are over 200 clients for each run.",
                                       "平均每次定时任务要处理 200 个以上客户端时，把 hz 翻倍。"};
inline constexpr Phrase kHelpEffort{
    "help.active-expire-effort", "More keys a round, more time and less tolerance of stale keys.",
    "越大，每轮检查的键越多、时间预算越长、容忍的过期键越少。"};
inline constexpr Phrase kHelpActiveRehashing{
    "help.activerehashing", "Whether the cron spends 1 ms a run on moving keys to a resized table.",
    "定时任务是否每次花 1 ms 推进渐进式 rehash。"};
inline constexpr Phrase kHelpDatabases{"help.databases", "The number of databases.",
                                       "数据库的数量。"};
inline constexpr Phrase kHelpReplicaIgnore{"help.replica-ignore-maxmemory",
                                           "Whether the replica leaves eviction to the primary.",
                                           "从节点是否忽略自己的 maxmemory，只跟随主节点淘汰。"};
inline constexpr Phrase kHelpIdleMemory{
    "help.idle-memory",
    "used_memory with no keys, clients included. auto is the profile's, about 1 MB.",
    "没有任何键时的 used_memory，含客户端。auto 取所选版本的实测值，约 1 MB。"};
inline constexpr Phrase kHelpClients{"help.clients",
                                     "Connected clients, which only dynamic-hz looks at.",
                                     "客户端连接数，只影响 dynamic-hz。"};
inline constexpr Phrase kHelpRoundTrip{
    "help.round-trip",
    "Requests closer together than this are pipelined, which takes memory in Valkey.",
    "间隔小于它的请求算作同一批 pipeline，在 Valkey 里会多占一点内存。"};
inline constexpr Phrase kHelpArchBits{
    "help.arch-bits", "A 32-bit server started with no maxmemory takes 3gb and noeviction.",
    "32 位服务器启动时若未设 maxmemory，会自动设为 3gb 并使用 noeviction。"};
inline constexpr Phrase kHelpReplica{"help.replica", "Whether one replica follows the server.",
                                     "是否带一个从节点。"};
inline constexpr Phrase kHelpReplicaMaxmemory{"help.replica-maxmemory",
                                              "The replica's maxmemory. auto is the primary's.",
                                              "从节点的 maxmemory。auto 表示与主节点相同。"};
inline constexpr Phrase kHelpExpiry{
    "help.expiry", "How dead keys are deleted. Redis does lazy+periodic.",
    "过期键的删除方式。Redis 用的是惰性删除加定期删除（lazy+periodic）。"};
inline constexpr Phrase kHelpTimerQueue{
    "help.timer-queue", "Under timer expiry, whether timers wait in a heap or an unsorted list.",
    "定时删除时，定时器存放在堆里还是无序链表里。"};
inline constexpr Phrase kHelpMaxKeys{
    "help.max-keys", "Capacity counted in keys, as cache papers do; 0 for no limit.",
    "按键的个数限制容量（缓存论文的惯例）；0 表示不限。"};
inline constexpr Phrase kHelpPool{
    "help.eviction-pool",
    "Candidates remembered between evictions. Redis keeps 16; 0 evicts the best of each sample.",
    "淘汰池能记住多少个候选键。Redis 固定为 16；0 表示只在本次采样里挑。"};
inline constexpr Phrase kHelpKeysPerRound{
    "help.expire-keys-per-round",
    "Keys that a round of the expire cycle looks at. auto is 20 at effort 1.",
    "定期删除每轮检查多少个键。auto 在 effort 为 1 时是 20。"};
inline constexpr Phrase kHelpRepeatPercent{
    "help.expire-repeat-percent",
    "Another round follows if more than this share was dead. auto is 10 at effort 1, or 25 in "
    "redis-5.0.",
    "过期键超过这个比例就再来一轮。auto 在 effort 为 1 时是 10，redis-5.0 是 25。"};
inline constexpr Phrase kHelpBudget{
    "help.expire-budget", "The slow cycle's time limit. auto is 25ms at hz 10 and effort 1.",
    "慢模式的时间预算。auto 在 hz 为 10、effort 为 1 时是 25ms。"};
inline constexpr Phrase kHelpCostCommand{"help.cost-command", "Time to serve one command.",
                                         "执行一条命令的耗时。"};
inline constexpr Phrase kHelpCostExamine{"help.cost-examine",
                                         "Time to look at one key in a round, a sample or a SCAN.",
                                         "定期删除、采样或 SCAN 检查一个键的耗时。"};
inline constexpr Phrase kHelpCostFree{
    "help.cost-free", "Time to delete one key. auto is the profile's, from 300ns to 850ns.",
    "删除一个键的耗时。auto 随版本而定，在 300ns 到 850ns 之间。"};
inline constexpr Phrase kHelpCostRehash{"help.cost-rehash",
                                        "Time for the cron to move one key to a resized table.",
                                        "定时任务 rehash 一个键的耗时。"};
inline constexpr Phrase kHelpCostTimerStep{
    "help.cost-timer-step", "Time to pass one timer in the list, or one level of the heap.",
    "遍历链表中一个定时器，或调整一层堆的耗时。"};

}  // namespace evictlab::phrases
