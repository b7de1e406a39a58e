import { build } from "esbuild";
import { COMMAND_NAMES } from "../cli/command-names";
import { dependencies } from "../package.json";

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
