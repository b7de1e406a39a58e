// Builds `.next/`. With `--if-stale`, only where what it is built from has changed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { buildSync } from "esbuild";

const HASH_FILE = ".next/sources-hash";
const SETTINGS = ["next.config.ts", "postcss.config.mjs", "tsconfig.json", "package-lock.json"];

/** Of the settings, the files in `app/` and all that they import. Contents count, because git rewrites files' times. */
function sourcesHash(): string {
  const { metafile } = buildSync({
    entryPoints: ["app/**/*"],
    loader: { ".css": "empty", ".svg": "empty" },
    bundle: true,
    platform: "node",
    format: "esm",
    packages: "external",
    outdir: "unwritten",
    write: false,
    metafile: true,
  });
  const hash = createHash("sha256");
  for (const file of [...SETTINGS, ...Object.keys(metafile.inputs).sort()])
    hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

function build(hash: string): void {
  rmSync(HASH_FILE, { force: true });
  const next = createRequire(import.meta.url).resolve("next/dist/bin/next");
  // Turbopack links to packages by symlink, and such a build breaks once it is packed.
  const { status } = spawnSync(process.execPath, [next, "build", "--webpack"], {
    stdio: "inherit",
    // Under a test runner NODE_ENV is "test", which Next would keep.
    env: { ...process.env, NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" },
  });
  if (status === 0) writeFileSync(HASH_FILE, hash);
  else process.exitCode = status ?? 1;
}

const hash = sourcesHash();
const isCurrent = existsSync(HASH_FILE) && readFileSync(HASH_FILE, "utf8") === hash;
if (!isCurrent || !process.argv.includes("--if-stale")) build(hash);
