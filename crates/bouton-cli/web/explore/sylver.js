// The tables of Sylver Coinage: pairs, openings, replies and the census.

import { link, note } from "../address.js";
import { field, fill, h, headlines, scroller, select } from "../dom.js";
import { takeRows } from "../takeaway.js";
import { capital, count, percent } from "../words.js";
import { picture, rowsOf, takeaways } from "./sheet.js";
import { topic } from "./topic.js";

/** @import { CensusTable, GenusRow, Opening, Openings, Pair, Pairs, Published, Replies, Share } from "../types.js" */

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

export const pairs = topic(
  {
    tab: "pairs",
    fields: [{ name: "to", label: "Numbers up to", usual: "12" }],
    about:
      "After two coprime numbers other than 2 and 3, the player to move wins. The proof does not say how; a search does.",
  },
  (request) => ({ route: "pairs", request, picture: true }),
  (/** @type {Pairs} */ { pairs, unfinished, summary }, report, { left }) => {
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
      takeaways("Sylver pairs", report, left),
      scroller("Sylver pairs", h("table", { class: "pairs" }, h("thead", {}, head), h("tbody", {}, rows))),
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

export const openings = topic(
  {
    tab: "openings",
    fields: [{ name: "to", label: "Openings up to", usual: "100" }],
    about:
      "Every prime from 5 on wins, and beats its own multiples. Nobody knows whether 16 wins, or any larger product of 2s and 3s.",
  },
  (request) => ({ route: "openings", request }),
  (/** @type {Openings} */ { openings, settled }, report, { left }) => {
    return [
      h("h2", {}, "The first move"),
      headlines([
        ["Winning openings", count(settled.primes)],
        ["Open", count(openings.length - settled.known)],
        ["Settled by proof", percent(settled.by_proof)],
      ]),
      takeaways("Sylver openings", report, left),
      h("div", { class: "openings" }, openings.map(openingLink)),
      legend([
        ["win", "wins"],
        ["plain", "loses, to the reply shown"],
        ["unknown", "open"],
      ]),
    ];
  },
);

/** @param {Published[]} published */
const publishedClaims = (published) =>
  published.length > 0 && [
    h("h3", {}, "Published, but not proved here"),
    h(
      "ul",
      {},
      published.map(({ claim }) => h("li", {}, claim)),
    ),
    h("p", { class: "quiet" }, `From ${[...new Set(published.map(({ source }) => source))].join("; ")}.`),
  ];

export const replies = topic(
  {
    tab: "replies",
    about: "Each reply to a first move, with a move that beats it. A reply that leaves a P-position wins.",
    fields: [
      { name: "opening", label: "First move", usual: "16" },
      { name: "to", label: "Replies up to", usual: "15" },
    ],
  },
  (request) => ({ route: "replies", request }),
  (/** @type {Replies} */ { opening, published }, report, { left }) => {
    const title = `The replies to ${opening}`;
    return [h("h2", {}, title), takeaways(title, report, left), rowsOf(title, report), publishedClaims(published)];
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
 * @param {AbortSignal} left
 */
function breakdown(rows, params, left) {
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
    const cells = (shares?.[1] ?? []).map(({ value, semigroups, p_positions }) => [value, semigroups, p_positions]);
    const title = `Sylver genus ${genus.value} by ${by.value}`;
    const takeaway = takeRows(title, [by.value, "semigroups", "P-positions"], cells, left);
    fill(shown, takeaway, shareTable(nameOf(by.value), shares?.[1] ?? []));
  };
  const onchange = () => {
    show();
    note(link("explore", { ...Object.fromEntries(params), genus: genus.value, by: by.value }));
  };
  show();
  return h("div", {}, h("div", { class: "fields", onchange }, field("Within genus", genus), field("By", by)), shown);
}

export const census = topic(
  {
    tab: "census",
    fields: [{ name: "to", label: "Genus up to", usual: "20" }],
    about:
      "Each finite position is a numerical semigroup, and its genus counts its gaps. The P-positions are those that the player to move loses.",
  },
  (request) => ({ route: "census", request, picture: true }),
  (/** @type {CensusTable} */ { rows }, report, { params, left }) => {
    const byGenus = shareTable(
      "Genus",
      rows.map((row) => ({ ...row, value: row.genus })),
    );
    return [
      h("h2", {}, "The P-positions of each genus"),
      takeaways("Sylver census", report, left),
      report.svg && picture("The share of P-positions, by four invariants", report.svg),
      h("div", { class: "halves" }, byGenus, breakdown(rows, params, left)),
    ];
  },
);
