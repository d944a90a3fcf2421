// Games on graphs, boards and coins, played by hand.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { DESKTOP, PHONE, askIn, centre, hint, named, nextTurn, param, sees, start } from "./support.js";

const site = await start();
after(site.stop);

/** The first player wins each. */
const GAMES = [
  "node-kayles 1-2 2-3 3-1 3-4 4-5 5-6 6-7",
  "arc-kayles grid:2x3",
  "cram 3x4",
  "hackenbush 0-1 1-2 2-0 2-3 0-4 4-5 4-5 5-5",
  "token 1-2 1-3 2-4 3-4 3-5 4-5 at=1",
  "coins:3 THTHH",
  "ruler HTHH",
  "sprouts 3",
  "bridgit 3",
];

/** Makes a best move by pressing the cells that its hint marks. A line is pressed at its middle. */
async function pressBest(page, position, device) {
  const moves = param(page, "moves")?.split(";") ?? [];
  const { touch, best } = await askIn(page, "appraise", { game: { position, moves } });
  const table = page.locator(".match .table");
  const { tables } = await askIn(page, "play", { game: { position, moves } });
  const { rows, grip, picks } = tables[0];
  await table.scrollIntoViewIfNeeded();
  for (const { row, column } of touch.spots) {
    const { x, y } = await centre(table.locator(".cell").nth(rows.slice(0, row).flat().length + column));
    if (device === DESKTOP) await page.mouse.click(x, y);
    // A finger's first tap only shows what a move would remove.
    else for (let tap = rows[row][column].reach ? 2 : 1; tap > 0; tap -= 1) await page.touchscreen.tap(x, y);
  }
  if (grip === "select" && touch.spots.length < picks) await named(page, "Make the move").click();
  if (await table.getByText("Which way?").isVisible()) await named(table, best[0].move).click();
  return nextTurn(page, moves.length);
}

for (const [device, means] of [
  [DESKTOP, "a mouse"],
  [PHONE, "a finger"],
]) {
  test(`each game is won against the computer with ${means}`, () =>
    site.visit(
      "",
      async (page) => {
        for (const position of GAMES) {
          await page.goto(`${site.address}/#play?${new URLSearchParams({ position, first: "you" })}`);
          await page.locator(".match .board:not(.closed, .over) .live").first().waitFor({ state: "attached" });
          while (!(await pressBest(page, position, device)).isOver);
          await sees(page, "You win");
        }
      },
      device,
    ));
}

test("a graph is spoken, hinted and reviewed", () =>
  site.visit("#play?position=hackenbush+0-1+1-2+1-3+0-4+4-5&opponent=friend", async (page) => {
    await hint(page);
    await sees(page, "cutting");
    assert.equal(await page.locator(".edge.hinted").count(), 1);
    await named(page, "edge from the ground to 1").focus();
    await page.keyboard.press("Enter");
    await sees(page, "Player 2 to move");
    await page.keyboard.press("Enter");
    await sees(page, "Player 2 wins");
    await sees(page, "Move 1, cutting 0-1, lost the game");
  }));
