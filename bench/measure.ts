// Whole processes, timed from outside.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { PACKAGE_ROOT } from "../db/package-root";

export interface Call {
  program: string;
  args: string[];
  env: Record<string, string>;
}

export const seatwise = (home: string, args: string[]): Call => ({
  program: process.execPath,
  args: [join(PACKAGE_ROOT, "bin/seatwise.cjs"), ...args],
  env: { HOME: home },
});

const PEER = "ccusage@20.0.24";

export type Host = "claude" | "codex";

/** Installs it, and calls its native binary without the Node script that starts it. */
export function ccusage(home: string, host: Host, folders: string[]): Call {
  const program = join(home, `node_modules/@ccusage/ccusage-${process.platform}-${process.arch}/bin/ccusage`);
  if (!existsSync(program)) execFileSync("npm", ["install", "--silent", "--ignore-scripts", "--prefix", home, PEER]);
  chmodSync(program, 0o755);
  const env = { HOME: home, [host === "claude" ? "CLAUDE_CONFIG_DIR" : "CODEX_HOME"]: folders.join(",") };
  return { program, args: [host, "daily", "--json", "--offline", "--timezone", "UTC"], env };
}

export const start = ({ program, args, env }: Call) =>
  spawn(program, args, {
    env: { PATH: process.env.PATH, NODE_ENV: "production", TZ: "UTC", ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });

export async function timed(
  call: Call,
  watch?: (child: ChildProcess) => void,
): Promise<{ milliseconds: number; output: string }> {
  const began = performance.now();
  const child = start(call);
  watch?.(child);
  const [output, errors, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  if (code !== 0) throw new Error(`${call.args.join(" ")} exited with ${code}: ${errors}`);
  return { milliseconds: performance.now() - began, output };
}

/** Linux only. It is a run of its own, because looking takes time from the process. */
export async function peakMegabytes(call: Call): Promise<number | null> {
  if (process.platform !== "linux") return null;
  let kilobytes = 0;
  await timed(call, (child) => {
    const look = () => /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1];
    const timer = setInterval(() => {
      kilobytes = Math.max(kilobytes, Number(look() ?? 0));
    }, 3);
    child.on("exit", () => clearInterval(timer));
  });
  return kilobytes / 1024;
}
