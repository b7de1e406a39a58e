#!/usr/bin/env node
// Old syntax only, so that an unsupported Node gets a sentence and not a syntax error.
const version = process.versions.node.split(".").map(Number);

if (process.argv[2] === "hook" && process.argv[3] !== "--help") {
  // A hook runs on every event of every agent, so it loads nothing else.
  require("../dist/recorder.cjs");
} else if (version[0] < 20 || (version[0] === 20 && version[1] < 19)) {
  console.error(`Seatwise needs Node 20.19 or newer, and this is ${process.versions.node}.`);
  process.exitCode = 1;
} else {
  require("../dist/cli.cjs");
}
