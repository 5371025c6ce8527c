#pragma once

#include "base/message.h"

namespace evictlab::phrases {

inline constexpr Phrase kFindingNoRoom{"finding.no-room", "maxmemory leaves no room for keys.",
                                       "maxmemory 太小，一个键也放不下。"};
inline constexpr Phrase kFindingNoRoomEvidence{
    "finding.no-room-evidence",
    "The empty server uses {0} against a limit of {1}, so {2} {2|write was|writes were} refused.",
    "空服务器就占 {0}，而上限只有 {1}，因此 {2} 次写入被拒绝。"};
inline constexpr Phrase kFindingNoRoomChange{
    "finding.no-room-change", "Raise maxmemory, or lower idle-memory to count the keys alone.",
    "调大 maxmemory；如果只想计算键本身，可以调低 idle-memory。"};
inline constexpr Phrase kFindingBuffers{
    "finding.buffers", "Client buffers pushed keys out of memory.", "客户端缓冲区把键挤出了内存。"};
inline constexpr Phrase kFindingBuffersEvidence{
    "finding.buffers-evidence",
    "They grew to {0} against a maxmemory of {1}, and {2} keys were evicted to hold them.",
    "缓冲区涨到 {0}（maxmemory 为 {1}），为此淘汰了 {2} 个键。"};
inline constexpr Phrase kFindingBuffersChange{
    "finding.buffers-change",
    "Cap them with client-output-buffer-limit or, from Redis 7.0, maxmemory-clients, and leave no "
    "MONITOR running.",
    "用 client-output-buffer-limit 或 Redis 7.0 起的 maxmemory-clients 加以限制，也不要让 MONITOR "
    "一直开着。"};
inline constexpr Phrase kFindingOom{"finding.oom",
                                    "Memory filled up, and noeviction refused writes.",
                                    "内存已满，noeviction 策略拒绝了写入。"};
inline constexpr Phrase kFindingOomEvidence{
    "finding.oom-evidence", "{0} {0|write|writes} failed with OOM, the first at {1}.",
    "{0} 次写入因 OOM 失败，第一次发生在 {1}。"};
inline constexpr Phrase kFindingOomChange{
    "finding.oom-change",
    "If this is a cache, set maxmemory-policy to allkeys-lru; if no key may be lost, raise "
    "maxmemory.",
    "如果用作缓存，把 maxmemory-policy 设为 allkeys-lru；如果一个键都不能丢，就调大 maxmemory。"};
inline constexpr Phrase kFindingPinned{
    "finding.pinned", "{0} ran out of keys with a TTL to evict, and writes failed.",
    "{0} 已经没有带 TTL 的键可淘汰，写入开始失败。"};
inline constexpr Phrase kFindingPinnedEvidence{
    "finding.pinned-evidence",
    "{0} {0|write|writes} got OOM, the first at {1}; keys with no TTL, chiefly \"{3}\", hold {2} "
    "of the data.",
    "{0} 次写入遇到 OOM，第一次发生在 {1}；没有 TTL 的键占了数据的 {2}，主要是“{3}”。"};
inline constexpr Phrase kFindingPinnedChange{
    "finding.pinned-change",
    "Give the \"{0}\" keys a TTL, or use an allkeys policy if they may be lost.",
    "给“{0}”键设置 TTL；如果它们允许丢失，也可以改用 allkeys 策略。"};
inline constexpr Phrase kFindingReplica{"finding.replica",
                                        "The replica silently stopped matching the primary.",
                                        "从库的数据悄悄地与主库不一致了。"};
inline constexpr Phrase kFindingReplicaMissing{
    "finding.replica-missing", "Obeying its own maxmemory, it lacks {0} of the primary's {1} keys.",
    "从库遵守了自己的 maxmemory：主库的 {1} 个键中它缺少 {0} 个。"};
inline constexpr Phrase kFindingReplicaOutdated{
    "finding.replica-outdated",
    "Obeying its own maxmemory, it lacks {0} of the primary's {1} keys and holds an old value for "
    "{2}.",
    "从库遵守了自己的 maxmemory：主库的 {1} 个键中它缺少 {0} 个，另有 {2} 个还是旧值。"};
inline constexpr Phrase kFindingReplicaChange{
    "finding.replica-change",
    "Set replica-ignore-maxmemory to yes, and give the replica as much memory as the primary.",
    "把 replica-ignore-maxmemory 设为 yes，并给从库配备与主库一样多的内存。"};
inline constexpr Phrase kFindingTable{
    "finding.table", "A hash table doubled near maxmemory, and keys were evicted to pay for it.",
    "哈希表在接近 maxmemory 时扩容，Redis 只好淘汰键来腾地方。"};
inline constexpr Phrase kFindingTableEvidence{
    "finding.table-evidence",
    "{0} keys went for new bucket arrays, and the longest eviction held up every client for {1}.",
    "为新的桶数组淘汰了 {0} 个键，最长的一次淘汰让所有客户端等待了 {1}。"};
inline constexpr Phrase kFindingTableUpgrade{
    "finding.table-upgrade",
    "Upgrade to Redis 6.2 or later, which puts off such growth, or keep 16 bytes a key free for "
    "each table.",
    "升级到会推迟这种扩容的 Redis 6.2 或更新版本，或者为每张表按每个键 16 字节预留内存。"};
inline constexpr Phrase kFindingTableHeadroom{
    "finding.table-headroom",
    "Raise maxmemory enough for the doubled table, since Redis puts off growth only until the "
    "table is overfull.",
    "调大 maxmemory，为翻倍后的表留出空间：表过于拥挤时，Redis 就不再推迟扩容。"};
inline constexpr Phrase kFindingEvictionStall{
    "finding.eviction-stall", "One eviction held up every client.", "一次淘汰阻塞了所有客户端。"};
inline constexpr Phrase kFindingEvictionStallEvidence{
    "finding.eviction-stall-evidence",
    "Up to {0} keys were evicted for a single command, which took as long as {1}.",
    "单条命令最多淘汰了 {0} 个键，最长耗时 {1}。"};
inline constexpr Phrase kFindingEvictionStallTenacity{
    "finding.eviction-stall-tenacity",
    "Lower maxmemory-eviction-tenacity, so that a large eviction is spread out.",
    "调低 maxmemory-eviction-tenacity，把大批量淘汰分散开。"};
inline constexpr Phrase kFindingEvictionStallUpgrade{
    "finding.eviction-stall-upgrade",
    "Lower maxmemory only in small steps, or upgrade to Redis 6.2 or later, which spreads a large "
    "eviction out.",
    "调低 maxmemory 时分小步进行，或升级到会分散大批量淘汰的 Redis 6.2 或更新版本。"};
inline constexpr Phrase kFindingLocks{
    "finding.locks",
    "Keys that look like locks were evicted while still held, so two clients could hold the same "
    "one.",
    "看起来是锁的键在持有期间被淘汰，同一把锁可能被两个客户端同时拿到。"};
inline constexpr Phrase kFindingLocksEvidence{
    "finding.locks-evidence", "{0} \"{1}\" {0|key|keys} went early, at a median age of {2}.",
    "{0} 个“{1}”键提前消失，被淘汰时存活时间的中位数为 {2}。"};
inline constexpr Phrase kFindingLocksChange{
    "finding.locks-change",
    "Keep locks on a server of their own with noeviction: their TTL makes them fair game for "
    "volatile policies too.",
    "把锁放到单独的服务器上并使用 noeviction：锁带有 TTL，volatile 策略同样会淘汰它们。"};
inline constexpr Phrase kFindingDatabase{"finding.database", "Eviction emptied database {0}.",
                                         "数据库 {0} 被淘汰清空了。"};
inline constexpr Phrase kFindingDatabaseEvidence{
    "finding.database-evidence",
    "Random eviction takes a key from each database in turn, whatever its size; the server still "
    "holds {0} keys.",
    "随机淘汰不管数据库大小，轮流从每个库取一个键；服务器上还剩 {0} 个键。"};
inline constexpr Phrase kFindingDatabaseChange{
    "finding.database-change",
    "Use an LRU or LFU policy, which compares keys across databases, or keep all the keys in one "
    "database.",
    "改用会跨数据库比较的 LRU 或 LFU 策略，或者把所有键放进同一个数据库。"};
inline constexpr Phrase kFindingPollution{
    "finding.pollution", "\"{0}\" keys, each used once, pushed the \"{1}\" keys out.",
    "只用一次的“{0}”键把“{1}”键挤出了缓存（缓存污染）。"};
inline constexpr Phrase kFindingPollutionEvidence{
    "finding.pollution-evidence",
    "{0} were stored for {1} {1|hit|hits}, while {2} reads of \"{3}\" missed a key that had been "
    "evicted.",
    "写入 {0} 个只换来 {1} 次命中，而“{3}”有 {2} 次读取因键被淘汰而未命中。"};
inline constexpr Phrase kFindingPollutionChange{
    "finding.pollution-change",
    "Set maxmemory-policy to allkeys-lfu, or have the job that reads them bypass the cache.",
    "把 maxmemory-policy 设为 allkeys-lfu，或者让读取它们的任务绕过缓存。"};
inline constexpr Phrase kFindingLfuNew{
    "finding.lfu-new",
    "LFU evicted new keys before they were read, and kept old ones that are hardly used.",
    "LFU 在新键被读到之前就淘汰了它们，却留下了几乎不用的旧键。"};
inline constexpr Phrase kFindingLfuNewEvidence{
    "finding.lfu-new-evidence",
    "It took {0} of the \"{1}\" keys but {2} of the \"{3}\" keys, at a cost of {4} misses.",
    "“{1}”键被淘汰了 {0}，“{3}”键只有 {2}，造成 {4} 次未命中。"};
inline constexpr Phrase kFindingLfuOld{
    "finding.lfu-old",
    "The hit ratio fell under LFU, as it does when keys that used to be popular keep out the ones "
    "that are now.",
    "LFU 下的命中率下降了；过去的热点键挡住现在的热点键时就会这样。"};
inline constexpr Phrase kFindingLfuOldEvidence{
    "finding.lfu-old-evidence",
    "It went from {0} to {1} in the second half of the run, and half the victims had been stored "
    "for {2} or less.",
    "命中率从 {0} 降到后半程的 {1}，一半的键写入不超过 {2} 就被淘汰。"};
inline constexpr Phrase kFindingLfuChange{
    "finding.lfu-change",
    "Use allkeys-lru when the newest keys are the ones wanted: LFU's counters decay by one a "
    "minute at best.",
    "如果最新的键才是热点，请改用 allkeys-lru：LFU 的计数器最快也只能每分钟衰减 1。"};
inline constexpr Phrase kFindingThrashing{"finding.thrashing",
                                          "Keys are evicted before they are needed again.",
                                          "键还没等到下一次使用就被淘汰了。"};
inline constexpr Phrase kFindingThrashingEvidence{
    "finding.thrashing-evidence",
    "{0} of all reads missed a key that had been evicted, and the median victim had been stored "
    "for {1}.",
    "{0} 的读取因键被淘汰而未命中，被淘汰的键存活时间的中位数为 {1}。"};
inline constexpr Phrase kFindingThrashingChange{
    "finding.thrashing-change",
    "Raise maxmemory, or compare policies: keys read in a loop defeat LRU, but not random "
    "eviction.",
    "调大 maxmemory，或比较一下各种策略：循环访问会让 LRU 失效，随机淘汰则不会。"};
inline constexpr Phrase kFindingDeadServed{"finding.dead-served",
                                           "Reads were given values that had already expired.",
                                           "读请求拿到了已经过期的值。"};
inline constexpr Phrase kFindingDeadServedEvidence{
    "finding.dead-served-evidence",
    "{0} {0|read|reads} reached a dead key before the expire cycle did.",
    "有 {0} 次读取赶在定期删除之前碰到了过期键。"};
inline constexpr Phrase kFindingDeadServedChange{
    "finding.dead-served-change",
    "Set expiry to lazy+periodic, which checks the deadline on every access, as Redis does.",
    "把 expiry 设为 lazy+periodic，像 Redis 那样在每次访问时检查过期时间。"};
inline constexpr Phrase kFindingAvalanche{
    "finding.avalanche", "{0} keys expired together at about {1}: a cache avalanche.",
    "{0} 个键在 {1} 左右集中过期，发生了缓存雪崩。"};
inline constexpr Phrase kFindingAvalancheFlood{
    "finding.avalanche-flood",
    "Misses jumped from {0} to {1} a second, and the longest expire cycle held up clients for {2}.",
    "每秒未命中从 {0} 次猛增到 {1} 次，最长的一轮定期删除让客户端等待了 {2}。"};
inline constexpr Phrase kFindingAvalancheStall{"finding.avalanche-stall",
                                               "The longest expire cycle held up clients for {0}.",
                                               "最长的一轮定期删除让客户端等待了 {0}。"};
inline constexpr Phrase kFindingAvalancheChange{
    "finding.avalanche-change",
    "Add random jitter to each TTL, so that keys written together do not expire together.",
    "给每个 TTL 加上随机抖动，让同时写入的键不要同时过期。"};
inline constexpr Phrase kFindingOverload{
    "finding.overload", "Keys expire about as fast as the expire cycle is allowed to delete them.",
    "键过期的速度已经逼近定期删除的处理上限。"};
inline constexpr Phrase kFindingOverloadEvidence{
    "finding.overload-evidence",
    "{0} cycles ran out of time, and expiry took {1} of the server's time.",
    "有 {0} 轮定期删除用完了时间预算，过期处理占了服务器 {1} 的时间。"};
inline constexpr Phrase kFindingOverloadChange{
    "finding.overload-change", "Write fewer short-lived keys, or spread them over more servers.",
    "少写一些短命的键，或者把它们分散到更多服务器上。"};
inline constexpr Phrase kFindingStale{"finding.stale", "Expired keys stay in memory.",
                                      "过期键滞留在内存里。"};
inline constexpr Phrase kFindingStaleEvidence{
    "finding.stale-evidence",
    "At the end {0} keys, {1} of all, were past their deadline and still held {2}.",
    "结束时有 {0} 个键（占 {1}）已经过期，却仍占用 {2}。"};
inline constexpr Phrase kFindingStaleEffort{
    "finding.stale-effort",
    "Raise active-expire-effort, or give the short-lived keys (chiefly \"{0}\") a database of "
    "their own; raising hz does little.",
    "调高 active-expire-effort，或者把短命的键（主要是“{0}”）放进单独的数据库；调高 hz 作用不大。"};
inline constexpr Phrase kFindingStaleApart{
    "finding.stale-apart",
    "Give the short-lived keys (chiefly \"{0}\") a database of their own, or SCAN now and then, "
    "which deletes the dead keys it meets.",
    "把短命的键（主要是“{0}”）放进单独的数据库，或者定期执行 SCAN，它会顺手删除遇到的过期键。"};
inline constexpr Phrase kFindingLate{
    "finding.late",
    "\"{0}\" keys are deleted long after their deadline, so their expiry events come late.",
    "“{0}”键过期很久之后才被删除，过期通知也随之迟到。"};
inline constexpr Phrase kFindingLateEvidence{
    "finding.late-evidence",
    "The median delay was {0} and the longest {1}: nothing reads them, and the cycle must find "
    "them among {2} keys with a TTL.",
    "延迟的中位数为 {0}，最长 {1}：没有请求读取它们，定期删除只能在 {2} 个带 TTL 的键里慢慢找。"};
inline constexpr Phrase kFindingLateChange{
    "finding.late-change",
    "If anything waits for those events, keep the \"{0}\" keys in a database of their own, or poll "
    "a sorted set of deadlines instead.",
    "如果有业务依赖这些通知，请把“{0}”键放进单独的数据库，或者改为轮询按到期时间排序的有序集合。"};
inline constexpr Phrase kFindingNeedsCycle{
    "finding.needs-cycle",
    "Set expiry to lazy+periodic, as Redis does: lazy deletion alone never frees a key that nobody "
    "reads.",
    "像 Redis 那样把 expiry 设为 lazy+periodic：只靠惰性删除，没人读的键永远不会被释放。"};

}  // namespace evictlab::phrases
