import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import zopfli from "@gfx/zopfli";
import { build, type Plugin } from "vite";

export const WEB = resolve(import.meta.dirname, "..");
export const DIST = resolve(WEB, "dist");

// Browsers that have light-dark(), which the colour tokens rest on.
export const BROWSERS = ["chrome123", "firefox120", "safari17.5"];

// Base64 hides repeats from gzip, so the bytes are deflated first. Zopfli beats zlib by 5%.
export const deflatedWasm: Plugin = {
  name: "deflated-wasm",
  enforce: "pre",
  async load(id) {
    if (!id.endsWith(".wasm?deflated")) return null;
    const bytes = await readFile(id.slice(0, id.lastIndexOf("?")));
    const deflated = await zopfli.deflateAsync(bytes, { numiterations: 2 });
    return `export default "${Buffer.from(deflated).toString("base64")}"`;
  },
};

// A byte order mark keeps the Chinese intact on a host that serves scripts with no charset.
const markedUtf8: Plugin = {
  name: "marked-utf8",
  generateBundle(_, files) {
    for (const file of Object.values(files)) {
      if (file.type === "chunk") file.code = `\uFEFF${file.code}`;
    }
  },
};

/**
 * Bundles `entry`, a path from web/, as the classic script dist/NAME.js. The style sheets that it
 * imports become dist/NAME.css. Unlike a module, a classic script loads from file://.
 */
export async function bundle(entry: string, name: string): Promise<void> {
  await build({
    configFile: false,
    root: WEB,
    logLevel: "warn",
    plugins: [deflatedWasm, markedUtf8],
    build: {
      outDir: DIST,
      emptyOutDir: false,
      target: BROWSERS,
      reportCompressedSize: false,
      lib: {
        entry,
        name: "evictlab",
        formats: ["iife"],
        fileName: () => `${name}.js`,
        cssFileName: name,
      },
    },
  });
}

/** Writes a file of the site, by its path from dist/. */
export async function publish(path: string, text: string): Promise<void> {
  const file = resolve(DIST, path);
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, text);
}
