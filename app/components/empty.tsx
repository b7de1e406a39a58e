import type { ReactNode } from "react";

interface Props {
  title: string;
  level?: "h1" | "h2";
  children: ReactNode;
}

/** Stands where there is nothing to show, and says how to get something. */
export function Empty({ title, level: Heading = "h2", children }: Props) {
  return (
    <section className="card px-5 py-12 text-center">
      <Heading className="text-base font-semibold">{title}</Heading>
      <div className="mx-auto mt-2 max-w-xl space-y-4 leading-relaxed text-soft">{children}</div>
    </section>
  );
}
