/** A sentence that the terminal prints too, with what stands in backticks set as code. */
export function Prose({ text }: { text: string }) {
  return text.split("`").map((part, index) =>
    index % 2 ? (
      <code key={index} className="inline-block rounded bg-wash px-1 text-ink">
        {part}
      </code>
    ) : (
      part
    ),
  );
}
