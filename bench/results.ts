import { figure, table } from "../cli/terminal/table";
import { print } from "../cli/terminal/text";
import { median } from "../lib/stats/quantile";
import { formatCount } from "../lib/text/format";
import { addTo } from "../lib/util";

/** Samples by name. Each is printed as its median, and as a ratio to the baseline of its table. */
export class Results {
  readonly #samples = new Map<string, number[]>();

  add(name: string, sample: number | null): void {
    if (sample !== null) addTo(this.#samples, name, sample);
  }

  print(title: string, unit: string, baseline?: string): void {
    const base = median(this.#samples.get(baseline ?? "") ?? []);
    const rangeOf = (samples: number[]) => `${formatCount(Math.min(...samples))}–${formatCount(Math.max(...samples))}`;
    print(
      table(
        [...this.#samples],
        [
          { title, cell: ([name]) => name },
          figure(unit, ([, samples]) => formatCount(median(samples))),
          figure("Range", ([, samples]) => (samples.length > 1 ? rangeOf(samples) : null)),
          figure("Ratio", ([, samples]) => (base ? ((median(samples) ?? 0) / base).toFixed(3) : null)),
        ],
      ),
      "",
    );
  }
}
