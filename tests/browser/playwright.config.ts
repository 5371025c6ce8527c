import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const chromium =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();

// Nothing is timed, so the limits only have to outlast a loaded machine.
export default defineConfig({
  outputDir: "../../build/browser-tests",
  timeout: 180_000,
  expect: { timeout: 45_000 },
  workers: 2,
  fullyParallel: true,
  reporter: "line",
  use: { viewport: { width: 1280, height: 900 }, launchOptions: { executablePath: chromium } },
});
