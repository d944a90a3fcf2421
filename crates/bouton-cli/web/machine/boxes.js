// The matchboxes, each with its label and its beads.

import { drawScene, markCells } from "../board/draw.js";
import { h } from "../dom.js";
import { count, shortened } from "../words.js";

/** @import { Bead, BoxPicture, Choice, MachineView, Matchbox } from "../types.js" */

const MAX_BEADS_DRAWN = 5;

/** @param {string | undefined} shade */
function bead(shade) {
  const element = h("i", { class: "bead" });
  element.style.setProperty("--shade", shade ?? "grey");
  return element;
}

/**
 * @param {Matchbox} matchbox
 * @param {BoxPicture | null | undefined} picture
 * @param {MachineView} machine
 * @param {Bead[]} drawn the beads of the game in progress
 */
function box({ box, position, moves }, picture, { shades, entry }, drawn) {
  const label = picture && drawScene(picture, false);
  /** @type {(choice: Choice, index: number) => HTMLElement} */
  const colour = ({ colour, name, move, beads }, index) => {
    const isThis = (/** @type {Bead} */ other) => other.box === box && other.colour === colour;
    const [only, ...others] = (picture?.layout === "grid" && beads > 0 && picture.moves[index]) || [];
    if (label && only && others.length === 0) label.cells[only.row]?.[only.column]?.append(bead(shades[index]));
    const added = entry?.changes.find(isThis)?.add;
    const onpointerenter = () => label && markCells(label.cells, "aimed", picture.moves[index] ?? []);
    const pile =
      beads > MAX_BEADS_DRAWN
        ? [bead(shades[index]), count(beads)]
        : Array.from({ length: beads }, () => bead(shades[index]));
    return h(
      "li",
      { class: beads === 0 ? "spent" : drawn.some(isThis) && "drawn", onpointerenter },
      h("span", { class: "move" }, shortened(move, 40)),
      added && h("b", { class: added > 0 ? "win" : "loss" }, added > 0 ? `+${added}` : `−${-added}`),
      h("span", { class: "pile", role: "img", "aria-label": `${count(beads)} ${name}` }, pile),
    );
  };
  const isOpen = drawn.some((bead) => bead.box === box);
  const onpointerleave = () => label && markCells(label.cells, "aimed", []);
  return h(
    "li",
    {
      class: isOpen ? "matchbox open" : "matchbox",
      "aria-label": `Box ${box}: ${shortened(position, 60)}`,
      onpointerleave,
    },
    h(
      "div",
      { class: "label" },
      h("b", {}, `Box ${box}`),
      label?.element ?? h("code", {}, shortened(position, 60)),
      picture?.note && h("small", {}, picture.note),
    ),
    h("ul", {}, moves.map(colour)),
  );
}

/**
 * @param {MachineView} machine
 * @param {number[]} numbers the boxes to draw, as far as the view of the machine has them
 * @param {Bead[]} drawn
 */
export function boxes(machine, numbers, drawn) {
  const places = new Map(machine.matchboxes.map((matchbox, index) => [matchbox.box, { matchbox, index }]));
  const found = numbers.flatMap((number) => places.get(number) ?? []);
  const items = found.map(({ matchbox, index }) => box(matchbox, machine.pictures[index], machine, drawn));
  return h("ul", { class: "matchboxes" }, items);
}
