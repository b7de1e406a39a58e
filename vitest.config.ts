import { defineConfig } from "vitest/config";
import { findChromium, NO_CHROMIUM } from "./scripts/chromium";

const hasBrowser = findChromium() !== undefined;
if (!hasBrowser) console.warn(`The browser tests are left out. ${NO_CHROMIUM}`);

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: hasBrowser ? [] : ["test/browser/**"],
    globalSetup: ["test/support/global-setup.ts"],
    setupFiles: ["test/support/setup.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
