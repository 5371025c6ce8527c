import { execFileSync } from "node:child_process";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { deflateRawSync } from "node:zlib";
import { build, type Plugin } from "vite";

export const WEB = resolve(import.meta.dirname, "..");
export const DIST = resolve(WEB, "dist");

// Browsers that have light-dark(), which the colour tokens rest on.
export const BROWSERS = ["chrome123", "firefox120", "safari17.5"];

/** Serves `import text from "NAME.wasm?QUERY"` as base64 of the compressed file. */
function compressedWasm(query: string, compress: (bytes: Buffer) => Buffer): Plugin {
  return {
    name: `wasm-${query}`,
    enforce: "pre",
    async load(id) {
      if (!id.endsWith(`.wasm?${query}`)) return null;
      const bytes = await readFile(id.slice(0, id.lastIndexOf("?")));
      return `export default "${compress(bytes).toString("base64")}"`;
    },
  };
}

// Node has no xz, but Emscripten brings Python, which has.
const XZ = `import lzma, sys
filters = [{"id": lzma.FILTER_LZMA2, "preset": 9 | lzma.PRESET_EXTREME, "dict_size": 1 << 19, "pb": 0}]
sys.stdout.buffer.write(lzma.compress(sys.stdin.buffer.read(), check=lzma.CHECK_CRC32, filters=filters))`;

// Base64 hides repeats from gzip, so the bytes are compressed first. The embed script has a budget,
// and xz saves it 20 kB over deflate even with its decoder counted.
export const deflatedWasm = compressedWasm("deflated", deflateRawSync);
export const xzWasm = compressedWasm("xz", (input) =>
  execFileSync("python3", ["-c", XZ], { input }),
);

// A byte order mark keeps the Chinese intact on a host that serves scripts with no charset.
export const markedUtf8: Plugin = {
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
    plugins: [deflatedWasm, xzWasm, markedUtf8],
    worker: { plugins: () => [deflatedWasm] },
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
