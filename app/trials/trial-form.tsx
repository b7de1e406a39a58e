"use client";
import { type FormEvent, type ReactNode, startTransition, useActionState } from "react";
import { Prose } from "../components/prose";
import { changeTrial } from "./change-trial";

interface Props {
  fields: Record<string, string>;
  button: string;
  /** Which trial, for a screen reader. */
  of: string;
  children?: ReactNode;
}

const NO_ANSWER = "Not saved: the server did not answer.";

export function TrialForm({ fields, button, of, children }: Props) {
  const [refusal, send, isSending] = useActionState((_: string | null, typed: FormData) => {
    // A choice of class is several fields in one.
    const chosen = new URLSearchParams(String(typed.get("class") ?? ""));
    return changeTrial({ ...fields, ...Object.fromEntries([...typed, ...chosen]) }).catch(() => NO_ANSWER);
  }, null);
  // Not the form's `action`, which would also clear what was typed when the trial is refused.
  const submit = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const typed = new FormData(event.currentTarget);
    if (!isSending) startTransition(() => send(typed));
  };
  return (
    <form onSubmit={submit} className="flex flex-wrap items-center gap-x-3 gap-y-2 print:hidden">
      {children}
      <button type="submit" className="button">
        {button}
        <span className="sr-only">: {of}</span>
      </button>
      <output className="basis-full text-xs text-bad empty:sr-only">
        {refusal && !isSending && <Prose text={refusal} />}
      </output>
    </form>
  );
}
