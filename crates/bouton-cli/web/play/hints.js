// A hint in steps, and the reason for the verdict.

import { Work, ask } from "../api.js";
import { appraise } from "../appraisals.js";
import { button, card, fill, h } from "../dom.js";
import { remember, remembered } from "../storage.js";
import { why } from "../why.js";

/** @import { Game } from "../page.js" */
/** @import { Appraised, GameView, Touch } from "../types.js" */

const ALWAYS_KEY = "bouton-explain-1";

export class Hints {
  button = button("Hint", () => this.#next());
  /** The step that has been reached. */
  said = h("p", { class: "hint", role: "status" });
  #why = h("div");
  #always = h("input", {
    type: "checkbox",
    checked: remembered(ALWAYS_KEY) === true,
    onchange: () => {
      remember(ALWAYS_KEY, this.#always.checked);
      this.#explain();
    },
  });
  /** @type {{ game: Game, played: GameView, steps: number, appraisal?: Appraised } | null} */
  #turn = null;
  #mark;
  #rewind;
  #work;

  /**
   * @param {(touch: Touch | null) => void} mark shows a move on the board
   * @param {(made: number) => void} rewind goes back to the game after so many moves
   * @param {AbortSignal} left
   */
  constructor(mark, rewind, left) {
    this.#rewind = rewind;
    this.#mark = mark;
    this.#work = new Work(left);
    this.notice = this.#work.notice;
    this.card = card("Why", this.#why, h("label", { class: "check" }, this.#always, "Explain every move"));
  }

  /**
   * @param {Game} game
   * @param {GameView} played
   * @param {boolean} isRivals whether the rival is to move
   */
  reset(game, played, isRivals) {
    this.#turn = isRivals ? null : { game, played, steps: 0 };
    this.button.disabled = isRivals || played.ending !== null;
    fill(this.button, "Hint");
    fill(this.said);
    this.#explain();
  }

  /** @param {(appraisal: Appraised) => void} use */
  #withAppraisal(use) {
    const turn = this.#turn;
    if (!turn) return;
    this.#work.start(async (signal) => {
      turn.appraisal ??= await appraise(turn.game, turn.played, {}, signal);
      if (this.#always.checked) this.#showWhy(turn.appraisal);
      use(turn.appraisal);
    });
  }

  #explain() {
    this.#work.stop();
    this.#why.classList.toggle("stale", this.#always.checked);
    if (this.#always.checked) this.#withAppraisal(() => {});
    else fill(this.#why, h("p", { class: "quiet" }, "The last step of a hint shows a best move, and its reason here."));
  }

  /** @param {Appraised} appraisal */
  #showWhy(appraisal) {
    fill(this.#why, h("p", { class: "verdict" }, appraisal.verdict), why(appraisal)).classList.remove("stale");
  }

  #next() {
    this.#withAppraisal((appraisal) => {
      const [turn, { hints }] = [this.#turn, appraisal];
      if (!turn) return;
      turn.steps = Math.min(turn.steps + 1, hints.length);
      const isLast = turn.steps === hints.length;
      const seeWhy = () => this.card.scrollIntoView({ block: "nearest" });
      fill(
        this.said,
        h("strong", {}, hints.length > 1 ? `Hint ${turn.steps} of ${hints.length}: ` : "Hint: "),
        hints[turn.steps - 1],
        isLast && button("Why?", seeWhy, { class: "link" }),
      );
      this.said.scrollIntoView({ block: "nearest" });
      fill(this.button, isLast ? "Hint" : "Next hint");
      if (!isLast) return;
      this.#mark(appraisal.touch);
      this.#showWhy(appraisal);
      if (appraisal.score === "loss") this.#offerRetry(turn.game);
    });
  }

  /**
   * A perfect opponent never slips, so the way out of a lost position is back.
   * @param {Game} game
   */
  #offerRetry(game) {
    this.#work.start(async (signal) => {
      const { moves } = await ask("review", { game }, signal);
      const made = moves.findLastIndex(({ mistake }, index) => mistake && index % 2 === moves.length % 2);
      if (made >= 0)
        this.said.append(button("Go back to where it went wrong", () => this.#rewind(made), { class: "link" }));
    });
  }
}
