/** A line would break after its hyphens. */
const OPTION = /^--[a-z]{1,12}$/;

/** A sentence that the terminal prints too, with what stands in backticks set as code. */
export function Prose({ text }: { text: string }) {
  return text.split("`").map((part, index) =>
    index % 2 ? (
      <code
        key={index}
        className={`rounded bg-wash px-1 py-0.5 text-ink ${OPTION.test(part) ? "whitespace-nowrap" : ""}`}
      >
        {part}
      </code>
    ) : (
      part
    ),
  );
}
