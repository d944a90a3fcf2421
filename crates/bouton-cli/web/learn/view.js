// The Learn view: a list of lessons, each of which ends in a game to win.

import { gameOf, link, note, reveal, seedOf } from "../address.js";
import { fill, h } from "../dom.js";
import { Match, computer, newSeed } from "../play/match.js";
import { read, remember, remembered, write } from "../storage.js";
import { ladder } from "./ladder.js";
import { LESSONS } from "./lessons.js";
import { sandbox } from "./sandbox.js";
import { smallMachine } from "./small-machine.js";

/** @import { Block, Lesson } from "./lessons.js" */

/** @param {Lesson} lesson */
const wonKey = ({ key }) => `bouton-lesson-won-1 ${key}`;
/** @param {Lesson} lesson */
const addressOf = ({ key }) => link("learn", { lesson: key });

/**
 * @param {Block} block
 * @param {AbortSignal} left
 */
function drawn(block, left) {
  if (typeof block === "string") return h("p", {}, block);
  if ("heading" in block) return h("h3", {}, block.heading);
  if ("link" in block) return h("p", {}, h("a", { href: block.to }, block.link));
  if ("sandbox" in block) return sandbox(block.caption, block.sandbox, left);
  return "ladder" in block
    ? ladder(block.caption, block.ladder, left)
    : smallMachine(block.caption, block.machine, left);
}

/**
 * @param {Lesson} lesson
 * @param {URLSearchParams} params
 * @param {AbortSignal} left
 */
function challenge(lesson, params, left) {
  const { task, isSecond, ...start } = lesson.challenge;
  const [place, rival] = [h("div", { class: "stack" }), computer("perfect", isSecond ? 0 : 1)];
  const gameKey = `bouton-lesson-game-1 ${lesson.key}`;
  let playing = new AbortController();
  /** @param {URLSearchParams} params */
  const begin = (params) => {
    const { moves, resigned } = gameOf(params, "");
    const seed = seedOf(params) || newSeed();
    const hadFocus = place.contains(document.activeElement);
    playing.abort();
    playing = new AbortController();
    /** @type {import("../play/match.js").Terms["changed"]} */
    const changed = ({ moves, resigned }, { ending }) => {
      const isWon = ending?.winner === 1 - rival.seat;
      const address = link("learn", { lesson: lesson.key, seed, resigned, moves });
      note(address);
      remember(gameKey, address.split("?")[1]);
      if (isWon) write(wonKey(lesson), true);
      fill(
        match.remarks,
        isWon && h("p", { class: "finding win" }, "Well done! You have beaten a player who makes no mistakes."),
      );
    };
    const again = () => begin(new URLSearchParams());
    const game = { misere: false, ...start, moves, resigned };
    const match = new Match({ game, rival, seed, again, changed }, AbortSignal.any([left, playing.signal]));
    fill(place, match.table, match.aside[0]);
    if (hadFocus) match.table.querySelector("h2")?.focus({ preventScroll: true });
  };
  begin(params.has("seed") ? params : new URLSearchParams(remembered(gameKey) ?? ""));
  return [h("h2", {}, "Your turn: beat the computer"), h("p", {}, `${task} If you are stuck, ask for a hint.`), place];
}

function contents() {
  /** @type {(lesson: Lesson, index: number) => HTMLElement} */
  const item = (lesson, index) =>
    h(
      "li",
      {},
      h(
        "a",
        { href: addressOf(lesson), class: "card" },
        h("span", { class: "quiet" }, `Lesson ${index + 1}`, read(wonKey(lesson)) && h("b", {}, " · ✓ Won")),
        h("h3", {}, lesson.title),
        h("span", {}, lesson.summary),
      ),
    );
  return h(
    "div",
    { class: "stack" },
    h("h2", {}, "Learn to win"),
    h("p", {}, "Each lesson takes a few minutes, and ends in a game that you can win against a perfect player."),
    h("ol", { class: "lessons" }, LESSONS.map(item)),
  );
}

/** @type {import("../page.js").View} */
export function learn(params, left) {
  const index = LESSONS.findIndex(({ key }) => key === params.get("lesson"));
  const [lesson, next] = [LESSONS[index], LESSONS[index + 1]];
  if (!lesson) return contents();
  const title = h("h2", {}, `${index + 1}. ${lesson.title}`);
  const element = h(
    "div",
    { class: "stack lesson" },
    h("a", { href: "#learn" }, "← All lessons"),
    h(
      "article",
      { class: "card" },
      title,
      lesson.blocks.map((block) => drawn(block, left)),
    ),
    challenge(lesson, params, left),
    h("a", { class: "button", href: next ? addressOf(next) : "#play" }, next ? `Next: ${next.title}` : "Play any game"),
  );
  // A lesson is read from its start, though its game is what arrives last.
  queueMicrotask(() => reveal(element, title));
  return element;
}
