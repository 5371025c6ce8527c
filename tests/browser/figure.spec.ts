// What a reader can do with any figure.

import {
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  seek,
  test,
  timeOf,
  totalsOf,
} from "./fixtures.ts";

const tag = (attributes: string) =>
  `<evict-lab scenario="cache-in-motion" ${attributes}></evict-lab>`;
const ORDERS = JSON.stringify({
  format: 1,
  duration: "20s",
  settings: { expiry: "lazy" },
  streams: [{ name: "order", keys: 12, preload: 12, rate: 0, ttl: "2s" }],
});

test("a key goes stale, and reading it deletes it", async ({ host }) => {
  const figure = await host(
    `<evict-lab scenario='${ORDERS}' views="cards" transport="none" actions="Wait => wait 3 | get order:7"></evict-lab>`,
  );
  const card = figure.getByRole("button", { name: /^order:7/ });
  await expect(card).toContainText("left");
  await figure.getByRole("button", { name: "Wait" }).click();
  await expect(card).toContainText("late");
  await figure.getByRole("button", { name: "GET order:7" }).click();
  await expect(card).toContainText("expired");
  expect(await totalsOf(figure)).toMatchObject({ keys: 11, stale_keys: 11, expired_keys: 1 });
});

test("stepping goes into a cycle one key at a time, aloud, and back", async ({ host }) => {
  const figure = await host(tag('views="expiry,narration"'));
  await seek(figure, 5);
  const picks = figure.locator(".picks .glyph");
  const step = figure.getByRole("button", { name: "Step", exact: true });
  await expect(async () => {
    await step.click();
    await expect(picks).toHaveCount(2, { timeout: 300 });
  }).toPass({ intervals: [0] });
  await step.click();
  await expect(picks).toHaveCount(3);
  await expect(figure.getByRole("status").last()).toContainText("session:");
  await figure.getByRole("button", { name: "Step back" }).click();
  await expect(picks).toHaveCount(2);
});

test("scrubbing back repeats the run, and a change in the past forks it", async ({ host }) => {
  const figure = await host(tag('controls="maxmemory-policy:allkeys-lru|allkeys-random"'));
  await seek(figure, 60);
  const first = await totalsOf(figure);
  await figure.getByRole("slider", { name: "Time" }).fill("25");
  await expect.poll(() => timeOf(figure)).toBe(15);
  await seek(figure, 60);
  expect(await totalsOf(figure)).toEqual(first);

  await seek(figure, 15);
  await figure.getByRole("button", { name: "allkeys-random" }).click();
  await seek(figure, 60);
  const forked = await totalsOf(figure);
  expect(forked.keyspace_hits + forked.keyspace_misses).toBe(
    first.keyspace_hits + first.keyspace_misses,
  );
  expect(forked.hit_ratio).toBeLessThan(first.hit_ratio);
});

test("the keyboard alone opens and closes a key's story", async ({ host, page }) => {
  const figure = await host(tag('views="keys"'));
  await seek(figure, 10);
  for (const key of ["Tab", "ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(figure.locator(".story .line").first()).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(figure.locator(".story")).toHaveCount(0);
});

test("a wrong value is answered in words, and changes nothing", async ({ host }) => {
  const figure = await host(tag('controls="hz"'));
  const field = figure.getByRole("textbox", { name: "hz" });
  await field.fill("fast");
  await field.press("Enter");
  await expect(figure.locator(".notice")).toContainText("fast");
  await expect(field).toHaveValue("10");
});

test("maxmemory-samples is left off an expiry figure", async ({ host }) => {
  const figure = await host(tag('views="expiry" controls="hz,maxmemory-samples"'));
  await expect(figure.locator("label")).toHaveText(["hz"]);
});

test("a million keys get an overview and a window that moves", async ({ host }) => {
  const million = JSON.stringify({
    format: 1,
    duration: "20s",
    streams: [{ name: "k", keys: 1e6, preload: 1e6, rate: 100 }],
  });
  const figure = await host(`<evict-lab scenario='${million}' views="keys"></evict-lab>`);
  await seek(figure, 11);
  await expect(figure).toContainText(/1,000,000 keys · Buckets .* of 1,048,576/);
  await figure.getByRole("slider", { name: "zoomed window" }).press("Home");
  await expect(figure).toContainText("Buckets 0–");
  await figure.getByRole("slider", { name: "zoomed window" }).press("End");
  await expect(figure).toContainText("–1,048,575 of");
});

test("reduced motion stops autoplay", async ({ host, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const figure = await host(tag("autoplay"));
  await expect(figure.getByRole("button", { name: "Play" })).toBeVisible();
  expect((await totalsOf(figure)).keyspace_hits).toBe(0);
});

test.describe("on a phone", () => {
  test.use({
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    contextOptions: { reducedMotion: "reduce" },
  });

  test("every view fits, is accessible, and answers a tap in Chinese", async ({ host, page }) => {
    const views =
      "keys,buckets,expires,cards,expiry,eviction,memory,narration,log,stats,charts,classes,survivors,counters,field";
    const figure = await host(
      tag(`lang="zh" maxmemory-policy="allkeys-lfu" views="${views}" controls="hz,profile"`),
    );
    await seek(figure, 10);
    await figure.getByRole("application").first().tap();
    await expect(figure.locator(".story .line").first()).toContainText(/\p{Script=Han}/u);
    await expectNoSidewaysScroll(page);
    await expectAccessible(page);
  });
});
