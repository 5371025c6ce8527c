// Builds a site from each recipe in the documentation, exactly as written, and visits its figure.
import { execSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";

const root = resolve(__dirname, "../..");
const recipes = readFileSync(join(root, "docs/site-generators.md"), "utf8").split("\n## ");
const origin = "https://docs.example";
const markdownHome = "# Home\n\n[To the figure](expiry.md)\n";

// A recipe has no home page, so each host adds one that links to the figure.
const hosts = [
  { name: "MkDocs Material", output: "site", home: ["docs/index.md", markdownHome] },
  { name: "VitePress", output: ".vitepress/dist", home: ["index.md", markdownHome] },
  { name: "Docusaurus", output: "build", home: ["docs/index.md", markdownHome] },
  {
    name: "Sphinx",
    output: "_build",
    home: ["index.rst", "Home\n====\n\n.. toctree::\n\n   To the figure <expiry>\n"],
    fromDisk: true,
  },
];

function buildSite({ name, home, output }) {
  const recipe = recipes.find((section) => section.startsWith(name));
  // Below build/hosts, where the generators' npm packages are installed.
  const site = join(root, "build/hosts/sites", name.replace(" ", "-"));
  rmSync(site, { recursive: true, force: true });

  const files = [...recipe.matchAll(/^`(\S+)`:\n\n```\w+\n(.*?)^```/gms)].map((m) => m.slice(1));
  for (const [path, text] of [...files, home, ["package.json", "{}"]]) {
    mkdirSync(dirname(join(site, path)), { recursive: true });
    writeFileSync(join(site, path), text);
  }
  const scriptFolder = recipe.match(/Copy `evictlab.js` to `(\S+)`/)[1];
  cpSync(join(root, "web/dist/evictlab.js"), join(site, scriptFolder, "evictlab.js"));
  execSync(recipe.match(/Build with `(.+)`/)[1], { cwd: site, stdio: "pipe" });
  return join(site, output);
}

function serve(context, folder) {
  return context.route(`${origin}/guide/**`, (route) => {
    const path = join(folder, new URL(route.request().url()).pathname.slice("/guide/".length));
    const file = [join(path, "index.html"), path].find((candidate) => existsSync(candidate));
    return route.fulfill(file ? { path: file } : { status: 404 });
  });
}

async function expectRunningFigure(page) {
  const figure = page.locator("evict-lab");
  await expect(figure).toHaveAttribute("state", "ready");
  await figure.scrollIntoViewIfNeeded();
  const text = () => figure.ariaSnapshot();
  await expect.poll(text).not.toBe(await text());
}

for (const host of hosts) {
  test(`${host.name} shows a running figure`, async ({ context, page }, { outputDir }) => {
    const folder = buildSite(host);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => {
      if (/hydration/i.test(message.text())) errors.push(message.text());
    });
    await serve(context, folder);
    const home = host.fromDisk ? pathToFileURL(join(folder, "index.html")) : `${origin}/guide/`;
    await page.goto(`${home}`, { waitUntil: "networkidle" });
    await page.evaluate(() => Object.assign(window, { firstDocument: true }));

    await test.step("after following a link", async () => {
      await page.getByRole("link", { name: "To the figure" }).first().click();
      await expectRunningFigure(page);
      expect(await page.evaluate(() => "firstDocument" in window)).toBe(!host.fromDisk);
    });
    await test.step("after going back and forward", async () => {
      await page.goBack();
      await expect(page.locator("evict-lab")).toHaveCount(0);
      await page.goForward();
      await expectRunningFigure(page);
    });
    await test.step("after loading the page itself", async () => {
      await page.reload();
      await expectRunningFigure(page);
    });
    await page.screenshot({ path: join(outputDir, "page.png") });
    expect(errors).toEqual([]);
  });
}
