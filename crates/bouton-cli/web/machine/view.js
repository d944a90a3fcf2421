// The Matchboxes view: a machine that is played, trained, saved and printed.

import { go } from "../address.js";
import { Refusal, Work, ask } from "../api.js";
import { button, card, download, field, fill, h, pause, prose, select } from "../dom.js";
import { Match, newSeed } from "../play/match.js";
import { COMPUTERS } from "../play/setup.js";
import { counted, percent } from "../words.js";
import { boxes } from "./boxes.js";
import { curve } from "./curve.js";
import { addressOf, designIn, designOf, presets, rulesForm, withDefaults } from "./design.js";
import { keep, recall, textOf } from "./shelf.js";

/** @import { Game } from "../page.js" */
/** @import { CurvePoint, View } from "../page.js" */
/** @import { Bead, Ending, MachineChange, MachineView, Sheet } from "../types.js" */
/** @import { Design } from "./design.js" */

const [FIRST_SHOWN, MAX_SHOWN] = [48, 5000];
/** Training goes in this many steps, so that the beads can be seen to change. */
const FRAMES = 10;
const MAX_POINTS = 2000;

/** @param {MachineView} machine */
const gamesOf = ({ record }) => record.wins + record.draws + record.losses;

class Workshop {
  #game = h("div", { class: "stack" });
  #state = h("div");
  #boxes = h("div");
  #rules = h("details", { class: "card" });
  #opponent = select([...COMPUTERS, ["machine", "Another machine"]], "perfect");
  #paper = select(
    [
      ["a4", "A4"],
      ["letter", "Letter"],
    ],
    "a4",
    { "aria-label": "Paper" },
  );
  #seed = newSeed();
  #shown = FIRST_SHOWN;
  #playing = new AbortController();
  /** @type {MachineView | null} */
  #machine = null;
  /** @type {CurvePoint[]} */
  #curve = [];
  /** @type {Map<number, Bead>} The beads of the game in progress, by the moves made. */
  #drawn = new Map();
  #gamesPlayed = 0;
  /** Only the latest training gives the board back. */
  #trainings = 0;
  /** The games of training that were asked for and are not yet played. */
  #owed = 0;
  /** @type {string | undefined} The kept machine as this tab last saw it. Another tab may have trained it since. */
  #seen;
  #design;
  #left;
  #work;
  #filing;

  /**
   * @param {Design} design
   * @param {AbortSignal} left
   */
  constructor(design, left) {
    this.#design = design;
    this.#left = left;
    this.#work = new Work(left);
    this.#filing = new Work(left);
    const speeds = [10, 100, 1000].map((games) =>
      button(`+${games}`, () => this.#train(games), { "aria-label": `Train ${games} games` }),
    );
    const training = h(
      "div",
      { class: "fields" },
      field("Fast-forward against", this.#opponent),
      h(
        "div",
        { class: "buttons" },
        speeds,
        button("Until perfect", () => this.#train(null), { class: "primary" }),
      ),
    );
    /** @type {HTMLInputElement} */
    const file = h("input", {
      type: "file",
      accept: ".json,application/json",
      hidden: true,
      onchange: () => this.#load(file),
    });
    const files = [
      button("Save", () => this.#save()),
      button("Load", () => file.click()),
      file,
      button("Start afresh", () => this.#reset()),
    ];
    const filing = h(
      "div",
      { class: "buttons spread" },
      h("div", { class: "buttons" }, files),
      h(
        "div",
        { class: "buttons" },
        button("Download the kit", () => this.#print()),
        this.#paper,
      ),
    );
    const columns = h("div", { class: "columns even" }, this.#game, card("Learning", this.#state, training));
    this.machine = h(
      "div",
      { class: "stack", hidden: true },
      columns,
      card("The boxes", filing, this.#filing.notice, this.#boxes),
    );
    this.element = h("div", { class: "stack" }, presets(design), this.#rules, this.#work.notice, this.machine);
    this.#showRules(design, "Rules").open = true;
    this.#work.start((signal) => this.#build(true, signal));
  }

  /**
   * @param {Design} design
   * @param {string} title
   */
  #showRules(design, title) {
    return fill(this.#rules, h("summary", {}, title), rulesForm(design));
  }

  /**
   * @param {boolean} mayRecall
   * @param {AbortSignal} signal
   */
  async #build(mayRecall, signal) {
    let machine = await ask("machine", { design: withDefaults(this.#design), shown: this.#shown }, signal);
    const design = designOf(machine);
    this.#showRules({ ...design, game: this.#design.game }, `Rules: ${machine.title}`).open = false;
    const kept = mayRecall ? recall(addressOf(design)) : null;
    this.#seen = kept?.saved;
    this.#curve = [];
    try {
      if (kept) machine = await ask("machine", { saved: kept.saved, shown: this.#shown }, signal);
      this.#curve = kept?.curve ?? [];
    } catch (error) {
      if (!(error instanceof Refusal) || error.mayPass) throw error;
      fill(
        this.#filing.notice,
        `This is a new machine, since the one that the browser kept cannot be used: ${error.message}.`,
      );
    }
    this.machine.hidden = false;
    this.#show(machine, !mayRecall);
    this.#newGame();
  }

  /** @param {MachineView} machine */
  #show(machine, isWorthKeeping = true) {
    const games = gamesOf(machine);
    const before = games - (machine.curve.at(-1)?.games ?? 0);
    const along = machine.curve.map(({ games, loss_chance }) => ({ games: before + games, loss_chance })).slice(1);
    this.#curve = [
      ...[...this.#curve, ...along].filter((point) => point.games < games),
      { games, loss_chance: machine.loss_chance },
    ];
    if (this.#curve.length > MAX_POINTS)
      this.#curve = this.#curve.filter((_, index, all) => index % 2 === 0 || index === all.length - 1);
    this.#machine = machine;
    const isKept = !isWorthKeeping || keep(addressOf(designOf(machine)), { saved: machine.saved, curve: this.#curve });
    if (isWorthKeeping) this.#seen = machine.saved;
    const threshold = machine.learning.lesson === "remove-last" ? "" : " Under rewards, 1% counts as perfect.";
    const warnings = [
      machine.warning,
      machine.stopped && "The server's limit cut the training short.",
      !isKept && "The browser has no room to keep this machine, so save it.",
    ];
    fill(
      this.#state,
      h("p", { class: "chance" }, h("b", {}, percent(machine.loss_chance)), " chance of losing to best play"),
      curve(this.#curve),
      h("p", { class: "quiet", role: "status" }, `${machine.standing} ${machine.prospects}${threshold}`),
      warnings.map((warning) => warning && h("p", { class: "warning" }, prose(warning))),
    );
    this.#showBoxes();
  }

  #showBoxes() {
    const machine = this.#machine;
    if (!machine) return;
    const showAll = () => {
      this.#shown = MAX_SHOWN;
      this.#work.start(async (signal) => this.#show(await this.#change(undefined, signal)));
    };
    const more =
      machine.boxes > this.#shown &&
      this.#shown < MAX_SHOWN &&
      button(`Show all ${counted(machine.boxes, "box", "boxes")}`, showAll);
    fill(this.#boxes, boxes(machine, [...this.#drawn.values()]), more);
  }

  /**
   * @param {MachineChange | undefined} then
   * @param {AbortSignal} signal
   */
  #change(then, signal) {
    const kept = this.#machine && recall(addressOf(designOf(this.#machine)));
    const newer = kept && kept.saved !== this.#seen ? kept : null;
    if (newer) this.#curve = newer.curve;
    return ask("machine", { saved: newer?.saved ?? this.#machine?.saved, then, shown: this.#shown }, signal);
  }

  #newGame() {
    const machine = this.#machine;
    if (!machine) return;
    const hadFocus = this.#game.contains(document.activeElement);
    this.#playing.abort();
    this.#playing = new AbortController();
    this.#drawn.clear();
    const seat = machine.side === "both" ? (machine.seat + this.#gamesPlayed) % 2 : machine.seat;
    const learnt = h("p", { class: "learnt", role: "status" });
    const match = new Match(
      {
        game: { position: machine.game, misere: machine.misere, moves: [] },
        rival: { seat, name: "machine", then: () => ({ machine: this.#machine?.saved ?? "" }) },
        seed: newSeed(),
        again: () => this.#newGame(),
        changed: ({ moves }, reply) => {
          for (const made of this.#drawn.keys()) if (made > moves.length) this.#drawn.delete(made);
          if (reply?.bead) this.#drawn.set(moves.length, reply.bead);
          this.#showBoxes();
        },
        ended: (game, ending) => this.#learn(game, ending, seat, learnt),
      },
      AbortSignal.any([this.#left, this.#playing.signal]),
    );
    match.table.firstElementChild?.after(learnt);
    fill(this.#game, match.table);
    if (hadFocus) match.table.querySelector("input")?.focus({ preventScroll: true });
  }

  /**
   * @param {Game} game
   * @param {Ending} ending
   * @param {number} seat
   * @param {HTMLElement} learnt
   */
  #learn(game, { resigned, winner }, seat, learnt) {
    this.#gamesPlayed += 1;
    // A game counts once a person has played it, and not if they gave it up.
    if (resigned && (winner === seat || game.moves.length === 0)) return;
    this.#work.start(async (signal) => {
      const machine = await this.#change({ learn: { game, seat } }, signal);
      const changes = machine.entry?.changes.map(
        ({ box, name, add }) => `Box ${box} ${add > 0 ? "gains" : "loses"} ${counted(Math.abs(add), `${name} bead`)}.`,
      );
      fill(learnt, changes?.join(" ") || "No bead changes.");
      this.#show(machine);
    });
  }

  /** @param {number | null} games */
  #train(games) {
    // The beads that a game in progress has drawn may soon be gone.
    this.#playing.abort();
    this.#drawn.clear();
    this.#game.inert = true;
    this.#owed = games ? this.#owed + games : 0;
    const perFrame = Math.ceil(this.#owed / FRAMES);
    const run = (this.#trainings += 1);
    const task = async (/** @type {AbortSignal} */ signal) => {
      do {
        const train = {
          games: games && Math.min(perFrame, this.#owed),
          opponent: this.#opponent.value,
          seed: this.#seed,
        };
        const [machine] = await Promise.all([this.#change({ train }, signal), pause(90)]);
        signal.throwIfAborted();
        this.#owed -= train.games ?? 0;
        this.#show(machine);
      } while (this.#owed > 0);
    };
    this.#work
      .start(task, () => this.#train(games))
      .then(() => {
        if (this.#trainings !== run || this.#left.aborted) return;
        this.#owed = 0;
        this.#game.inert = false;
        this.#newGame();
      });
  }

  #reset() {
    const games = this.#machine ? gamesOf(this.#machine) : 0;
    if (games > 0 && !confirm(`Forget what this machine has learnt in ${counted(games, "game")}?`)) return;
    this.#work.start((signal) => this.#build(false, signal));
  }

  #save() {
    download(new Blob([this.#machine?.saved ?? ""], { type: "application/json" }), "machine.json");
  }

  /** @param {HTMLInputElement} input */
  #load(input) {
    const file = input.files?.[0];
    input.value = "";
    if (!file) return;
    this.#filing.start(async (signal) => {
      const machine = await ask("machine", { saved: await textOf(file) }, signal);
      const address = addressOf(designOf(machine));
      const kept = recall(address);
      if (
        kept &&
        kept.saved !== machine.saved &&
        kept.curve.length > 1 &&
        !confirm("Replace the machine with these rules that this browser keeps?")
      )
        return;
      keep(address, { saved: machine.saved, curve: [] });
      go(address);
    });
  }

  #print() {
    this.#filing.start(async (signal) => {
      const { pdf } = await ask(
        "kit",
        { saved: this.#machine?.saved, paper: /** @type {Sheet} */ (this.#paper.value) },
        signal,
      );
      download(
        new Blob([Uint8Array.from(atob(pdf), (byte) => byte.charCodeAt(0))], { type: "application/pdf" }),
        "kit.pdf",
      );
    });
  }
}

/** @type {View} */
export const matchboxes = (params, left) => new Workshop(designIn(params), left).element;
