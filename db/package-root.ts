import { join } from "node:path";

/** This file and the bundles in `dist/` are both one folder below it. */
export const PACKAGE_ROOT = join(import.meta.dirname, "..");
