import { execFileSync } from "node:child_process";
import type { Locator, Page } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { CoreBench, loadEngine } from "../../web/tutorial/bench.ts";
import type { Figure } from "../../web/tutorial/chapter.ts";
import { CHAPTERS } from "../../web/tutorial/contents.ts";
import { expect, expectAccessible, expectNoSidewaysScroll, seek, test } from "./fixtures.ts";

// Between them, the two readers cover both widths and both themes.
const READERS = {
  en: { viewport: { width: 1280, height: 900 }, colorScheme: "light", reached: "Goal reached" },
  zh: { viewport: { width: 360, height: 740 }, colorScheme: "dark", reached: "目标达成" },
} as const;

/** Does something to a figure, and waits until the figure has reported the result. */
async function untilUpdated(lab: Locator, act: () => Promise<void>): Promise<void> {
  await lab.evaluate((element) => {
    element.updated = new Promise((done) => {
      const listen = () => element.addEventListener("evict-update", () => done(), { once: true });
      element.addEventListener("click", listen, { once: true });
    });
  });
  await act();
  await lab.evaluate((element) => element.updated);
}

async function solve(exercise: Locator, figure: Figure): Promise<void> {
  const lab = exercise.locator("evict-lab");
  await lab.scrollIntoViewIfNeeded();
  await expect(lab).toHaveAttribute("state", "ready");
  await expect
    .poll(() => lab.evaluate(({ frame }) => frame.time))
    .toBeCloseTo(figure.start ?? 0, 0);
  await expect(exercise).not.toContainClass("done");
  for (const move of figure.moves ?? ["end"]) {
    if (move === "end") {
      await seek(lab, Infinity);
      continue;
    }
    const button =
      "press" in move
        ? lab.locator("[part=transport] button").nth(move.press)
        : lab
            .getByRole("group", { name: move.choose, exact: true })
            .getByRole("button", { name: String(move.value), exact: true });
    await untilUpdated(lab, () => button.click({ timeout: 60_000 }));
  }
  await expect(exercise).toContainClass("done");
  await expect(exercise.locator(".answer p")).toBeVisible();
}

for (const [language, { reached, ...reader }] of Object.entries(READERS)) {
  test.describe(language, () => {
    test.use({ ...reader, reducedMotion: "reduce" });

    for (const { slug, figures } of CHAPTERS) {
      test(`${slug}: every answer comes out and the goal is reached`, async ({ page, site }) => {
        test.slow();
        await page.goto(site.url(`${language}/${slug}.html`));
        await expect(page.locator("evict-lab")).toHaveCount(Object.keys(figures).length);
        for (const [name, figure] of Object.entries(figures)) {
          await test.step(name, () => solve(page.locator(`#${name}`), figure));
        }
        await expect(page.locator(".goal > .verdict")).toHaveText(reached);
        await expectNoSidewaysScroll(page);
        await expectAccessible(page);

        await page.goto(site.url(`${language}/index.html`));
        await expect(page.getByRole("img", { name: reached })).toHaveCount(1);
        await expect(page.locator(`[data-chapter="${slug}"]`)).toContainClass("done");
        if (slug === "deadline") await expectAccessible(page);
      });
    }
  });
}

test("a prediction is marked when the run ends, by keyboard alone", async ({ page, site }) => {
  await page.goto(site.url("en/memory.html"));
  const exercise = page.locator("#cost");
  await expect(exercise.locator("evict-lab")).toHaveAttribute("state", "ready");
  await exercise.getByRole("radio").first().focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Tab");
  await expect(exercise.locator(".answer p")).toBeHidden();
  await page.keyboard.press("Enter");
  await expect(exercise.locator("> .verdict")).toHaveText("Not what you predicted.");
  await exercise.locator("[data-right]").check();
  await expect(exercise.locator("> .verdict")).toHaveText("You called it.");
});

test("the printed command follows the controls", async ({ page, site }) => {
  await page.goto(site.url("en/late-events.html"));
  await page.locator("#faster").getByRole("button", { name: "500", exact: true }).click();
  await expect(page.locator("#faster pre")).toHaveText("evictlab run late-expiry --hz 500");
});

