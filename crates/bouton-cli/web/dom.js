// Elements are built from nodes and never from markup, so that text stays text.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Attributes */

/**
 * Sets attributes, or listeners such as `onclick`, and children.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const present = children.flat().filter((child) => child !== false && child != null);
  element.replaceChildren(...present.map((child) => (typeof child === "number" ? String(child) : child)));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export const h = (tag, attributes = {}, ...children) => furnish(document.createElement(tag), attributes, children);

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export const svg = (tag, attributes, ...children) =>
  furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} onclick
 * @param {Attributes} attributes
 */
export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick: () => onclick(), ...attributes }, label);

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const field = (label, control, wide = false) =>
  h("label", { class: wide ? "field wide" : "field" }, h("span", {}, label), control);

/**
 * @param {string} value
 * @param {Attributes} attributes
 */
export const textInput = (value, attributes = {}) =>
  h("input", { value, autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes });

/**
 * A value that is not among the choices, as from a link, becomes one.
 * @param {[string, string][]} choices values with their labels
 * @param {string} chosen
 * @param {Attributes} attributes
 */
export function select(choices, chosen, attributes = {}) {
  const all = choices.some(([value]) => value === chosen) ? choices : [...choices, [chosen, chosen]];
  const options = all.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", attributes, options);
}

/** @type {[string, string][]} What the last move does. */
export const CONVENTIONS = [
  ["", "wins"],
  ["1", "loses (misère)"],
];

/** @param {boolean} misere */
export const conventionSelect = (misere) => select(CONVENTIONS, misere ? "1" : "");

/**
 * @param {() => unknown} submit
 * @param {(Child | Child[])[]} children
 */
export function form(submit, ...children) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { class: "fields", onsubmit }, ...children);
}

/**
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
export const card = (title, ...children) =>
  h("section", { class: "card", "aria-label": title }, h("h2", {}, title), ...children);

/**
 * The library's text, in which backticks quote what can be typed.
 * @param {string} text
 */
export const prose = (text) => text.split("`").map((piece, index) => (index % 2 ? h("code", {}, piece) : piece));

/**
 * Something wide, which the keyboard too can scroll.
 * @param {string} label
 * @param {(Child | Child[])[]} children
 */
export const scroller = (label, ...children) =>
  h("div", { class: "scroller", role: "group", "aria-label": label, tabindex: 0 }, ...children);

/** @param {[string, string | number][]} figures */
export const headlines = (figures) =>
  h(
    "dl",
    { class: "figures" },
    figures.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );

/**
 * A pause that lets the eye follow.
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
export function pause(milliseconds) {
  const isWanted = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  return new Promise((resolve) => setTimeout(resolve, isWanted ? milliseconds : 0));
}
