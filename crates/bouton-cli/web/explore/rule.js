// A game of one's own, stated in one line.

import { gameOf, link } from "../address.js";
import { h } from "../dom.js";
import { Explorer } from "./explorer.js";
import { CONVENTION, asRules, questionCard } from "./topic.js";

/** @import { Values } from "./topic.js" */

/** @type {[string, Values][]} */
const EXAMPLES = [
  ["Take at most half", { rule: "n -> n-k for k in 1..n/2", start: "20" }],
  ["Take a square", { rule: "n -> n-k*k for k in 1..isqrt(n)", start: "29" }],
  ["Take 1 or a prime factor", { rule: "n -> n-1; n-p for p in 2..n if prime(p) and n%p == 0", start: "12" }],
  ["Count up to 100", { rule: "n -> n+k for k in 1..10 if n+k <= 100", start: "0" }],
  ["A knight heads for the corner", { rule: "x,y -> x-2,y+1; x-2,y-1; x-1,y-2; x+1,y-2", start: "7 7" }],
  ["Never repeat the last take", { rule: "n,last -> n-k,k for k in 1..4 if k != last", start: "23 0" }],
  ["Split a heap unequally", { rule: "n -> a & n-a for a in 1..(n-1)/2", start: "12" }],
];

/** @type {[string, string][]} */
const GRAMMAR = [
  ["n -> n-1; n-3", "The variables, an arrow, and what each move leaves. A result below 0 is no move."],
  ["for k in 1..5", "One move for each number from 1 to 5."],
  ["if k != 3", "Only the moves for which this holds."],
  ["a & b", "The move leaves two separate parts."],
  ["+ - * / % ^", "Arithmetic. Division rounds down."],
  ["< <= == != and or not", "Comparisons and logic."],
  ["min max abs gcd xor isqrt prime square", "Functions, as in prime(k)."],
];

function grammar() {
  const entries = GRAMMAR.flatMap(([piece, meaning]) => [h("dt", {}, h("code", {}, piece)), h("dd", {}, meaning)]);
  return h("details", {}, h("summary", {}, "How to write a rule"), h("dl", { class: "grammar" }, entries));
}

/**
 * Where else the rule can be taken.
 * @param {string} rules
 * @param {string} position
 * @param {boolean} misere
 */
function onward(rules, position, misere) {
  const variables = rules.split("->")[0]?.split(",").length;
  const plane = `${rules} a b for a in 0..${misere ? 15 : 63} for b in 0..${misere ? 15 : 63}`;
  /** @type {(name: string, href: string) => HTMLElement} */
  const to = (name, href) => h("a", { class: "button", href }, name);
  return h(
    "nav",
    { class: "buttons", "aria-label": "More about this rule" },
    variables === 1 && to("Lost heaps and period", link("explore", { tab: "values", rules, to: 100, misere })),
    variables === 1 &&
      to("Table", link("explore", { tab: "table", table: `${rules} n for n in 0..50`, find: "grundy", misere })),
    variables === 2 && to("Heat map", link("explore", { tab: "table", table: plane, as: "map", misere })),
    to("Teach it to matchboxes", link("matchboxes", { game: position, misere })),
  );
}

/** @type {import("../page.js").View} */
export function rule(params, left) {
  const { element, values } = questionCard(
    {
      tab: "rule",
      about: "State a game of your own: what one move can leave, and the numbers to start from.",
      fields: [
        { name: "rule", label: "Rule", usual: EXAMPLES[0]?.[1].rule, isNotation: true },
        { name: "start", label: "Start from", usual: EXAMPLES[0]?.[1].start },
        CONVENTION,
      ],
      examples: EXAMPLES,
      verb: "Solve",
    },
    params,
  );
  const rules = asRules(values.rule ?? "");
  const game = { ...gameOf(params, ""), position: `${rules} ${values.start}` };
  element.append(grammar(), onward(rules, game.position, game.misere));
  const explorer = new Explorer(game, ({ moves }) => link("explore", { tab: "rule", ...values, moves }), left);
  return h("div", { class: "stack" }, element, explorer.notice, explorer.element);
}
