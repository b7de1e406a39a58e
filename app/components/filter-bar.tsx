"use client";
import { useState } from "react";
import { type Option, Select, useChangeAddress } from "./select";

interface Days {
  since?: string;
  until?: string;
}

export interface FilterChoices extends Days {
  periods: (Days & { label: string })[];
  selects: { name: string; value: string | undefined; options: Option[] }[];
}

const CUSTOM = "Dates";

function DateRange({ since, until }: Days) {
  const change = useChangeAddress();
  return (
    <form
      className="flex flex-wrap items-center gap-2"
      action={(form) => change({ since: String(form.get("since")), until: String(form.get("until")) })}
    >
      <input type="date" name="since" aria-label="First day" defaultValue={since} className="field" />
      <input type="date" name="until" aria-label="Last day" defaultValue={until} className="field" />
      <button type="submit" className="button">
        Show
      </button>
    </form>
  );
}

function Period({ since, until, periods }: Omit<FilterChoices, "selects">) {
  const change = useChangeAddress();
  const days = since === until ? since : `${since ?? "…"} to ${until ?? "…"}`;
  // The dates stay open until the period changes.
  const [editing, setEditing] = useState<{ days?: string }>();
  const isEditing = editing !== undefined && editing.days === days;
  const preset = periods.find((period) => period.since === since && period.until === until);
  const choose = (label: string) => {
    const period = periods.find((one) => one.label === label);
    setEditing(label === CUSTOM ? { days } : undefined);
    if (period) change({ since: period.since, until: period.until });
  };
  return (
    <>
      <select
        aria-label="Period"
        value={isEditing ? CUSTOM : (preset?.label ?? days)}
        onChange={(event) => choose(event.target.value)}
        className={`field field-sizing-content ${days ? "border-accent" : ""}`}
      >
        {periods.map(({ label }) => (
          <option key={label}>{label}</option>
        ))}
        {!preset && <option>{days}</option>}
        <option value={CUSTOM}>Choose dates…</option>
      </select>
      {isEditing && <DateRange since={since} until={until} />}
    </>
  );
}

export function FilterBar({ selects, ...period }: FilterChoices) {
  return (
    <>
      <Period {...period} />
      {selects.map((select) => (
        <Select key={select.name} {...select} label={`Filter by ${select.name}`} none={`All ${select.name}s`} />
      ))}
    </>
  );
}
