import { expect, test, type Visitor } from "./visitor";

const FAR_POINTS = ["a1", "o1", "a15", "o15", "a8", "o8", "h1", "h15", "c1", "m1", "c15", "m15"];

async function farPoints(visitor: Visitor): Promise<string[]> {
  const taken = await visitor.moves();
  return FAR_POINTS.filter((point) => !taken.includes(point));
}

test("a game with a hint, an undo and a reload", async ({ visitor, page }) => {
  await visitor.visit();
  await visitor.place("d4");
  await expect(visitor.status).toContainText("Fukumi played");
  await expect(visitor.stones).toHaveText(["1", "2"]);
  expect((await visitor.moves())[0]).toBe("d4");

  await visitor.press("Hint");
  await expect(page.locator(".hint")).toBeVisible();
  await visitor.place(/Try (\w+)\./.exec(await visitor.status.innerText())?.[1] ?? "");
  // The reload comes while the engine is to move.
  await visitor.reload();
  await expect(visitor.stones).toHaveCount(4);
  await visitor.press("Undo");
  await expect(visitor.stones).toHaveCount(2);
  expect(await visitor.save(/^\.psq/)).toMatch(/^Piskvorky 15x15.*\r\n4,12,/);
});

test("another rule, size, level and colour", async ({ visitor, page }) => {
  await visitor.visit();
  await visitor.press("New game", "Full", "White");
  await visitor.select("Rule", "Caro");
  await visitor.select("Size", "22×22");
  await visitor.press("Start");
  await expect(visitor.status).toContainText("Fukumi played l11");
  await expect(page.getByText("Caro 22×22")).toBeVisible();
  await visitor.place("v22");
  await expect(visitor.stones).toHaveCount(3);
  expect((await visitor.moves()).slice(0, 2)).toEqual(["l11", "v22"]);
});

test("a foul is marked, and refused", async ({ visitor, page }) => {
  await visitor.stopTime();
  await visitor.visit("#play?rule=renju&moves=f8a1g8c1h6e1h7o1");
  await expect(page.locator(".foul")).toHaveCount(1);
  await visitor.place("h8");
  await expect(page.getByRole("log")).toHaveText("h8 is forbidden to Black (double three).");
  await expect(visitor.stones).toHaveCount(8);
});

test("a game is opened by RIF, with the player in either seat", async ({ visitor, page }) => {
  await visitor.stopTime();
  await visitor.visit();
  await visitor.press("New game");
  await visitor.select("Opening rule", "RIF");
  await visitor.press("Start");
  await visitor.place("h8", "a1");
  await expect(page.getByRole("log")).toHaveText("This stone must lie in the central 3×3 square.");
  await visitor.place("h9", "i9");
  await visitor.reload();
  await visitor.press("Confirm");
  await expect(page.getByText(/You laid h8 h9 i9\. Fukumi (swapped|laid)/)).toBeVisible();

  await visitor.press("New game", "Fukumi", "Start", "Swap, and take Black");
  await expect(page.getByText("Offer 2 fifth moves")).toBeVisible();
  const offers = await farPoints(visitor);
  await visitor.place(offers[0] ?? "", offers.at(-1) ?? "");
  await visitor.press("Confirm");
  await expect(page.getByText("You play Black.")).toBeVisible();
  await expect(visitor.stones).toHaveCount(6);
});

/** Swap2 is over at three stones if the second player takes Black. The others settle the fifth. */
const FEWEST_STONES = { Swap2: 3, Yamaguchi: 5, "Soosyrv-8": 5, "Taraguchi-10": 5 };

test("hints lead through every opening rule @desktop", async ({ visitor, page }) => {
  await visitor.visit();
  for (const [rule, fewest] of Object.entries(FEWEST_STONES)) {
    await visitor.press("New game", "Beginner");
    await visitor.select("Opening rule", rule);
    await visitor.press("Start");
    for (;;) {
      await expect(visitor.status).toHaveText(/Your (decision|move)/);
      if (await page.getByText(/You play (Black|White)\./).isVisible()) break;
      await visitor.press("Hint");
      await expect(visitor.status).toHaveText(/^Try/);
      await visitor.press((await visitor.status.innerText()).includes("swap") ? /^Swap/ : "Confirm");
    }
    const stones = (await visitor.moves()).length;
    expect(stones, rule).toBeGreaterThanOrEqual(fewest);
    await expect(page.getByText(`You play ${stones % 2 ? "White" : "Black"}.`)).toBeVisible();
  }
});

