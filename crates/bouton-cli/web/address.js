// The address bar holds the state, after the #, as in #play?position=nim+3+5+7&moves=2+1;3+2.

/** @typedef {Record<string, string | number | boolean | string[] | null | undefined>} State */

/**
 * Whatever is false or empty is left out.
 * @param {string} view
 * @param {State} state
 */
export function link(view, state) {
  const params = new URLSearchParams();
  for (const [name, value] of Object.entries(state)) {
    const text = Array.isArray(value) ? value.join(";") : value === true ? "1" : String(value || "");
    if (text) params.set(name, text);
  }
  const query = params.toString().replace(/%(3B|3A|2C)/g, decodeURIComponent);
  return query ? `#${view}?${query}` : `#${view}`;
}

/** @param {string} address */
export function parsed(address) {
  const [view = "", ...query] = address.slice(1).split("?");
  return { view, params: new URLSearchParams(query.join("?")) };
}

export const current = () => parsed(location.hash);

/** The address of the view that is shown. The browser's own changes a moment before the next view is built. */
let shown = location.hash;
addEventListener("hashchange", () => (shown = location.hash));

/**
 * Changes the address and leaves the page as it is. After a step, Back returns to the address before.
 * @param {string} address
 */
export function note(address, isStep = false) {
  if (location.hash !== shown) return;
  if (isStep) history.pushState(null, "", address);
  else history.replaceState(null, "", address);
  shown = location.hash;
  dispatchEvent(new Event("addresschange"));
}

/** Whether a person has asked for something whose result is yet to be shown. */
let isAwaited = false;

/**
 * Brings a result that was asked for onto the screen, and gives it the focus if nothing else has that.
 * @param {HTMLElement} result
 * @param {HTMLElement} heading
 */
export function reveal(result, heading = result) {
  if (!isAwaited) return;
  isAwaited = false;
  const { top } = result.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) result.scrollIntoView({ block: "start" });
  heading.tabIndex = -1;
  if (document.activeElement === document.body) heading.focus({ preventScroll: true });
}

addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("main a[href^='#']:not(.chips a)")) isAwaited = true;
});

/**
 * Builds the view for an address, even if it is the one that is shown.
 * @param {string} address
 */
export function go(address) {
  isAwaited = true;
  note(address, address !== location.hash);
  dispatchEvent(new Event("hashchange"));
}

/**
 * @param {URLSearchParams} params
 * @param {string} name
 */
export const isSet = (params, name) => !["0", "false", "", null].includes(params.get(name));

/**
 * @param {URLSearchParams} params
 * @param {string} usual the position where the address has none
 * @returns {import("./page.js").Game}
 */
export function gameOf(params, usual) {
  return {
    // In a link that is typed by hand, the + of a sum arrives as a third space.
    position: params.get("position")?.replace(/(?<=\S) {3}(?=[a-z]|0?\.)/gi, " + ") ?? usual,
    misere: isSet(params, "misere"),
    count_up: isSet(params, "count_up"),
    moves: (params.get("moves") ?? "").split(";").filter(Boolean),
    resigned: isSet(params, "resigned"),
  };
}

/**
 * It is not a number if the address has none.
 * @param {URLSearchParams} params
 */
export const seedOf = (params) => Math.abs(Number.parseInt(params.get("seed") ?? "") % 2 ** 53);
