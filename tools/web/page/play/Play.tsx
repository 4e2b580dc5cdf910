import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Board } from "../board/Board";
import { nameOf } from "../board/drawing";
import { Mark } from "../board/marks";
import { CAN_SUSPEND } from "../engine/instance";
import { catalogue } from "../engine/referee";
import { type Job, thinker } from "../engine/thinker";
import { Button, Dot, useKeys } from "../shell/controls";
import { show } from "../shell/dialogs";
import { decide, match, play, standing, startMatch, takeBack } from "../state/match";
import { studyMatch } from "../state/navigation";
import { inform } from "../state/notice";
import { keyOf, opponentOf } from "../state/position";
import { preferences } from "../state/preferences";
import type { Point } from "../state/schema";
import { change } from "../state/storage";
import { boardName, title } from "../state/words";
import { MoveList } from "../study/MoveList";
import { adopt, draftBoard, OpeningCard, OpeningMarks, putInDraft } from "./Opening";

/** An answer that comes sooner would seem to be part of the player's own move. */
const PAUSE_MILLISECONDS = 250;
const ADVISER_LEVEL = "expert";

/** Has the engine take its turns. The result makes it move at once. */
function useOpponent(): () => void {
  const job = useRef<Job | null>(null);
  useEffect(() => {
    const { course, opening, line, view, isOwnTurn } = standing.peek();
    if (isOwnTurn || view.outcome) return;
    const asked = match.peek();
    const { level } = asked;
    const ifStillDue = <T,>(act: (answer: T) => void) => ({
      answer: (answer: T) => match.peek() === asked && act(answer),
    });
    const timer = setTimeout(() => {
      job.current =
        course && opening?.decider
          ? thinker.start("decide", { course, level }, ifStillDue(decide))
          : thinker.start("choose", { line, level }, ifStillDue(play));
    }, PAUSE_MILLISECONDS);
    return () => {
      clearTimeout(timer);
      job.current?.cancel();
    };
  }, [match.value]);
  return () => job.current?.hurry();
}

/** A hint, for as long as `scene` lasts. Under an opening rule it fills in the draft. */
function useHint(scene: string) {
  const [hint, setHint] = useState<{ scene: string; point?: Point; text: string } | null>(null);
  const job = useRef<Job | null>(null);
  // At once, or it would drop a hint that is asked for before the next paint.
  useLayoutEffect(() => {
    setHint(null);
    return () => job.current?.cancel();
  }, [scene]);
  function ask() {
    const { course, opening, line, view, isOwnTurn } = standing.peek();
    if (!isOwnTurn || view.outcome) return;
    change(match, { isHelped: true });
    setHint({ scene, text: "Looking for a hint…" });
    job.current =
      course && opening?.decider
        ? thinker.start(
            "decide",
            { course, level: ADVISER_LEVEL },
            { answer: (step) => setHint({ scene, text: adopt(step) }) },
          )
        : thinker.start("hint", line, {
            answer: ({ point, outlook }) =>
              setHint({ scene, point, text: `Try ${nameOf(line.start, point)}. ${outlook}.` }),
          });
  }
  return [hint?.scene === scene ? hint : null, ask] as const;
}

function choose(point: Point) {
  const { line, view, color, isOwnTurn } = standing.peek();
  if (!isOwnTurn || view.outcome) return;
  if (!color) return putInDraft(point);
  const foul = view.fouls.find((foul) => foul.point === point);
  if (foul && color === "black") inform(`${nameOf(line.start, point)} is forbidden to Black (${foul.kind}).`);
  else if (!view.stones.some((stone) => stone.point === point)) play(point);
}

function status(): string {
  const { line, view, color, isOwnTurn } = standing.value;
  if (view.outcome)
    return view.outcome.winner ? (view.outcome.winner === color ? "You win!" : "Fukumi wins.") : "A draw.";
  if (!isOwnTurn) return "Fukumi is thinking…";
  if (!color) return "Your decision";
  const last = match.value.moves.length > 0 ? line.moves.at(-1) : undefined;
  return last === undefined
    ? `Your move, as ${title(color)}`
    : `Fukumi played ${nameOf(line.start, last)}. Your move`;
}

function Players() {
  const { start, level, openingRule } = match.value;
  const { view, color, isOwnTurn } = standing.value;
  const classOf = (isOwn: boolean) => (!view.outcome && isOwn === isOwnTurn ? "player active" : "player");
  const facts = [boardName(start), openingRule && title(openingRule), view.opening];
  return (
    <section class="card">
      <div class="players">
        <p class={classOf(true)}>
          <Dot color={color} /> <b>{preferences.value.name || "You"}</b>
        </p>
        <p class={classOf(false)}>
          <Dot color={color && opponentOf(color)} /> <b>Fukumi</b> <span class="quiet">{level}</span>
        </p>
      </div>
      <p>{facts.filter(Boolean).join(" · ")}</p>
      <p class="quiet">{catalogue.rules.find(({ name }) => name === start.rule)?.goal}</p>
      <div class="row">
        <Button kind={view.outcome ? undefined : "primary"} onClick={show("new")}>
          New game
        </Button>
        <Button onClick={show("fame")}>Hall of fame</Button>
      </div>
    </section>
  );
}

function Ending({ text }: { text: string }) {
  const { start, level, side, openingRule, given, honour } = match.value;
  return (
    <section class="card ending">
      <h2>{title(text)}</h2>
      {honour && <p>{honour}</p>}
      <div class="row">
        <Button kind="primary" onClick={() => startMatch({ start, level, side, openingRule, given })}>
          Play again
        </Button>
        <Button onClick={() => studyMatch("review")}>Review this game</Button>
      </div>
    </section>
  );
}

export function Play() {
  const { line, view, opening, color, isOwnTurn } = standing.value;
  const scene = `${keyOf(line)} ${match.value.steps.length} ${match.value.side}`;
  const hurry = useOpponent();
  const [hint, askForHint] = useHint(scene);
  const undo = () => takeBack.value && change(match, takeBack.value);
  useKeys({ u: undo, h: askForHint, n: show("new") });
  const isOver = view.outcome !== null;
  const shown = opening?.decider ? draftBoard() : { line, view };
  const canHurry = CAN_SUSPEND && !isOwnTurn && !isOver && match.value.level === catalogue.levels.at(-1);
  const tools = (
    <>
      <Button isOff={!takeBack.value} onClick={undo}>
        Undo
      </Button>
      {canHurry ? (
        <Button onClick={hurry}>Move now</Button>
      ) : (
        <Button isOff={!isOwnTurn || isOver} onClick={askForHint}>
          Hint
        </Button>
      )}
    </>
  );
  return (
    <>
      <Board
        {...shown}
        placing={isOwnTurn && !isOver ? shown.view.toMove : null}
        isEditing={!color && isOwnTurn}
        onChoose={choose}
        status={hint?.text ?? status()}
        tools={tools}
      >
        <OpeningMarks />
        {hint?.point !== undefined && (
          <Mark point={hint.point} kind="hint">
            <circle r=".36" />
          </Mark>
        )}
      </Board>
      <aside>
        {view.outcome && <Ending text={view.outcome.text} />}
        {match.value.moves.length < 2 && <OpeningCard />}
        <Players />
        {line.moves.length > 0 && (
          <section class="card">
            <header>
              <h2>Moves</h2>
              <Button kind="plain" onClick={() => studyMatch("analyse")}>
                Analyse this game
              </Button>
            </header>
            <MoveList line={line} at={line.moves.length} />
          </section>
        )}
      </aside>
    </>
  );
}
