#pragma once

#include "base/message.h"

namespace evictlab::phrases {

// ---- Refusals

inline constexpr Phrase kBadTarget{
    "advise.bad-target",
    "The target hit ratio is a fraction such as 0.9 or a percentage such as 90%, not “{0}”.",
    "目标命中率应写成 0.9 这样的小数或 90% 这样的百分比，不能是“{0}”。"};
inline constexpr Phrase kNothingRead{"advise.nothing-read",
                                     "This traffic reads no key, so it has no hit ratio.",
                                     "这些请求没有读取任何键，也就没有命中率。"};
inline constexpr Phrase kTooManyDumps{
    "advise.too-many-dumps",
    "Give at most two INFO dumps: one from before the capture and one from after.",
    "最多提供两份 INFO：抓取前一份，抓取后一份。"};
inline constexpr Phrase kTooManyPrefixes{"advise.too-many-prefixes",
                                         "At most {0} key prefixes can be given.",
                                         "键前缀最多只能指定 {0} 个。"};
inline constexpr Phrase kNoTraceDropped{"advise.no-trace",
                                        "Add a MONITOR log or another trace. INFO and redis.conf "
                                        "alone give one point, and sizing needs the whole curve.",
                                        "还需要一份 MONITOR 日志或其他请求记录。只有 INFO 和 "
                                        "redis.conf 只能得到一个点，而估算容量需要整条曲线。"};
inline constexpr Phrase kTwoTracesDropped{"advise.two-traces",
                                          "{0} and {1} are both traces. Keep one of them.",
                                          "{0} 和 {1} 都是请求记录，请只保留一份。"};

inline constexpr Phrase kIncludeNotDropped{"advise.include-missing",
                                           "{0} includes {1}. Add that file too.",
                                           "{0} 引用了 {1}，请把该文件也加进来。"};

// ---- Verdicts

inline constexpr Phrase kReachable{"advise.reachable", "{0} is reachable: use {1}.",
                                   "命中率可以达到 {0}：请使用 {1}。"};
inline constexpr Phrase kAlreadyMet{"advise.already-met", "{0} is already met: keep {1}.",
                                    "命中率已经达到 {0}：保持 {1} 即可。"};
inline constexpr Phrase kUnreachable{"advise.unreachable",
                                     "{0} is unreachable with any amount of memory.",
                                     "无论加多少内存，命中率都达不到 {0}。"};
inline constexpr Phrase kUnreachableAsTried{"advise.unreachable-as-tried",
                                            "{0} is unreachable with the settings tried.",
                                            "在尝试过的配置下，命中率达不到 {0}。"};
inline constexpr Phrase kCaptureLonger{
    "advise.capture-longer",
    "Capture longer: {0} of traffic cannot tell what it takes to reach {1}.",
    "请抓取更长时间：仅凭 {0} 的请求，无法判断怎样才能达到 {1}。"};
inline constexpr Phrase kExpect{"advise.expect",
                                "With {0}, expect a hit ratio of {1}, between {2} and {3}.",
                                "使用 {0} 时，预计命中率为 {1}，范围 {2} 至 {3}。"};
inline constexpr Phrase kToday{"advise.today", "Today's {0} gives {1}.",
                               "当前配置（{0}）的命中率为 {1}。"};
inline constexpr Phrase kStillFilling{
    "advise.still-filling",
    "The server is new and still filling, so it is too early to take memory away.",
    "服务器刚启动，数据还在增长，现在缩减内存为时过早。"};
inline constexpr Phrase kLfuTakesTime{
    "advise.lfu-takes-time",
    "After a live switch to LFU, its counters take some minutes to mean anything.",
    "在线切换到 LFU 后，计数器要过几分钟才有参考意义。"};
inline constexpr Phrase kCheaperIfEvictable{
    "advise.cheaper-if-evictable",
    "{0} would do too, but would make {1} evictable. Name the keys to keep, and every policy that "
    "spares them is considered.",
    "{0} "
    "也能达标，但会让{1}"
    "变得可被淘汰。指定必须保留的键之后，所有不会丢失这些键的策略都会纳入考虑。"};
inline constexpr Phrase kBecomeEvictable{
    "advise.become-evictable",
    "Moving from {0} to {1} makes {2} evictable. Be sure that the application can lose them, or "
    "name the keys to keep.",
    "从 {0} 改为 {1} 后，{2}将变得可被淘汰。请确认应用能承受丢失，否则请指定必须保留的键。"};
inline constexpr Phrase kAllKeys{"advise.all-keys", "every key", "所有键"};
inline constexpr Phrase kKeysWithTtl{"advise.keys-with-ttl", "keys with a TTL", "带 TTL 的键"};
inline constexpr Phrase kKeysWithoutTtl{"advise.keys-without-ttl", "keys with no TTL",
                                        "没有 TTL 的键"};
inline constexpr Phrase kIncluding{"advise.including", "{0} ({1})", "{0}（{1}）"};
inline constexpr Phrase kPoorMatch{
    "advise.poor-match",
    "The captured settings give {0} in simulation, but {1} was observed. Check that INFO and "
    "redis.conf are of the server that was captured.",
    "按被抓取服务器的配置模拟，命中率为 {0}，而实测为 {1}。请确认 INFO 和 redis.conf "
    "确实来自这台服务器。"};
inline constexpr Phrase kKeptPrefixUnseen{
    "advise.kept-prefix-unseen",
    "No key beginning with “{0}” was seen, so every setting that evicts anything is ruled out. "
    "Check the spelling.",
    "没有见到以“{0}”开头的键，因此凡是会发生淘汰的配置都已排除。请检查拼写。"};
inline constexpr Phrase kSomewhereBetween{"advise.somewhere-between",
                                          "As little as {0} might do, but only {1} is sure to.",
                                          "{0} 也许就够了，但只有 {1} 才有把握。"};
inline constexpr Phrase kCaptureFor{
    "advise.capture-for",
    "The capture touches about {0} of keys. What a cache gains beyond that depends on reuse that "
    "takes longer than the capture. Try {1}.",
    "这次抓取涉及的键约 "
    "{0}。缓存比这更大时能多命中多少，取决于间隔比抓取时长更久的重复访问。建议抓取 {1}。"};
inline constexpr Phrase kTooCloseToCall{
    "advise.too-close",
    "The target lies inside that range. A longer capture narrows it, and a little more memory or a "
    "lower target would settle it.",
    "目标恰好落在这个范围之内。抓取更久可以缩小范围；多加一点内存或略微降低目标也能得出结论。"};
inline constexpr Phrase kAddInfo{
    "advise.add-info", "INFO from just before and just after the capture narrows the range too.",
    "同时提供抓取前后的两份 INFO，也能缩小范围。"};
inline constexpr Phrase kWouldButFor{
    "advise.would-but-for", "{0} would meet the target, but it {1}.", "{0} 能够达标，但它{1}。"};
inline constexpr Phrase kCausedByFirstUse{
    "advise.caused-by-first-use",
    "Keys asked for the first time cause {0} of the misses that remain, most of them in {1}. No "
    "cache can hold a key that it has never been given: store them ahead of use, or lower the "
    "target.",
    "剩下的未命中里，{0} 来自首次访问的键，主要是 "
    "{1}。从未写入过的键，任何缓存都无法命中：请提前预热，或降低目标。"};
inline constexpr Phrase kCausedByTtl{
    "advise.caused-by-ttl",
    "TTLs cause {0} of the misses that remain, most of them in {1}. Lengthen those TTLs, or "
    "refresh the keys before they expire.",
    "剩下的未命中里，{0} 是 TTL 过期造成的，主要是 {1}。请延长这些 TTL，或在过期前刷新。"};
inline constexpr Phrase kCausedByEviction{
    "advise.caused-by-eviction",
    "Eviction causes {0} of the misses that remain, most of them in {1}. Try more memory.",
    "剩下的未命中里，{0} 是淘汰造成的，主要是 {1}。请尝试更大的内存。"};
inline constexpr Phrase kCausedByDeletion{
    "advise.caused-by-deletion",
    "The application's own deletions cause {0} of the misses that remain, most of them in {1}. "
    "Update those keys in place of deleting them.",
    "剩下的未命中里，{0} 是应用自己删除键造成的，主要是 {1}。可以考虑用更新代替删除。"};
inline constexpr Phrase kCausedByRejection{
    "advise.caused-by-rejection",
    "Writes refused with OOM cause {0} of the misses that remain, most of them in {1}. Try more "
    "memory, or a policy that can evict.",
    "剩下的未命中里，{0} 是写入因 OOM 被拒绝造成的，主要是 "
    "{1}。请尝试更大的内存，或改用能够淘汰的策略。"};

inline constexpr Phrase kLosesKeptKeys{"advise.loses-kept-keys", "loses keys that must be kept",
                                       "会丢失必须保留的键"};
inline constexpr Phrase kRejectsWrites{"advise.rejects-writes", "refuses writes with OOM",
                                       "会因 OOM 拒绝写入"};
inline constexpr Phrase kNoHeadroom{"advise.no-headroom", "is over 80% full and cannot evict",
                                    "内存占用超过 80% 且无法淘汰"};
inline constexpr Phrase kNotRedis{"advise.not-redis", "is not a Redis setting",
                                  "并非 Redis 的配置"};
inline constexpr Phrase kPolicyWithMemory{"advise.policy-with-memory", "{0} at {1}", "{0}，{1}"};
inline constexpr Phrase kUnlimitedMemory{"advise.unlimited-memory", "unlimited memory", "无限内存"};
inline constexpr Phrase kAndSetting{"advise.and-setting", "{0}, {1} {2}", "{0}，{1} {2}"};

// ---- Assumptions

inline constexpr Phrase kDumpsOfTwoRuns{
    "assume.two-runs",
    "The two INFO dumps are of different servers, or of one that restarted, so their counters were "
    "not compared.",
    "两份 INFO 来自不同的服务器，或中间发生过重启，因此没有比较它们的计数。"};
inline constexpr Phrase kDumpsOfAnotherPeriod{
    "assume.another-period",
    "The INFO dumps are {0} reads apart and the capture has {1}, so their counters were not "
    "compared.",
    "两份 INFO 之间相隔 {0} 次读取，而抓取到的有 {1} 次，因此没有比较它们的计数。"};
inline constexpr Phrase kRefilled{"assume.refilled", "Stored again after a miss: {0}.",
                                  "未命中后会回填：{0}。"};
inline constexpr Phrase kNotRefilled{"assume.not-refilled", "Not stored again after a miss: {0}.",
                                     "未命中后不会回填：{0}。"};
inline constexpr Phrase kImputed{
    "assume.imputed",
    "{0} {0|key was|keys were} never written in the capture and got {1} of the reads. They have "
    "the sizes and TTLs of others in their class.",
    "有 {0} 个键在抓取期间从未被写入，占读取的 {1}；它们的大小和 TTL 取自同类的其他键。"};
inline constexpr Phrase kAbsentKeys{
    "assume.absent-keys",
    "INFO counts misses that no write followed, so {0} {0|key is|keys are} taken never to exist.",
    "INFO 中有些未命中之后并没有写入，因此假定有 {0} 个键始终不存在。"};
inline constexpr Phrase kMissesFromFills{
    "assume.misses-from-fills",
    "MONITOR shows no replies, so the observed misses are the reads that a fill followed.",
    "MONITOR 不显示回复，因此把随后发生了回填的读取算作实际的未命中。"};
inline constexpr Phrase kUncalibrated{
    "assume.uncalibrated",
    "The captured server's maxmemory and policy are unknown, so nothing was calibrated against it. "
    "Its INFO gives them.",
    "不知道被抓取服务器的 maxmemory 和淘汰策略，因此没有校准。提供它的 INFO 即可。"};
inline constexpr Phrase kBeganEmpty{
    "assume.began-empty",
    "The server was empty when the capture began, and so is every simulated one. A warm server "
    "would miss less.",
    "抓取开始时服务器是空的，模拟的服务器也都从空开始。预热之后未命中会更少。"};
inline constexpr Phrase kKnownPast{
    "assume.known-past",
    "The server had served about {0} of such traffic before the capture. Each simulated one is "
    "warmed for as long, with keys that the capture never saw too.",
    "抓取之前，服务器已处理了约 {0} "
    "的同类请求。每个模拟的服务器都预热同样长的时间，其中也包括抓取期间没出现过的键。"};
inline constexpr Phrase kSteadyPast{
    "assume.steady-past",
    "The server's age is unknown, so each simulated one is warmed to its steady state, with keys "
    "that the capture never saw too.",
    "不知道服务器已运行多久，因此每个模拟的服务器都预热到稳态，其中也包括抓取期间没出现过的键。"};
inline constexpr Phrase kIdleKeys{
    "assume.idle-keys",
    "INFO counts {0} more {0|key|keys} than the traffic explains. They take up memory as the class "
    "(idle), and are never read.",
    "INFO 中的键比请求所能解释的多 {0} 个，它们归入 (idle) 类：占用内存，但从不被读取。"};
inline constexpr Phrase kOtherMemory{
    "assume.other-memory",
    "INFO shows {0} in use that the keys do not explain, such as buffers and scripts. It counts "
    "against every limit.",
    "INFO 显示另有 {0} 内存无法由键来解释（如缓冲区和脚本），各配置下都计入内存占用。"};
inline constexpr Phrase kSampled{
    "assume.sampled",
    "One key in {0} was simulated, on a server smaller by as much. The ranges allow for it.",
    "每 {0} 个键抽取 1 个，在等比例缩小的服务器上模拟；给出的范围已计入抽样误差。"};
inline constexpr Phrase kWindowIsTypical{
    "assume.typical",
    "These {0} are typical. What happens less often, such as a nightly job, cannot be seen in "
    "them.",
    "假定这 {0} 具有代表性。更低频的行为（如每晚的定时任务）从中看不出来。"};
inline constexpr Phrase kScenarioAsWritten{
    "assume.scenario",
    "The scenario is run as written, for {0} from an empty server. The ranges come from three "
    "seeds.",
    "场景按原样从空服务器开始运行 {0}；范围来自三个不同的随机种子。"};
inline constexpr Phrase kPolicyAssumed{"assume.policy",
                                       "No policy was stated, so it is allkeys-lru.",
                                       "未指定淘汰策略，按 allkeys-lru 计算。"};

// ---- The report

inline constexpr Phrase kCheckHitRatio{"check.hit-ratio", "hit ratio", "命中率"};
inline constexpr Phrase kCheckEvicted{"check.evicted", "keys evicted", "淘汰的键"};
inline constexpr Phrase kCheckExpired{"check.expired", "keys expired", "过期的键"};
inline constexpr Phrase kCheckKeys{"check.keys", "keys at the end", "结束时的键数"};
inline constexpr Phrase kCheckMemory{"check.memory", "used memory", "已用内存"};
inline constexpr Phrase kAdviceTitle{"advice.title", "Sizing {0}", "{0} 的容量建议"};
inline constexpr Phrase kAdviceTarget{"advice.target", "target {0}", "目标 {0}"};
inline constexpr Phrase kAdviceSeed{"advice.seed", "seed {0}", "种子 {0}"};
inline constexpr Phrase kAdviceRange{"advice.range", "{0} to {1}", "{0} 至 {1}"};
inline constexpr Phrase kHeadRange{"advice.head-range", "range", "范围"};
inline constexpr Phrase kHeadPredicted{"advice.head-predicted", "predicted hit ratio",
                                       "预计命中率"};
inline constexpr Phrase kHeadObservedRatio{"advice.head-observed-ratio", "observed hit ratio",
                                           "实测命中率"};
inline constexpr Phrase kHeadPredictions{"advice.head-predictions", "Predicted hit ratios",
                                         "各配置的预计命中率"};
inline constexpr Phrase kHeadCurve{"advice.head-curve", "Hit ratio by {0}", "命中率随 {0} 的变化"};
inline constexpr Phrase kHeadChecks{"advice.head-checks",
                                    "The captured server, observed and simulated",
                                    "被抓取的服务器：实测与模拟"};
inline constexpr Phrase kHeadObserved{"advice.head-observed", "observed", "实测"};
inline constexpr Phrase kHeadSimulated{"advice.head-simulated", "simulated", "模拟"};
inline constexpr Phrase kHeadAssumptions{"advice.head-assumptions", "Assumptions", "假设"};
inline constexpr Phrase kHeadMisses{"advice.head-misses", "Misses by cause, with {0}",
                                    "未命中的原因（{0}）"};
inline constexpr Phrase kHeadLosses{"advice.head-losses", "Losses by key class", "各类键的损失"};
inline constexpr Phrase kHeadKeys{"advice.head-keys", "keys", "键"};
inline constexpr Phrase kHeadMissCount{"advice.head-miss-count", "misses", "未命中"};
inline constexpr Phrase kHeadShare{"advice.head-share", "share", "占比"};
inline constexpr Phrase kHeadHeld{"advice.head-held", "held", "现存"};
inline constexpr Phrase kMarkRecommended{"advice.mark-recommended", "recommended", "推荐"};
inline constexpr Phrase kMarkToday{"advice.mark-today", "today", "当前"};
inline constexpr Phrase kNoLimit{"advice.no-limit", "no limit", "不限"};
inline constexpr Phrase kMissFirstSeen{"advice.first-seen", "first seen", "首次访问"};
inline constexpr Phrase kMissExpired{"advice.expired", "expired", "已过期"};
inline constexpr Phrase kMissEvicted{"advice.evicted", "evicted", "被淘汰"};
inline constexpr Phrase kMissDeleted{"advice.deleted", "deleted", "被删除"};
inline constexpr Phrase kMissRejected{"advice.rejected", "write refused", "写入被拒"};

}  // namespace evictlab::phrases
