import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import { ADAPTERS } from "../adapters";
import { COMMAND_NAMES } from "../cli/command-names";
import { pluginFolder } from "../ingest/trials/installing";
import { dependencies, version } from "../package.json";

// CommonJS starts faster than modules do, and what a command does not import is never evaluated.
await build({
  entryPoints: {
    cli: "cli/main.ts",
    ...Object.fromEntries(COMMAND_NAMES.map((name) => [name, `cli/commands/${name}.ts`])),
    recorder: "cli/recorder.ts",
    "read-worker": "cli/read-worker.ts",
    "ingest-worker": "server/ingest-worker.ts",
  },
  outdir: "dist",
  outExtension: { ".js": ".cjs" },
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  mainFields: ["module", "main"],
  external: Object.keys(dependencies),
  define: { "import.meta.dirname": "__dirname" },
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  logLevel: "warning",
});

// A client copies a plugin elsewhere, so each holds its own copy of the hook, which needs nothing but Node.
const script = "seatwise-hook.cjs";
for (const host of ADAPTERS.hosts) {
  const files = host.coin?.calls?.plugin.files({ version, script });
  for (const [name, text] of Object.entries(files ?? {})) {
    const path = join(pluginFolder(host), name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
  if (files) copyFileSync("dist/recorder.cjs", join(pluginFolder(host), script));
}
