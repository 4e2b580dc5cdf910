import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Board } from "../board/Board";
import { nameOf, numbered } from "../board/drawing";
import { Badge } from "../board/marks";
import type { Report } from "../engine/requests";
import { thinker } from "../engine/thinker";
import { Button, IconButton, type Options, Select, useKeys } from "../shell/controls";
import { keyOf, opponentOf } from "../state/position";
import { preferences } from "../state/preferences";
import type { Point } from "../state/schema";
import { change } from "../state/storage";
import { line, playMoves, view } from "../state/study";
import { compact, counted, ownMoves, percent, title } from "../state/words";
import { About } from "./About";
import { Forks, placeInStudy, StudyStepper, studyStatus, Variations } from "./Variations";

/** A position that is left on the board must not drain a battery. Going on from there has no limit. */
const FIRST_LOOK_MILLISECONDS = 30_000;
const LINE_COUNTS: Options<number> = [1, 2, 3, 4, 5, 6, 8, 10].map((count) => [
  count,
  counted(count, "line"),
]);
/** A move that gives up more of the best one's chance is drawn as a poor one. */
const CLOSE_CHANCE = 0.1;
const NO_LINE = -1;

type Findings = { key: string; reports: Report[]; isDone: boolean };

/** The lines with `report` in its place. One that it has overtaken moves down. */
function withReport(reports: Report[], report: Report, count: number): Report[] {
  const others = reports.filter(({ points }) => points[0] !== report.points[0]);
  return others.toSpliced(report.rank - 1, 0, report).slice(0, count);
}

function useAnalysis() {
  const { lineCount: count, isAnalysing } = preferences.value;
  const key = keyOf(line.value);
  const [found, setFound] = useState<Findings>({ key, reports: [], isDone: false });
  const [deeper, setDeeper] = useState<{ key: string } | null>(null);
  const isOn = isAnalysing && !view.value.outcome;
  useEffect(() => {
    if (!isOn) return;
    const reportsOf = (old: Findings) => (old.key === key ? old.reports.slice(0, count) : []);
    setFound((old) => ({ key, reports: reportsOf(old), isDone: false }));
    const milliseconds = deeper?.key === key ? null : FIRST_LOOK_MILLISECONDS;
    return thinker.start(
      "analyse",
      { line: line.peek(), count, milliseconds },
      {
        news: (report) =>
          setFound((old) => ({ key, reports: withReport(reportsOf(old), report, count), isDone: false })),
        answer: (reports) => setFound({ key, reports, isDone: true }),
      },
    ).cancel;
  }, [key, count, isOn, deeper]);
  const { reports, isDone } = found.key === key ? found : { reports: [], isDone: false };
  const isRunning = isOn && !isDone;
  const toggle = () => {
    if (isOn && isDone) setDeeper({ key });
    else change(preferences, { isAnalysing: !isAnalysing });
  };
  return {
    reports: reports.slice(0, count),
    isRunning,
    action: isRunning ? "Stop" : isOn ? "Go deeper" : "Resume",
    toggle,
  };
}

function worth({ score, chance }: Report): string {
  if (score.win !== undefined) return `Wins in ${ownMoves(score.win)}`;
  return score.loss === undefined ? percent(chance) : `Loses in ${ownMoves(score.loss)}`;
}

function Candidates({ reports }: { reports: Report[] }) {
  const best = reports[0]?.chance ?? 0;
  return (
    <>
      {reports.map(({ points: [point], score, chance }, index) => (
        <Badge
          key={point}
          point={point}
          kind={index === 0 ? "best" : best - chance > CLOSE_CHANCE ? "poor" : "close"}
        >
          {score.win === undefined ? (
            <>
              {Math.round(100 * chance)}
              <tspan>%</tspan>
            </>
          ) : (
            "win"
          )}
        </Badge>
      ))}
    </>
  );
}

