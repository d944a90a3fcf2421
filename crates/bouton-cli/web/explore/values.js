// One heap's values, plotted with their proved period, and the genus symbols of misère play.

import { link } from "../address.js";
import { Work, ask } from "../api.js";
import { button, h, headlines, prose } from "../dom.js";
import { takePicture, takeResult } from "../takeaway.js";
import { count, shortened } from "../words.js";
import { picture, rowsOf, takeaways } from "./sheet.js";
import { CONVENTION, asRules, topic } from "./topic.js";

/** @import { Comparison, Genera, PeriodAnswer, ValuesOverview } from "../types.js" */
/** @import { Field, Values } from "./topic.js" */

/** @type {[string, Values][]} */
const EXAMPLES = [
  ["Kayles", { rules: "kayles", to: "200" }],
  ["Dawson's chess", { rules: "dawsons-chess", to: "200" }],
  ["Take 1, 3 or 4", { rules: "subtract:1,3,4", to: "60" }],
  ["The same in misère play", { rules: "subtract:1,3,4", to: "60", misere: "1" }],
  ["Officers", { rules: "officers", to: "10^5" }],
  ["Grundy's game", { rules: "grundy", to: "10^4" }],
  ["Take a square", { rules: "subtract:squares", to: "10^4" }],
];
/** @type {Field} */
export const RULES = { name: "rules", label: "Rules", usual: "kayles", isNotation: true };
/** @type {Field} */
const QUANTITY = {
  name: "outcomes",
  label: "Show",
  choices: [
    ["", "Grundy values"],
    ["1", "Who wins"],
  ],
};
/** The heaps that are added to the list at a time, and the most in a download. */
const [MORE_HEAPS, MAX_EXPORTED] = [1000, 2 ** 18];
const FIRST_LOST = 40;

/**
 * The heaps from 0 on, with a button for more of them.
 * @param {ValuesOverview} overview
 * @param {{ rules: string, misere: boolean, outcomes: boolean }} asked
 * @param {AbortSignal} left
 */
function heaps({ first, period, rules, summary }, asked, left) {
  // The heap goes before any settings.
  const [name, settings] = /^(.*?)((?: \w+=\w+)*)$/.exec(rules)?.slice(1) ?? [rules, ""];
  const [start, length] = [period.preperiod ?? 0, period.period ?? 0];
  const [list, work, last] = [h("div", { class: "heaps" }), new Work(left), summary.to ?? -1];
  /** @param {{ values?: number[], outcomes?: string }} found */
  const add = ({ values, outcomes = "" }) => {
    for (const entry of values ?? outcomes) {
      const heap = list.childElementCount;
      const href = link("explore", { position: `${name} ${heap}${settings}`, misere: asked.misere });
      const kind = `${entry === 0 || entry === "P" ? "zero" : ""} ${heap >= start && heap < start + length ? "period" : ""}`;
      list.append(
        h("a", { href, class: kind, "aria-label": `heap ${heap}: ${entry}` }, h("small", {}, heap), " ", entry),
      );
    }
    more.hidden = list.childElementCount > last;
  };
  const more = button("More heaps", () => {
    const from = list.childElementCount;
    const request = { ...asked, from, to: Math.min(last, from + MORE_HEAPS - 1) };
    work.start(async (signal) => add({ values: undefined, ...(await ask("list", request, signal)) }));
  });
  add(first);
  const to = Math.max(0, Math.min(last, MAX_EXPORTED - 1));
  const title = `${rules} ${asked.misere ? "misère " : ""}${asked.outcomes ? "outcomes" : "values"} to ${to}`;
  return [
    h("h3", {}, "Heap by heap"),
    takeResult(title, { route: "list", request: { ...asked, to }, isSequence: true }, left),
    to < last && h("p", { class: "quiet" }, `A download ends at heap ${count(to)}.`),
    list,
    work.notice,
    more,
  ];
}

/**
 * @param {ValuesOverview} overview
 * @param {{ rules: string, misere: boolean }} asked
 * @param {AbortSignal} left
 */
function lostHeaps({ first, rules, summary }, asked, left) {
  const entries = [...(first.values ?? first.outcomes ?? [])];
  const lost = entries.flatMap((entry, heap) => (entry === 0 || entry === "P" ? heap : [])).slice(0, FIRST_LOST);
  const request = { ...asked, to: Math.min(summary.to ?? 0, MAX_EXPORTED - 1), only: "P" };
  return [
    h("h3", {}, "The heaps that the player to move loses"),
    h("p", { class: "lost-heaps" }, [...lost, ...(lost.length < summary.zeros ? ["…"] : [])].join(", ") || "None."),
    takeResult(`the lost heaps of ${rules}`, { route: "list", request, isSequence: true }, left),
  ];
}

