// Choosing a point by mouse, finger or keys.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { columnOf, pointAt, rowOf } from "../state/position";
import type { Point, Start } from "../state/schema";

/** A mouse and the keys place a stone where they aim. A finger aims first, and has to confirm. */
export type Aim = { point: Point; by: "mouse" | "finger" | "keys" };

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** `scene` changes whenever the board does, and a finger's aim is then out of date. */
export function usePointing(
  { width, height }: Start,
  scene: string,
  choose: (point: Point) => void,
  needsConfirming: boolean,
) {
  const [held, setHeld] = useState<(Aim & { scene: string }) | null>(null);
  const isFinger = useRef(false);
  const isOnBoard = (x: number, y: number) => x >= 0 && y >= 0 && x < width && y < height;
  const isStale =
    held &&
    (!isOnBoard(columnOf(held.point), rowOf(held.point)) || (held.by === "finger" && held.scene !== scene));
  const aim: Aim | null = isStale ? null : held;
  useLayoutEffect(() => {
    if (isStale) setHeld(null);
  }, [isStale]);
  const aimAt = (point: Point | null, by: Aim["by"]) => {
    if (point !== aim?.point || by !== aim.by) setHeld(point === null ? null : { point, by, scene });
  };
  const center = pointAt(width >> 1, height >> 1);

  function pointUnder(event: MouseEvent): Point | null {
    const matrix = (event.currentTarget as Element).querySelector("svg")?.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix);
    const [column, row] = [Math.round(x), Math.round(y)];
    return isOnBoard(column, row) ? pointAt(column, row) : null;
  }

  function confirm(point: Point) {
    if (aim?.by === "finger") setHeld(null);
    choose(point);
  }

  const handlers = {
    onPointerDown(event: PointerEvent) {
      isFinger.current = event.pointerType !== "mouse";
    },
    // A click leaves the arrow keys to step through the moves.
    onMouseDown(event: MouseEvent) {
      event.preventDefault();
      (document.activeElement as HTMLElement | null)?.blur();
    },
    onPointerMove(event: PointerEvent) {
      if (event.pointerType === "mouse") aimAt(pointUnder(event), "mouse");
    },
    onPointerLeave() {
      if (aim?.by === "mouse") setHeld(null);
    },
    onClick(event: MouseEvent) {
      // The first half of a double click may have closed a dialog that lay over this point.
      if (!isFinger.current && event.detail > 1) return;
      const point = pointUnder(event);
      if (point === null) setHeld(null);
      else if (isFinger.current && needsConfirming && point !== aim?.point) aimAt(point, "finger");
      else confirm(point);
    },
    onFocus: () => aimAt(aim?.point ?? center, "keys"),
    onBlur() {
      if (aim?.by === "keys") setHeld(null);
    },
    onKeyDown(event: KeyboardEvent) {
      const [arrow, from] = [ARROWS[event.key], aim?.point ?? center];
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (arrow) {
        const [x, y] = [columnOf(from) + arrow[0], rowOf(from) + arrow[1]];
        aimAt(isOnBoard(x, y) ? pointAt(x, y) : from, "keys");
      } else if (event.key === "Enter" || event.key === " ") {
        if (!event.repeat) choose(from);
      } else return;
      event.preventDefault();
    },
  };
  return { aim, confirm, handlers };
}