function Balance({ best }: { best: Report | undefined }) {
  const { toMove, outcome } = view.value;
  const own = outcome ? (outcome.winner ? Number(outcome.winner === toMove) : 0.5) : best?.chance;
  const black = own === undefined || toMove === "black" ? own : 1 - own;
  const winner =
    best?.score.win === undefined ? (best?.score.loss === undefined ? null : opponentOf(toMove)) : toMove;
  const share = black === undefined ? undefined : Math.round(100 * black);
  return (
    <div class="balance">
      <p>
        <span>
          Black <b>{share === undefined ? "–" : `${share}%`}</b>
        </span>
        {winner && (
          <span class="quiet">
            {title(winner)} wins by force{best?.isProven && ", proven"}
          </span>
        )}
        <span>
          <b>{share === undefined ? "–" : `${100 - share}%`}</b> White
        </span>
      </p>
      <div class="gauge">
        <div style={{ width: `${share ?? 50}%` }} />
      </div>
    </div>
  );
}

type LineProps = { report: Report; isShown: boolean; show(isShown: boolean): void };

function BestLine({ report, isShown, show }: LineProps) {
  const [first, ...rest] = report.points;
  const name = (point: Point) => nameOf(line.value.start, point);
  // A mouse shows a line by hovering. A finger and the keys turn it on and off.
  const isHovered = useRef(false);
  const hover = (isOver: boolean) => (event: PointerEvent) => {
    if (event.pointerType !== "mouse") return;
    isHovered.current = isOver;
    show(isOver);
  };
  return (
    <li>
      <button
        type="button"
        class="line"
        aria-pressed={isShown}
        onPointerEnter={hover(true)}
        onPointerLeave={hover(false)}
        onClick={() => show(isHovered.current || !isShown)}
      >
        <b>{name(first)}</b> <span class="worth">{worth(report)}</span>{" "}
        <span class="quiet">{rest.map(name).join(" ")}</span>
      </button>
      <IconButton
        icon="add"
        label={`Play the line from ${name(first)}`}
        onClick={() => playMoves(report.points)}
      />
    </li>
  );
}

export function Analyse() {
  const { reports, isRunning, action, toggle } = useAnalysis();
  const [shown, setShown] = useState(NO_LINE);
  useLayoutEffect(() => setShown(NO_LINE), [keyOf(line.value)]);
  useKeys({ a: toggle });
  const { toMove, outcome } = view.value;
  const lineFrom = (point: Point | null) => reports.find(({ points }) => points[0] === point);
  const imagine = (aim: Point | null) => numbered((lineFrom(aim) ?? reports[shown])?.points ?? [], toMove);
  const [best] = reports;
  const { lineCount } = preferences.value;
  return (
    <>
      <Board
        line={line.value}
        view={view.value}
        placing={outcome ? null : toMove}
        onChoose={placeInStudy}
        imagine={imagine}
        status={studyStatus()}
        tools={<StudyStepper />}
      >
        <Forks />
        <Candidates reports={reports} />
      </Board>
      <aside>
        <section class="card" aria-label="Analysis">
          <Balance best={best} />
          <ol class="lines" aria-label="Best lines" style={{ "--count": lineCount }}>
            {reports.map((report, index) => (
              <BestLine
                key={index}
                report={report}
                isShown={index === shown}
                show={(isShown) => setShown(isShown ? index : NO_LINE)}
              />
            ))}
          </ol>
          <footer>
            <p class={isRunning ? "quiet busy" : "quiet"}>
              {best && `Depth ${best.depth} · ${compact(best.nodes)} nodes`}
            </p>
            <Select
              label="Lines"
              options={LINE_COUNTS}
              value={lineCount}
              onChange={(lineCount) => change(preferences, { lineCount })}
            />
            <Button isOff={outcome !== null} onClick={toggle}>
              {action}
            </Button>
          </footer>
        </section>
        <About />
        <Variations />
      </aside>
    </>
  );
}
