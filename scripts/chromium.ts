import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** The machine's own browser. None is ever downloaded. */
export function launchChromium(): Promise<Browser> {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  const executablePath = process.env.SEATWISE_TEST_CHROMIUM ?? onPath;
  // With no path, Playwright looks where Chrome installs itself on this system.
  return chromium.launch(executablePath ? { executablePath } : { channel: "chrome" });
}
