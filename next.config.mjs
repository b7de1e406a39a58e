// Plain JavaScript, because Next reads this file at every start and would need its compiler for TypeScript.
const policy = [
  "default-src 'self'",
  "script-src 'self' 'unsafe-inline'",
  "style-src 'self' 'unsafe-inline'",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
].join("; ");

/** @type {import("next").NextConfig} */
export default {
  compress: false,
  poweredByHeader: false,
  images: { unoptimized: true },
  // `npm run typecheck` checks types. Next rewrites any tsconfig that does not extend another.
  typescript: { ignoreBuildErrors: true, tsconfigPath: "app/tsconfig.json" },
  experimental: { isrFlushToDisk: false },
  headers: async () => [{ source: "/:path*", headers: [{ key: "Content-Security-Policy", value: policy }] }],
};
