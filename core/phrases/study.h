#pragma once

#include "base/message.h"

namespace evictlab::phrases {

inline constexpr Phrase kTooManySamples{
    "study.too-many-samples",
    "An interval of {0} makes more than {1} samples of this run. Choose a longer one, or leave it "
    "out.",
    "按 {0} 的间隔采样，本次运行会超过 {1} 个采样点。请加大间隔，或不指定间隔。"};
inline constexpr Phrase kIntervalNotWholeMs{
    "study.interval-not-whole-ms",
    "The interval must be a whole number of milliseconds, at least 1 ms.",
    "采样间隔必须是整数毫秒，且至少为 1 ms。"};
inline constexpr Phrase kRunEndsTooLate{
    "study.run-ends-too-late", "The run would go past the year 2200, where the clock ends.",
    "运行会超过虚拟时钟的上限（2200 年）。"};

inline constexpr Phrase kVaryNeedsValues{
    "study.vary-needs-values",
    "“{0}” gives no values to try. Write NAME=A,B,C or NAME=LOW..HIGH, as in "
    "maxmemory=64mb..1gb.",
    "“{0}”没有给出取值。请写成 NAME=A,B,C 或 NAME=LOW..HIGH，例如 maxmemory=64mb..1gb。"};
inline constexpr Phrase kVaryBadRange{
    "study.vary-bad-range",
    "“{0}” is not a range of {1}. A range takes geometric steps, so it goes from a number above "
    "zero to a greater one. List other values as A,B,C.",
    "“{0}”不是 {1} 的有效区间。区间按等比取值，起点须大于零且小于终点；其他取值请写成 A,B,C。"};
inline constexpr Phrase kVariedTwice{"study.varied-twice",
                                     "{0} is varied twice. Give all its values in one list.",
                                     "{0} 出现了两次。请把它的所有取值写在同一个列表里。"};
inline constexpr Phrase kTooManyRuns{"study.too-many-runs",
                                     "That makes more than {0} combinations. Vary fewer values.",
                                     "组合数超过了 {0} 个，请减少取值。"};

inline constexpr Phrase kChartHitRatio{"study.chart.hit-ratio", "Hit ratio", "命中率"};
inline constexpr Phrase kChartMemory{"study.chart.memory", "Used memory", "已用内存"};
inline constexpr Phrase kChartKeys{"study.chart.keys", "Keys in memory", "内存中的键"};
inline constexpr Phrase kChartStale{"study.chart.stale", "Stale keys", "已过期未删除的键"};
inline constexpr Phrase kChartExpired{"study.chart.expired", "Keys expired a second",
                                      "每秒删除的过期键"};
inline constexpr Phrase kChartEvicted{"study.chart.evicted", "Keys evicted a second",
                                      "每秒淘汰的键"};
inline constexpr Phrase kChartRejected{"study.chart.rejected", "Writes refused a second",
                                       "每秒拒绝的写入"};
inline constexpr Phrase kChartExpiryCpu{"study.chart.expiry-cpu", "CPU spent on expiry",
                                        "过期删除占用的 CPU"};

}  // namespace evictlab::phrases
