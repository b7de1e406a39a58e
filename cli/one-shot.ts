import { setFlagsFromString } from "node:v8";

/**
 * V8's defaults suit a process that runs for long. One that reads a gigabyte and ends would spend a fifth of its time
 * optimising code that is soon done with, and growing its young heap step by step. Node 20's V8 alone has the last flag.
 */
export function tuneForOneShot(): void {
  setFlagsFromString("--no-turbo-inlining --semi-space-growth-factor=16");
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=1000000");
}
