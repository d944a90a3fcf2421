// The reason for a verdict, with its arithmetic drawn.

import { h, prose, scroller } from "./dom.js";

/** @import { NimSum, Residue, Terms } from "./page.js" */
/** @import { Appraised } from "./types.js" */

/** @param {NimSum} working */
function nimSum({ terms, sum }) {
  const bits = Math.max(...terms.map(([, value]) => value.toString(2).length));
  /** @param {number} value */
  const digits = (value) => [...value.toString(2).padStart(bits, "0")];
  const odd = digits(sum);
  /** @param {[string, number]} term */
  const row = ([label, value]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      h("td", { class: "value" }, value),
      digits(value).map((digit, at) => h("td", { class: `bit-${digit}${odd[at] === "1" ? " odd" : ""}` }, digit)),
    );
  const places = odd.map((_, at) => h("th", { scope: "col" }, h("span", {}, 2 ** (bits - 1 - at))));
  const head = h("tr", {}, h("td"), h("th", { scope: "col", class: "value" }, "value"), places);
  return h(
    "table",
    { class: `nim-sum${bits > 4 ? " close" : ""}${bits > 8 ? " packed" : ""}` },
    h("thead", {}, head),
    h("tbody", {}, terms.map(row)),
    h("tfoot", {}, row(["nim-sum", sum])),
  );
}

/**
 * Counters in groups, the last of which is the one that matters.
 * @param {number[]} sizes
 */
function groups(sizes) {
  /** @param {number} size */
  const group = (size) =>
    h(
      "span",
      {},
      Array.from({ length: size }, () => h("i")),
    );
  return h("div", { class: "groups", "aria-hidden": "true" }, sizes.map(group));
}

const MAX_DRAWN = 150;

/** @param {Residue} working */
function residue({ heap, modulus, remainder }) {
  const times = (heap - remainder) / modulus;
  return h(
    "div",
    {},
    h("p", { class: "formula" }, `${heap} = ${times} × ${modulus} + `, h("mark", {}, remainder)),
    heap <= MAX_DRAWN && groups([...Array(times).fill(modulus), remainder]),
  );
}

/** @param {Terms} working */
function terms({ heap, terms }) {
  const larger = terms.slice(0, -1).map((term) => `${term} + `);
  return h(
    "div",
    {},
    h("p", { class: "formula" }, `${heap} = `, larger, h("mark", {}, terms.at(-1))),
    heap <= MAX_DRAWN && groups(terms),
  );
}

/** @param {NonNullable<Appraised["working"]>} working */
export function drawn(working) {
  const picture =
    working.kind === "nim-sum" ? nimSum(working) : working.kind === "residue" ? residue(working) : terms(working);
  return h("div", { class: "working" }, scroller("The arithmetic", picture));
}

/**
 * A reason's indented lines are a table, which the drawn working replaces.
 * @param {Appraised} appraisal
 */
export function why({ reason, working }) {
  const blocks = reason.match(/(?:^ .*\n?)+|^.+/gm) ?? [];
  const shown = blocks.filter((block) => !(working && block.startsWith(" ")));
  return h(
    "div",
    { class: "why" },
    working && drawn(working),
    shown.map((block) => (block.startsWith(" ") ? scroller("Table", h("pre", {}, block)) : h("p", {}, prose(block)))),
  );
}
