import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import type { FileEdit } from "./changes";

/** With no `diff --git` line, git takes the paths from where it runs, so a workspace may lie below its repository's top. */
export const patchOf = ({ path, before, after }: FileEdit): string =>
  createTwoFilesPatch(
    before === null ? "/dev/null" : `a/${path}`,
    `b/${path}`,
    before ?? "",
    after,
    undefined,
    undefined,
    {
      context: 3,
      headerOptions: FILE_HEADERS_ONLY,
    },
  );
