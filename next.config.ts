// Only the build reads this file. The server takes the config that the build saved.
import type { NextConfig } from "next";

const policy = [
  "default-src 'self'",
  "script-src 'self' 'unsafe-inline'",
  "style-src 'self' 'unsafe-inline'",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
].join("; ");

export default {
  compress: false,
  poweredByHeader: false,
  images: { unoptimized: true },
  // `npm run typecheck` checks types. Next rewrites any tsconfig that does not extend another.
  typescript: { ignoreBuildErrors: true, tsconfigPath: "app/tsconfig.json" },
  experimental: { isrFlushToDisk: false },
  // Next takes the icon's link away between two pages, and a browser then asks for the usual name.
  rewrites: async () => [{ source: "/favicon.ico", destination: "/icon.svg" }],
  headers: async () => [{ source: "/:path*", headers: [{ key: "Content-Security-Policy", value: policy }] }],
} satisfies NextConfig;
