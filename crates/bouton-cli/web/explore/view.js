// The Explore view: its tabs.

import { link } from "../address.js";
import { h } from "../dom.js";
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
  ["genus", "Misère genus", genus],
  ["compare", "Compare", compare],
  ["pairs", "Sylver pairs", pairs],
  ["openings", "Sylver openings", openings],
  ["replies", "Sylver replies", replies],
  ["census", "Sylver census", census],
];

/** @type {import("../page.js").View} */
export function explore(params, left) {
  const shown = TABS.find(([tab]) => tab === params.get("tab"))?.[2] ?? position;
  const chips = TABS.map(([tab, name, view]) =>
    h("a", { href: link("explore", { tab }), "aria-current": view === shown && "true", "data-keep": name }, name),
  );
  return h("div", { class: "stack" }, h("nav", { class: "chips", "aria-label": "Topics" }, chips), shown(params, left));
}
