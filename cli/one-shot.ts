import { setFlagsFromString } from "node:v8";

/**
 * V8's defaults suit a process that runs for long. One that reads its files and ends would spend time optimising code
 * that is soon done with. Node 20's V8 alone has this flag.
 */
export function tuneForOneShot(): void {
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=1000000");
}
