// The tables of Sylver Coinage: pairs, openings and the census.

import { go, link, note } from "../address.js";
import { ask } from "../api.js";
import { field, fill, h, select, textInput } from "../dom.js";
import { capital, count, percent } from "../words.js";
import { headlines, report, shortfall } from "./report.js";

/** @import { Child } from "../dom.js" */
/** @import { View } from "../page.js" */
/** @import { GenusRow, Opening, Pair, Share } from "../types.js" */

/**
 * A table that has one number to set.
 * @param {{ tab: string, about: string, label: string, usual: string }} topic
 * @param {(to: string, signal: AbortSignal, params: URLSearchParams) => Promise<Child[]>} load
 * @returns {View}
 */
const table =
  ({ tab, about, label, usual }, load) =>
  (params, left) => {
    const to = params.get("to") ?? usual;
    const input = textInput(to, { inputmode: "numeric", size: 8, "data-keep": "to" });
    const submit = () => go(link("explore", { tab, to: input.value }));
    return report({ about, fields: [field(label, input)], submit, load: (signal) => load(to, signal, params) }, left);
  };

/** @param {number[]} named */
const exploring = (named) => link("explore", { position: `sylver ${named.join(" ")}` });

/** @param {[string, string][]} kinds */
const legend = (kinds) =>
  h(
    "ul",
    { class: "legend" },
    kinds.map(([kind, name]) => h("li", {}, h("i", { class: kind }), name)),
  );

/** @param {Pair} row */
function pairLink({ pair, frobenius, winning_moves: wins }) {
  const kind =
    wins.length === 0
      ? "loss"
      : wins.includes(frobenius)
        ? "by-largest"
        : wins.some((win) => win <= 3)
          ? "win"
          : "by-other";
  const text = wins.join(", ") || "none";
  return h("a", { href: exploring(pair), class: kind, "aria-label": `${pair.join(" and ")}: ${text}` }, text);
}

export const pairs = table(
  {
    tab: "pairs",
    label: "Numbers up to",
    usual: "12",
    about:
      "After two coprime numbers other than 2 and 3, the player to move wins. The proof does not say how; a search does.",
  },
  async (to, signal) => {
    const { pairs, unfinished, summary, stopped } = await ask("pairs", { to }, signal);
    const largest = Math.max(3, ...pairs.map(({ pair }) => pair[1]));
    const highs = Array.from({ length: largest - 2 }, (_, index) => index + 3);
    const cells = new Map([
      ...pairs.map((row) => /** @type {const} */ ([String(row.pair), pairLink(row)])),
      ...unfinished.map((pair) => /** @type {const} */ ([String(pair), h("span", {}, "?")])),
    ]);
    const rows = highs.map((next) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, next - 1),
        highs.map((high) => h("td", {}, cells.get(`${next - 1},${high}`))),
      ),
    );
    const head = h(
      "tr",
      {},
      h("td"),
      highs.map((high) => h("th", { scope: "col" }, high)),
    );
    return [
      h("h2", {}, "The winning replies to each pair"),
      headlines([
        ["Coprime pairs", summary.pairs],
        ["Won by the mover", summary.n_positions],
        ["With one winning reply", summary.one_reply],
        ["Largest reply", summary.largest_reply ?? "none"],
      ]),
      shortfall(stopped),
      h("div", { class: "scroller" }, h("table", { class: "pairs" }, h("thead", {}, head), h("tbody", {}, rows))),
      legend([
        ["win", "won by 2 or 3"],
        ["by-largest", "by the largest legal move"],
        ["by-other", "by another number"],
      ]),
    ];
  },
);

/** @param {Opening} row */
function openingLink({ opening, verdict, reply, reason }) {
  const [kind, words] = {
    wins: ["win", "wins"],
    loses: ["plain", reply ? `→ ${reply}` : "loses"],
    open: ["unknown", "open"],
  }[verdict];
  const title = `${opening} ${verdict === "open" ? "is open" : verdict}: ${reason}`;
  return h("a", { href: opening > 1 && exploring([opening]), class: kind, title }, opening, h("small", {}, words));
}

export const openings = table(
  {
    tab: "openings",
    label: "Openings up to",
    usual: "100",
    about:
      "Every prime from 5 on wins, and beats its own multiples. Nobody knows whether 16 wins, or any larger product of 2s and 3s.",
  },
  async (to, signal) => {
    const { openings, settled } = await ask("openings", { to }, signal);
    return [
      h("h2", {}, "The first move"),
      headlines([
        ["Winning openings", count(settled.primes)],
        ["Open", count(openings.length - settled.known)],
        ["Settled by proof", percent(settled.by_proof)],
      ]),
      h("div", { class: "openings" }, openings.map(openingLink)),
      legend([
        ["win", "wins"],
        ["plain", "loses, to the reply shown"],
        ["unknown", "open"],
      ]),
    ];
  },
);

/**
 * @param {string} heading
 * @param {Share[]} shares
 */
function shareTable(heading, shares) {
  const most = Math.max(...shares.map((share) => share.p_positions / share.semigroups));
  /** @param {Share} share */
  const row = ({ value, semigroups, p_positions }) => {
    const bar = h("i");
    bar.style.width = `${(100 * p_positions) / semigroups / (most || 1)}%`;
    const numbers = [count(semigroups), count(p_positions), percent(p_positions / semigroups)];
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, value),
      numbers.map((text) => h("td", {}, text)),
      h("td", { class: "share" }, bar),
    );
  };
  const head = [heading, "Semigroups", "P", "Share"].map((name) => h("th", { scope: "col" }, name));
  return h("table", { class: "census" }, h("thead", {}, h("tr", {}, head, h("td"))), h("tbody", {}, shares.map(row)));
}

/**
 * @param {GenusRow[]} rows
 * @param {URLSearchParams} params
 */
function breakdown(rows, params) {
  const [shown, last] = [h("div"), rows.at(-1)];
  const nameOf = (/** @type {string} */ key) => capital(key.replace("_", " "));
  const by = select(
    Object.keys(last?.by ?? {}).map((key) => [key, nameOf(key)]),
    params.get("by") ?? "multiplicity",
  );
  const genus = select(
    rows.map(({ genus }) => [`${genus}`, `${genus}`]),
    params.get("genus") ?? `${last?.genus}`,
  );
  const show = () => {
    const shares = Object.entries(rows[Number(genus.value) - 1]?.by ?? {}).find(([key]) => key === by.value);
    fill(shown, shareTable(nameOf(by.value), shares?.[1] ?? []));
  };
  const onchange = () => {
    show();
    note(link("explore", { ...Object.fromEntries(params), genus: genus.value, by: by.value }));
  };
  show();
  return h("div", {}, h("div", { class: "fields", onchange }, field("Within genus", genus), field("By", by)), shown);
}

export const census = table(
  {
    tab: "census",
    label: "Genus up to",
    usual: "20",
    about:
      "Each finite position is a numerical semigroup, and its genus counts its gaps. The P-positions are those that the player to move loses.",
  },
  async (to, signal, params) => {
    const { rows, stopped } = await ask("census", { to }, signal);
    const byGenus = shareTable(
      "Genus",
      rows.map((row) => ({ ...row, value: row.genus })),
    );
    return [
      h("h2", {}, "The P-positions of each genus"),
      shortfall(stopped),
      h("div", { class: "halves" }, byGenus, breakdown(rows, params)),
    ];
  },
);
