// Pages to print for a class.

import { Work, ask } from "./api.js";
import { button, field, h, select, textInput } from "./dom.js";
import { remember, remembered } from "./storage.js";
import { downloadPdf } from "./takeaway.js";

/** @import { GameRecord, Paper, PrintKind } from "./types.js" */

const PAPER_KEY = "bouton-paper-1";

/** @type {Record<PrintKind, string>} */
const NAMES = { boards: "Blank boards", scores: "Score sheet for a day", worksheet: "Worksheet with answers" };

/** @returns {Paper} */
export const chosenPaper = () => (remembered(PAPER_KEY) === "letter" ? "letter" : "a4");

/**
 * @param {GameRecord} game
 * @param {PrintKind[]} kinds what can be printed beside a worksheet
 * @param {AbortSignal} left
 * @param {HTMLElement[]} others further buttons that print
 */
export function printing(game, kinds, left, others = []) {
  const work = new Work(left);
  const papers = select(
    [
      ["a4", "A4"],
      ["letter", "Letter"],
    ],
    chosenPaper(),
    { onchange: () => remember(PAPER_KEY, papers.value) },
  );
  const count = textInput("8", { inputmode: "numeric", size: 4 });
  const seed = textInput("1", { inputmode: "numeric", size: 4 });
  /** @param {PrintKind} what */
  const print = (what) =>
    work.start(async (signal) => {
      const chosen = what === "worksheet" && { count: count.value, seed: seed.value };
      const { pdf, title } = await ask("print", { what, game, paper: chosenPaper(), ...chosen }, signal);
      downloadPdf(pdf, title);
    });
  const buttonFor = (/** @type {PrintKind} */ kind) => button(NAMES[kind], () => print(kind));
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "fields" }, field("Paper", papers), kinds.map(buttonFor)),
    others,
    h("div", { class: "fields" }, field("Exercises", count), field("Worksheet number", seed), buttonFor("worksheet")),
    work.notice,
    h("p", { class: "quiet" }, "Each is a PDF. Another worksheet number gives other positions."),
  );
}
