import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../build/hosts/results",
  // Each test starts with a production build.
  timeout: 600_000,
  expect: { timeout: 30_000 },
  workers: 1,
  reporter: "list",
  use: {
    launchOptions: {
      executablePath: process.env.CHROMIUM,
      // The sites are answered from disk, and their themes' web fonts are not fetched.
      args: ["--host-resolver-rules=MAP * ~NOTFOUND"],
    },
  },
});
