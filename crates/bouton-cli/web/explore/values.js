// One heap's values, plotted with their proved period.

import { go, isSet, link } from "../address.js";
import { ask } from "../api.js";
import { conventionSelect, field, h, select, textInput } from "../dom.js";
import { count } from "../words.js";
import { headlines, report, shortfall } from "./report.js";

/** @import { View } from "../page.js" */
/** @import { ValuesOverview } from "../types.js" */

/** @type {[string, string][]} */
const EXAMPLES = [
  ["kayles", "200"],
  ["dawsons-chess", "200"],
  ["subtract:1,3,4", "60"],
  ["officers", "10^5"],
  ["grundy", "10^4"],
  ["subtract:squares", "10^4"],
  ["rule:{n -> n-k for k in 1..n/2}", "200"],
];

/** Misère values may need a search that never gets far. */
const MISERE_SECONDS = 5;

/**
 * @param {ValuesOverview} values
 * @param {boolean} misere
 */
function firstHeaps({ first, period, rules }, misere) {
  /** @type {(number | string)[]} */
  const entries = first.values ?? [...(first.outcomes ?? "")];
  // The heap goes before any settings.
  const [name, settings] = /^(.*?)((?: \w+=\w+)*)$/.exec(rules)?.slice(1) ?? [rules, ""];
  const [start, length] = [period?.preperiod ?? 0, period?.period ?? 0];
  const cells = entries.map((entry, heap) => {
    const isInPeriod = heap >= start && heap < start + length;
    const href = link("explore", { position: `${name} ${heap}${settings}`, misere });
    const kind = `${entry === 0 || entry === "P" ? "zero" : ""} ${isInPeriod ? "period" : ""}`;
    return h("a", { href, class: kind, "aria-label": `heap ${heap}: ${entry}` }, h("small", {}, heap), entry);
  });
  return h("div", { class: "heaps" }, cells);
}

/** @param {ValuesOverview["period"]} period */
function aboutPeriod(period) {
  if (!period) return "No period is looked for in misère play.";
  if (period.proved) return `${period.reason} One period is shaded, where the plot reaches it.`;
  const { observed } = period;
  const seems = observed
    ? ` From heap ${count(observed.preperiod)} on, the heaps so far repeat with period ${count(observed.period)}` +
      `${observed.saltus ? `, rising by ${observed.saltus}` : ""}, but that is only observed.`
    : "";
  return `No period was proved in a short search.${seems}`;
}

/** @type {View} */
export function values(params, left) {
  const asked = {
    rules: params.get("rules") ?? "kayles",
    to: params.get("to") ?? "200",
    misere: isSet(params, "misere"),
    outcomes: isSet(params, "outcomes"),
  };
  const [rules, to, misere] = [
    textInput(asked.rules, { class: "notation", "data-keep": "rules" }),
    textInput(asked.to, { size: 8, "data-keep": "to" }),
    conventionSelect(asked.misere),
  ];
  const outcomes = select(
    [
      ["", "Grundy values"],
      ["1", "Who wins"],
    ],
    asked.outcomes ? "1" : "",
  );
  /** @param {AbortSignal} signal */
  const load = async (signal) => {
    const width = Math.round((document.querySelector("main")?.clientWidth ?? 960) - 60);
    const result = await ask("values", { ...asked, width, time: asked.misere ? MISERE_SECONDS : undefined }, signal);
    const { summary, period } = result;
    /** @type {[string, string][]} */
    const proved = period?.proved
      ? [
          ["Proved period", count(period.period ?? 0) + (period.saltus ? `, rising by ${period.saltus}` : "")],
          ["From heap", count(period.preperiod ?? 0)],
        ]
      : [];
    return [
      h("h2", {}, result.title),
      headlines([...proved, ["Largest value", count(summary.largest ?? 0)], ["Lost heaps", count(summary.zeros)]]),
      shortfall(summary.stopped),
      h("img", {
        class: "plot",
        alt: `Plot: ${result.title}`,
        src: `data:image/svg+xml,${encodeURIComponent(result.svg)}`,
      }),
      h("p", {}, aboutPeriod(period)),
      h("h3", {}, "The first heaps"),
      firstHeaps(result, asked.misere),
    ];
  };
  const view = report(
    {
      about: "The value of one heap of each size. The player to move loses exactly where it is 0.",
      fields: [
        field("Rules", rules, true),
        field("Up to heap", to),
        field("The last move", misere),
        field("Show", outcomes),
      ],
      submit: () =>
        go(
          link("explore", {
            tab: "values",
            rules: rules.value,
            to: to.value,
            misere: misere.value,
            outcomes: outcomes.value,
          }),
        ),
      load,
    },
    left,
  );
  const examples = EXAMPLES.map(([rules, to]) =>
    h("a", { href: link("explore", { tab: "values", rules, to }) }, rules),
  );
  view.firstElementChild?.append(h("p", { class: "examples" }, "Try", examples));
  return view;
}
