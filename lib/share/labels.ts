// What stands in for a path that must not be shown or kept.
import type { Source } from "../model";
import { shortHashOf } from "../util";

export const SHARED_LABEL = /^shared\/[0-9a-z]{1,11}$/;
const FORGOTTEN = "forgotten/";

export const isImported = ({ path }: Pick<Source, "path">): boolean => SHARED_LABEL.test(path);

/** The same in every share file, whoever passes it on. */
export const sharedLabel = (source: Pick<Source, "machine" | "path">): string =>
  isImported(source) ? source.path : `shared/${shortHashOf(`${source.machine} ${source.path}`)}`;

/** A file whose facts were all forgotten is remembered under this, so that it is not read again. */
export const forgottenPath = (path: string): string =>
  path.startsWith(FORGOTTEN) ? path : FORGOTTEN + shortHashOf(path);
