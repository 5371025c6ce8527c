// Every test gets the built site under a sub-path on loopback, and fails on a console error or a
// request to any other host.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, resolve } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export const DIST = resolve(import.meta.dirname, "../../web/dist");
const SUB_PATH = "/some/folder/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export interface Site {
  url(path: string): string;
  /** Serves one more file, and returns its URL. */
  add(path: string, body: string, headers?: Record<string, string>): string;
  close(): void;
}

export async function serveSite(): Promise<Site> {
  const added = new Map<string, { body: string; headers?: Record<string, string> }>();
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const path = pathname.startsWith(SUB_PATH) ? pathname.slice(SUB_PATH.length) : "missing";
    const body = added.get(path)?.body ?? (await readFile(resolve(DIST, path)).catch(() => null));
    const type = `${TYPES[extname(path)] ?? "text/plain"}; charset=utf-8`;
    response.writeHead(body === null ? 404 : 200, {
      "content-type": type,
      ...added.get(path)?.headers,
    });
    response.end(body ?? "");
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const url = (path: string) =>
    `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}${path}`;
  return {
    url,
    add(path, body, headers) {
      added.set(path, { body, headers });
      return url(path);
    },
    close: () => void server.close().closeAllConnections(),
  };
}

/** An author's page: their HTML, and the one script. */
export function hostPage(body: string, script = "evictlab.js"): string {
  return `<!doctype html><html lang="en"><title>Host</title><link rel="icon" href="favicon.svg">
    <script defer src="${script}"></script><main><h1>Host</h1>${body}</main></html>`;
}

export const test = base.extend<{
  site: Site;
  /** What went wrong so far. A test that expects something to empties it. */
  problems: string[];
  /** Opens an author's page, and returns its first figure once that has loaded or failed. */
  host: (body: string, headers?: Record<string, string>) => Promise<Locator>;
}>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this.
  site: async ({}, use) => {
    const site = await serveSite();
    await use(site);
    site.close();
  },
  problems: [
    async ({ page }, use) => {
      const problems: string[] = [];
      page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
      page.on("pageerror", (error) => problems.push(String(error)));
      page.on("request", (request) => {
        if (!/^(http:\/\/127\.0\.0\.1:|file:|blob:|data:)/.test(request.url()))
          problems.push(request.url());
      });
      await use(problems);
      expect(problems).toEqual([]);
    },
    { auto: true },
  ],
  host: ({ page, site }, use) =>
    use(async (body, headers) => {
      await page.goto(site.add("host.html", hostPage(body), headers));
      const figure = page.locator("evict-lab").first();
      await expect(figure).toHaveAttribute("state", /ready|error/);
      return figure;
    }),
});

export { expect };

export const timeOf = (figure: Locator): Promise<number> =>
  figure.evaluate((lab) => lab.frame.time);

export const totalsOf = (figure: Locator, run = 0) =>
  figure.evaluate((lab, index) => lab.frames[index].totals, run);

/** Seeks, and waits until the figure has drawn that moment. */
export async function seek(figure: Locator, seconds: number): Promise<void> {
  await figure.evaluate(
    (lab, time) =>
      new Promise((arrived) => {
        lab.addEventListener("evict-update", arrived, { once: true });
        lab.scrollIntoView({ block: "nearest" });
        lab.seek(time);
      }),
    seconds,
  );
}

export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.failureSummary} ${node.html}`),
  );
  expect(found).toEqual([]);
}

export async function expectNoSidewaysScroll(page: Page): Promise<void> {
  expect(
    await page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
  ).toBeLessThanOrEqual(0);
}
