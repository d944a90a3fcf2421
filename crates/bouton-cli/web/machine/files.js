// A machine's file, and its kit.

import { go } from "../address.js";
import { Refusal, ask } from "../api.js";
import { button, field, h, select } from "../dom.js";
import { chosenPaper } from "../print.js";
import { download, downloadPdf } from "../takeaway.js";
import { counted } from "../words.js";
import { addressOf, designOf, nameOf, withDefaults } from "./design.js";
import { gamesIn, keep, recall } from "./shelf.js";

/** @import { Work } from "../api.js" */
/** @import { Design } from "./design.js" */
/** @import { Keeper } from "./keeper.js" */

const LARGEST_FILE = 3 * 2 ** 20;

/**
 * @param {Design} design
 * @param {string} saved
 */
export const save = (design, saved) => download(saved, `${nameOf(design)}, ${counted(gamesIn(saved), "game")}`, "json");

/**
 * The text of a file in UTF-8, or in UTF-16 with its byte-order mark.
 * @param {File} file
 * @returns {Promise<string>}
 */
async function textOf(file) {
  if (file.size > LARGEST_FILE)
    throw new Refusal({ error: "a machine's file may have at most 3 MiB here", help: "the command reads larger ones" });
  const reader = new FileReader();
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Refusal({ error: "the file cannot be read" }));
    reader.readAsText(file);
  });
}

/**
 * @param {File} file
 * @param {AbortSignal} signal
 */
async function load(file, signal) {
  const machine = await ask("machine", { saved: await textOf(file) }, signal);
  const address = addressOf(designOf(machine));
  const kept = recall(address);
  if (kept && kept.saved !== machine.saved) {
    const [old, loaded] = [kept, machine].map(({ saved }) => counted(gamesIn(saved), "game"));
    if (
      !confirm(`This browser has a machine with these rules that has played ${old}. Replace it with one of ${loaded}?`)
    )
      return;
  }
  keep(address, { saved: machine.saved });
  go(address);
}

/** @param {Work} work */
export function loadButton(work) {
  const onchange = () => {
    const file = input.files?.[0];
    input.value = "";
    if (file) work.start((signal) => load(file, signal));
  };
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "file", accept: ".json,application/json", hidden: true, onchange });
  return [button("Load", () => input.click()), input];
}

/**
 * @param {Design} design
 * @param {Keeper} keeper
 * @param {Work} work
 */
export function kitControls(design, keeper, work) {
  const filling = select(
    [
      ["", "Untrained"],
      ["1", "As it is now"],
    ],
    "",
  );
  const print = () =>
    work.start(async (signal) => {
      const { saved } = keeper;
      const source = filling.value ? { saved } : { design: withDefaults(design) };
      const { pdf } = await ask("kit", { ...source, paper: chosenPaper() }, signal);
      const state = filling.value ? `after ${counted(gamesIn(saved), "game")}` : "untrained";
      downloadPdf(pdf, `Kit for ${nameOf(design)}, ${state}`);
    });
  const printing = button("Download the kit", print, { class: "primary" });
  return h("div", { class: "fields" }, field("The kit's machine", filling), printing);
}
