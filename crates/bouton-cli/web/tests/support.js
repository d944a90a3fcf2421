// The page in a headless browser, for the length of one test file.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

import { fileHost, server } from "./hosts.js";

/** Whether the tests are of the static page, and not of `bouton serve`. */
const IS_STATIC = process.env.BOUTON_HOST === "static";
export const SERVER_ONLY = { skip: IS_STATIC && "it is about the connection to the server" };
export const DESKTOP = { viewport: { width: 1200, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };
export function find(...names) {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return paths.find(existsSync);
}

/** A browser for the page of a host, which is stopped with it. */
export async function open(host, { args = [], serviceWorkers = "block" } = {}) {
  // The headless shell takes half the time of a whole browser. Without any of these, Playwright's own is used.
  const executablePath =
    process.env.CHROMIUM ?? find("chromium-headless-shell") ?? find("chromium", "chromium-browser", "google-chrome");
  const browser = await chromium.launch({ executablePath, args }).catch((error) => {
    host.stop();
    throw error;
  });
  const { address } = host;
  return {
    address,

    /** Uses the page as a new visitor. Any console error or warning, or a request to elsewhere, is a failure. */
    async visit(hash, use, device = DESKTOP) {
      const context = await browser.newContext({ reducedMotion: "reduce", ...device });
      const faults = [];
      // Each new visitor would otherwise fetch the whole page for use offline.
      if (serviceWorkers === "block") await context.addInitScript(() => delete Navigator.prototype.serviceWorker);
      context.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
      context.on("weberror", (error) => faults.push(error.error().stack));
      context.on("request", (request) => {
        if (/^http/.test(request.url()) && !request.url().startsWith(`${address}/`))
          faults.push(`a request to ${request.url()}`);
      });
      const page = await context.newPage();
      try {
        await page.goto(`${address}/${hash}`);
        return await use(page);
      } finally {
        await context.close();
        assert.deepEqual(faults, []);
      }
    },

    async stop() {
      host.stop();
      await browser.close();
    },
  };
}

/** The options are those of the server. */
export const start = async (...options) => open(await (IS_STATIC ? fileHost() : server(...options)));

/** Asks the page's own engine. */
export const askIn = (page, route, request) =>
  page.evaluate(
    async ([route, request]) => (await import("./api.js")).ask(route, request, new AbortController().signal),
    [route, request],
  );

export const named = (page, name) => page.getByRole("button", { name, exact: true });
export const sees = (page, text) => page.getByText(text).first().waitFor();
export const param = (page, name) => new URLSearchParams(page.url().split("?")[1]).get(name);

/** Waits until more than so many moves are made and a person is to move again, or the game is over. */
export async function nextTurn(page, made) {
  const isReady = (made) => {
    const moves = new URLSearchParams(location.hash.split("?")[1]).get("moves")?.split(";").length ?? 0;
    return moves > made && /move$|win|draw/.test(document.querySelector(".status")?.textContent);
  };
  await page.waitForFunction(isReady, made);
  return {
    made: param(page, "moves")?.split(";").length ?? 0,
    isOver: (await page.locator(".match .board.over").count()) > 0,
  };
}

export async function centre(cell) {
  const { x, y, width, height } = await cell.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function drag(page, from, to) {
  await from.hover();
  await page.mouse.down();
  const { x, y } = await centre(to);
  await page.mouse.move(x, y, { steps: 4 });
  await page.mouse.up();
}

export async function typeMove(page, move) {
  await page.getByLabel("Type a move").last().fill(move);
  await page.keyboard.press("Enter");
}

/** Asks for one step of a hint after another, up to the last. */
export async function hint(page) {
  await named(page, "Hint").click();
  for (let step = 1; ; step += 1) {
    const said = await page.getByText(new RegExp(`^Hint( ${step} of \\d)?: $`)).textContent();
    if (!said.includes("of") || said.includes(`of ${step}`)) return;
    await named(page, "Next hint").click();
  }
}

/** The file that a button gives. */
export async function downloaded(page, name, within = page) {
  const [download] = await Promise.all([page.waitForEvent("download"), named(within, name).click()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}
