#pragma once

#include "base/message.h"

namespace evictlab::phrases {

inline constexpr Phrase kUnknownSetting{"setting.unknown",
                                        "There is no setting “{0}”. Did you mean “{1}”?",
                                        "没有“{0}”这个配置项，是不是想写“{1}”？"};
inline constexpr Phrase kUnknownChoice{
    "setting.unknown-choice", "{0} cannot be “{1}”. Did you mean “{2}”? The choices are {3}.",
    "{0} 不能设为“{1}”，是不是想写“{2}”？可选值：{3}。"};
inline constexpr Phrase kNotAnInteger{"setting.not-an-integer",
                                      "{0} takes a whole number, not “{1}”.",
                                      "{0} 必须是整数，不能是“{1}”。"};
inline constexpr Phrase kNotBytes{
    "setting.not-bytes",
    "{0} takes a size as redis.conf spells it, a whole number with an optional unit such as 512kb, "
    "100mb or 2gb, not “{1}”.",
    "{0} 要按 redis.conf 的写法给出大小，即整数加可选的单位，如 512kb、100mb、2gb，不能是“{1}”。"};
inline constexpr Phrase kNotADuration{
    "setting.not-a-duration",
    "{0} takes a time with its unit, such as 500ns, 2us or 25ms, not “{1}”.",
    "{0} 必须是带单位的时长，如 500ns、2us、25ms，不能是“{1}”。"};
inline constexpr Phrase kSettingOutOfRange{"setting.out-of-range",
                                           "{0} must be from {1} to {2}, not {3}.",
                                           "{0} 的取值范围是 {1} 到 {2}，不能是 {3}。"};
inline constexpr Phrase kNotInProfile{"setting.not-in-profile",
                                      "{0} has no {1}. These versions have it: {2}.",
                                      "{0} 没有 {1}，支持它的版本有：{2}。"};
inline constexpr Phrase kSettingNotLive{"setting.not-live",
                                        "{0} can only be set when the server starts.",
                                        "{0} 只能在服务器启动时设置。"};
inline constexpr Phrase kNoSuchDatabase{
    "server.no-such-database",
    "The traffic uses database {0}, but the server has only {1}, numbered from 0. Raise the "
    "databases setting.",
    "流量用到了 {0} 号数据库，但服务器只有 {1} 个数据库（从 0 开始编号）。请调大 databases。"};
inline constexpr Phrase kBeladyNeedsFuture{
    "server.belady-needs-future",
    "belady must see all the traffic in advance, so it cannot be chosen on a running server.",
    "belady 需要预先知道全部流量，不能用于实时运行的服务器。"};
inline constexpr Phrase kBeladyTooLong{"server.belady-too-long",
                                       "belady can look ahead over at most {0} requests.",
                                       "belady 最多只能预读 {0} 个请求。"};

}  // namespace evictlab::phrases
