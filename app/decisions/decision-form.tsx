"use client";
import { type FormEvent, type ReactNode, startTransition, useActionState } from "react";
import { decide, type Outcome } from "./decide";

interface Props {
  /** What the decision is about. */
  fields: Record<string, string>;
  /** Labels by action. */
  buttons: Record<string, string>;
  /** Inputs before the reason. */
  children?: ReactNode;
}

export function DecisionForm({ fields, buttons, children }: Props) {
  const [outcome, save, isSaving] = useActionState(async (previous: Outcome | null, sent: Submission) => {
    const result = await decide(previous, sent.data);
    if (result.isSaved) sent.form.reset();
    return result;
  }, null);
  // Not the form's `action`, which would also clear what was typed when the decision is refused.
  const submit = (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    const form = event.currentTarget;
    const data = new FormData(form, (event.nativeEvent as SubmitEvent).submitter);
    if (!isSaving) startTransition(() => save({ form, data }));
  };
  const actions = Object.entries(buttons);
  return (
    <form onSubmit={submit} className="flex flex-wrap items-center gap-2 max-sm:*:[input]:grow print:hidden">
      {Object.entries(fields).map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
      {children}
      <input
        name="reason"
        required
        maxLength={1000}
        aria-label="Reason"
        placeholder="Reason"
        autoComplete="off"
        className="field grow basis-48"
      />
      {/* Enter presses a form's first button. Where there is a choice, it must not choose. */}
      {actions.length > 1 && <button type="submit" disabled hidden />}
      <span className="flex gap-2">
        {actions.map(([action, label]) => (
          <button key={action} type="submit" name="action" value={action} className="button">
            {label}
          </button>
        ))}
      </span>
      <output className={`text-xs empty:sr-only ${outcome?.isSaved ? "text-good" : "basis-full text-bad"}`}>
        {isSaving ? null : outcome?.message}
      </output>
    </form>
  );
}

interface Submission {
  form: HTMLFormElement;
  data: FormData;
}
