#pragma once

#include "base/message.h"

namespace evictlab::phrases::narrate {

// ---- Requests

inline constexpr Phrase kHit{"narrate.hit", "GET {0}: a hit.", "GET {0}：命中。"};
inline constexpr Phrase kDeadHit{
    "narrate.dead-hit", "GET {0} is answered with a value that expired {1} ago: nothing checked.",
    "GET {0} 读到了 {1} 前就已过期的值：访问时没有做任何检查。"};
inline constexpr Phrase kMissNew{"narrate.miss-new", "GET {0}: a miss. It was never stored.",
                                 "GET {0}：未命中，这个键从未写入过。"};
inline constexpr Phrase kMissExpired{"narrate.miss-expired", "GET {0}: a miss. It expired.",
                                     "GET {0}：未命中，它已经过期。"};
inline constexpr Phrase kMissEvicted{"narrate.miss-evicted", "GET {0}: a miss. It was evicted.",
                                     "GET {0}：未命中，它已被淘汰。"};
inline constexpr Phrase kMissDeleted{"narrate.miss-deleted", "GET {0}: a miss. It was deleted.",
                                     "GET {0}：未命中，它已被删除。"};
inline constexpr Phrase kMissRejected{"narrate.miss-rejected",
                                      "GET {0}: a miss. Its write was refused.",
                                      "GET {0}：未命中，之前的写入被拒绝了。"};
inline constexpr Phrase kStored{"narrate.stored", "SET {0}, with no deadline.",
                                "SET {0}，不设过期时间。"};
inline constexpr Phrase kStoredWithTtl{"narrate.stored-ttl", "SET {0}, to expire in {1}.",
                                       "SET {0}，{1} 后过期。"};
inline constexpr Phrase kDeadlineSet{"narrate.deadline", "{0} will now expire in {1}.",
                                     "{0} 改为 {1} 后过期。"};
inline constexpr Phrase kDeadlineGone{"narrate.persist", "{0} no longer has a deadline.",
                                      "{0} 不再有过期时间。"};
inline constexpr Phrase kDeleted{"narrate.deleted", "DEL {0} frees {1}.", "DEL {0}，释放 {1}。"};
inline constexpr Phrase kFlushed{"narrate.flushed", "A flush removes every key at once.",
                                 "清空命令一次删除了所有键。"};
inline constexpr Phrase kRejected{"narrate.rejected",
                                  "SET {0} is refused with an OOM error: there is no room.",
                                  "SET {0} 被拒绝并返回 OOM 错误：没有空间了。"};
inline constexpr Phrase kThen{"narrate.then", "{0} {1}", "{0}{1}"};
inline constexpr Phrase kNothingChanged{"narrate.nothing", "Nothing changed.", "没有任何变化。"};

// ---- Expiry

inline constexpr Phrase kLazy{
    "narrate.lazy", "A command reaches {0}, dead for {1}. Lazy deletion removes it on the spot.",
    "命令访问到 {0}，发现它已过期 {1}，惰性删除当场将它移除。"};
inline constexpr Phrase kTimer{"narrate.timer", "The timer of {0} fires and deletes it.",
                               "{0} 的定时器到点，将它删除。"};
inline constexpr Phrase kSlowCycle{"narrate.slow-cycle",
                                   "A slow cycle begins. It may spend up to {0}.",
                                   "慢模式的定期删除开始，最多可用 {0}。"};
inline constexpr Phrase kFastCycle{
    "narrate.fast-cycle", "The last cycle ran out of time, so a fast one begins. It gets {0}.",
    "上一次定期删除超时了，于是快模式开始，最多可用 {0}。"};
inline constexpr Phrase kRoundRandom{
    "narrate.round-random", "A round picks {0} {0|key|keys} at random from the expires dict.",
    "新的一轮：从过期字典中随机抽取 {0} 个键。"};
inline constexpr Phrase kRoundCursor{
    "narrate.round-cursor",
    "A round moves the cursor on through the expires dict, for {0} {0|key|keys}.",
    "新的一轮：游标在过期字典中继续前进，要检查 {0} 个键。"};
inline constexpr Phrase kAlive{"narrate.alive", "{0} has {1} left, so it stays.",
                               "{0} 还剩 {1}，保留。"};
inline constexpr Phrase kDead{"narrate.dead", "{0} has been dead for {1}, so it goes.",
                              "{0} 已过期 {1}，删除。"};
inline constexpr Phrase kRepeat{"narrate.repeat",
                                "Dead: {0} of {1}. That is over {2}%, so there is another round.",
                                "{1} 个键中有 {0} 个已过期，超过 {2}%，再来一轮。"};
inline constexpr Phrase kRepeatEmpty{"narrate.repeat-empty",
                                     "The round met only empty buckets, so there is another.",
                                     "这一轮只遇到空桶，再来一轮。"};
inline constexpr Phrase kFewDead{"narrate.few-dead",
                                 "Dead: {0} of {1}. That is not over {2}%, so the rounds stop.",
                                 "{1} 个键中有 {0} 个已过期，没有超过 {2}%，到此为止。"};
inline constexpr Phrase kFewDeadOfFullRound{
    "narrate.few-dead-full",
    "Dead: {0} of {1}. That is not over {2}% of a full round, so the rounds stop.",
    "{1} 个键中有 {0} 个已过期，没有超过一整轮键数的 {2}%，到此为止。"};
inline constexpr Phrase kCursorWrapped{
    "narrate.wrapped", "Dead: {0} of {1}. The cursor has been round the table, so the rounds stop.",
    "{1} 个键中有 {0} 个已过期。游标已走完整张表，到此为止。"};
inline constexpr Phrase kNoKeysLeft{"narrate.no-keys-left",
                                    "Dead: {0} of {1}. No key with a deadline is left.",
                                    "{1} 个键中有 {0} 个已过期。带过期时间的键已经没有了。"};
inline constexpr Phrase kTooSparse{
    "narrate.too-sparse", "The expires dict is under 1% full, so it is skipped until it shrinks.",
    "过期字典的填充率不足 1%，在缩容之前先跳过。"};
inline constexpr Phrase kRoundOutOfTime{"narrate.round-out-of-time",
                                        "Dead: {0} of {1}, but the time is up after {2}.",
                                        "{1} 个键中有 {0} 个已过期，但已用时 {2}，时间到了。"};
inline constexpr Phrase kCycleEnded{
    "narrate.cycle-ended",
    "The cycle ends after {3}: it looked at {1} {1|key|keys} in {2} {2|round|rounds} and removed "
    "{0}.",
    "本次定期删除结束：{2} 轮检查了 {1} 个键，删除 {0} 个，用时 {3}。"};
inline constexpr Phrase kCycleTimedOut{
    "narrate.cycle-timed-out",
    "The cycle runs out of time, having removed {0} {0|key|keys}. Clients were kept waiting for "
    "{1}.",
    "本次定期删除超时，共删除 {0} 个键，客户端被阻塞了 {1}。"};
inline constexpr Phrase kQuietCycles{
    "narrate.quiet-cycles",
    "A cycle looks at {0} {0|key|keys} and finds none dead. Like cycles are left out until one "
    "does.",
    "一次定期删除检查了 {0} 个键，都未过期。之后同样没有收获的几次从略。"};
inline constexpr Phrase kMoreRounds{"narrate.more-rounds", "… {0} more {0|round|rounds} …",
                                    "……又进行了 {0} 轮……"};

// ---- Eviction

inline constexpr Phrase kOverMemory{"narrate.over-memory",
                                    "Memory is {0} over the limit of {1}. Room must be made.",
                                    "内存比上限 {1} 多出 {0}，必须腾出空间。"};
inline constexpr Phrase kOverKeys{"narrate.over-keys",
                                  "The cache is full at {0} {0|key|keys}. Room must be made.",
                                  "缓存已存满 {0} 个键，必须腾出空间。"};
inline constexpr Phrase kSampledIn{"narrate.sampled-in", "{0} is sampled ({1}) and joins the pool.",
                                   "采样到 {0}（{1}），进入淘汰池。"};
inline constexpr Phrase kSampledOut{"narrate.sampled-out",
                                    "{0} is sampled ({1}), but the pool is full of better victims.",
                                    "采样到 {0}（{1}），但淘汰池里全是更该淘汰的键。"};
inline constexpr Phrase kSampled{"narrate.sampled", "{0} is sampled ({1}).", "采样到 {0}（{1}）。"};
inline constexpr Phrase kGhost{"narrate.ghost",
                               "The pool's best entry, {0}, has already gone, and is dropped.",
                               "淘汰池里排在最前的 {0} 已经不在了，跳过。"};
inline constexpr Phrase kVictim{"narrate.victim", "{0} is evicted ({1}). {2}",
                                "淘汰 {0}（{1}）。{2}"};
inline constexpr Phrase kRankFirst{"narrate.rank-first", "True LRU would choose it too.",
                                   "真正的 LRU 也会选它。"};
inline constexpr Phrase kRankExact{"narrate.rank", "In true LRU order it is number {0} of {1}.",
                                   "按真正的 LRU 顺序，它在 {1} 个键中排第 {0}。"};
inline constexpr Phrase kRankAbout{"narrate.rank-about",
                                   "About {0} of the keys have gone unused for longer.",
                                   "约有 {0} 的键比它更久没被访问。"};
inline constexpr Phrase kScoreIdle{"narrate.score-idle", "idle {0} s", "空闲 {0} 秒"};
inline constexpr Phrase kScoreUnchanged{"narrate.score-unchanged", "unchanged for {0} s",
                                        "{0} 秒未修改"};
inline constexpr Phrase kScoreCounter{"narrate.score-counter", "counter {0}", "计数器 {0}"};
inline constexpr Phrase kScoreLeft{"narrate.score-left", "{0} left", "还剩 {0}"};
inline constexpr Phrase kScoreDead{"narrate.score-dead", "already dead", "已过期"};
inline constexpr Phrase kScoreOld{"narrate.score-old", "scored by the last policy",
                                  "上一个策略打的分"};
inline constexpr Phrase kScoreRandom{"narrate.score-random", "picked at random", "随机选中"};
inline constexpr Phrase kScoreOldest{"narrate.score-oldest", "least recently used", "最久未访问"};
inline constexpr Phrase kScoreRarest{"narrate.score-rarest", "least often used", "访问次数最少"};
inline constexpr Phrase kScoreFurthest{"narrate.score-furthest", "needed last", "最晚才会再用到"};
inline constexpr Phrase kEnoughFreed{"narrate.enough-freed",
                                     "Evicting {0} {0|key|keys} freed {1}, which is enough.",
                                     "淘汰 {0} 个键，释放 {1}，够用了。"};
inline constexpr Phrase kEvictionOutOfTime{
    "narrate.eviction-out-of-time",
    "Eviction pauses after {0} {0|key|keys} and {1}, to let commands through. It will go on.",
    "淘汰了 {0} 个键、用时 {1} 后先暂停，让命令执行，之后继续。"};
inline constexpr Phrase kForbidden{"narrate.forbidden",
                                   "The policy is noeviction, so no key may be evicted.",
                                   "淘汰策略是 noeviction，任何键都不能淘汰。"};
inline constexpr Phrase kNoVolatileKeys{
    "narrate.no-volatile-keys", "{0} may only evict keys that have a TTL, and none is left.",
    "{0} 只能淘汰带 TTL 的键，而这样的键已经没有了。"};
inline constexpr Phrase kNoKeys{"narrate.no-keys", "No key is left to evict.",
                                "已经没有键可以淘汰了。"};
inline constexpr Phrase kEmptySample{"narrate.empty-sample",
                                     "The sample met only empty buckets, so eviction gives up.",
                                     "采样只遇到空桶，本次淘汰失败。"};
inline constexpr Phrase kMoreVictims{"narrate.more-victims", "… {0} more {0|victim|victims} …",
                                     "……又淘汰了 {0} 个键……"};

// ---- The server

inline constexpr Phrase kKeyspace{"narrate.keyspace", "The keyspace", "键空间"};
inline constexpr Phrase kExpiresDict{"narrate.expires-dict", "The expires dict", "过期字典"};
inline constexpr Phrase kGrows{"narrate.grows", "{0} grows from {1} to {2} buckets.",
                               "{0}从 {1} 个桶扩容到 {2} 个。"};
inline constexpr Phrase kShrinks{"narrate.shrinks", "{0} shrinks from {1} to {2} buckets.",
                                 "{0}从 {1} 个桶缩容到 {2} 个。"};
inline constexpr Phrase kSettingChanged{"narrate.setting", "{0} is now {1}.", "{0} 已改为 {1}。"};

}  // namespace evictlab::phrases::narrate