test("only an unaided win enters the hall of fame", async ({ visitor, page }) => {
  const name = "<b>Ann</b>";
  await visitor.visit();
  await visitor.press("New game");
  await page.getByLabel("Your name").fill(name);
  await visitor.press("Start");
  // No way to beat the engine is sure to last, so the game is stored with Black about to win.
  await page.evaluate(() => {
    const game = JSON.parse(sessionStorage["fukumi.game"]);
    game.value.moves = [231, 0, 232, 2, 233, 4, 234, 6];
    sessionStorage["fukumi.game"] = JSON.stringify(game);
  });
  await visitor.reload();
  await visitor.place("l8");
  await expect(page.locator(".five")).toHaveCount(5);
  await expect(page.getByText("Your 5 moves are the quickest win at this level")).toBeVisible();
  await visitor.press("Undo");
  await visitor.place("g8");
  await expect(page.getByText("Only wins without undo")).toBeVisible();
  await visitor.reload();
  await visitor.press("Hall of fame");
  await expect(page.getByRole("cell")).toHaveText(["Freestyle 15×15", "Casual", "5", name]);
});

test("one tap places no stone @phone", async ({ visitor }) => {
  await visitor.visit();
  await visitor.aim("h8");
  await visitor.aim("h9");
  await expect(visitor.button("Place h9")).toBeVisible();
  await expect(visitor.stones).toHaveCount(0);
  await visitor.aim("h9");
  await expect(visitor.stones).toHaveCount(2);
  expect((await visitor.moves())[0]).toBe("h9");
});

test("the keys alone play and analyse @desktop", async ({ visitor, page }) => {
  const type = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await visitor.visit();
  const board = page.getByRole("application");
  while (!(await board.evaluate((it) => it === document.activeElement))) await type("Tab");
  await type("ArrowRight", "ArrowUp", "ArrowUp");
  await expect(board.getByText("i10, empty")).toBeAttached();
  await type("Enter");
  await expect(visitor.stones).toHaveCount(2);
  expect((await visitor.moves())[0]).toBe("i10");
  await type("2");
  await expect(visitor.status).toHaveText("Black to move");
  await expect(board).toBeFocused();
  await type(",");
  await expect(visitor.stones).toHaveCount(1);
  await type("1");
  await expect(visitor.status).toContainText("Fukumi played");
  await type("u");
  await expect(visitor.stones).toHaveCount(0);
  await type("n");
  await expect(page.getByRole("dialog", { name: "New game" })).toBeVisible();
  await type("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("keys that come quicker than the page is painted all count @desktop", async ({ visitor, page }) => {
  await visitor.visit();
  await visitor.place("h8");
  await expect(visitor.stones).toHaveCount(2);
  await visitor.press("Analyse");
  await expect(visitor.status).toHaveText("Black to move");
  await page.evaluate(async () => {
    for (const key of ["1", "u", "h"]) {
      dispatchEvent(new KeyboardEvent("keydown", { key }));
      // The page renders in a microtask, and cannot be painted between two of them.
      await Promise.resolve();
    }
  });
  await expect(visitor.stones).toHaveCount(0);
  await expect(visitor.status).toContainText("Try h8.");
});

test("a new game starts at the top of the page @phone", async ({ visitor, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await visitor.visit();
  await visitor.press("New game");
  await visitor.select("Opening rule", "Soosyrv-8");
  await visitor.press("Start");
  await expect(visitor.button("New game")).toBeFocused();
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test("the moves of a long game do not run into each other", async ({ visitor, page }) => {
  const row = (number: number) => [..."abcdefghijklmnopqrstuv"].map((column) => column + number).join("");
  await visitor.visit(`#play?size=22&moves=${[1, 4, 7, 10, 13].map(row).join("")}`);
  const moves = page.locator(".moves li > *");
  await expect(moves).toHaveCount(110);
  expect(await moves.evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth).length)).toBe(
    0,
  );
});

test.describe("on a screen at 150%", () => {
  test.use({ deviceScaleFactor: 1.5 });

  test("the grid's lines are whole pixels wide @desktop", async ({ visitor, page }) => {
    await visitor.visit();
    const width = await page.locator(".grid:not(.edge)").evaluate((it) => getComputedStyle(it).strokeWidth);
    expect(1.5 * Number.parseFloat(width)).toBeCloseTo(1);
  });
});
