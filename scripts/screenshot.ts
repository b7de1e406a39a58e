// Makes docs/retro.png from the demo. Build first.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { PACKAGE_ROOT } from "../db/package-root";
import { launchChromium } from "./chromium";

const WIDTH = 1280;
const MARGIN = 12;

const demo = spawn(process.execPath, [join(PACKAGE_ROOT, "bin/seatwise.cjs"), "demo", "--port", "0", "--no-open"], {
  stdio: ["ignore", "pipe", "inherit"],
});
process.on("exit", () => demo.kill());

async function addressOfDemo(): Promise<string> {
  for await (const line of createInterface(demo.stdout)) {
    const address = /http:\S+/.exec(line)?.[0];
    if (address) return address;
  }
  throw new Error("The demo did not start.");
}

const address = await addressOfDemo();
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: WIDTH, height: 1600 }, deviceScaleFactor: 1.5 });
await page.goto(address);
await page.locator(".recharts-bar-rectangle path").first().waitFor();
const table = await page.getByRole("table").evaluate((element) => element.getBoundingClientRect().bottom);
await page.screenshot({
  path: join(PACKAGE_ROOT, "docs/retro.png"),
  clip: { x: 0, y: 0, width: WIDTH, height: table + MARGIN },
});
await browser.close();
demo.kill();
