// The learning curve: the chance of losing to best play, by games played.

import { svg } from "../dom.js";
import { count, counted, percent } from "../words.js";

const [WIDTH, HEIGHT, LEFT, TOP, RIGHT, BOTTOM] = [400, 170, 40, 10, 388, 144];

/** @param {[number, number][]} history the games played and the chance after them, at least once */
export function curve(history) {
  const points = history.map(([games, loss_chance]) => ({ games, loss_chance }));
  const [first, last] = [points[0]?.games ?? 0, points.at(-1) ?? { games: 0, loss_chance: 0 }];
  const end = Math.max(last.games, first + 10);
  const x = (/** @type {number} */ games) => LEFT + ((RIGHT - LEFT) * (games - first)) / (end - first);
  const y = (/** @type {number} */ chance) => BOTTOM - (BOTTOM - TOP) * chance;
  const line = points.map(({ games, loss_chance }) => `${x(games).toFixed(1)},${y(loss_chance).toFixed(1)}`).join(" ");
  const label = `Learning curve: ${percent(last.loss_chance)} after ${counted(last.games, "game")}`;
  return svg(
    "svg",
    { class: "curve", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    [0, 0.5, 1].flatMap((chance) => [
      svg("path", { d: `M${LEFT} ${y(chance)}H${RIGHT}`, class: "rule" }),
      svg("text", { x: LEFT - 6, y: y(chance) + 4, "text-anchor": "end" }, percent(chance)),
    ]),
    svg("text", { x: LEFT, y: HEIGHT - 8 }, count(first)),
    svg("text", { x: RIGHT, y: HEIGHT - 8, "text-anchor": "end" }, counted(end, "game")),
    svg("polygon", { points: `${LEFT},${BOTTOM} ${line} ${x(last.games)},${BOTTOM}` }),
    svg("polyline", { points: line }),
    svg("circle", { cx: x(last.games), cy: y(last.loss_chance), r: 4 }),
  );
}
