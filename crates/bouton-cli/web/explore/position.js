// Any position that can be written in the notation.

import { gameOf, link } from "../address.js";
import { Work, ask } from "../api.js";
import { fill, h, prose } from "../dom.js";
import { Explorer } from "./explorer.js";
import { CONVENTION, questionCard } from "./topic.js";

const USUAL = "nim 3 5 7";
const EXAMPLES = [
  USUAL,
  "mnim level=4",
  "fibonacci 17",
  "kayles 10^18",
  "sylver 5 7",
  "sylver 16",
  "nim 3 + sylver 5 7",
];

/**
 * Every game of the registry, which is asked for when the list is opened.
 * @param {AbortSignal} left
 */
function allGames(left) {
  const [work, list] = [new Work(left), h("dl", { class: "grammar" })];
  /** @param {import("../types.js").ListedGame} game */
  const entry = ({ example, rules }) => [
    h("dt", {}, h("a", { href: link("explore", { position: example }) }, h("code", {}, example))),
    h("dd", {}, prose(rules)),
  ];
  const ontoggle = () =>
    work.start(async (signal) => fill(list, (await ask("games", {}, signal)).games.flatMap(entry)));
  return h("details", { ontoggle }, h("summary", {}, "All the games"), work.notice, list);
}

/** @type {import("../page.js").View} */
export function position(params, left) {
  const game = gameOf(params, USUAL);
  params.set("position", game.position);
  const { element } = questionCard(
    {
      tab: "",
      about: "Who wins a position, with which moves, and why.",
      fields: [{ name: "position", label: "Position", isNotation: true }, CONVENTION],
      examples: EXAMPLES.map((position) => [position, { position }]),
      verb: "Solve",
    },
    params,
  );
  element.querySelector("select")?.addEventListener("change", () => element.querySelector("form")?.requestSubmit());
  element.append(allGames(left));
  const explorer = new Explorer(game, (game) => link("explore", { ...game }), left);
  return h("div", { class: "stack" }, element, explorer.notice, explorer.element);
}
