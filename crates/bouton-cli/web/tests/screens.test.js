// What holds for every screen: it fits, it passes an accessibility checker, and it shows what a person has just done.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import axe from "axe-core";

import { DESKTOP, PHONE, hint, named, nextTurn, sees, start } from "./support.js";

const site = await start();
after(site.stop);

/** Each address, with something that is there once it has loaded. */
const SCREENS = [
  ["play?position=nim+30+2&moves=1+1;1+2", ".history"],
  ["play?position=sylver&opponent=friend&moves=5;7", ".key"],
  ["play?position=hexapawn", ".offer"],
  ["play?position=token+1-2+2-3+%2B+cram+LR./.%23.+%2B+ruler+HTH+%2B+sprouts+2&opponent=friend", ".of-coin"],
  ["play?position=nim+10^300", ".written"],
  ["play?position=rule:{n->n-2k}+5", ".place"],
  ["learn", ".lessons"],
  ["learn?lesson=nim", ".nim-sum"],
  ["learn?lesson=matchboxes", ".matchbox"],
  ["explore?position=mnim+level%3D4", ".prospects"],
  ["explore?tab=rule", ".prospects"],
  ["explore?tab=values&to=30", ".heaps"],
  ["explore?tab=table&as=grid", ".sheet"],
  ["explore?tab=table&as=map", ".plot"],
  ["explore?tab=quotient&rules=0.123", ".words"],
  ["explore?tab=pairs&to=9", ".pairs"],
  ["explore?tab=openings&to=20", ".openings"],
  ["explore?tab=census&to=9", ".census"],
  ["matchboxes", ".forecast strong"],
];

/** Every link to a view starts with #, so axe would take one that is scrolled aside for a skip link without a target. */
const CHECKS = { preload: false, resultTypes: ["violations"], rules: { "skip-link": { enabled: false } } };

async function inspect(page, width) {
  const found = [];
  for (const [hash, part] of SCREENS) {
    await page.goto(`${site.address}/#${hash}`);
    await page.locator(part).first().waitFor();
    await page.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
    // Spaced letters stand for a wider font than this computer has.
    for (const spacing of ["1px", "normal"]) {
      const scrolled = await page.evaluate((spacing) => {
        document.body.style.letterSpacing = spacing;
        return document.documentElement.scrollWidth;
      }, spacing);
      assert.equal(scrolled, width, `${hash}, ${spacing}`);
    }
    if (hash === SCREENS[0][0]) await page.evaluate(axe.source);
    const { violations } = await page.evaluate((options) => window.axe.run(options), CHECKS);
    const faults = violations.flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    found.push(...faults.map((fault) => `${hash} ${fault}`));
  }
  assert.deepEqual(found, []);
  return page.evaluate(() => getComputedStyle(document.body).backgroundColor);
}

test("every screen fits and is accessible, on a desktop in light and on a phone in dark", async () => {
  const light = await site.visit("", (page) => inspect(page, DESKTOP.viewport.width));
  const dark = await site.visit("", (page) => inspect(page, PHONE.viewport.width), { ...PHONE, colorScheme: "dark" });
  assert.notEqual(light, dark);
});

async function assertInSight(locator) {
  const { y, height } = await locator.boundingBox();
  assert.ok(y >= 0 && y + height <= PHONE.viewport.height + 1, `${locator} is at ${y}`);
}

test("on a phone, the result of a tap, a hint and an error are on the screen", () =>
  site.visit(
    "#play?position=sylver+17+20&opponent=friend",
    async (page) => {
      await named(page, "5").tap();
      await assertInSight(page.getByText("Tap it again"));
      await named(page, "198").tap();
      await named(page, "198").tap();
      await nextTurn(page, 0);
      await assertInSight(page.getByText("Player 1 named 198.").first());
      await named(page, "17, named").tap();
      await assertInSight(page.getByRole("alert"));
      await page.getByRole("combobox", { name: "Game" }).selectOption("nim");
      await named(page, "Start").tap();
      await named(page, "counter 7 in row 3").waitFor();
      await assertInSight(page.locator(".board"));
      assert.equal(await page.locator(":focus").textContent(), "Player 1 to move");
      await hint(page);
      await assertInSight(page.locator(".hint"));
    },
    PHONE,
  ));

test("a nim-sum shows all its columns", async () => {
  for (const device of [DESKTOP, PHONE]) {
    const look = async (page) => {
      for (const heaps of ["20+35+50", "100+200+255", "1000+20000+30000"]) {
        await page.goto(`${site.address}/#explore?position=nim+${heaps}`);
        await sees(page, `nim ${heaps.replaceAll("+", " ")} has`);
        assert.equal(
          await page.locator(".working .scroller").evaluate((it) => it.scrollWidth - it.clientWidth),
          0,
          heaps,
        );
      }
    };
    await site.visit("", look, device);
  }
});

test("text in a link stays text", async () => {
  const markup = '<img src=x onerror="console.error(1)">';
  const hashes = [
    "play?position=",
    "play?moves=",
    "play?first=computer&opponent=",
    "learn?lesson=nim&seed=1&moves=",
    "explore?position=",
    "explore?tab=rule&rule=",
    "explore?tab=table&table=",
    "explore?tab=values&rules=",
    "explore?tab=pairs&to=",
    "matchboxes?game=",
    "matchboxes?side=",
  ];
  await site.visit("", async (page) => {
    for (const hash of hashes) {
      await page.goto(`${site.address}/#learn`);
      await page.locator(".lessons").waitFor();
      await page.goto(`${site.address}/#${hash}${encodeURIComponent(markup)}`);
      const refusal = await page.getByRole("alert").first().innerText();
      assert.doesNotMatch(refusal, /--\w|JSON|variant/, hash);
      assert.equal(await page.locator("main img").count(), 0, hash);
    }
  });
});
