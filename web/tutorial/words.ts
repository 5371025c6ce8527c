import type { Text, Timeline } from "../src/engine/types.ts";
import { translated } from "../src/text/language.ts";

export const WORDS = translated(
  {
    chapter: (number: number) => `Chapter ${number}`,
    contents: "Contents",
    chapters: "Chapters",
    previous: "Previous",
    next: "Next",
    playground: "The playground",
    parts: { expiry: "Expiry", eviction: "Eviction", review: "Looking back" },
    figure: (number: string) => `Figure ${number}`,
    predict: "Predict",
    goal: "Your goal",
    reached: "Goal reached",
    answer: "The answer",
    solution: "The solution",
    right: "You called it.",
    wrong: "Not what you predicted.",
    terminal: "Repeat this in a terminal",
    noScript: "This figure moves when JavaScript is on. This is how it ends:",
    noScriptGoal: "This figure moves when JavaScript is on. With the goal reached, it shows:",
    noScriptBare: "This figure moves when JavaScript is on. The answer below says what it shows.",
  },
  {
    chapter: (number) => `第 ${number} 章`,
    contents: "目录",
    chapters: "章节",
    previous: "上一页",
    next: "下一页",
    playground: "实验场",
    parts: { expiry: "过期", eviction: "淘汰", review: "回顾" },
    figure: (number) => `图 ${number}`,
    predict: "先猜一猜",
    goal: "本章目标",
    reached: "目标达成",
    answer: "答案",
    solution: "解法",
    right: "猜对了。",
    wrong: "和你猜的不一样。",
    terminal: "在终端里复现",
    noScript: "启用 JavaScript 后这张图可以动起来。它的最终结果如下：",
    noScriptGoal: "启用 JavaScript 后这张图可以动起来。达成目标时的结果如下：",
    noScriptBare: "启用 JavaScript 后这张图可以动起来。结果见下方的答案。",
  },
);

/** A chart shows each moment by itself. These tell it from the running total that stands above it. */
export const CHART_LABELS: Partial<Record<keyof Timeline, Text>> = {
  hit_ratio: { en: "Hit ratio at each moment", zh: "各时刻的命中率" },
  misses: { en: "Misses at each moment", zh: "各时刻的未命中" },
  evicted_keys: { en: "Evictions at each moment", zh: "各时刻的淘汰" },
  rejected_writes: { en: "Rejections at each moment", zh: "各时刻被拒绝的写入" },
  expiry_cpu: { en: "Share of the CPU at each moment", zh: "各时刻的 CPU 占比" },
  stall_ms: { en: "Average stall at each moment", zh: "各时刻的平均阻塞" },
};
