#pragma once

#include "base/message.h"

namespace evictlab::phrases::lab {

inline constexpr Phrase kTooManyKeys{
    "lab.too-many-keys",
    "This run would use up to {0} keys, and a live run holds at most {1}. Make it smaller, or use "
    "the command line.",
    "这次运行最多会用到 {0} 个键，而实时运行最多支持 {1} 个。请缩小规模，或改用命令行。"};
inline constexpr Phrase kTooManyRequests{
    "lab.too-many-requests",
    "This run would make {0} requests, and a live run takes at most {1}. Make it smaller, or use "
    "the command line.",
    "这次运行会发出 {0} 个请求，而实时运行最多支持 {1} 个。请缩小规模，或改用命令行。"};
inline constexpr Phrase kTooMuchAtOnce{
    "lab.too-much-at-once", "{0} can be at most {1} in a live run. The command line takes more.",
    "实时运行中 {0} 最大为 {1}，更大的值请使用命令行。"};
inline constexpr Phrase kTooManyInputs{"lab.too-many-inputs",
                                       "A run remembers at most {0} inputs. Reset it to go on.",
                                       "一次运行最多记录 {0} 次操作，请重置后继续。"};
inline constexpr Phrase kTooFewDatabases{
    "lab.too-few-databases", "The traffic uses database {0}, so databases must be more than that.",
    "流量用到了 {0} 号数据库，因此 databases 必须大于这个数。"};
inline constexpr Phrase kNoBelady{
    "lab.no-belady",
    "belady must see every request in advance, so it cannot run live. Use the command line.",
    "belady 需要事先知道全部请求，无法实时运行，请改用命令行。"};
inline constexpr Phrase kSettingDropped{"lab.setting-dropped", "{0} has no {1}, so it was dropped.",
                                        "{0} 没有 {1} 这项配置，已将其去掉。"};
inline constexpr Phrase kPolicyReplaced{"lab.policy-replaced", "{0} has no {1}, so {2} is used.",
                                        "{0} 不支持 {1}，已改用 {2}。"};
inline constexpr Phrase kReplayed{
    "lab.replayed", "A running server cannot change {0}, so the run was replayed from the start.",
    "运行中的服务器无法修改 {0}，因此已从头重放。"};
inline constexpr Phrase kBadSaved{"lab.bad-saved", "This saved run is damaged: check \"{0}\".",
                                  "保存的运行记录已损坏：请检查“{0}”。"};
inline constexpr Phrase kNewerSaved{
    "lab.newer-saved", "This run was saved in format {0}, which needs a newer evictlab.",
    "这份运行记录的格式版本是 {0}，需要更新版本的 evictlab。"};
inline constexpr Phrase kBadArgument{"lab.bad-argument", "\"{0}\" has a value that cannot be used.",
                                     "“{0}”的取值无效。"};
inline constexpr Phrase kNoConsole{"lab.no-console",
                                   "This build has no console. Open the run in the playground.",
                                   "当前版本不含控制台，请在实验场中打开。"};
inline constexpr Phrase kTooLong{"lab.too-long", "A scenario can be at most {0} long.",
                                 "场景最大为 {0}。"};
inline constexpr Phrase kLineTooLong{"lab.line-too-long", "A line can be at most {0} bytes long.",
                                     "一行命令最多 {0} 字节。"};
inline constexpr Phrase kScenarioOrTrace{
    "lab.scenario-or-trace", "Give a scenario or a trace, not both.", "场景和 trace 只能二选一。"};
inline constexpr Phrase kHasInputs{
    "lab.has-inputs", "This saved run holds a reader's inputs, which only createLab can replay.",
    "这份运行记录包含读者的操作，只有 createLab 能重放。"};
inline constexpr Phrase kOutOfMemory{"lab.out-of-memory",
                                     "There is not enough memory for this run. Make it smaller.",
                                     "内存不足，无法完成这次运行，请缩小规模。"};

}  // namespace evictlab::phrases::lab