namespace evictlab::phrases::story {

inline constexpr Phrase kWritten{"story.written", "Written: {0}, with no deadline.",
                                 "写入：{0}，不设过期时间。"};
inline constexpr Phrase kWrittenWithTtl{"story.written-ttl", "Written: {0}, to expire in {1}.",
                                        "写入：{0}，{1} 后过期。"};
inline constexpr Phrase kRead{"story.read", "Read.", "被读取。"};
inline constexpr Phrase kReadDead{"story.read-dead", "Read after its deadline, and still served.",
                                  "过期后被读取，仍然返回了旧值。"};
inline constexpr Phrase kMissed{"story.missed", "Asked for, but not there.",
                                "被请求，但不在缓存中。"};
inline constexpr Phrase kRefused{"story.refused", "Its write was refused: out of memory.",
                                 "写入被拒绝：内存不足。"};
inline constexpr Phrase kDeadlineSet{"story.deadline", "Given {0} to live.",
                                     "过期时间设为 {0} 后。"};
inline constexpr Phrase kDeadlineGone{"story.persist", "Its deadline was removed.",
                                      "过期时间被移除。"};
inline constexpr Phrase kExamined{"story.examined", "Checked by the expire cycle: still alive.",
                                  "被定期删除检查，尚未过期。"};
inline constexpr Phrase kSampledIn{"story.sampled-in", "Sampled for eviction ({0}): into the pool.",
                                   "被淘汰采样选中（{0}），进入淘汰池。"};
inline constexpr Phrase kSampledOut{"story.sampled-out", "Sampled for eviction ({0}).",
                                    "被淘汰采样选中（{0}）。"};
inline constexpr Phrase kSpared{"story.spared", "{0} {1} went instead ({2}).",
                                "{0}这次淘汰的是 {1}（{2}）。"};
inline constexpr Phrase kDied{"story.died", "Its deadline passed.", "到达过期时间。"};
inline constexpr Phrase kLazy{"story.lazy",
                              "Removed by lazy deletion, when a command reached it {0} later.",
                              "{0} 后有命令访问它，被惰性删除。"};
inline constexpr Phrase kCycle{"story.cycle", "Found and removed by the expire cycle, {0} later.",
                               "{0} 后被定期删除发现并移除。"};
inline constexpr Phrase kTimer{"story.timer", "Removed by its timer.", "被自己的定时器删除。"};
inline constexpr Phrase kDeleted{"story.deleted", "Deleted by a command.", "被命令删除。"};
inline constexpr Phrase kFlushed{"story.flushed", "Removed by a flush.", "随清空命令一起被删除。"};
inline constexpr Phrase kEvicted{"story.evicted", "Evicted ({0}). {1}", "被淘汰（{0}）。{1}"};
inline constexpr Phrase kLostTo{"story.lost-to", "It lost to {0} ({1}), the next in line.",
                                "它输给了排在下一位的 {0}（{1}）。"};
inline constexpr Phrase kUsedSince{
    "story.used-since", "It had been used since it was sampled, but the pool keeps old scores.",
    "采样之后它其实又被访问过，但淘汰池不会更新分数。"};
inline constexpr Phrase kRepeated{"story.repeated", "{0} ({1} times in {2})",
                                  "{0}（{2} 内共 {1} 次）"};
inline constexpr Phrase kAt{"story.at", "{0}: {1}", "{0}：{1}"};
inline constexpr Phrase kLeftOut{"story.left-out", "… {0} {0|line|lines} left out …",
                                 "……省略 {0} 条……"};
inline constexpr Phrase kNowStored{"story.now-stored", "Still stored, with no deadline.",
                                   "目前仍在内存中，没有过期时间。"};
inline constexpr Phrase kNowAlive{"story.now-alive", "Still stored, with {0} left.",
                                  "目前仍在内存中，还剩 {0}。"};
inline constexpr Phrase kNowStale{"story.now-stale", "Dead for {0}, and still taking up {1}.",
                                  "已过期 {0}，却仍占用 {1}。"};

}  // namespace evictlab::phrases::story
