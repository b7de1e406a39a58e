import { spawn } from "node:child_process";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { enter } from "../../scripts/enter";
import { BIN } from "./seatwise";

/** Runs `seatwise serve` (or `demo`) on a free port, until `stop`. */
export async function startServer(args, { command = "serve", env = {}, bin = BIN, port = ["--port", "0"] } = {}) {
  const child = spawn(process.execPath, [bin, command, "--no-open", ...port, ...args], {
    env: { ...process.env, ...env },
    cwd: tmpdir(),
  });
  const exited = once(child, "exit");
  let output = "";
  const printed = await new Promise<string>((resolve, reject) => {
    const hear = (bytes) => {
      output += bytes;
      const found = /(http:\/\/127\.0\.0\.1:\S+)\s/.exec(output);
      if (found) resolve(found[1]);
    };
    child.stdout.on("data", hear);
    child.stderr.on("data", hear);
    exited.then(([code]) => reject(new Error(`The server exited ${code}: ${output}`)));
  });
  return { ...(await enter(printed)), printed, output: () => output, stop: () => child.kill() && exited };
}
