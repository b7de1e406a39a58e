import { defineConfig } from "vitest/config";
import { findChromium, NO_CHROMIUM } from "./scripts/chromium";

const hasBrowser = findChromium() !== undefined;
if (!hasBrowser) console.warn(`The browser tests are left out. ${NO_CHROMIUM}`);

// `npm run test:clients` installs the real clients, and runs their tests alone.
const hasClients = process.env.SEATWISE_TEST_ONLY === "clients";

export default defineConfig({
  test: {
    include: [hasClients ? "test/clients/*.test.ts" : "test/**/*.test.ts"],
    exclude: [...(hasBrowser ? [] : ["test/browser/**"]), ...(hasClients ? [] : ["test/clients/**"])],
    globalSetup: ["test/support/global-setup.ts"],
    setupFiles: ["test/support/setup.ts"],
    testTimeout: hasClients ? 600_000 : 120_000,
    hookTimeout: 120_000,
  },
});
