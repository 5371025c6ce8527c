import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { deflateRawSync } from "node:zlib";
import {
  DIST,
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  seek,
  test,
  timeOf,
  totalsOf,
} from "./fixtures.ts";

async function open(page, url: string) {
  await page.goto(url);
  await expect(page.getByRole("tab").first()).toBeVisible();
  const figure = page.locator("evict-lab");
  await expect(figure).toHaveAttribute("state", "ready");
  return figure;
}

async function type(figure, name: string, value: string) {
  const field = figure.getByRole("textbox", { name, exact: true });
  await field.fill(value);
  await field.press("Enter");
}

const picture = (figure) =>
  figure.locator(".view-keys canvas").evaluate((canvas) => canvas.toDataURL());

test("it animates by itself, even from a folder on disk", async ({ page }) => {
  const figure = await open(page, pathToFileURL(`${DIST}/index.html`).href);
  const first = await picture(figure);
  await expect.poll(() => timeOf(figure)).toBeGreaterThan(0.5);
  expect(await picture(figure)).not.toBe(first);
});

test.describe("paused", () => {
  test.use({ contextOptions: { reducedMotion: "reduce" } });

  test("hz, samples and policy each change the figures as they should", async ({ page, site }) => {
    const figure = await open(page, site.url("index.html"));
    const runWith = async (change) => {
      await figure.getByRole("button", { name: "Reset" }).click();
      await seek(figure, 0);
      await change();
      await seek(figure, 120);
      const deciles = await figure.evaluate((lab) => lab.frame.eviction.rankDeciles);
      return {
        ...(await totalsOf(figure)),
        oldestShare: deciles[0] / deciles.reduce((a, b) => a + b),
      };
    };
    const usual = await runWith(() => {});

    const slow = await runWith(() => type(figure, "hz", "1"));
    expect(slow.slow_cycles).toBeLessThan(usual.slow_cycles / 9);
    expect(slow.expiry_lag_ms.mean).toBeGreaterThan(2 * usual.expiry_lag_ms.mean);
    await expect(figure.locator(".view-expiry")).toContainText("of 250 ms");

    const careless = await runWith(() =>
      figure.getByRole("slider", { name: "maxmemory-samples" }).press("Home"),
    );
    expect(careless.oldestShare).toBeLessThan(usual.oldestShare - 0.15);
    await expect(figure.locator(".view-eviction")).toContainText("Sample 1 key");

    const refusing = await runWith(() =>
      figure
        .getByLabel("maxmemory-policy")
        .selectOption("noeviction")
        .then(() => {}),
    );
    expect(usual.rejected_writes).toBe(0);
    expect(refusing.rejected_writes).toBeGreaterThan(100);
    await expect(figure.locator(".view-eviction")).toContainText("OOM");
  });

  test("every scenario in the picker opens", async ({ page, site }) => {
    const figure = await open(page, site.url("index.html"));
    const picker = page.getByLabel("Scenario", { exact: true });
    const names = await picker
      .locator("option:enabled")
      .evaluateAll((all) => all.map((one) => one.value));
    expect(names).toContain("ttl-avalanche");
    for (const name of names) {
      await picker.selectOption(name);
      await expect(figure).toHaveAttribute("scenario", name);
      await expect(figure).toHaveAttribute("state", "ready");
    }
  });

  test("a link restores settings, typed keys and the moment, in either language", async ({
    page,
    site,
  }) => {
    const figure = await open(page, site.url("index.html"));
    await seek(figure, 5);
    await type(figure, "maxmemory", "2mb");
    await page.getByRole("tab", { name: "Console" }).click();
    for (const line of ["SET note <b>hi</b>", "GET note"]) {
      await page.getByLabel("Command").fill(line);
      await page.getByLabel("Command").press("Enter");
    }
    await expect(page.getByRole("log")).toContainText('"<b>hi</b>"');
    await seek(figure, 12);
    const totals = await totalsOf(figure);

    await page.getByRole("tab", { name: "Share" }).click();
    await expect(page.locator("#conf")).toContainText("maxmemory 2mb");
    await expect(page.locator("#command")).toContainText("evictlab run");
    await expect(page.locator("#link")).toContainText("#v1.");
    const link = await page.locator("#link").innerText();
    await page.goto("about:blank");
    await open(page, link);
    await expect.poll(() => totalsOf(figure)).toEqual(totals);

    await page.getByRole("link", { name: "中文" }).click();
    await expect(page.getByRole("tab", { name: "控制台" })).toBeVisible();
    await figure.scrollIntoViewIfNeeded();
    await expect.poll(() => totalsOf(figure).catch(() => null)).toEqual(totals);
  });

  test("a damaged or enormous link is refused, and the page goes on", async ({ page, site }) => {
    const enormous = deflateRawSync(Buffer.alloc(20 << 20)).toString("base64url");
    for (const fragment of ["v1.AAAA", "v9.AAAA", `v1.${enormous}`]) {
      await page.goto("about:blank");
      await open(page, site.url(`index.html#${fragment}`));
      await expect(page.locator("#link-problem")).toContainText("was not opened");
    }
  });

  test("traffic is edited in the form or as JSON, and downloaded", async ({ page, site }) => {
    const figure = await open(page, site.url("index.html"));
    await page.getByRole("tab", { name: "Traffic" }).click();
    const rate = page.getByRole("group", { name: "page", exact: true }).getByLabel("Per second");
    await rate.fill("600");
    await rate.press("Enter");
    await expect(figure).toHaveAttribute("scenario", /"rate": 600/);
    await expect(figure).toHaveAttribute("state", "ready");
    await seek(figure, 10);
    expect((await totalsOf(figure)).requests).toBeGreaterThan(5500);

    await page.locator("summary", { hasText: "JSON" }).click();
    const json = page.getByRole("textbox", { name: "JSON" });
    const text = await json.inputValue();
    await json.fill(text.replace('"alpha"', '"alhpa"'));
    await page.getByRole("button", { name: "Run this JSON" }).click();
    await expect(page.getByRole("tabpanel").getByRole("alert")).toContainText("alpha");
    await expect(figure).toHaveAttribute("state", "ready");

    await page.getByRole("tab", { name: "Share" }).click();
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: "Download" }).click(),
    ]);
    expect(JSON.parse(await readFile(await file.path(), "utf8")).streams[0].rate).toBe(600);
  });

  test("two settings run side by side on the same requests", async ({ page, site }) => {
    const figure = await open(page, site.url("index.html"));
    await page.getByRole("button", { name: "allkeys-lru / allkeys-lfu" }).click();
    await expect(figure.locator(".view-keys")).toHaveCount(2);
    await seek(figure, 60);
    const [lru, lfu] = [await totalsOf(figure, 0), await totalsOf(figure, 1)];
    expect(lfu.requests).toBe(lru.requests);
    expect(lfu.hit_ratio).toBeGreaterThan(lru.hit_ratio);
  });

  test("what Embed this writes works when pasted", async ({ page, site }) => {
    const figure = await open(page, site.url("index.html"));
    await type(figure, "hz", "50");
    await page.getByRole("tab", { name: "Embed this" }).click();
    const pasted =
      (await page.locator("#tag").innerText()) + (await page.locator("#iframe").innerText());
    await page.goto(site.add("pasted.html", `<link rel="icon" href="favicon.svg">${pasted}`));
    for (const copy of [figure, page.frameLocator("iframe").locator("evict-lab")]) {
      await expect(copy).toHaveAttribute("state", "ready");
      expect(await copy.evaluate((lab) => lab.frame.settings.hz.value)).toBe(50);
    }
  });

  for (const [path, colorScheme, width] of [
    ["index.html", "light", 1280],
    ["index.zh.html", "dark", 360],
  ] as const) {
    test(`${path} is accessible in ${colorScheme} at ${width} px`, async ({ page, site }) => {
      await page.setViewportSize({ width, height: 800 });
      await page.emulateMedia({ colorScheme });
      const figure = await open(page, site.url(path));
      await seek(figure, 20);
      await figure.evaluate((lab) => lab.select("page:1"));
      for (const tab of await page.getByRole("tab").all()) {
        await tab.click();
        await expectNoSidewaysScroll(page);
        await expectAccessible(page);
      }
    });
  }
});
