// No game and no proved result is lost through Back, a reload, a second tab or a change of setting.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { SERVER_ONLY, hint, named, nextTurn, param, sees, start, typeMove } from "./support.js";

const site = await start();
after(site.stop);

const story = (page) => page.locator(".history li").allInnerTexts();
const tab = (page, name) => page.getByRole("navigation", { name: "Views" }).getByRole("link", { name }).click();

async function playAll(page, moves) {
  for (const [made, move] of moves.entries()) {
    await nextTurn(page, made - 1);
    await typeMove(page, move);
  }
  await nextTurn(page, moves.length - 1);
}

test("Back takes one move back, and Forward makes it again", () =>
  site.visit("", async (page) => {
    await nextTurn(page, -1);
    await page.getByLabel("Opponent").selectOption("friend");
    await sees(page, "Player 1 to move");
    await playAll(page, ["1 1", "2 2", "3 3"]);
    const whole = await story(page);
    assert.equal(whole[1], "Player 2 took 2 from heap 2, leaving 2, 3 and 7.");
    await page.goBack();
    await sees(page, "Player 1 to move");
    assert.deepEqual(await story(page), whole.slice(0, 2));
    await page.goForward();
    await sees(page, "Player 2 to move");
    assert.deepEqual(await story(page), whole);
  }));

test("a game outlasts another view, a reload, a new visit and a change of who starts", () =>
  site.visit("#play?position=bachet:3+18", async (page) => {
    await playAll(page, ["1"]);
    await nextTurn(page, 1);
    const played = await story(page);
    const isBack = async (page) => {
      await sees(page, played[0]);
      assert.deepEqual(await story(page), played);
    };
    await tab(page, "Explore");
    await page.reload();
    await tab(page, "Play");
    await isBack(page);
    const other = await page.context().newPage();
    await other.goto(`${site.address}/`);
    await isBack(other);
    await page.getByLabel("First move").selectOption("computer");
    await page.getByRole("link", { name: "Go back to it" }).click();
    await isBack(page);
    await page.getByRole("link", { name: "Kayles", exact: true }).click();
    await page.getByRole("region", { name: "Your games" }).getByRole("link", { name: "bachet:3 18" }).click();
    await isBack(page);
  }));

test("a change of opponent does not change who has moved or won", () =>
  site.visit("#play?position=bachet:3+9&opponent=friend", async (page) => {
    await playAll(page, ["3", "2"]);
    await page.getByLabel("Opponent").selectOption("perfect");
    await sees(page, "Your move");
    await typeMove(page, "1");
    await sees(page, "The computer wins");
    await page.reload();
    await sees(page, "The computer wins");
    const players = await page.locator(".history b").allInnerTexts();
    assert.deepEqual(players, ["Player 1", "Player 2", "You", "The computer"]);
    await page.getByLabel("Opponent").selectOption("friend");
    await sees(page, "Player 1 to move");
    await page.goBack();
    await sees(page, "The computer wins");
  }));

test("what a long search has proved stays known, and so does the position that it leads to", () =>
  site.visit("#explore?position=sylver+13+17", async (page) => {
    // The first search may be enough on this computer, so the longer one is asked for outright.
    await page.evaluate(async () => {
      const [{ ask }, { appraise }] = await Promise.all([import("./api.js"), import("./appraisals.js")]);
      const [game, { signal }] = [{ position: "sylver 13 17", misere: false, moves: [] }, new AbortController()];
      const kept = await ask("play", { game }, signal);
      await appraise(game, kept, { prospects: 60, thorough: true }, signal);
    });
    // From here on, a search has no time to find anything.
    await page.addInitScript(() => {
      const { stringify } = JSON;
      JSON.stringify = (value) => stringify(value?.prospects >= 0 ? { ...value, time: 1e-4 } : value);
    });
    await page.reload();
    await sees(page, "wins by naming 15");
    await named(page, "Make a best move").click();
    await sees(page, "The player to move loses");
    await page.goBack();
    await sees(page, "wins by naming 15");
  }));

test("cancelling a table keeps its finished rows, after a reload too", () =>
  site.visit("#explore?tab=pairs&to=30", async (page) => {
    await page.locator(".progress").getByText(/^3 s/).waitFor();
    await named(page, "Cancel").click();
    await sees(page, "Cancelled.");
    const finished = await page.locator(".pairs a").count();
    assert.ok(finished > 10);
    await page.reload();
    await sees(page, "This browser has kept this result");
    assert.equal(await page.locator(".pairs a").count(), finished);
  }));

test("an undo that fails leaves the hint about the board that is shown", SERVER_ONLY, () =>
  site.visit("#play?position=bachet:3+10&moves=1;2", async (page) => {
    await nextTurn(page, 1);
    await page.route("**/api/play", (route) => route.fulfill({ body: "" }), { times: 1 });
    await named(page, "Undo").click();
    await sees(page, "The server does not answer");
    await hint(page);
    await sees(page, "You can win by taking 3.");
    assert.equal(param(page, "moves"), "1;2");
  }),
);
