// Whole games in the Play view, by mouse, keyboard and touch.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { PHONE, centre, drag, hint, named, nextTurn, param, sees, start } from "./support.js";

const site = await start();
after(site.stop);

/** Plays to the end. `move` gets the cells that the hint marks. */
async function followHints(page, move) {
  for (let turn = await nextTurn(page, -1); !turn.isOver; turn = await nextTurn(page, turn.made)) {
    await hint(page);
    await move(page.locator(".hinted"));
  }
  await page.locator(".review p").waitFor();
}

const status = (page) => page.locator(".status").textContent();

test("a game of mNIM is won by dragging across the hinted bars", () =>
  site.visit("", async (page) => {
    await page.getByRole("link", { name: "mNIM" }).click();
    await page.getByLabel("Level").selectOption("4");
    await page.waitForURL(/level%3D4.*seed/);
    await followHints(page, (bars) => drag(page, bars.last(), bars.first()));
    assert.equal(await status(page), "You win");
    assert.equal(await page.locator(".struck, .also-struck").count(), 10);
    await sees(page, "the loser never had a chance");
  }));

test("a game of Bachet is lost by keyboard, and the review names the move", () =>
  site.visit("#play?position=bachet:3+10", async (page) => {
    let turn = await nextTurn(page, -1);
    await page.getByRole("link", { name: "Hexapawn" }).focus();
    await page.keyboard.press("Tab");
    for (; !turn.isOver; turn = await nextTurn(page, turn.made)) {
      await page.keyboard.press("End");
      await page.keyboard.press("Enter");
    }
    assert.equal(await page.locator(":focus").textContent(), "The computer wins");
    await sees(page, "Move 1, taking 1, lost the game. It could have been won by taking 2.");
    await named(page, "Try that move again").click();
    await named(page, "counter 10").waitFor();
    assert.equal(param(page, "moves"), null);
  }));

test("a game of Sylver Coinage goes from the opening, with previews and an explained mistake", () =>
  site.visit("#play?position=sylver&seed=1&moves=5;7", async (page) => {
    await named(page, "8").hover();
    assert.deepEqual(await page.locator(".reached").allTextContents(), ["13", "16", "18", "23"]);
    await named(page, "17, ruled out").click();
    await sees(page, "17 = 5+5+7");
    await named(page, "Undo").click();
    await sees(page, "The legal moves go on for ever.");
    assert.equal(param(page, "moves"), null);
    await followHints(page, (number) => number.click());
    assert.deepEqual([await status(page), param(page, "moves").split(";")[0]], ["You win", "5"]);
  }));

test("beyond proof, the computer says that it is guessing", () =>
  site.visit("#play?position=sylver", async (page) => {
    await named(page, "16").click();
    await sees(page, "It is guessing");
  }));

test("a shared link opens the same game in another browser", async () => {
  const look = (page) => Promise.all([page.locator(".board").innerText(), page.locator(".history").innerText()]);
  const [hash, before] = await site.visit("#play?position=nim+4+6+%2B+kayles+5&opponent=random", async (page) => {
    await nextTurn(page, -1);
    await page.getByLabel("Type a move").fill("part 2: take 2 leaving 1+2");
    await page.keyboard.press("Enter");
    await nextTurn(page, 1);
    return [new URL(page.url()).hash, await look(page)];
  });
  await site.visit(hash, async (page) => {
    assert.equal((await nextTurn(page, -1)).made, 2);
    assert.deepEqual(await look(page), before);
    await page.getByLabel("Opponent").selectOption("friend");
    await sees(page, "Player 1 to move");
    assert.equal(await page.locator(".history li").count(), 2);
  });
});

test("the why panel draws the nim-sum, the residue and the Zeckendorf form", async () => {
  const cases = [
    ["nim+3+5+7", ".nim-sum tfoot", "nim-sum1001"],
    ["bachet:10+100&count_up=1", ".formula", "100 = 9 × 11 + 1"],
    ["fibonacci+20", ".formula", "20 = 13 + 5 + 2"],
  ];
  for (const [position, part, text] of cases) {
    await site.visit(`#play?position=${position}`, async (page) => {
      await nextTurn(page, -1);
      await page.getByLabel("Explain every move").check();
      assert.equal(await page.locator(part).textContent(), text);
    });
  }
});

test("house rules start a game, and friends take from both heaps or move a pawn", () =>
  site.visit("#play?opponent=friend", async (page) => {
    await page.getByText("House rules").click();
    await page.getByRole("combobox", { name: "Game" }).selectOption("other");
    await page.getByRole("textbox", { name: "Position" }).fill("wythoff 2 2");
    await page.getByLabel("The last move").selectOption("1");
    await named(page, "Start").click();
    await page.waitForURL(/wythoff.*seed/);
    await named(page, "counter 1 in row 1").click();
    await named(page, "counter 1 in row 2").click();
    await named(page, "Take them").click();
    await sees(page, "Player 2 wins");
    await page.getByRole("link", { name: "Hexapawn" }).click();
    await named(page, "white pawn on b1").click();
    await named(page, "empty cell on b2").click();
    await sees(page, "Player 1 played b1-b2");
  }));

