// Buttons that download a table or a picture, or copy it.

import { Work, ask } from "./api.js";
import { button, fill, h, select } from "./dom.js";

/** @import { SheetFormat } from "./types.js" */

/** @type {Record<SheetFormat, { name: string, ending: string }>} */
const FORMATS = {
  csv: { name: "CSV", ending: "csv" },
  markdown: { name: "Markdown", ending: "md" },
  latex: { name: "LaTeX", ending: "tex" },
  bfile: { name: "b-file", ending: "txt" },
};

/**
 * @param {BlobPart} content
 * @param {string} title becomes the name of the file
 * @param {string} ending
 */
export function download(content, title, ending) {
  const words = title.toLowerCase().match(/[\p{L}\d]+/gu) ?? ["bouton"];
  const href = URL.createObjectURL(new Blob([content]));
  h("a", { href, download: `${words.join("-").slice(0, 120)}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} base64
 * @param {string} title
 */
export function downloadPdf(base64, title) {
  const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  download(bytes, title, "pdf");
}

/**
 * @param {string} title
 * @param {SheetFormat[]} formats
 * @param {(format: SheetFormat, signal: AbortSignal) => Promise<string>} write
 * @param {AbortSignal} left
 */
function tableButtons(title, formats, write, left) {
  const [work, said] = [new Work(left), h("span", { class: "quiet", role: "status" })];
  const choice = select(
    formats.map((format) => [format, FORMATS[format].name]),
    "csv",
    { "aria-label": `Format of ${title}`, onchange: () => fill(said) },
  );
  const format = () => formats[choice.selectedIndex] ?? "csv";
  const save = () =>
    work.start(async (signal) => download(await write(format(), signal), title, FORMATS[format()].ending));
  const copy = () =>
    work.start(async (signal) => {
      const copying = navigator.clipboard.writeText(await write(format(), signal));
      fill(said, await copying.then(() => "Copied.").catch(() => "The browser does not allow copying."));
    });
  // A page that is not served securely has no clipboard.
  const buttons = [button("Download", save), "clipboard" in navigator && button("Copy", copy)];
  return h(
    "div",
    { class: "takeaway", role: "group", "aria-label": `Take away ${title}` },
    choice,
    buttons,
    said,
    work.notice,
  );
}

/**
 * For a table that has been written in every format already.
 * @param {string} title
 * @param {[SheetFormat, string][]} texts
 * @param {AbortSignal} left
 */
export function takeTexts(title, texts, left) {
  const byFormat = new Map(texts);
  return tableButtons(title, [...byFormat.keys()], async (format) => byFormat.get(format) ?? "", left);
}

/**
 * For the result of a request, which is asked when it is wanted.
 * @param {string} title
 * @param {{ route: string, request: object, isSequence?: boolean }} source
 * @param {AbortSignal} left
 */
export function takeResult(title, { route, request, isSequence }, left) {
  /** @type {SheetFormat[]} */
  const formats = isSequence ? ["csv", "markdown", "latex", "bfile"] : ["csv", "markdown", "latex"];
  /** @type {(format: SheetFormat, signal: AbortSignal) => Promise<string>} */
  const write = async (format, signal) => (await ask("export", { route, request, format }, signal)).text;
  return tableButtons(title, formats, write, left);
}

/**
 * For rows that the page has put together.
 * @param {string} title
 * @param {string[]} headings
 * @param {(string | number)[][]} rows
 * @param {AbortSignal} left
 */
export const takeRows = (title, headings, rows, left) =>
  takeResult(title, { route: "rows", request: { headings, rows } }, left);

/**
 * @param {string} title
 * @param {string} svg
 */
export const takePicture = (title, svg) => button("Download the picture", () => download(svg, title, "svg"));
