// A stroke along a row, as with a pen. It may start and end beside the cells, and a swipe up or down only scrolls.

import { nearest } from "./focus.js";

/** A stroke that ends this many pixels above or below its row is dropped. */
const DROPPING_DISTANCE = 60;
/** A finger that has moved less than this many pixels has only tapped. */
const TAP_DISTANCE = 10;

/**
 * The first and last column under a stroke, or null if it has touched no cell.
 * @param {HTMLElement} row
 * @param {HTMLElement[]} cells
 * @param {PointerEvent} down
 * @param {PointerEvent} now
 * @returns {[number, number] | null}
 */
function covered(row, cells, down, now) {
  const { top, bottom } = row.getBoundingClientRect();
  const [across, along] = [Math.abs(now.clientY - down.clientY), Math.abs(now.clientX - down.clientX)];
  const isSwipe = now.pointerType === "touch" && across > TAP_DISTANCE && across > along;
  const [from, to] = [down, now].map(({ clientX: x, clientY: y }) => nearest(cells, { x, y }));
  if (!from || !to || isSwipe || now.clientY < top - DROPPING_DISTANCE || now.clientY > bottom + DROPPING_DISTANCE)
    return null;
  const { left, right } = from.getBoundingClientRect();
  const isBeside = Math.max(down.clientX, now.clientX) < left || Math.min(down.clientX, now.clientX) > right;
  return from === to && isBeside ? null : [cells.indexOf(from), cells.indexOf(to)];
}

/**
 * @param {HTMLElement} row
 * @param {HTMLElement[]} cells
 * @param {(columns: [number, number] | null, isOver: boolean) => void} drawn
 */
export function listenForStrokes(row, cells, drawn) {
  row.classList.add("stroked");
  row.addEventListener("pointerdown", (down) => {
    if (down.button !== 0 || !down.isPrimary) return;
    const over = new AbortController();
    const { signal } = over;
    /** @param {[number, number] | null} columns */
    const finish = (columns) => {
      over.abort();
      drawn(columns, true);
    };
    /** @param {TouchEvent} move A stroke must not end in a fling, which would swallow the next tap. */
    const hold = (move) => {
      const { clientX = 0, clientY = 0 } = move.touches[0] ?? {};
      if (move.cancelable && Math.abs(clientX - down.clientX) > Math.abs(clientY - down.clientY)) move.preventDefault();
    };
    drawn(covered(row, cells, down, down), false);
    row.setPointerCapture(down.pointerId);
    row.addEventListener("touchmove", hold, { signal, passive: false });
    row.addEventListener("pointermove", (now) => drawn(covered(row, cells, down, now), false), { signal });
    row.addEventListener("pointerup", (now) => finish(covered(row, cells, down, now)), { signal });
    row.addEventListener("pointercancel", () => finish(null), { signal });
  });
}
