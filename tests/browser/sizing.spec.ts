import { execFileSync } from "node:child_process";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync, zstdCompressSync } from "node:zlib";
import { DIST, expect, expectAccessible, expectNoSidewaysScroll, test } from "./fixtures.ts";

const CLI = process.env.EVICTLAB ?? resolve(DIST, "../../build/native/evictlab");
const CONF = "maxmemory 2mb\nmaxmemory-policy allkeys-lru\n";

/** Cache-aside reads of skewed keys, on a cache that already held the most popular ones. */
function monitorLog(reads: number): Buffer {
  const cached = new Set(Array.from({ length: 300 }, (_, key) => key));
  const lines = ["OK"];
  for (let i = 0, seed = 1; i < reads; i++) {
    seed = (seed * 48271) % 2147483647;
    const key = Math.floor(2000 ** (seed / 2147483647));
    const start = `${(1_800_000_000 + i / 1000).toFixed(6)} [0 127.0.0.1:5000]`;
    lines.push(`${start} "GET" "item:${key}"`);
    if (!cached.has(key)) lines.push(`${start} "SET" "item:${key}" "${"v".repeat(300)}"`);
    cached.add(key);
  }
  return Buffer.from(`${lines.join("\n")}\n`);
}

const file = (name: string, buffer: Buffer) => ({
  name,
  mimeType: "application/octet-stream",
  buffer,
});

async function advise(page, ...files) {
  await page.locator("input[type=file]").setInputFiles(files);
  await page.locator("form .primary").click();
}

async function savedJson(page): Promise<string> {
  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name: "JSON" }).click();
  return readFile(await (await saving).path(), "utf8");
}

test("dropped files get the command line's advice, byte for byte", async ({ page, site }, info) => {
  const log = monitorLog(20_000);
  await mkdir(info.outputDir, { recursive: true });
  await writeFile(info.outputPath("redis.conf"), CONF);
  const options = [
    "--trace",
    "-",
    "--conf",
    info.outputPath("redis.conf"),
    "--target-hit-ratio",
    "90%",
  ];
  const expected = execFileSync(CLI, ["advise", "--json", ...options], {
    input: log,
    encoding: "utf8",
  });

  await page.goto(site.url("sizing.html"));
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "redis.conf"));
    return transfer;
  }, CONF);
  await page.dispatchEvent(".drop", "drop", { dataTransfer });
  await advise(page, file("<b>monitor.log.gz", gzipSync(log)));

  await expect(page.locator(".report pre")).toHaveText(JSON.parse(expected).redis_conf.join("\n"));
  await expect(page.getByRole("cell", { name: "item:*" })).toBeVisible();
  await expect(page.locator(".report h2")).toHaveText("Sizing <b>monitor.log.gz");
  await expect(page.locator(".report figure svg").first()).toBeVisible();
  expect(await savedJson(page)).toBe(expected);
  await expectAccessible(page);
});

test("zstd and UTF-16 give the plain file's advice, on a page opened from disk", async ({
  page,
}) => {
  const log = monitorLog(3_000);
  const answers = [];
  await page.goto(pathToFileURL(resolve(DIST, "sizing.html")).href);
  for (const bytes of [log, zstdCompressSync(log), Buffer.from(`\ufeff${log}`, "utf16le")]) {
    await advise(page, file("monitor.log", bytes));
    answers.push(await savedJson(page));
  }
  expect(new Set(answers).size).toBe(1);
});

test("bad files are explained in the page's language", async ({ page, site }) => {
  await page.goto(site.url("sizing.zh.html"));
  await advise(page, file("redis.conf", Buffer.from(CONF)));
  await expect(page.getByRole("alert")).toContainText("还需要一份 MONITOR 日志");
  await advise(page, file("cut.gz", gzipSync(monitorLog(3_000)).subarray(0, 500)));
  await expect(page.getByRole("alert")).toContainText("cut.gz 无法读取");
});

test("a job shows its progress and can be cancelled", async ({ page, site }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(site.url("sizing.zh.html"));
  // Clicked from within the page, so that the job cannot finish first.
  await page.evaluate(() => {
    const status = document.querySelector(".status");
    new MutationObserver(() => {
      if (status.textContent.includes("正在模拟"))
        document.querySelector(".actions [type=button]").click();
    }).observe(status, { subtree: true, childList: true, characterData: true });
  });
  await page.getByRole("button", { name: "看一个示例" }).click();
  await expect(page.locator(".status")).toHaveText("已取消。");
  await expect.poll(() => page.workers().length).toBe(0);
  await expect(page.locator(".report")).toHaveCount(0);
  await expectNoSidewaysScroll(page);
});
