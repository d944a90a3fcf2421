// A small board on which the reader moves for both sides, and sees at once what each move has done.

import { Work, ask } from "../api.js";
import { Board } from "../board/board.js";
import { button, fill, h } from "../dom.js";
import { drawn } from "../why.js";

/** @import { GameRecord, NextMove } from "../types.js" */

const VERDICTS = {
  win: "Good for the player who moves next.",
  loss: "Bad for the player who moves next.",
  draw: "A draw with best play.",
  unknown: "The computer cannot tell who wins.",
};

/**
 * @param {string} caption
 * @param {GameRecord} start
 * @param {AbortSignal} left
 */
export function sandbox(caption, start, left) {
  const [work, verdict, working] = [new Work(left), h("p", { role: "status" }), h("div")];
  let game = start;
  /** @type {(from: GameRecord, then?: NextMove) => void} */
  const step = (from, then) =>
    void work.start(async (signal) => {
      const played = await ask("play", { game: from, then }, signal);
      const now = { ...start, moves: played.turns.map((turn) => turn.move) };
      const appraisal = await ask("appraise", { game: now }, signal);
      const score = appraisal.score ?? "unknown";
      game = now;
      board.show(played);
      board.open = !played.ending;
      back.disabled = now.moves.length === 0;
      fill(verdict, played.ending ? appraisal.verdict : VERDICTS[score]).className = `finding ${score}`;
      fill(working, !played.ending && appraisal.working && drawn(appraisal.working));
    });
  const board = new Board((then) => step(game, then));
  const back = button("One move back", () => step({ ...start, moves: game.moves?.slice(0, -1) }));
  step(start);
  const controls = h("div", { class: "buttons spread" }, verdict, back);
  return h("figure", { class: "demo" }, h("figcaption", {}, caption), board.element, work.notice, controls, working);
}
