// Measures the built site in Chromium: `node tests/bench/page.mjs`, or call measurePage().

import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";

const DIST = resolve(import.meta.dirname, "../../web/dist");
const PLAY_MS = 8000;
const SCRUB_TO = [1, 0.1, 0.75, 0.4, 0.9, 0];

// A million keys stay stored, while others expire and are evicted.
const MILLION = {
  format: 1,
  duration: "2m",
  settings: { maxmemory: "185mb", "maxmemory-policy": "allkeys-lru" },
  streams: [
    {
      name: "k",
      pattern: "zipf",
      alpha: 0.8,
      keys: 2e6,
      preload: 1.1e6,
      rate: 20_000,
      ttl: { min: "5s", max: "30m" },
    },
  ],
};

const urlOf = (path) => pathToFileURL(resolve(DIST, path)).href;

/** Returns the milliseconds until the figure shows that share of its run. */
const scrub = (figure, share) =>
  figure.evaluate(
    (lab, to) =>
      new Promise((arrived) => {
        const began = performance.now();
        lab.addEventListener("evict-update", () => arrived(performance.now() - began), {
          once: true,
        });
        lab.seek(to * lab.frame.duration);
      }),
    share,
  );

// In the main thread's own CPU time, which other programs on the machine disturb least.
async function animateMillion(browser, page) {
  await page.goto(urlOf("index.html"));
  await page.getByRole("tab").first().waitFor();
  const figure = page.locator("evict-lab");
  await figure.evaluate(
    (lab, scenario) => lab.setAttribute("scenario", scenario),
    JSON.stringify(MILLION),
  );
  await page.locator("evict-lab[state=ready]").waitFor();
  await scrub(figure, 0.125);
  await figure.evaluate((lab) => lab.play());
  await browser.startTracing(page, {
    categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"],
  });
  await page.waitForTimeout(PLAY_MS);
  const { traceEvents } = JSON.parse(await browser.stopTracing());

  const starts = traceEvents.filter(({ name }) => name === "FireAnimationFrame");
  const [{ pid, tid }] = starts;
  const tasks = traceEvents.filter(
    (e) => e.name === "RunTask" && e.pid === pid && e.tid === tid && e.tdur,
  );
  const frames = starts.map(() => 0);
  for (const task of tasks) {
    const frame = starts.findLastIndex(({ ts }) => ts <= task.ts + task.dur);
    if (frame >= 0) frames[frame] += task.tdur / 1000;
  }
  frames.sort((a, b) => a - b);
  return {
    keys: await figure.evaluate((lab) => lab.frame.totals.keys),
    frames: frames.length,
    medianFrameMs: frames[Math.floor(frames.length / 2)],
    frameMs: frames[Math.floor(frames.length * 0.99)],
    longestTaskMs: Math.max(...tasks.map(({ tdur }) => tdur / 1000)),
  };
}

// In wall-clock time, as the reader feels it.
async function scrubTutorial(page) {
  const times = [];
  for (const file of readdirSync(resolve(DIST, "en")).filter((name) => name.endsWith(".html"))) {
    await page.goto(urlOf(`en/${file}`));
    await page.waitForFunction(() => !document.querySelector("evict-lab:not([state=ready])"));
    for (const [index, figure] of (await page.locator("evict-lab").all()).entries()) {
      await figure.scrollIntoViewIfNeeded();
      for (const share of SCRUB_TO)
        times.push([await scrub(figure, share), `${file}, figure ${index + 1}`]);
    }
  }
  times.sort((a, b) => b[0] - a[0]);
  const [[scrubMs, slowestFigure]] = times;
  return { scrubMs, slowestFigure, medianScrubMs: times[Math.floor(times.length / 2)][0] };
}

/** `frameMs` is the 99th percentile, and `scrubMs` the worst seek in any figure of the tutorial. */
export async function measurePage() {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 1100 } });
    return { ...(await animateMillion(browser, page)), ...(await scrubTutorial(page)) };
  } finally {
    await browser.close();
  }
}

if (process.argv[1] === import.meta.filename) console.log(await measurePage());
