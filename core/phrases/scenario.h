#pragma once

#include "base/message.h"

namespace evictlab::phrases {

inline constexpr Phrase kScenarioAtLine{"scenario.at-line", "{0}:{1}: {2}", "{0}:{1}：{2}"};
inline constexpr Phrase kScenarioInField{"scenario.in-field", "{0}: {1}", "{0}：{1}"};
inline constexpr Phrase kScenarioNotJson{"scenario.not-json", "this is not valid JSON ({0})",
                                         "不是合法的 JSON（{0}）"};
inline constexpr Phrase kScenarioTrailingComma{"scenario.trailing-comma",
                                               "JSON allows no comma before this closing bracket",
                                               "JSON 不允许在右括号之前多写逗号"};
inline constexpr Phrase kScenarioTooDeep{"scenario.too-deep",
                                         "this is nested too deeply to be a scenario",
                                         "嵌套层数过多，不像是场景文件"};
inline constexpr Phrase kScenarioTooMany{
    "scenario.too-many", "at most {0} entries are allowed here", "这里最多只能有 {0} 项"};
inline constexpr Phrase kScenarioFileTooLarge{"scenario.file-too-large",
                                              "{0}: a scenario file may hold at most {1}",
                                              "{0}：场景文件不能超过 {1}"};
inline constexpr Phrase kScenarioFieldTwice{"scenario.field-twice", R"("{0}" is given twice)",
                                            "“{0}”出现了两次"};
inline constexpr Phrase kScenarioUnknownField{"scenario.unknown-field",
                                              R"(there is no field "{0}"; did you mean "{1}"?)",
                                              "没有“{0}”这个字段，是不是想写“{1}”？"};
inline constexpr Phrase kScenarioUnknownWord{
    "scenario.unknown-word", R"("{0}" is not known; did you mean "{1}"? The choices are {2})",
    "无法识别“{0}”，是不是想写“{1}”？可选值：{2}"};
inline constexpr Phrase kScenarioUnknownStream{
    "scenario.unknown-stream",
    R"(there is no such stream to change; did you mean "{0}"? A new stream needs "keys" and "rate")",
    "没有这个流量可供修改，是不是想写“{0}”？新增流量需要写明“keys”和“rate”"};
inline constexpr Phrase kScenarioMissingField{"scenario.missing-field", R"("{0}" is missing)",
                                              "缺少“{0}”"};
inline constexpr Phrase kScenarioNoFormat{"scenario.no-format",
                                          R"(a scenario states its version: add "format": {0})",
                                          R"(场景文件需要写明版本：请加上 "format": {0})"};
inline constexpr Phrase kScenarioTooNew{
    "scenario.too-new",
    "this file is in format {0}, and this evictlab reads up to format {1}; update evictlab",
    "该文件的格式版本是 {0}，当前 evictlab 最高支持 {1}，请升级"};
inline constexpr Phrase kScenarioExpected{"scenario.expected", "expected {0}, but found {1}",
                                          "应为{0}，实际是 {1}"};
inline constexpr Phrase kScenarioAnObject{"scenario.an-object", "an object in { }",
                                          "用 { } 括起来的对象"};
inline constexpr Phrase kScenarioAList{"scenario.a-list", "a list in [ ]", "用 [ ] 括起来的列表"};
inline constexpr Phrase kScenarioAValue{"scenario.a-value", "a single value", "单个值"};
inline constexpr Phrase kScenarioSomeText{
    "scenario.some-text", "text in quotes, of at most {0} bytes", "不超过 {0} 字节的字符串"};
inline constexpr Phrase kScenarioOneOf{"scenario.one-of", "one of {0}", "以下之一：{0}"};
inline constexpr Phrase kScenarioAnInteger{"scenario.an-integer", "a whole number from {0} to {1}",
                                           " {0} 到 {1} 之间的整数"};
inline constexpr Phrase kScenarioANumber{"scenario.a-number", "a number from {0} to {1}",
                                         " {0} 到 {1} 之间的数"};
inline constexpr Phrase kScenarioASize{"scenario.a-size",
                                       R"(a whole size such as 100 or "4kb", up to {0})",
                                       R"(不超过 {0} 的整数大小（如 100 或 "4kb"）)"};
inline constexpr Phrase kScenarioADuration{"scenario.a-duration",
                                           R"(a time such as "250ms" or "1h30m", from {0} to {1})",
                                           R"( {0} 到 {1} 之间的时长（如 "250ms" 或 "1h30m"）)"};
inline constexpr Phrase kScenarioEmpty{"scenario.empty", "this must not be empty", "不能为空"};
inline constexpr Phrase kScenarioMustNotExceed{
    "scenario.must-not-exceed", R"("{0}" must not be more than "{1}")", "“{0}”不能大于“{1}”"};
inline constexpr Phrase kScenarioOnlyWith{"scenario.only-with", "this has an effect only with {0}",
                                          "只有配合 {0} 才有效"};
inline constexpr Phrase kScenarioNameTaken{"scenario.name-taken", "an earlier stream has this name",
                                           "前面的流量已经用了这个名字"};
inline constexpr Phrase kScenarioPrefixTaken{
    "scenario.prefix-taken",
    R"(stream "{0}" has the same prefix and database; to use its keys, write "shares": "{0}")",
    R"(流量“{0}”的前缀和数据库与此相同；要共用它的键，请写 "shares": "{0}")"};
inline constexpr Phrase kScenarioPrefixEndsInDigit{
    "scenario.prefix-ends-in-digit",
    "a prefix must not end in a digit, since the key's number follows it",
    "前缀后面紧跟键的编号，所以不能以数字结尾"};
inline constexpr Phrase kScenarioNothingToShare{
    "scenario.nothing-to-share", "a stream can share only the keys of a stream above it",
    "只能共用排在前面的流量的键"};
inline constexpr Phrase kScenarioNotWhenSharing{
    "scenario.not-when-sharing", "this comes from the stream whose keys are shared; set it there",
    "该项由被共用键的那个流量决定，请在那里设置"};
inline constexpr Phrase kScenarioUniqueHasNoCount{
    "scenario.unique-has-no-count",
    R"(the "unique" pattern never runs out of keys; end it with "to", or use "scan")",
    "“unique”模式的键没有上限；请用“to”结束它，或改用“scan”"};
inline constexpr Phrase kScenarioEndsBeforeStart{
    "scenario.ends-before-start", R"(this must be later than "from")", "必须晚于“from”"};
inline constexpr Phrase kScenarioWindowsOverlap{
    "scenario.windows-overlap", R"(this must be no shorter than the time from "from" to "to")",
    "不能短于“from”到“to”的时长"};
inline constexpr Phrase kScenarioWindowTooShort{
    "scenario.window-too-short", "at this rate, each repeat would hold less than one request",
    "按这个速率，每次重复连一个请求都不到"};
inline constexpr Phrase kScenarioTtlOrDeadline{"scenario.ttl-or-deadline",
                                               R"(give "ttl" or "deadline", not both)",
                                               "“ttl”和“deadline”只能二选一"};
inline constexpr Phrase kScenarioNotForEvent{
    "scenario.not-for-event", "this kind of event takes only {0}", "这类事件只接受 {0}"};
inline constexpr Phrase kScenarioNotLive{"scenario.not-live",
                                         "{0} cannot be changed while the server runs",
                                         "{0} 不能在服务器运行时修改"};
inline constexpr Phrase kScenarioBadVariantName{
    "scenario.bad-variant-name",
    R"(a variant's name may hold only letters, digits, "-", "_" and ".")",
    "变体名只能包含字母、数字、“-”、“_”和“.”"};
inline constexpr Phrase kScenarioNoVariants{"scenario.no-variants",
                                            R"({0} has no variants, so none named "{1}")",
                                            "{0} 没有任何变体，找不到“{1}”"};
inline constexpr Phrase kScenarioUnknownVariant{
    "scenario.unknown-variant", R"({0} has no variant "{1}"; did you mean "{2}"? It has {3})",
    "{0} 没有“{1}”这个变体，是不是想写“{2}”？现有变体：{3}"};
inline constexpr Phrase kScenarioUnknown{
    "scenario.unknown", R"(there is no built-in scenario "{0}"; did you mean "{1}"?)",
    "没有名为“{0}”的内置场景，是不是想写“{1}”？"};
inline constexpr Phrase kScenarioTooManyRequests{
    "scenario.too-many-requests",
    "the run would make about {0} requests, and the limit is {1}; shorten it or lower its rates",
    "这次运行约有 {0} 个请求，超过了 {1} 的上限；请缩短时长或降低速率"};
inline constexpr Phrase kScenarioTooManyKeys{
    "scenario.too-many-keys",
    "the run would use about {0} keys, and the limit is {1}; shorten it or use fewer keys",
    "这次运行约用到 {0} 个键，超过了 {1} 的上限；请缩短时长或减少键数"};
inline constexpr Phrase kScenarioKeysRanOut{
    "scenario.keys-ran-out", "a run can use at most {0} keys", "一次运行最多使用 {0} 个键"};

}  // namespace evictlab::phrases