/** @param {PeriodAnswer} period */
function aboutPeriod(period) {
  if (period.proved) return `${period.reason} One period is shaded, where the plot reaches it.`;
  const { observed } = period;
  const seems = observed
    ? ` From heap ${count(observed.preperiod)} on, the heaps so far repeat with period ${count(observed.period)}` +
      `${observed.saltus ? `, rising by ${observed.saltus}` : ""}, but that is only observed.`
    : "";
  return `No period was proved in a short search.${seems}`;
}

/** @param {string} text */
export const rulesIn = (text = "") => (/->|→/.test(text) ? asRules(text) : text);

/** @param {Values} values */
const heapsIn = ({ rules, misere, outcomes }) => ({
  rules: rulesIn(rules),
  misere: misere === "1",
  outcomes: outcomes === "1",
});

export const values = topic(
  {
    tab: "values",
    about: "The value of one heap of each size. The player to move loses exactly where it is 0.",
    fields: [RULES, { name: "to", label: "Up to heap", usual: "200" }, CONVENTION, QUANTITY],
    examples: EXAMPLES,
  },
  (values) => {
    const width = Math.round((document.querySelector("main")?.clientWidth ?? 960) - 60);
    // The search for a period takes a second of its own.
    return { route: "values", request: { ...heapsIn(values), to: values.to, width }, picture: true, leastSeconds: 2 };
  },
  (/** @type {ValuesOverview} */ overview, { svg }, { values, left }) => {
    const { summary, period, title } = overview;
    const asked = heapsIn(values);
    /** @type {[string, string][]} */
    const figures = [];
    if (period.proved) {
      figures.push([
        "Proved period",
        count(period.period ?? 0) + (period.saltus ? `, rising by ${period.saltus}` : ""),
      ]);
      figures.push(["From heap", count(period.preperiod ?? 0)]);
    }
    if (!asked.outcomes) figures.push(["Largest value", count(summary.largest ?? 0)]);
    figures.push(["Number of lost heaps", count(summary.zeros)]);
    const symbol = (/** @type {number} */ value) => (!asked.outcomes ? value : value === 0 ? "P" : "N");
    return [
      h("h2", {}, title),
      headlines(figures),
      picture(`Plot: ${title}`, overview.svg),
      svg && h("div", { class: "buttons" }, takePicture(title, svg)),
      h("p", {}, aboutPeriod(period)),
      period.proved &&
        period.repeating && [
          h("h3", {}, "The values that repeat"),
          h("p", {}, h("code", {}, shortened(period.repeating.values.map(symbol).join(" "), 400))),
          takeResult(`the period of ${overview.rules}`, { route: "period", request: asked }, left),
        ],
      lostHeaps(overview, asked, left),
      heaps(overview, asked, left),
    ];
  },
);

export const genus = topic(
  {
    tab: "genus",
    about:
      "Conway's genus symbol gives a heap's Grundy value, and then its misère values with 0, 1, 2, … Nim heaps of 2 added. In misère play, the heap alone is lost if the first of those is 0.",
    fields: [RULES, { name: "to", label: "Up to heap", usual: "12" }],
  },
  ({ rules, to }) => ({ route: "genus", request: { rules: rulesIn(rules), to } }),
  (/** @type {Genera} */ { rules }, report, { left }) => {
    const title = `Genus symbols of ${rules}`;
    return [h("h2", {}, title), takeaways(title, report, left), rowsOf(title, report)];
  },
);

export const compare = topic(
  {
    tab: "compare",
    about: "Whether two games on one heap have the same values, and where they first differ.",
    fields: [
      RULES,
      { name: "other", label: "Other rules", usual: "0.77", isNotation: true },
      { name: "to", label: "Up to heap", usual: "10000" },
      CONVENTION,
      QUANTITY,
    ],
  },
  (values) => ({ route: "compare", request: { ...heapsIn(values), other: rulesIn(values.other), to: values.to } }),
  (/** @type {Comparison} */ { first_difference: heap, proved_equal, reason }) => [
    h(
      "h2",
      {},
      proved_equal ? "They are the same" : heap === null ? "They agree so far" : `They differ at heap ${count(heap)}`,
    ),
    h("p", {}, prose(reason)),
  ],
);
