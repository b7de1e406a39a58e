// Paths in records, which may come from another machine or another operating system.

/** One spelling: forward slashes, none at the end, and lower case where the system ignores case. */
export function plainPath(path: string): string {
  const short = path.replace(/^\\\\\?\\(UNC\\)?/i, (_, share) => (share ? "\\\\" : ""));
  const isWindows = /^[a-z]:[\\/]|^\\\\|^\/mnt\/[a-z]\//i.test(short);
  const plain = isWindows ? short.replaceAll("\\", "/").toLowerCase() : short;
  return (plain.length > 1 && plain.endsWith("/") ? plain.slice(0, -1) : plain).normalize();
}

/** The path and each folder above it, nearest first. */
export function* pathAndAbove(plain: string): Generator<string> {
  for (let end = plain.length; end > 0; end = plain.lastIndexOf("/", end - 1)) yield plain.slice(0, end);
}

export const folderName = (plain: string): string => plain.slice(plain.lastIndexOf("/") + 1) || plain;

/** For two paths of this machine. */
export const isInside = (path: string, folder: string): boolean =>
  path.startsWith(folder) &&
  (path.length === folder.length || /[\\/]/.test(path.slice(folder.length - 1, folder.length + 1)));

/** A path as some hosts name their folder for it: in lower case, with a dash for all punctuation. */
export const dashed = (path: string): string => (path.toLowerCase().match(/[a-z0-9]+/g) ?? []).join("-");
