// The second half of a double click makes no move, though the first has put a new board under the pointer.

const [MILLISECONDS, PIXELS] = [450, 12];

/** @type {PointerEvent | null} */
let last = null;
let hasMoved = false;
let isRepeat = false;

/** Notes that the latest press has made a move. */
export function noteMove() {
  hasMoved = true;
}

/** @param {PointerEvent} press */
function pressed(press) {
  const isNear = last !== null && Math.hypot(press.clientX - last.clientX, press.clientY - last.clientY) < PIXELS;
  isRepeat = hasMoved && isNear && press.timeStamp - (last?.timeStamp ?? 0) < MILLISECONDS;
  hasMoved = false;
  last = press;
  if (isRepeat) press.stopPropagation();
}

/** @param {MouseEvent} click */
function clicked(click) {
  // A key's click has no count.
  if (!isRepeat || click.detail === 0) return;
  click.stopPropagation();
  click.preventDefault();
}

addEventListener("pointerdown", pressed, { capture: true });
addEventListener("click", clicked, { capture: true });
