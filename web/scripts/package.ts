// Fills package/, which is what `npm pack` ships. The WASM engines must have been built first.

import { execFileSync } from "node:child_process";
import { copyFile, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import { build } from "vite";
import { BROWSERS, deflatedWasm, markedUtf8, WEB, xzWasm } from "./bundle.ts";

const PACKAGE = resolve(WEB, "package");
const PUBLIC_TYPES = ["api", "module", "reports", "types"];

// The element's script needs a document, and a site's generator imports it on the server too.
const ELEMENT = `if (typeof customElements !== "undefined") import("./evictlab.js");\n`;

async function bundle(entry: string, file: string, format: "es" | "iife"): Promise<void> {
  await build({
    configFile: false,
    root: WEB,
    logLevel: "warn",
    plugins: [deflatedWasm, xzWasm, markedUtf8],
    build: {
      outDir: PACKAGE,
      emptyOutDir: false,
      target: BROWSERS,
      reportCompressedSize: false,
      lib: { entry, name: "evictlab", formats: [format], fileName: () => file },
    },
  });
}

async function copyDeclarations(): Promise<void> {
  const folder = await mkdtemp(resolve(tmpdir(), "evictlab-types-"));
  const emit = ["--noEmit", "false", "--noCheck", "--declaration", "--emitDeclarationOnly"];
  execFileSync("tsc", [...emit, "--rootDir", "..", "--outDir", folder], {
    cwd: WEB,
    stdio: "inherit",
  });
  for (const name of PUBLIC_TYPES) {
    await copyFile(
      resolve(folder, `web/src/engine/${name}.d.ts`),
      resolve(PACKAGE, `${name}.d.ts`),
    );
  }
  await rm(folder, { recursive: true });
}

await rm(PACKAGE, { recursive: true, force: true });
await bundle("src/engine/api.ts", "api.js", "es");
await bundle("src/evictlab.ts", "evictlab.js", "iife");
await writeFile(resolve(PACKAGE, "element.js"), ELEMENT);
await writeFile(resolve(PACKAGE, "element.d.ts"), "export {};\n");
await copyFile(resolve(WEB, "../LICENSE"), resolve(PACKAGE, "LICENSE"));
await copyDeclarations();
