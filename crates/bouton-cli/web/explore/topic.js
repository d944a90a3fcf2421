// What the tabs of the Explore view share: a form that is kept in the address, and the report that it asks for.

import { go, isSet, link, reveal } from "../address.js";
import { Refusal, Work, ask } from "../api.js";
import { CONVENTIONS, button, field, fill, form, h, prose, select, textInput } from "../dom.js";
import { LONG_WORK, keepResults, recallResult } from "../results.js";

/** @import { Child } from "../dom.js" */
/** @import { View } from "../page.js" */
/** @import { Reported, Routes } from "../types.js" */

/**
 * @typedef {object} Field
 * @property {string} name its parameter in the address
 * @property {string} label
 * @property {string} [usual]
 * @property {[string, string][]} [choices]
 * @property {boolean} [isNotation]
 * @property {boolean} [isRare] whether it is folded away while it is empty
 * @property {string} [placeholder]
 */

/** @typedef {Record<string, string>} Values */
/** @typedef {{ route: keyof Routes, request: object, picture?: boolean }} Question */
/** @typedef {{ values: Values, params: URLSearchParams, left: AbortSignal }} Asked */

/** @type {Field} */
export const CONVENTION = { name: "misere", label: "The last move", choices: CONVENTIONS };

/**
 * Rules in the notation, where someone may have typed only what stands between the braces of a rule.
 * @param {string} text
 */
export const asRules = (text) => (text.includes("rule:") ? text : `rule:{${text.replace(/^\{(.*)\}$/s, "$1")}}`);

/**
 * A question is asked with more and more time, and last with all that there is. So there is soon something to see, and
 * cancelling keeps it.
 */
const SECONDS = [0.4, 2, 8];

/**
 * @param {Field} spec
 * @param {URLSearchParams} params
 */
function valueOf({ name, usual = "", choices }, params) {
  const isFlag = choices?.length === 2 && choices[1]?.[0] === "1";
  return isFlag ? (isSet(params, name) ? "1" : "") : (params.get(name) ?? usual);
}

/**
 * @param {{ tab: string, about: string, fields: Field[], examples?: [string, Values][], verb?: string }} topic
 * @param {URLSearchParams} params
 */
export function questionCard({ tab, about, fields, examples = [], verb = "Show" }, params) {
  const controls = fields.map((spec) => {
    const { name, label, choices, isNotation, placeholder } = spec;
    const attributes = { "data-keep": name, placeholder, class: isNotation && "notation" };
    const value = valueOf(spec, params);
    const control = choices ? select(choices, value, attributes) : textInput(value, { ...attributes, size: 9 });
    return { ...spec, control, element: field(label, control, isNotation) };
  });
  const values = () => Object.fromEntries(controls.map(({ name, control }) => [name, control.value.trim()]));
  const rare = controls.filter(({ isRare }) => isRare);
  const more = h(
    "details",
    { open: rare.some(({ control }) => control.value) },
    h("summary", {}, "More options"),
    h(
      "div",
      { class: "fields" },
      rare.map(({ element }) => element),
    ),
  );
  const links = examples.map(([name, values]) => h("a", { href: link("explore", { tab, ...values }) }, name));
  const element = h(
    "section",
    { class: "card", "aria-label": "Question" },
    h("p", { class: "about" }, prose(about)),
    form(
      () => go(link("explore", { tab, ...values() })),
      controls.filter(({ isRare }) => !isRare).map(({ element }) => element),
      h("button", { class: "primary", "data-keep": "show" }, verb),
      rare.length > 0 && more,
    ),
    links.length > 0 && h("p", { class: "examples" }, "Try", links),
  );
  return { element, values: values() };
}

/** @param {Reported["stopped"]} stopped */
const shortfall = (stopped) =>
  stopped === "time"
    ? "This is what has been finished so far."
    : stopped && `Not everything could be settled within the ${stopped === "memory" ? "memory limit" : "limits"}.`;

/**
 * @param {Question} question
 * @param {(report: Reported) => (Child | Child[])[]} draw
 * @param {number[]} steps the seconds of each attempt before the last
 * @param {AbortSignal} left
 */
function reportCard(question, draw, steps, left) {
  const [work, key] = [new Work(left), ["report", question]];
  const element = h("section", { class: "card report", "aria-label": "Result", hidden: true });
  const anew = () => work.start((signal) => deepen([], signal));
  /** @type {(report: Reported, isKept: boolean) => void} */
  const show = (report, isKept) => {
    const [title, ...body] = draw(report);
    const remarks = [shortfall(report.stopped), report.warning].filter(Boolean).join(" ");
    const again = report.stopped === "time" ? "Search longer" : "Work it out again";
    fill(
      element,
      title,
      remarks && h("p", { class: "warning" }, prose(remarks)),
      isKept && h("p", { class: "quiet" }, "This browser has kept this result. ", button(again, anew)),
      ...body,
    ).hidden = false;
    reveal(element);
  };
  /** @type {(steps: number[], signal: AbortSignal) => Promise<void>} */
  const deepen = async (steps, signal) => {
    const started = performance.now();
    for (const time of [...steps, undefined]) {
      const report = await ask("report", { ...question, time }, signal).catch((error) => {
        if (time === undefined || !(error instanceof Refusal && error.ranOut)) throw error;
      });
      if (!report) continue;
      if (performance.now() - started > LONG_WORK) keepResults([[key, report]]);
      show(report, false);
      if (report.stopped !== "time") return;
    }
  };
  work.start(async (signal) => {
    const kept = await recallResult(key);
    signal.throwIfAborted();
    return kept ? show(kept, true) : deepen(steps, signal);
  }, anew);
  return [work.notice, element];
}

/**
 * @template Result
 * @param {Parameters<typeof questionCard>[0]} about
 * @param {(values: Values) => Question & { leastSeconds?: number }} question
 * @param {(result: Result, report: Reported, asked: Asked) => (Child | Child[])[]} draw gives the heading first
 * @returns {View}
 */
export const topic = (about, question, draw) => (params, left) => {
  const { element, values } = questionCard(about, params);
  const { leastSeconds = 0, ...asked } = question(values);
  /** @param {Reported} report */
  const drawn = (report) => draw(/** @type {Result} */ (report.result), report, { values, params, left });
  const steps = SECONDS.filter((seconds) => seconds >= leastSeconds);
  return h("div", { class: "stack" }, element, reportCard(asked, drawn, steps, left));
};
