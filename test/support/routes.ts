import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { PACKAGE_ROOT } from "../../db/package-root";

const pathsOf = (pattern) =>
  readdirSync(join(PACKAGE_ROOT, "app"), { recursive: true, encoding: "utf8" })
    .filter((file) => pattern.test(file))
    .map((file) => join("/", dirname(file)).replace(/\/\(\w+\)/g, "") || "/");

/** Taken from the folders, so that a new page is tested without being listed. */
export const PAGES = pathsOf(/(?:^|\/)page\.tsx$/);
export const ROUTES = [...PAGES, ...pathsOf(/\/route\.ts$/)];