test("the language switch keeps the place and the prediction", async ({ page, site }) => {
  await page.goto(site.url("en/lru.html"));
  await expect(page.locator('evict-lab:not([state="ready"])')).toHaveCount(0);
  await page.locator("#survivors").getByRole("radio").last().check();
  await page.locator("#how-close").evaluate((heading) => heading.scrollIntoView());
  await page.getByRole("link", { name: "中文" }).press("Enter");
  await expect(page).toHaveURL(/zh\/lru\.html#how-close$/);
  await expect(page.locator('evict-lab:not([state="ready"])')).toHaveCount(0);
  await expect(page.locator("#how-close")).toBeInViewport();
  await expect(page.locator("#survivors").getByRole("radio").last()).toBeChecked();
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("a figure gives its results, and its answer opens", async ({ page, site }) => {
    await page.goto(site.url("zh/three-ways.html"));
    await expect(page.locator("#memory table")).toContainText("惰性删除");
    await page.locator("#memory .answer summary").click();
    await expect(page.locator("#memory .answer p")).toBeVisible();
  });

  test("every link leads to a page, and to a place on it", async ({ request, site }) => {
    const read = async (url: string) => {
      const response = await request.get(url);
      expect(response.ok(), url).toBe(true);
      return response.text();
    };
    for (const language of Object.keys(READERS)) {
      for (const slug of ["index", ...CHAPTERS.map((chapter) => chapter.slug)]) {
        const from = site.url(`${language}/${slug}.html`);
        const html = await read(from);
        expect(html, from).not.toMatch(/\*\*|\]\(|:::/);
        const ids = [...html.matchAll(/ id="(.*?)"/g)].map(([, id]) => id);
        expect(ids, from).toEqual([...new Set(ids)]);
        for (const [, href] of html.split("<main")[1].matchAll(/<a [^>]*href="(.*?)"/g)) {
          const { href: url, hash } = new URL(href, from);
          expect(await read(url), url).toContain(hash ? ` id="${hash.slice(1)}"` : "<main");
        }
      }
    }
  });
});

/** Runs in the page: takes each figure to its end, and reads its totals and what it prints. */
async function resultsOnPage() {
  const results = [];
  for (const lab of document.querySelectorAll("evict-lab")) {
    lab.scrollIntoView();
    while (lab.getAttribute("state") === "loading") await new Promise(requestAnimationFrame);
    await new Promise((ended) => {
      lab.addEventListener("evict-end", ended, { once: true });
      lab.seek(Infinity);
    });
    const printed = [...lab.shadowRoot.querySelectorAll("dd")].map((stat) => stat.textContent);
    results.push({ totals: lab.frames.map((frame) => frame.totals), printed });
  }
  return JSON.stringify(results);
}

test("Firefox and Chromium show the results that the prose was measured on", async ({
  page,
  site,
}) => {
  test.slow();
  const bench = new CoreBench(await loadEngine());
  const executablePath =
    process.env.FIREFOX ?? execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim();
  const firefox = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
  try {
    const other = await firefox.newPage();
    const problems: unknown[] = [];
    other.on("pageerror", (error) => problems.push(error));
    for (const { slug, figures } of CHAPTERS) {
      const [inChromium, inFirefox] = await Promise.all(
        [page, other as unknown as Page].map(async (tab) => {
          await tab.goto(site.url(`en/${slug}.html`), { timeout: 120_000 });
          return JSON.parse(await tab.evaluate(resultsOnPage));
        }),
      );
      expect(inFirefox, slug).toEqual(inChromium);
      const measured = Object.values(figures).map((figure) =>
        bench.runAll(figure, ["end"]).frames.map((frame) => frame.totals),
      );
      expect(
        inChromium.map(({ totals }) => totals),
        slug,
      ).toEqual(measured);
    }
    expect(problems).toEqual([]);
  } finally {
    await firefox.close();
  }
});
