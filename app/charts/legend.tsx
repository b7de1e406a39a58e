import type { CSSProperties } from "react";

export interface Series {
  name: string;
  colour: string;
}

export function Legend({ series }: { series: Series[] }) {
  return (
    <ul className="flex flex-wrap gap-x-4 gap-y-1 overflow-hidden text-xs text-soft">
      {series.map(({ name, colour }) => (
        <li key={name} className="setting" style={{ "--swatch": colour } as CSSProperties}>
          {name}
        </li>
      ))}
    </ul>
  );
}
