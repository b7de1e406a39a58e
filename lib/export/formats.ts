export const EXPORT_FORMATS = {
  markdown: { fileName: "proposals.md", mediaType: "text/markdown" },
  patch: { fileName: "routing.patch", mediaType: "text/x-diff" },
  toml: { fileName: "models.toml", mediaType: "application/toml" },
  command: { fileName: "routing.sh", mediaType: "text/x-shellscript" },
  csv: { fileName: "proposals.csv", mediaType: "text/csv" },
  json: { fileName: "proposals.json", mediaType: "application/json" },
} as const;

export type ExportFormat = keyof typeof EXPORT_FORMATS;
