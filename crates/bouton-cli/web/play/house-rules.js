// A form for the usual games, which writes their positions in the notation.

import { conventionSelect, field, form, h, select, textInput } from "../dom.js";

/** @typedef {{ position: string, misere?: boolean, count_up?: boolean }} Start */
/** @typedef {{ name: string, numbers: string, usual: string, takes?: { label: string, usual: string } }} Family */

const MOST = "Most in a move";

/** @type {Record<string, Family>} */
const FAMILIES = {
  nim: { name: "Nim", numbers: "Heaps", usual: "3 5 7" },
  mnim: { name: "mNIM", numbers: "Rows", usual: "1 2 3 4", takes: { label: MOST, usual: "" } },
  bachet: { name: "Bachet's game", numbers: "Heaps", usual: "22", takes: { label: MOST, usual: "3" } },
  subtract: {
    name: "Subtraction set",
    numbers: "Heaps",
    usual: "17",
    takes: { label: "Takes allowed", usual: "1,3,4" },
  },
  fibonacci: { name: "Fibonacci Nim", numbers: "Heap", usual: "20" },
  chomp: { name: "Chomp", numbers: "Rows x columns", usual: "4x7" },
  sylver: { name: "Sylver Coinage", numbers: "Named so far", usual: "5 7" },
  other: { name: "Any position", numbers: "Position", usual: "nim 3 + kayles 5" },
};
const KNOWN = /^(nim|mnim|bachet|subtract|fibonacci|chomp|sylver)(?::(\S+))?(?: |$)([^+]*)$/;

/**
 * The rules that are meant by a family and what was typed for its takes.
 * @param {string} family
 * @param {string} typed
 */
function rulesOf(family, typed) {
  const list = typed
    .replace(/[{}]/g, "")
    .trim()
    .split(/\s*(?:,|;|\band\b|\bor\b)\s*|(?<=\d)\s+(?=\d)/)
    .filter(Boolean);
  const takes = list.join(",").replaceAll(" ", "");
  const onHeaps = family === "bachet" || family === "subtract";
  if (family === "other") return "";
  if (!takes) return onHeaps ? "nim" : family;
  return onHeaps && /^\d+(,\d+)+$|^\d+\.\.\d+$/.test(takes) ? `subtract:${takes}` : `${family}:${takes}`;
}

/**
 * @param {Start} start
 * @param {(start: Start) => void} begin
 */
export function houseRules(start, begin) {
  const [, known = "other", limit = "", rest = start.position] = KNOWN.exec(start.position) ?? [];
  const family = select(
    Object.entries(FAMILIES).map(([key, { name }]) => [key, name]),
    known,
    { onchange: () => fit(true) },
  );
  const numbers = textInput(rest);
  const takes = textInput(limit, { placeholder: "no limit" });
  const misere = conventionSelect(start.misere ?? false);
  const upward = h("input", { type: "checkbox", checked: start.count_up });
  const fields = {
    numbers: field("", numbers, true),
    takes: field("", takes),
    misere: field("The last move", misere),
    upward: h("label", { class: "check" }, upward, "Count upward"),
  };
  /** @param {boolean} isNew */
  function fit(isNew) {
    const chosen = FAMILIES[family.value];
    fields.numbers.firstElementChild?.replaceChildren(chosen?.numbers ?? "");
    fields.takes.firstElementChild?.replaceChildren(chosen?.takes?.label ?? "");
    fields.takes.hidden = !chosen?.takes;
    fields.misere.hidden = family.value === "sylver";
    fields.upward.hidden = !["bachet", "subtract", "other"].includes(family.value);
    if (!isNew) return;
    numbers.value = chosen?.usual ?? "";
    takes.value = chosen?.takes?.usual ?? "";
    misere.value = "";
    upward.checked = false;
  }
  function submit() {
    const position = `${rulesOf(family.value, takes.value)} ${numbers.value}`.trim();
    begin({ position, misere: misere.value !== "", count_up: upward.checked });
  }
  fit(false);
  return form(submit, field("Game", family), Object.values(fields), h("button", { class: "primary" }, "Start"));
}
