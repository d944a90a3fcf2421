// The Matchboxes view: a machine that is sized, played, trained, saved and printed.

import { reveal } from "../address.js";
import { Refusal, Work, ask } from "../api.js";
import { button, card, fill, h, prose } from "../dom.js";
import { printing } from "../print.js";
import { takeRows } from "../takeaway.js";
import { counted, percent } from "../words.js";
import { Bout } from "./bout.js";
import { boxes } from "./boxes.js";
import { curve } from "./curve.js";
import { addressOf, checkChoices, designIn, designOf, presets, rulesForm, withDefaults } from "./design.js";
import { kitControls, loadButton, save } from "./files.js";
import { Keeper } from "./keeper.js";
import { needs } from "./needs.js";
import { gamesIn, isAtRisk, recall, shelf, watchMachine } from "./shelf.js";
import { Training } from "./training.js";

/** @import { MachineView } from "../types.js" */
/** @import { Design } from "./design.js" */

const ALIKE =
  "Positions that are alike share a box. So a label may show the board turned round, or its heaps and runs sorted into rows of their own.";

/** @param {MachineView} machine */
function inPlainWords({ loss_chance, dead, record }) {
  if (dead) return "It has run out of beads.";
  if (loss_chance === 0) return "Best play cannot beat it now.";
  if (loss_chance <= 0.01) return "It hardly ever loses now.";
  return record.wins + record.draws + record.losses === 0 ? "It knows nothing yet." : "It is still learning.";
}

class Workshop {
  #state = h("div");
  #boxes = h("div");
  #used = h("div");
  #usedCard = card("The boxes of this game", this.#used, h("p", { class: "quiet" }, ALIKE));
  #machine;
  #keeper;
  #bout;
  #training;
  #looking;
  #left;
  #changed;

  /**
   * @param {string} address
   * @param {MachineView} untrained
   * @param {() => void} changed
   * @param {AbortSignal} left
   */
  constructor(address, untrained, changed, left) {
    const design = designOf(untrained);
    const [filing, printingKit] = [new Work(left), new Work(left)];
    this.#machine = untrained;
    this.#changed = changed;
    this.#left = left;
    this.#looking = new Work(left);
    this.#keeper = new Keeper(address, untrained, (machine) => this.#show(machine));
    this.#bout = new Bout(this.#keeper, untrained, () => this.#drew(), left);
    this.#training = new Training(this.#keeper, this.#bout, left);
    this.#usedCard.hidden = true;
    const files = [
      button("Save", () => save(design, recall(address)?.curve ? this.#machine.saved : this.#keeper.saved)),
      ...loadButton(filing),
      button("Start afresh", () => this.#reset()),
    ];
    const learning = card("Learning", this.#looking.notice, this.#state, this.#training.element);
    learning.append(h("div", { class: "buttons" }, files), filing.notice);
    const game = { position: design.game, misere: design.misere };
    const kit = [kitControls(design, this.#keeper, printingKit), printingKit.notice];
    this.bench = h(
      "div",
      { class: "columns even" },
      h("div", { class: "stack" }, this.#bout.element, this.#usedCard),
      learning,
    );
    this.cards = [
      card("Print for a class", printing(game, ["boards", "scores"], left, kit)),
      card("The boxes", h("p", { class: "quiet" }, ALIKE), this.#boxes),
    ];
    watchMachine(address, () => this.#look(), left);
    this.#look();
  }

  #look() {
    this.#looking.start((signal) =>
      this.#keeper.update({}, signal).catch((error) => {
        if (!(error instanceof Refusal) || error.mayPass || error.ranOut) throw error;
        const help = "“Save” downloads what is there, and “Start afresh” replaces it";
        throw new Refusal({ error: `the machine that this browser kept cannot be used: ${error.message}`, help });
      }),
    );
  }

  /** @param {MachineView} machine */
  #show(machine) {
    this.#machine = machine;
    const threshold = machine.learning.lesson === "remove-last" ? "" : " Under rewards, 1% counts as perfect.";
    const isLost = isAtRisk(this.#keeper.address);
    const warnings = [machine.warning, isLost && "The browser has no room to keep this machine, so save it to a file."];
    const points = machine.history.map(([games, chance]) => [games, String(chance)]);
    const takeaway = takeRows(
      `the learning curve of ${machine.title}`,
      ["games", "chance of losing"],
      points,
      this.#left,
    );
    fill(
      this.#state,
      h("p", { role: "status" }, h("strong", {}, inPlainWords(machine)), ` ${machine.standing}`),
      warnings.map((warning) => warning && h("p", { class: "warning" }, prose(warning))),
      h("p", { class: "chance" }, h("b", {}, percent(machine.loss_chance)), " chance of losing to best play"),
      curve(machine.history),
      h(
        "details",
        {},
        h("summary", {}, "More figures"),
        h("p", { class: "quiet" }, machine.prospects + threshold),
        takeaway,
      ),
    );
    this.#showBoxes();
    this.#changed();
  }

  #drew() {
    this.#keeper.also = this.#bout.drawn.map(({ box }) => box);
    const isShown = (/** @type {number} */ number) => this.#machine.matchboxes.some(({ box }) => box === number);
    if (!this.#keeper.also.every(isShown)) this.#look();
    this.#showBoxes();
  }

  #showBoxes() {
    const [machine, keeper, { drawn }] = [this.#machine, this.#keeper, this.#bout];
    const showAll = () => {
      keeper.showAll();
      this.#look();
    };
    const more =
      machine.boxes > keeper.shown &&
      !keeper.showsAll &&
      button(`Show all ${counted(machine.boxes, "box", "boxes")}`, showAll);
    const first = machine.matchboxes.map(({ box }) => box).filter((box) => box <= keeper.shown);
    fill(this.#boxes, boxes(machine, first, drawn), more);
    fill(this.#used, boxes(machine, keeper.also, drawn));
    this.#usedCard.hidden = drawn.length === 0;
  }

  #reset() {
    const kept = recall(this.#keeper.address);
    if (kept && !confirm(`Forget what this machine has learnt in ${counted(gamesIn(kept.saved), "game")}?`)) return;
    this.#training.stop();
    this.#looking.start((signal) => this.#keeper.reset(signal));
    this.#bout.newGame();
  }
}

/** @type {import("../page.js").View} */
export function matchboxes(params, left) {
  const asked = designIn(params);
  const [building, machines] = [new Work(left), shelf(left)];
  const title = h("summary", {}, "Rules");
  const rules = h("details", { class: "card", open: true }, title, rulesForm(asked));
  const sizes = needs(asked, left);
  building.start(async (signal) => {
    checkChoices(asked);
    const untrained = await ask("machine", { design: withDefaults(asked) }, signal);
    // A machine that was kept under another spelling of its game stays where it is.
    const address = recall(addressOf(asked)) ? addressOf(asked) : addressOf(designOf(untrained));
    fill(title, `Rules: ${untrained.title}`, h("small", {}, untrained.method));
    rules.open = false;
    reveal(sizes.hidden ? rules : sizes);
    const { bench, cards } = new Workshop(address, untrained, machines.refresh, left);
    machines.element.before(bench);
    machines.element.after(...cards);
  });
  return h("div", { class: "stack" }, presets(asked), sizes, rules, building.notice, machines.element);
}
