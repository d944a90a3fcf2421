// Misère play: the quotient of some rules, and the canonical form of a position.

import { h, headlines, prose } from "../dom.js";
import { count } from "../words.js";
import { rowsOf, takeaways } from "./sheet.js";
import { topic } from "./topic.js";
import { RULES, rulesIn } from "./values.js";

/** @import { Form, FormAnswer, QuotientAnswer } from "../types.js" */

/** The most relations, elements or definitions that are shown. */
const MAX_SHOWN = 200;

/** @param {string} word such as `ab^2` */
const withPowers = (word) => word.split(/\^(\d+)/).map((piece, at) => (at % 2 ? h("sup", {}, piece) : piece));

/** @type {(heading: string, words: string[]) => HTMLElement[]} */
function wordList(heading, words) {
  if (!words.length) return [];
  const shown = [
    ...words.slice(0, MAX_SHOWN),
    ...(words.length > MAX_SHOWN ? [`… (${count(words.length)} in all)`] : []),
  ];
  const items = shown.map((word) => h("li", {}, withPowers(word)));
  return [h("h3", {}, heading), h("ul", { class: "words" }, items)];
}

export const quotient = topic(
  {
    tab: "quotient",
    about:
      "When the last move loses, values do not add. The misère quotient gives each heap an image instead. Multiply the images of all the heaps: the player to move loses exactly when the product lies in the P-portion.",
    fields: [RULES, { name: "to", label: "Up to heap", placeholder: "every heap" }],
    examples: [
      ["Kayles", { rules: "kayles" }],
      ["0.123", { rules: "0.123" }],
      ["Dawson's Kayles to 33", { rules: "dawsons-kayles", to: "33" }],
      ["Nim to 7", { rules: "nim", to: "7" }],
    ],
  },
  ({ rules, to }) => ({ route: "quotient", request: { rules: rulesIn(rules), to: to || null } }),
  (/** @type {QuotientAnswer} */ found, report, { left }) => {
    const title = `The misère quotient of ${found.rules}`;
    return [
      h("h2", {}, title),
      headlines([
        ["Elements", count(found.order)],
        ["In the P-portion", count(found.p_size)],
        ["Heaps covered", found.complete ? "All" : found.to === null ? "None" : `0 to ${count(found.to)}`],
      ]),
      h("p", {}, prose(found.reason)),
      wordList("Generators", found.generators),
      wordList(
        "Relations",
        found.relations.map((sides) => sides.join(" = ")),
      ),
      wordList("The P-portion", found.p_portion),
      h("h3", {}, "The image of each heap"),
      takeaways(title, report, left),
      rowsOf(title, report),
    ];
  },
);

/** @param {Form} form */
function formOf({ position, form, definitions, birthday, size, outcome }) {
  const named = definitions.slice(-MAX_SHOWN).reverse();
  const lines = [form ?? "It is too large to write out.", ...named.map((sides) => sides.join(" = "))];
  const items = [...lines, ...(named.length < definitions.length ? ["…"] : [])].map((line) => h("li", {}, line));
  return [
    h("h3", {}, position),
    headlines([
      ["The player to move", outcome === "P" ? "Loses" : "Wins"],
      ["Longest game", count(birthday)],
      ["Forms within it", count(size)],
    ]),
    h("ul", { class: "words lines" }, items),
  ];
}

export const form = topic(
  {
    tab: "form",
    about:
      "The canonical form of a position is the simplest game that can take its place in every sum where the last move loses. A game is written as its options in braces, and `0`, `*`, `*2`, … are Nim heaps.",
    fields: [
      { name: "position", label: "Position", usual: "kayles 5", isNotation: true },
      { name: "other", label: "Compare with", isNotation: true },
    ],
    examples: [
      ["Two Nim heaps of 2", { position: "nim 2 2" }],
      ["Kayles and Nim", { position: "kayles 3", other: "nim 3" }],
      ["Sprouts", { position: "sprouts 3" }],
    ],
  },
  ({ position, other }) => ({ route: "form", request: { position, other: other || null } }),
  (/** @type {FormAnswer} */ { forms, equal }) => [
    h("h2", {}, equal === null ? "The misère canonical form" : equal ? "They are equal" : "They are not equal"),
    ...forms.map(formOf),
  ],
);