test("Shift and the arrows cross out a run", () =>
  site.visit("#play?position=mnim+5&opponent=friend", async (page) => {
    await named(page, "bar 1").focus();
    for (const key of ["ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight", "Space"]) await page.keyboard.press(key);
    await sees(page, "crossed out bars 2-4");
  }));

test("a finger drags across bars, and previews a number before it names it", () =>
  site.visit(
    "#play?position=mnim+5+%2B+sylver+5+7&opponent=friend",
    async (page) => {
      const screen = await page.context().newCDPSession(page);
      const [from, to] = [await centre(named(page, "bar 2")), await centre(named(page, "bar 4"))];
      await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
      await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
      await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await sees(page, "crossed out bars 2-4");
      await named(page, "8").tap();
      await sees(page, "Tap it again");
      await named(page, "8").tap();
      assert.equal((await nextTurn(page, 1)).made, 2);
    },
    PHONE,
  ));

test("a stroke may start beside the bars, and a swipe up from a bar makes no move", async () => {
  const hash = "#play?position=mnim+level%3D5&opponent=friend";
  const beside = async (page) => {
    const { x, y } = await centre(named(page, "bar 1 in row 3"));
    return [{ x: x - 45, y }, await centre(named(page, "bar 2 in row 3"))];
  };
  await site.visit(hash, async (page) => {
    const [from, to] = await beside(page);
    await page.mouse.click(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 4 });
    await page.mouse.up();
    await sees(page, "Player 1 crossed out bars 1-2 in row 3");
  });
  const touch = async (page) => {
    const screen = await page.context().newCDPSession(page);
    const swipe = async (from, to) => {
      await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
      for (const share of [0.3, 0.6, 1]) {
        const point = { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
        await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [point] });
      }
      await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await swipe(...(await beside(page)));
    await sees(page, "Player 1 crossed out bars 1-2 in row 3");
    const bar = await centre(named(page, "bar 3 in row 5"));
    await swipe(bar, { x: bar.x + 3, y: bar.y - 55 });
    await page.waitForFunction(() => scrollY > 0);
    assert.equal(param(page, "moves"), "cross 1-2 in row 3");
  };
  await site.visit(hash, touch, PHONE);
});

test("a double click makes one move and no error", async () => {
  for (const [hash, name] of [
    ["#play?position=nim+9&opponent=friend", "counter 5"],
    ["#play?position=mnim+5&opponent=friend", "bar 2"],
    ["#explore?position=nim+3+5+7", "Make a best move"],
  ]) {
    await site.visit(hash, async (page) => {
      await named(page, name).dblclick({ delay: 60 });
      await page.waitForURL(/moves=/);
      await page.waitForTimeout(300);
      assert.deepEqual([param(page, "moves").split(";").length, await page.getByRole("alert").count()], [1, 0], hash);
    });
  }
});

test("house rules mean what was typed, and only legal takes are offered", () =>
  site.visit("#play?position=bachet:3+12&opponent=friend", async (page) => {
    for (const [takes, position] of [
      ["", "nim 12"],
      ["1 3 4", "subtract:1,3,4 12"],
      ["1, 3 or 4", "subtract:1,3,4 12"],
    ]) {
      await page.getByRole("combobox", { name: "Game" }).selectOption("bachet");
      await page.getByLabel("Heaps").fill("12");
      await page.getByLabel("Most in a move").fill(takes);
      await named(page, "Start").click();
      await nextTurn(page, -1);
      assert.equal(param(page, "position"), position);
    }
    const offered = await page
      .locator(".counter:not([aria-disabled])")
      .evaluateAll((all) => all.map((it) => it.ariaLabel));
    assert.deepEqual(offered, ["counter 9", "counter 10", "counter 12"]);
  }));

test("a game that starts lost offers the second move", () =>
  site.visit("", async (page) => {
    await page.getByRole("link", { name: "Marienbad" }).click();
    await named(page, "Let the computer start").click();
    await nextTurn(page, 0);
    await hint(page);
    await sees(page, "You can win by");
  }));

test("a game of Chomp is won by biting at the hinted square, and a finger sees the bite first", async () => {
  await site.visit("", async (page) => {
    await page.getByRole("link", { name: "Chomp" }).click();
    await page.waitForURL(/chomp.*seed/);
    await followHints(page, (square) => square.click());
    assert.equal(await status(page), "You win");
  });
  await site.visit(
    "#play?position=chomp+3x4&opponent=friend",
    async (page) => {
      await named(page, "square 3 in row 2").tap();
      await sees(page, "That removes 4 squares");
      await named(page, "square 3 in row 2").tap();
      await sees(page, "bit at row 2 column 3");
    },
    PHONE,
  );
});

test("a position that is too large to draw is played from its list", () =>
  site.visit("#play?position=sprouts+13&opponent=friend", async (page) => {
    await named(page, "join 1 to 2").click();
    await sees(page, "Player 2 to move");
  }));
