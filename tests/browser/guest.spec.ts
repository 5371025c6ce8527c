// The element inside other people's pages.

import { readFile } from "node:fs/promises";
import { DIST, expect, hostPage, seek, serveSite, test, timeOf, totalsOf } from "./fixtures.ts";

const tag = (attributes = "") => `<evict-lab scenario="cache-in-motion" ${attributes}></evict-lab>`;
const policy = (scripts: string) => ({
  "content-security-policy": `default-src 'none'; img-src 'self'; script-src ${scripts}`,
});
const surfaceOf = (figure) =>
  figure.locator(".figure").evaluate((box) => getComputedStyle(box).backgroundColor);
const LIGHT = "rgb(255, 254, 251)";
const DARK = "rgb(27, 31, 39)";

test("it runs, styled, under a strict policy", async ({ host }) => {
  const figure = await host(
    tag('views="keys,expiry,eviction,charts" controls="hz" autoplay'),
    policy("'self' 'wasm-unsafe-eval'"),
  );
  await expect.poll(() => timeOf(figure)).toBeGreaterThan(0.3);
  expect(await surfaceOf(figure)).toBe(LIGHT);
  expect((await figure.locator(".part-keys").boundingBox()).width).toBeGreaterThan(50);
});

test("its Chinese survives a host that names no charset", async ({ page, site }) => {
  site.add("bare.js", await readFile(`${DIST}/evictlab.js`, "utf8"), {
    "content-type": "text/javascript",
  });
  await page.goto(
    site.add("host.html", hostPage(tag('lang="zh"'), "bare.js"), {
      "content-type": "text/html; charset=windows-1252",
    }),
  );
  await expect(page.getByRole("button", { name: "播放" })).toBeVisible();
});

test("it names the directive that it needs", async ({ host, problems }) => {
  const figure = await host(tag(), policy("'self'"));
  await expect(figure.getByRole("alert")).toContainText("Add 'wasm-unsafe-eval'");
  problems.length = 0;
});

test("it loads from another origin with no CORS header, twice over", async ({ page, site }) => {
  const other = await serveSite();
  const script = other.url("evictlab.js");
  await page.goto(
    site.add("host.html", hostPage(`<script src="${script}"></script>${tag("autoplay")}`, script)),
  );
  await expect(page.locator("evict-lab")).toHaveAttribute("state", "ready");
  await expect.poll(() => timeOf(page.locator("evict-lab"))).toBeGreaterThan(0.2);
  other.close();
});

// Notes each WASM memory, and counts animation frames.
function spy() {
  const spied = Object.assign(window, { memories: [], animationFrames: 0 });
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...given) => {
    const made = await instantiate(...given);
    spied.memories.push(
      Object.values((made.instance ?? made).exports).find(
        (part) => part instanceof WebAssembly.Memory,
      ),
    );
    return made;
  };
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => {
    ++spied.animationFrames;
    return request(callback);
  };
}

test("twenty figures share one engine, and only those on screen run", async ({ host, page }) => {
  await page.addInitScript(spy);
  const first = await host(`${tag("autoplay").repeat(20)}<p style="margin-top: 200vh">The end</p>`);
  const last = page.locator("evict-lab").last();
  await expect(page.locator("evict-lab[state=ready]")).toHaveCount(20);
  await expect.poll(() => timeOf(first)).toBeGreaterThan(0.2);
  expect((await totalsOf(last)).keyspace_hits).toBe(0);
  await last.scrollIntoViewIfNeeded();
  await expect.poll(() => timeOf(last)).toBeGreaterThan(0.2);
  // The unpacker's, and the engine's.
  expect(await page.evaluate("memories.length")).toBe(2);

  await page.getByText("The end").scrollIntoViewIfNeeded();
  const framesAskedFor = () =>
    page.evaluate(async () => {
      const before = window.animationFrames;
      for (let own = 0; own < 10; ++own) await new Promise(requestAnimationFrame);
      return window.animationFrames - before - 10;
    });
  await expect.poll(framesAskedFor).toBe(0);
});

test("200 mounts and removals leave memory as it was", async ({ host, page }) => {
  await page.addInitScript(spy);
  await host(tag());
  const devtools = await page.context().newCDPSession(page);
  const afterMounts = async (count: number) => {
    await page.evaluate(
      async ([markup, times]) => {
        const main = document.querySelector("main");
        for (let mount = 0; mount < times; ++mount) {
          main.innerHTML = markup;
          await new Promise((ready) => main.addEventListener("evict-ready", ready, { once: true }));
        }
        main.replaceChildren();
        await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
      },
      [tag('views="keys" transport="play" autoplay'), count] as const,
    );
    await devtools.send("HeapProfiler.collectGarbage");
    return {
      wasm: await page.evaluate("memories.at(-1).buffer.byteLength"),
      heap: (await devtools.send("Runtime.getHeapUsage")).usedSize,
      ...(await devtools.send("Memory.getDOMCounters")),
    };
  };
  const before = await afterMounts(20);
  const after = await afterMounts(200);
  expect(after.wasm).toBe(before.wasm);
  // One figure kept alive for each mount would be 200 times these.
  expect(after.nodes - before.nodes).toBeLessThan(200);
  expect(after.jsEventListeners - before.jsEventListeners).toBeLessThan(40);
  expect(after.heap - before.heap).toBeLessThan(1 << 20);
});

