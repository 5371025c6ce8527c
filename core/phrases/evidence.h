#pragma once

#include "base/message.h"

// What the readers of redis.conf and INFO say.
namespace evictlab::phrases {

inline constexpr Phrase kConfNeedsOneValue{"conf.needs_one_value",
                                           "{0} takes one value, with no spaces in it.",
                                           "{0} 需要一个值，值中不能有空格。"};
inline constexpr Phrase kConfMistyped{"conf.mistyped",
                                      "There is no directive \"{0}\". Did you mean {1}?",
                                      "没有“{0}”这个配置项，是想写 {1} 吗？"};
inline constexpr Phrase kConfIncludeUnavailable{
    "conf.include_unavailable",
    "The included file \"{0}\" cannot be read from here. Paste its lines in place of the include.",
    "这里无法读取 include 的文件“{0}”。请用它的内容替换这行 include。"};
inline constexpr Phrase kConfIncludesTooDeep{
    "conf.includes_too_deep", "Includes nest more than {0} deep. Does a file include itself?",
    "include 嵌套超过 {0} 层。是不是有文件包含了自己？"};
inline constexpr Phrase kConfTooManyIncludes{
    "conf.too_many_includes", "More than {0} files are included, which is the limit.",
    "include 的文件超过了 {0} 个的上限。"};
inline constexpr Phrase kConfIsNot{"conf.is_not",
                                   "This is neither a redis.conf nor the output of CONFIG GET.",
                                   "这既不是 redis.conf，也不是 CONFIG GET 的输出。"};
inline constexpr Phrase kNoteConfSetsNothing{"conf.sets_nothing",
                                             "{0} sets nothing that bears on expiry or eviction.",
                                             "{0} 没有设置任何与过期或淘汰有关的配置项。"};

inline constexpr Phrase kInfoIsNot{
    "info.is_not", "This is not the output of INFO, whose lines look like keyspace_hits:1042.",
    "这不是 INFO 的输出。INFO 的每一行形如 keyspace_hits:1042。"};
inline constexpr Phrase kInfoBadValue{"info.bad_value",
                                      "{0} has a value that INFO does not give: \"{1}\".",
                                      "{0} 的值不是 INFO 会给出的：“{1}”。"};
inline constexpr Phrase kInfoTwoDumps{
    "info.two_dumps",
    "{0} comes a second time, with another value. Save each dump in a file of its own.",
    "{0} 再次出现，而且值不同。请把每次 INFO 的输出分别存成一个文件。"};
inline constexpr Phrase kNoteNearestProfile{
    "info.nearest_profile", "The server is {0} {1}, and the nearest profile is {2}.",
    "服务器是 {0} {1}，最接近的版本模型是 {2}。"};

}  // namespace evictlab::phrases
