// The static page in Firefox. Playwright can drive only its own build of that, so this uses Puppeteer.

import assert from "node:assert/strict";
import { test } from "node:test";

import { launch } from "puppeteer-core";

import { fileHost } from "../../bouton-cli/web/tests/hosts.js";
import { find } from "../../bouton-cli/web/tests/support.js";

test("a game is won, a heat map is drawn, and a machine is kept offline", async (t) => {
  const host = await fileHost();
  t.after(host.stop);
  const executablePath = process.env.FIREFOX ?? find("firefox", "firefox-esr");
  const browser = await launch({ browser: "firefox", executablePath, defaultViewport: { width: 1200, height: 800 } });
  t.after(() => browser.close());
  const [page, faults] = [await browser.newPage(), []];
  page.on("pageerror", (error) => faults.push(error.message));
  const sees = (text) => page.waitForFunction((text) => document.body.innerText.includes(text), {}, text);
  const press = (name) => page.locator(`button[aria-label="${name}"]`).click();
  const show = (hash) => page.evaluate((hash) => (location.hash = hash), hash);

  await page.goto(`${host.address}/#play?position=bachet:2+4`);
  await press("counter 4");
  await sees("The computer took");
  await press("counter 1");
  await sees("You win");

  await show("#explore?tab=table&as=map");
  await page.waitForFunction(() => document.querySelector(".plot")?.naturalWidth > 200);

  await show("#matchboxes");
  await sees("usually unbeatable");
  await press("Train +10 games");
  await sees("It has played 10 games");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  host.stop();
  await page.reload();
  await sees("It has played 10 games");
  assert.deepEqual(faults, []);
});
