import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { catalogue } from "../engine/referee";
import type { Color } from "../state/schema";
import { title } from "../state/words";

const ICONS = {
  first: "M7 6v12M18 6l-7 6 7 6",
  back: "M15 6l-7 6 7 6",
  next: "M9 6l7 6-7 6",
  last: "M17 6v12M6 6l7 6-7 6",
  close: "M6 6l12 12M18 6L6 18",
  open: "M3 7a2 2 0 012-2h4l2 2.5h8a2 2 0 012 2V17a2 2 0 01-2 2H5a2 2 0 01-2-2z",
  save: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 19.5h14",
  link: "M10 14a4 4 0 005.7 0l3-3A4 4 0 0013 5.3l-1 1M14 10a4 4 0 00-5.7 0l-3 3a4 4 0 005.7 5.7l1-1",
  settings: "M4 8h9m4 0h3M4 16h3m4 0h9M13 8a2 2 0 104 0 2 2 0 00-4 0M7 16a2 2 0 104 0 2 2 0 00-4 0",
  add: "M12 6v12M6 12h12",
};

type ButtonProps = {
  onClick(): void;
  isOff?: boolean;
  kind?: string;
  label?: string;
  children: ComponentChildren;
};

/** One that is off can still hold the focus, so that a keyboard does not lose its place. */
export function Button({ onClick, isOff, kind, label, children }: ButtonProps) {
  return (
    <button
      type="button"
      class={kind}
      aria-label={label}
      title={label}
      aria-disabled={isOff}
      onClick={() => isOff || onClick()}
    >
      {children}
    </button>
  );
}

type IconButtonProps = Omit<ButtonProps, "children"> & {
  icon: keyof typeof ICONS;
  label: string;
  text?: string;
};

export function IconButton({ icon, text, ...button }: IconButtonProps) {
  return (
    <Button kind="icon" {...button}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
      {text && <span>{text}</span>}
    </Button>
  );
}

export type Options<T> = (readonly [value: T, text: string])[];
type ChoiceProps<T> = { label: string; options: Options<T>; value: T; onChange(value: T): void };

export const named = (names: string[]): Options<string> => names.map((name) => [name, title(name)]);
export const RULES = named(catalogue.rules.map(({ name }) => name));
export const SIDES: Options<number> = catalogue.sides.map((side) => [side, `${side}×${side}`]);
export const COLORS: Options<Color> = [
  ["black", "Black"],
  ["white", "White"],
];

export function Select<T>({ label, options, value, onChange }: ChoiceProps<T>) {
  const choose = (event: Event) => {
    const chosen = options[(event.currentTarget as HTMLSelectElement).selectedIndex];
    if (chosen) onChange(chosen[0]);
  };
  return (
    <label class="field">
      <span>{label}</span>
      <select aria-label={label} value={options.findIndex((option) => option[0] === value)} onChange={choose}>
        {options.map(([, text], index) => (
          <option key={text} value={index}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Switch<T>({ label, options, value, onChange }: ChoiceProps<T>) {
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="switch">
        {options.map(([option, text]) => (
          <button key={text} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
            {text}
          </button>
        ))}
      </div>
    </fieldset>
  );
}

export function Dot({ color }: { color: Color | null }) {
  return <span class={`dot ${color ?? "unsettled"}`} role="img" aria-label={color ?? "no colour yet"} />;
}

export function Dialog({
  heading,
  onClose,
  children,
}: {
  heading: string;
  onClose(): void;
  children: ComponentChildren;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    return () => queueMicrotask(() => opener?.focus({ preventScroll: true }));
  }, []);
  return (
    <dialog ref={dialog} aria-label={heading} onClose={onClose}>
      <header>
        <h2>{heading}</h2>
        <IconButton icon="close" label="Close" onClick={onClose} />
      </header>
      {children}
    </dialog>
  );
}

/** Whether `event` is meant for a field or a dialog, and not for the page. */
function isForControl(event: Event): boolean {
  return event.target instanceof Element && event.target.closest("input, textarea, select, dialog") !== null;
}

/** Runs an action for each of its keys that nothing with the focus has a use for. */
export function useKeys(actions: Record<string, () => void>) {
  const latest = useRef(actions);
  latest.current = actions;
  // A plain effect waits for the next paint, and would miss a key that is pressed before it.
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const action = latest.current[event.key];
      const isModified = event.altKey || event.ctrlKey || event.metaKey;
      if (!action || isModified || event.defaultPrevented || isForControl(event)) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

type StepperProps = { at: number; end: number; go(at: number): void };

/** Buttons and keys that step from 0 to `end`. */
export function Stepper({ at, end, go }: StepperProps) {
  const to = (wanted: number) => () => wanted !== at && wanted >= 0 && wanted <= end && go(wanted);
  const [first, back, next, last] = [to(0), to(at - 1), to(at + 1), to(end)];
  useKeys({ Home: first, ArrowLeft: back, ",": back, ArrowRight: next, ".": next, End: last });
  return (
    <div class="stepper">
      <IconButton icon="first" label="To the start" isOff={at === 0} onClick={first} />
      <IconButton icon="back" label="Back" isOff={at === 0} onClick={back} />
      <IconButton icon="next" label="Forward" isOff={at >= end} onClick={next} />
      <IconButton icon="last" label="To the end" isOff={at >= end} onClick={last} />
    </div>
  );
}
