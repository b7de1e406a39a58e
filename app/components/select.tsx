"use client";
import { usePathname, useRouter, useSearchParams } from "next/navigation";
import { startTransition, useOptimistic } from "react";
import { addressOf, type Changes } from "./address";

export interface Option {
  value: string;
  label: string;
}

/** Changes parameters of the address. A changed list starts again at its first page. */
export function useChangeAddress(): (changes: Changes) => void {
  const [router, path, search] = [useRouter(), usePathname(), useSearchParams()];
  return (changes) =>
    router.push(addressOf(path, { ...Object.fromEntries(search), page: null, ...changes }), { scroll: false });
}

interface Props {
  name: string;
  label: string;
  value: string | undefined;
  options: Option[];
  /** The label of having no choice. */
  none?: string;
}

/** A choice that lives in the address. */
export function Select({ name, label, value = "", options, none }: Props) {
  const change = useChangeAddress();
  const [shown, show] = useOptimistic(value);
  const choose = (chosen: string) =>
    startTransition(() => {
      show(chosen);
      change({ [name]: chosen });
    });
  return (
    <select
      aria-label={label}
      value={shown}
      onChange={(event) => choose(event.target.value)}
      className={`field max-w-52 truncate field-sizing-content ${none && shown ? "border-accent" : ""}`}
    >
      {none && <option value="">{none}</option>}
      {value && !options.some((option) => option.value === value) && <option>{value}</option>}
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}
