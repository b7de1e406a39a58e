import type { Coverage } from "../../lib/reports/health";
import { formatCount, formatPercent } from "../../lib/text/format";
import { addressOf } from "../components/address";
import { Card, List } from "../components/card";
import { Link } from "../components/link";
import { Meter } from "../components/meter";
import { Prose } from "../components/prose";

const LISTS: Record<Coverage["key"], string> = {
  unlinked: "/launches",
  unmeasured: "/launches",
  "no-setting": "/launches",
  unpriced: "/launches",
  "lower-bound": "/launches",
  unread: "/items",
  unreviewed: "/items",
  unchecked: "/items",
};

/** A few among thousands must not read as none. */
export const shareInWords = ({ count, of }: Coverage): string =>
  count && count / of < 0.005 ? "<1%" : formatPercent(count / of);

export function CoverageCard({ coverage }: { coverage: Coverage[] }) {
  return (
    <Card title="What the figures lack" note="Each gap, and the one step that would narrow it." flush>
      <List>
        {coverage
          .toSorted((a, b) => b.count / b.of - a.count / a.of)
          .map((gap) => {
            const { key, label, count, of, step } = gap;
            const counts = `${formatCount(count)} of ${formatCount(of)}`;
            return (
              <li key={key} className="grid gap-x-8 gap-y-2 text-[13px] sm:grid-cols-[1fr_16rem]">
                <div className="min-w-0">
                  <p className={count ? "font-medium" : "text-soft"}>{label}</p>
                  {count > 0 && (
                    <p className="mt-0.5 text-xs leading-relaxed text-soft">
                      <Prose text={step} />
                    </p>
                  )}
                </div>
                <div className="grid h-5 grid-cols-[1fr_2.5rem_6.5rem] items-center gap-2 text-right tabular-nums">
                  <Meter value={count} max={of} label={label} tone="warn" />
                  <span className={count ? "font-medium" : "text-soft"}>{shareInWords(gap)}</span>
                  <span className="whitespace-nowrap text-soft">
                    {count ? (
                      <Link href={addressOf(LISTS[key], { show: key })} className="quiet-link">
                        {counts}
                      </Link>
                    ) : (
                      counts
                    )}
                  </span>
                </div>
              </li>
            );
          })}
      </List>
    </Card>
  );
}
