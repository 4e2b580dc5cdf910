import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { HallOfFame } from "../play/HallOfFame";
import { NewGame } from "../play/NewGame";
import { Play } from "../play/Play";
import { isReading, openFile, openText } from "../state/files";
import { switchTo } from "../state/navigation";
import { complain, dismiss, inform, notice } from "../state/notice";
import { mode } from "../state/preferences";
import { Mode } from "../state/schema";
import { setUp } from "../state/study";
import { title } from "../state/words";
import { Analyse } from "../study/Analyse";
import { Review } from "../study/Review";
import { SetUp } from "../study/SetUp";
import { Solve } from "../study/Solve";
import { Button, IconButton, useKeys } from "./controls";
import { closeDialog, dialog, show } from "./dialogs";
import { Open } from "./Open";
import { Save } from "./Save";
import { Settings } from "./Settings";

const USES = { play: Play, analyse: Analyse, solve: Solve, review: Review };
const DIALOGS = { new: NewGame, fame: HallOfFame, open: Open, save: Save, settings: Settings };
const NOTICE_MILLISECONDS = 7000;

async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    inform("The link to this position is copied.");
  } catch {
    complain("The link cannot be copied", "take it from the address bar");
  }
}

function take(data: DataTransfer | null) {
  const [file, text] = [data?.files[0], data?.getData("text")];
  if (file) openFile(file);
  else if (text) openText(text);
  closeDialog();
}

/** Opens what is dropped or pasted anywhere, and tells whether something is being dragged. */
function useDrops(): boolean {
  const [isDragging, setDragging] = useState(false);
  useLayoutEffect(() => {
    // Text that is dragged within the page is a slip of the mouse.
    addEventListener("dragstart", (event) => event.preventDefault());
    addEventListener("dragover", (event) => {
      event.preventDefault();
      setDragging(true);
    });
    addEventListener("dragleave", () => setDragging(false));
    addEventListener("drop", (event) => {
      event.preventDefault();
      setDragging(false);
      take(event.dataTransfer);
    });
    addEventListener("paste", (event) => {
      const isTyped = event.target instanceof Element && event.target.matches("input, textarea");
      if (!isTyped) take(event.clipboardData);
    });
  }, []);
  return isDragging;
}

function Notices() {
  const shown = notice.value;
  useEffect(() => {
    if (!shown || shown.isError) return;
    const timer = setTimeout(() => notice.peek() === shown && dismiss(), NOTICE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [shown]);
  if (!shown)
    return isReading.value ? (
      <div class="notice busy">
        <p>Reading…</p>
      </div>
    ) : null;
  const undo = () => {
    dismiss();
    shown.undo?.();
  };
  return (
    <div class={shown.isError ? "notice error" : "notice"}>
      <p role={shown.isError ? "alert" : "log"}>{shown.text}</p>
      {shown.undo && <Button onClick={undo}>Undo that</Button>}
      <IconButton icon="close" label="Dismiss" onClick={dismiss} />
    </div>
  );
}

export function App() {
  const isDragging = useDrops();
  const tabs = Mode.options.map((name, index) => [`${index + 1}`, () => switchTo(name)]);
  useKeys({
    ...Object.fromEntries(tabs),
    o: show("open"),
    s: show("save"),
    "?": show("settings"),
    Escape: dismiss,
  });
  const isSettingUp = setUp.value !== null && (mode.value === "analyse" || mode.value === "solve");
  const Use = isSettingUp ? SetUp : USES[mode.value];
  const Shown = dialog.value && DIALOGS[dialog.value];
  return (
    <>
      <header class="top">
        <h1>Fukumi</h1>
        <nav aria-label="Uses">
          {Mode.options.map((name) => (
            <button
              key={name}
              type="button"
              aria-current={name === mode.value && "page"}
              onClick={() => switchTo(name)}
            >
              {title(name)}
            </button>
          ))}
        </nav>
        <div class="actions">
          <IconButton icon="open" label="Open" text="Open" onClick={show("open")} />
          <IconButton icon="save" label="Save" text="Save" onClick={show("save")} />
          <IconButton icon="link" label="Copy link" text="Copy link" onClick={copyLink} />
          <IconButton icon="settings" label="Settings" onClick={show("settings")} />
        </div>
      </header>
      <main class={isDragging ? "dragging" : undefined}>
        <Use />
      </main>
      {Shown && <Shown />}
      <Notices />
    </>
  );
}
