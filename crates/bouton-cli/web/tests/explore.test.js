// The Explore view.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { SERVER_ONLY, askIn, downloaded, named, param, sees, start } from "./support.js";

const site = await start();
after(site.stop);

test("a position shows each move's outcome, and can be stepped through", () =>
  site.visit("#explore", async (page) => {
    await page.getByLabel("Position").fill("sylver {5, 7}");
    await page.keyboard.press("Enter");
    await sees(page, "wins by naming 8");
    assert.deepEqual(await page.locator(".prospects .win b").allTextContents(), ["8"]);
    assert.equal(await page.locator(".prospects .loss").count(), 10);
    await page.locator(".prospects .win").click();
    await sees(page, "The player to move loses");
    assert.equal(param(page, "moves"), "8");
    await named(page, "Start").click();
    await sees(page, "wins by naming 8");
    await page.goBack();
    await sees(page, "The player to move loses");
  }));

test("the plot has its proved period, and the tables their published counts", () =>
  site.visit("#explore?tab=values&rules=0.77&to=100", async (page) => {
    await sees(page, "period 12 from heap 71");
    assert.ok(await page.locator(".plot").evaluate((plot) => plot.decode().then(() => plot.naturalWidth > 600)));
    assert.equal(await page.locator(".heaps .period").count(), 12);
    await page.getByRole("link", { name: "Sylver pairs" }).click();
    await page.getByRole("link", { name: "11 and 12: 49" }).waitFor();
    await page.getByRole("link", { name: "Sylver openings" }).click();
    await sees(page, "88%");
    await page.getByRole("link", { name: "Sylver census" }).click();
    await sees(page, "37,396");
  }));

test("values go on past the first screenful, in misère play too, and “Who wins” has no largest value", () =>
  site.visit("#explore?tab=values&rules=bachet:3&to=2000&misere=1&outcomes=1", async (page) => {
    await named(page, "More heaps").click();
    await page.getByRole("link", { name: "heap 1297: P" }).waitFor();
    const figures = await page.locator(".figures dt").allTextContents();
    assert.deepEqual(figures, ["Proved period", "From heap", "Number of lost heaps"]);
    assert.match(await page.locator(".lost-heaps").textContent(), /^1, 5, 9, .*, …$/);
    const list = page.getByRole("group", { name: /outcomes to 2000/ });
    await list.getByLabel(/^Format/).selectOption("bfile");
    assert.match((await downloaded(page, "Download", list)).bytes.toString(), /^0 1\n1 0\n2 1\n[^]*\n2000 1\n$/);
    assert.match((await downloaded(page, "Download the picture")).bytes.toString(), /^<svg/);
  }));

test("a rule of one's own is solved, mended, mapped and played", () =>
  site.visit("#explore?tab=rule", async (page) => {
    await page.getByLabel("Rule", { exact: true }).fill("n -> n-2k for k in 1..3");
    await page.keyboard.press("Enter");
    assert.equal(await page.locator(".place mark").textContent(), "2k");
    await page.getByRole("link", { name: "A knight heads for the corner" }).click();
    await sees(page, "The player to move wins");
    await page.getByRole("link", { name: "Heat map", exact: true }).click();
    await sees(page, "4,096");
    assert.ok(await page.locator(".plot").evaluate((plot) => plot.decode().then(() => plot.naturalWidth > 200)));
    assert.match((await downloaded(page, "Download")).bytes.toString(), /^a \\ b,0,1,.*\n0,P,P,N,N,/);
    await page.getByRole("link", { name: "Your own rule" }).click();
    assert.match(await page.getByLabel("Rule", { exact: true }).inputValue(), /^x,y/);
    await page.getByRole("link", { name: "Take at most half" }).click();
    await sees(page, "taking 5");
    assert.match((await downloaded(page, "Download")).bytes.toString(), /^move,to,result\ntake 1,/);
    assert.match((await downloaded(page, "Download the picture")).bytes.toString(), /^<svg/);
    await page.getByRole("link", { name: "Play from here" }).click();
    await named(page, "counter 16").click();
    await sees(page, "You took 5, leaving 15");
  }));

test("a table is filtered, downloaded and copied", () =>
  site.visit("#explore?tab=table", async (page) => {
    await page.getByLabel("Pattern and loops").fill("wythoff a b for a in 0..4 for b in a..7");
    await page.getByRole("combobox", { name: "Keep" }).selectOption("P");
    await named(page, "Show").click();
    await page.getByRole("row", { name: "4 7 P" }).waitFor();
    const { name, bytes } = await downloaded(page, "Download");
    assert.deepEqual([name, bytes.toString()], ["wythoff-a-b.csv", "a,b,outcome\n0,0,P\n1,2,P\n3,5,P\n4,7,P\n"]);
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.getByLabel(/^Format/).selectOption("markdown");
    await named(page, "Copy").click();
    await sees(page, "Copied.");
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^\| a \| b \| outcome \|/);
  }));

test("every example and every topic gives a result", () =>
  site.visit("#explore", async (page) => {
    const hashes = [];
    for (const tab of ["rule", "table", "genus", "compare", "replies"]) {
      await page.goto(`${site.address}/#explore?tab=${tab}`);
      await page.locator(`.chips [aria-current][href$=${tab}]`).waitFor();
      const examples = await page.locator(".examples a").evaluateAll((links) => links.map((link) => link.hash));
      hashes.push(...(examples.length > 0 ? examples : [`#explore?tab=${tab}`]));
    }
    for (const hash of hashes) {
      await page.goto(`${site.address}/#learn`);
      await page.locator(".lessons").waitFor();
      await page.goto(`${site.address}/${hash}`);
      await page.locator(".report h2, .letter:not(.unknown)").waitFor();
      assert.equal(await page.getByRole("alert").count(), 0, hash);
    }
  }));

test("long work shows its progress, holds up nothing else, and can be cancelled", () =>
  site.visit("#explore?position=sylver+16", async (page) => {
    await named(page, "Search longer").click();
    await page
      .locator(".progress")
      .getByText(/^1 s · ./)
      .waitFor();
    assert.equal((await askIn(page, "solve", { position: "nim 1 2 3" })).outcome, "P");
    await named(page, "Cancel").click();
    await sees(page, "Cancelled.");
    assert.deepEqual(
      [await page.locator(".status").textContent(), await page.locator("[inert]").count()],
      ["Unknown", 0],
    );
  }));

test("cancelling frees the server", SERVER_ONLY, async () => {
  const narrow = await start("--searches", "1");
  const use = async (page) => {
    await named(page, "Search longer").click();
    await page.locator(".progress").getByText(/^1 s/).waitFor();
    await named(page, "Cancel").click();
    const body = JSON.stringify({ position: "sylver 16", time: 0.8 });
    let tries = 0;
    while ((await fetch(`${narrow.address}/api/solve`, { method: "POST", body })).status !== 200)
      assert.ok((tries += 1) < 20);
  };
  await narrow.visit("#explore?position=sylver+16", use).finally(narrow.stop);
});

test("misère Kayles has its quotient, its forms, and a winner at any size", () =>
  site.visit("#explore?tab=quotient", async (page) => {
    await sees(page, "period 12 from heap 71");
    assert.deepEqual(await page.locator(".figures dd").allTextContents(), ["40", "9", "All"]);
    await page.getByRole("link", { name: "Misère form" }).click();
    await page.getByRole("link", { name: "Kayles and Nim" }).click();
    await sees(page, "They are equal");
    await page.goto(`${site.address}/#explore?position=kayles+15+3407+9194+531430514774&misere=1`);
    await sees(page, "The player to move loses");
  }));
