// The Explore view: its tabs.

import { current, link } from "../address.js";
import { h } from "../dom.js";
import { remember, remembered } from "../storage.js";
import { form, quotient } from "./misere.js";
import { position } from "./position.js";
import { rule } from "./rule.js";
import { census, openings, pairs, replies } from "./sylver.js";
import { table } from "./table.js";
import { compare, genus, values } from "./values.js";

/** @type {[string, string, import("../page.js").View][]} */
const TABS = [
  ["", "A position", position],
  ["rule", "Your own rule", rule],
  ["values", "Values and periods", values],
  ["table", "Tables and heat maps", table],
  ["quotient", "Misère quotient", quotient],
  ["form", "Misère form", form],
  ["genus", "Misère genus", genus],
  ["compare", "Compare", compare],
  ["pairs", "Sylver pairs", pairs],
  ["openings", "Sylver openings", openings],
  ["replies", "Sylver replies", replies],
  ["census", "Sylver census", census],
];

/** @param {string} tab */
const placeKey = (tab) => `bouton-place-1 explore ${tab}`;

/** @type {import("../page.js").View} */
export function explore(params, left) {
  const [shown = "", , view = position] = TABS.find(([tab]) => tab === params.get("tab")) ?? [];
  const keepPlace = () =>
    current().view === "explore" &&
    (current().params.get("tab") ?? "") === shown &&
    remember(placeKey(shown), location.hash);
  // Each topic leads back to the question that was last asked there.
  const chips = TABS.map(([tab, name]) => {
    const place = String(remembered(placeKey(tab)));
    const href = tab !== shown && place.startsWith("#explore") ? place : link("explore", { tab });
    return h("a", { href, "aria-current": tab === shown && "true", "data-keep": name }, name);
  });
  keepPlace();
  addEventListener("addresschange", keepPlace, { signal: left });
  return h("div", { class: "stack" }, h("nav", { class: "chips", "aria-label": "Topics" }, chips), view(params, left));
}