test("it holds its height while it loads", async ({ host, page }) => {
  await host(tag());
  const [loading, ready] = await page.evaluate(async (markup) => {
    document.body.innerHTML = markup;
    const figure = document.querySelector("evict-lab") as HTMLElement;
    const before = figure.offsetHeight;
    await new Promise((done) => figure.addEventListener("evict-ready", done));
    return [before, figure.offsetHeight];
  }, tag('controls="hz,profile"'));
  expect(loading).toBeGreaterThan(700);
  expect(Math.abs(ready - loading)).toBeLessThanOrEqual(4);
});

test("it follows the host's dark-mode switch, unless told a theme", async ({ host, page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  const figure = await host(tag());
  expect(await surfaceOf(figure)).toBe(LIGHT);
  for (const [selector, name, value] of [
    ["body", "data-md-color-scheme", "slate"],
    ["html", "data-theme", "dark"],
    ["html", "class", "dark"],
    ["html", "style", "color-scheme: dark"],
  ]) {
    await page
      .locator(selector)
      .evaluate((element, [key, text]) => element.setAttribute(key, text), [name, value]);
    await expect.poll(() => surfaceOf(figure)).toBe(DARK);
    await page.locator(selector).evaluate((element, key) => element.removeAttribute(key), name);
    await expect.poll(() => surfaceOf(figure)).toBe(LIGHT);
  }
  await figure.evaluate((lab) => lab.setAttribute("theme", "dark"));
  await expect.poll(() => surfaceOf(figure)).toBe(DARK);
});

test("styles and typing stay on their own side, but variables and parts reach in", async ({
  host,
  page,
}) => {
  const figure =
    await host(`<style>* { text-transform: uppercase } evict-lab { --evict-surface: rgb(1, 2, 3) }
    evict-lab::part(transport) { display: none }</style>
    <script>heard = []; addEventListener("keydown", (event) => heard.push(event.key))</script>${tag('controls="hz"')}`);
  await expect(figure.locator("label")).toHaveCSS("text-transform", "none");
  expect(await surfaceOf(figure)).toBe("rgb(1, 2, 3)");
  await expect(figure.locator(".transport")).toBeHidden();
  await figure.getByRole("textbox").pressSequentially("s/");
  expect(
    await page.evaluate("[heard, document.styleSheets.length, document.adoptedStyleSheets.length]"),
  ).toEqual([[], 1, 0]);
});

test("attributes are live, and a bad one is explained in place until it is mended", async ({
  host,
  site,
}) => {
  const figure = await host(tag('views="stats"'));
  const set = (name, value) =>
    figure.evaluate((lab, [key, text]) => lab.setAttribute(key, text), [name, value]);
  await seek(figure, 3);
  await set("hz", "100");
  await set("lang", "zh");
  await expect(figure).toContainText("命中率");
  expect(await figure.evaluate((lab) => [lab.frame.time, lab.frame.settings.hz.value])).toEqual([
    3, 100,
  ]);

  await set("lang", "en");
  const huge = JSON.stringify({
    format: 1,
    duration: "1h",
    streams: [{ name: "k", keys: 9e7, preload: 9e7, rate: 1 }],
  });
  for (const [name, value, message] of [
    ["maxmemory-polcy", "allkeys-lru", "maxmemory-policy"],
    ["hz", "often", "often"],
    ["views", "keyz", "one of"],
    ["compare", "hz=1", "two to four"],
    ["scenario", "ttl-avalanch", "ttl-avalanche"],
    ["scenario", site.add("broken.json", '{"format": 1,\n oops'), "2"],
    ["scenario", huge, "keys"],
  ]) {
    await set(name, value);
    await expect(figure).toHaveAttribute("state", "error");
    await expect(figure.getByRole("alert")).toContainText(message);
    await figure.evaluate((lab, key) => lab.removeAttribute(key), name);
    await expect(figure).toHaveAttribute("state", "ready");
  }
});

test("the iframe page takes options from its URL, but never a handler", async ({ page, site }) => {
  await page.goto(
    site.url("embed.html?scenario=cache-in-motion&hz=25&onclick=alert(1)&style=color:red#lang=zh"),
  );
  const figure = page.locator("evict-lab");
  await expect(figure.getByRole("button", { name: "播放" })).toBeVisible();
  expect(await figure.evaluate((lab) => lab.getAttributeNames())).toEqual([
    "scenario",
    "hz",
    "lang",
    "state",
  ]);
});

test("a static SVG holds the figure's keys and words as plain shapes", async ({ host, page }) => {
  const figure = await host(tag('label="A <cache> & more"'));
  await seek(figure, 10);
  const found = await page.evaluate(() => {
    const svg = new DOMParser().parseFromString(
      document.querySelector("evict-lab").toSvg(),
      "image/svg+xml",
    );
    return {
      tags: [...new Set([...svg.querySelectorAll("*")].map((part) => part.tagName))].sort(),
      paths: svg.querySelectorAll("path").length,
      text: svg.documentElement.textContent,
    };
  });
  expect(found.tags).toEqual(["g", "path", "rect", "svg", "text", "title"]);
  expect(found.paths).toBeGreaterThan(400);
  expect(found.text).toContain("A <cache> & more");
  expect(found.text).toContain("Hit ratio");
});
