// The Learn view, and hints in steps.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { LESSONS } from "../learn/lessons.js";
import { drag, hint, named, nextTurn, sees, start } from "./support.js";

const site = await start();
after(site.stop);

/** Makes the hinted move by hand. */
async function follow(page, position) {
  const marked = page.locator(".match .hinted");
  if (position.startsWith("mnim")) return drag(page, marked.first(), marked.last());
  if (position !== "hexapawn") return marked.first().click();
  await page.locator(".match .hinted.black").click();
  await page.locator(".match .hinted:not(.black)").click();
}

test("the game at the end of each lesson can be won by following the hints", () =>
  site.visit("#learn", async (page) => {
    await page.getByRole("link", { name: LESSONS[0].title }).click();
    for (const { title, challenge } of LESSONS) {
      await page.getByRole("heading", { name: title, level: 2 }).waitFor();
      const first = challenge.isSecond ? 0 : -1;
      for (let turn = await nextTurn(page, first); !turn.isOver; turn = await nextTurn(page, turn.made)) {
        await hint(page);
        await follow(page, challenge.position);
      }
      await sees(page, "Well done!");
      assert.equal(await page.getByRole("alert").count(), 0, title);
      await page.locator(".lesson > a.button").click();
    }
    await page.goto(`${site.address}/#learn`);
    await page
      .getByText("✓ Won")
      .nth(LESSONS.length - 1)
      .waitFor();
  }));

test("the bad heaps that the lessons name are those that their pictures work out", async () => {
  const bad = { bachet: "4 8 12", misere: "1 5 9 13", subtraction: "0 2 7 9 14 16", fibonacci: "2 3 5 8 13" };
  await site.visit("", async (page) => {
    for (const [lesson, heaps] of Object.entries(bad)) {
      await page.goto(`${site.address}/#learn?lesson=${lesson}`);
      await sees(page, heaps.replaceAll(" ", ", "));
      await named(page, "Work out all").click();
      await page.locator(".ladder li:last-child[class]").waitFor();
      assert.equal((await page.locator(".ladder .loss b").allTextContents()).join(" "), heaps);
    }
  });
});

test("a lesson's board answers each move, and its machine learns", () =>
  site.visit("#learn?lesson=bachet", async (page) => {
    const figure = page.getByRole("figure").last();
    await figure.getByText("10 = 2 × 4 + 2").waitFor();
    await named(figure, "counter 9").click();
    await figure.getByText("Bad for the player who moves next.").waitFor();
    await named(figure, "One move back").click();
    await figure.getByText("Good for the player who moves next.").waitFor();
    await page.goto(`${site.address}/#learn?lesson=matchboxes`);
    await sees(page, "It has played 0 games");
    await named(page, "Let it play a game").click();
    await sees(page, "It has played 1 game");
  }));

test("a hint gives the move away only at its last step", () =>
  site.visit("#play?position=bachet:3+10", async (page) => {
    await named(page, "Hint").click();
    await sees(page, "Put the counters that are left into groups of 4.");
    await named(page, "Next hint").click();
    await sees(page, "You have 2 left over.");
    assert.equal(await page.locator(".hinted, .why").count(), 0);
    await named(page, "Next hint").click();
    await sees(page, "You can win by taking 2.");
    assert.equal(await page.locator(".hinted").count(), 2);
  }));

test("in a lost position, a hint leads back to the mistake", () =>
  site.visit("#play?position=bachet:3+18&moves=2;1;1;2;1;3", async (page) => {
    await hint(page);
    await named(page, "Go back to where it went wrong").click();
    await named(page, "counter 15").waitFor();
    assert.equal(await page.locator(".history li").count(), 2);
  }));
