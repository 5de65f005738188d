// The Model tab: the table, the graph, the painter and the worlds to start from.

import assert from "node:assert/strict";
import { test } from "node:test";
import { axe, openFramed, openPage } from "./harness.js";
import { TWO_STATES, box, returns } from "./reader.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const spot = (page, name) => page.locator(`.spot[aria-label="${name}"]`);

async function type(page, name, text) {
  await box(page, name).fill(text);
  await box(page, name).press("Enter");
}

/** The Model tab in a frame, and a function that gives the scenario on screen. */
async function openEditor(start, options) {
  const { page, frame, ask } = await openFramed("#lesson=no-gain", { height: 1400, ...options });
  if (typeof start === "object") assert.equal((await ask({ type: "flippoint:show", scenario: start })).message, undefined);
  await frame.getByRole("tab", { name: "Model" }).click();
  if (typeof start === "string") await button(frame, start).click();
  return { page, frame, scenario: async () => (await ask({})).report.scenario };
}

async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Drags between two points. The `drag` of reader.js goes along one element. */
async function drag(page, from, to, steps = 6) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps });
  await page.mouse.up();
}

/** Gives the centre of a cell by its row and column, on a board this many cells wide. */
async function cells(page, columns) {
  const { x, y, width } = await page.locator(".pane").boundingBox();
  return (row, column) => [x + ((column + 0.5) * width) / columns, y + ((row + 0.5) * width) / columns];
}

test("a model built from nothing in the table gives the verdict computed by hand", async () => {
  const { frame } = await openEditor("Blank model");
  await type(frame, "Reward, row 1", "1");
  await button(frame, "Add an action to s0").click();
  await type(frame, "Next state, row 2", "mine");
  await button(frame, "Add it as a state").click();
  await type(frame, "Probability, row 3", "1/3");
  await button(frame, "Add an outcome below row 3").click();
  assert.equal(await box(frame, "Probability, row 4").inputValue(), "2/3");
  await type(frame, "Reward, row 4", "15");
  // The mine is worth 2/3 × 15 = 10, so b is worth 9, and an even mix of a and b is worth 5.
  assert.deepEqual(await returns(frame), ["5", "9", "9"]);
  assert.match(await frame.locator("#verdict").innerText(), /Better than where it started/);

  await type(frame, "Start probability of mine", "1/2");
  assert.equal(await box(frame, "Start probability of mine").getAttribute("aria-invalid"), "true");
  await type(frame, "Start probability of s0", "1/2");
  assert.deepEqual(await returns(frame), ["7.5", "9.5", "9.5"]);
});

test("a half-finished edit marks its cell and keeps the result", async () => {
  const { frame } = await openEditor();
  await type(frame, "Probability, row 2", "0,5");
  assert.equal(await box(frame, "Probability, row 2").getAttribute("aria-invalid"), "true");
  assert.match(await frame.locator(".trouble").innerText(), /Row 2: .*sum to 0\.5/);
  assert.match(await frame.locator(".fault").innerText(), /last valid model/);
  assert.match(await frame.locator("#verdict").innerText(), /^The model is half-finished/);
  assert.deepEqual(await returns(frame), ["0", "10", "0"]);
  await button(frame, "Undo").click();
  assert.equal(await frame.locator("[aria-invalid], .fault").count(), 0);

  await type(frame, "Reward, row 2", "lots");
  assert.match(await frame.locator(".refusal").innerText(), /lots/);
  assert.equal(await box(frame, "Reward, row 2").inputValue(), "lots");
  assert.deepEqual(await returns(frame), ["0", "10", "0"]);
});

test("refused text stays with the state and the row that it was typed for", async () => {
  const rows = ["x", "y", "z"].map((state) => [state, "a", null, 1, 0]);
  const { frame, scenario } = await openEditor({ version: 1, gamma: 0.9, transitions: rows });
  await spot(frame, "x").click();
  await type(frame, "Probability of a to end", "lots");
  await frame.locator(".refusal").waitFor();
  await spot(frame, "y").click();
  assert.equal(await box(frame, "Probability of a to end").inputValue(), "1");
  assert.deepEqual((await scenario()).transitions, rows);

  await type(frame, "Reward, row 2", "lots");
  await button(frame, "Delete row 2").click();
  assert.equal(await box(frame, "Reward, row 2").inputValue(), "0");
  assert.equal(await frame.locator(".refusal").count(), 0);
});

test("a refused value does not take back a move or a line made with the keys", async () => {
  const { frame, scenario } = await openEditor(TWO_STATES);
  await spot(frame, "s0").press("ArrowDown");
  const moved = await scenario();
  await type(frame, "Reward, row 1", "lots");
  assert.deepEqual(await scenario(), moved);

  await button(frame, "Blank grid").click();
  await frame.locator(".board").press("Shift+ArrowRight");
  await type(frame, "Discount γ", "2");
  const { gamma, grid } = await scenario();
  assert.deepEqual([gamma, grid.map[0]], [0.9, "#...G"]);
});

for (const width of [1280, 360]) {
  test(`a half-finished edit moves nothing and loses no click, ${width} wide`, async () => {
    const page = await openPage("#lesson=no-gain", { width, height: 2400 });
    await page.getByRole("tab", { name: "Model" }).click();
    await spot(page, "s0").click();
    const names = ["Add outcome to a", "Delete", "Delete row 4", "Delete s1"];
    const places = () => Promise.all(names.map((name) => centre(button(page, name))));
    const before = await places();
    await box(page, "Probability of a to s1").fill("0.5");
    await page.mouse.click(...before[0], { delay: 50 });
    await button(page, "End the episode").waitFor();
    await page.locator(".trouble").waitFor();
    assert.deepEqual(await places(), before);
  });
}

test("a button gets its click although the verdict above it changes height", async () => {
  const { page, frame } = await openEditor(TWO_STATES);
  await spot(frame, "s0").click();
  await box(frame, "Reward of a to s1").fill("5");
  await page.mouse.move(...(await centre(button(frame, "Add outcome to a"))));
  await page.mouse.down();
  await frame.locator("#verdict").evaluate((verdict) => (verdict.style.minHeight = "10rem"));
  await page.mouse.up();
  await button(frame, "End the episode").waitFor();
});

test("a terminal is refused as the start, and a start that moves is announced", async () => {
  const { frame } = await openEditor(TWO_STATES);
  await frame.getByRole("checkbox", { name: "s0 is terminal" }).click();
  assert.equal(await frame.getByRole("alert").innerText(), "The start has moved from “s0” to “s1”.");
  await type(frame, "Start probability of s0", "1");
  assert.match(await frame.locator(".refusal").innerText(), /cannot start there/);
});

test("a large table is paged and searched, and its fault can be reached from any page", async () => {
  const { frame } = await openEditor();
  await type(frame, "States", "300");
  await button(frame, "Random model").click();
  assert.equal(await frame.locator(".rows tbody tr").count(), 12);
  await box(frame, "Find a state or an action").fill("S250");
  assert.equal(await frame.locator(".rows tbody tr").count(), 4);
  await type(frame, "Next state, row 1001", "nowhere");
  await box(frame, "Find a state or an action").fill("s7");
  await button(frame, "Go to the cell").click();
  await frame.locator('[aria-label="Next state, row 1001"][aria-invalid]:focus').waitFor();
});

test("a seed always gives the same random model, and an impossible one is refused", async () => {
  const { frame, scenario } = await openEditor("Random model");
  const first = await scenario();
  await type(frame, "Seed", "2");
  await button(frame, "Random model").click();
  assert.notDeepEqual((await scenario()).transitions, first.transitions);
  await type(frame, "Seed", "1");
  await button(frame, "Random model").click();
  await type(frame, "States", "10001");
  await button(frame, "Random model").click();
  assert.match(await frame.getByRole("alert").innerText(), /limit is 10,000 states/);
  assert.deepEqual(await scenario(), first);
});

test("renaming keeps the reference and the sliders", async () => {
  const { frame, scenario } = await openEditor();
  await type(frame, "Name of s0", "s1");
  assert.match(await frame.locator(".refusal").innerText(), /already a state/);
  await type(frame, "Name of s0", "home");
  await spot(frame, "home").click();
  await type(frame, "Name of action a", "leave");
  const { reference, perturbation } = await scenario();
  assert.deepEqual(reference, { home: "leave", s1: "a" });
  assert.deepEqual(perturbation, { home: { leave: 0.1, b: -1.1 } });
  await frame.getByRole("tab", { name: "Perturb" }).click();
  assert.equal(await box(frame, "home, leave, typed").inputValue(), "+0.1");
  assert.deepEqual(await returns(frame), ["0", "10", "0"]);
});

test("the graph is edited with a mouse, and a drag is one undo step", async () => {
  const { page, frame, scenario } = await openEditor("Blank model");
  await button(frame, "Add terminal").click();
  await type(frame, "Name", "goal");
  await spot(frame, "s0").click();
  await drag(page, await centre(button(frame, "Connect s0")), await centre(spot(frame, "goal")));
  await drag(page, await centre(button(frame, "Connect s0")), await centre(spot(frame, "s0")));
  await button(frame, "Add outcome to b").click();
  await spot(frame, "goal").click();
  await type(frame, "Reward of a to goal", "3");
  const connected = await scenario();
  assert.deepEqual(connected.transitions, [
    ["s0", "a", "goal", 1, 3],
    ["s0", "b", "s0", 0.5, 0],
    ["s0", "b", "goal", 0.5, 0],
  ]);

  const [x, y] = await centre(spot(frame, "goal"));
  await drag(page, [x, y], [x + 60, y + 70]);
  const [movedX, movedY] = await centre(spot(frame, "goal"));
  assert.ok(Math.hypot(movedX - x - 60, movedY - y - 70) < 2, "the state follows the pointer");
  await button(frame, "Undo").click();
  assert.deepEqual(await scenario(), connected);

  await spot(frame, "goal").click();
  await button(frame, "Delete").click();
  assert.deepEqual((await scenario()).transitions[0], ["s0", "a", null, 1, 3]);
});

test("the graph is edited with the keyboard alone", async () => {
  const { page, frame, scenario } = await openEditor("Blank model");
  await button(frame, "Add state").press("Enter");
  await spot(frame, "s0").press("Enter");
  await button(frame, "Connect s0").press("Enter");
  await frame.locator('.spot[aria-label="s0"]:focus').waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  assert.deepEqual((await scenario()).transitions[0], ["s0", "a", "s1", 1, 0]);

  await page.keyboard.press("ArrowDown");
  const { s0, s1 } = (await scenario()).positions;
  assert.ok(s1[1] > s0[1], "s1 has moved below s0");
  await page.keyboard.press("Delete");
  assert.deepEqual((await scenario()).transitions, [["s0", "a", null, 1, 0]]);
  await frame.locator(".add-state:focus").waitFor();
});

test("a finger connects states and paints cells", async () => {
  const { frame, scenario } = await openEditor("Blank model", { hasTouch: true, width: 360 });
  await button(frame, "Add state").tap();
  await button(frame, "Connect s1").tap();
  await spot(frame, "s0").tap();
  assert.deepEqual((await scenario()).transitions[1], ["s1", "a", "s0", 1, 0]);
  await button(frame, "Blank grid").tap();
  await frame.locator(".pane").tap({ position: { x: 9, y: 9 } });
  assert.equal((await scenario()).grid.map[0], "#...G");
});

test("a stroke of the brush is one undo step, by mouse or by keyboard", async () => {
  const { page, frame, scenario } = await openEditor("Blank grid");
  const at = await cells(frame, 5);
  await drag(page, at(1, 0), at(1, 3), 1);
  await button(frame, "cliff").click();
  for (const key of ["ArrowDown", "Shift+ArrowLeft", "Shift+ArrowLeft"]) await frame.locator(".board").press(key);
  assert.deepEqual((await scenario()).grid.map, ["....G", "####.", ".CCC.", "S...."]);
  await button(frame, "Undo").click();
  assert.deepEqual((await scenario()).grid.map, ["....G", "####.", ".....", "S...."]);
  await button(frame, "Undo").click();
  assert.deepEqual((await scenario()).grid.map, ["....G", ".....", ".....", "S...."]);

  const before = await returns(frame);
  await button(frame, "Turn into a table").click();
  assert.equal((await scenario()).transitions.length, 19 * 4);
  assert.deepEqual(await returns(frame), before);
});

test("a painted 10×10 grid has an address under 1,000 characters", async () => {
  const page = await openPage("#lesson=no-gain", { height: 1000 });
  await page.getByRole("tab", { name: "Model" }).click();
  await button(page, "Blank grid").click();
  await type(page, "Width", "10");
  await type(page, "Height", "10");
  await type(page, "Slip", "2");
  assert.match(await page.locator(".refusal").innerText(), /from 0 to 1/);
  await type(page, "Slip", "1/5");
  await type(page, "Step reward", "-0.04");
  const at = await cells(page, 10);
  const strokes = { wall: [1, 1, 7, 3], cliff: [9, 1, 9, 8], pit: [4, 6, 6, 8], goal: [9, 9, 9, 9], start: [8, 0, 9, 0] };
  for (const [brush, [top, left, bottom, right]] of Object.entries(strokes)) {
    await button(page, brush).click();
    await drag(page, at(top, left), at(bottom, right));
  }
  const shown = await returns(page);
  // The address follows the edits after a pause, so it is read until it shows the last of them.
  for (let tries = 0; ; tries += 1) {
    const address = new URL(page.url()).hash;
    const { map } = (await (await openFramed(address)).ask({})).report.scenario.grid ?? {};
    if (map?.[9] !== "SCCCCCCCCG" && tries < 20) continue;
    assert.equal(map[9], "SCCCCCCCCG");
    assert.ok(page.url().length < 1000, `the address has ${page.url().length} characters`);
    assert.deepEqual(await returns(await openPage(address)), shown);
    break;
  }
});

test("Sutton and Barto's gridworld shows the book's values", async () => {
  const { frame } = await openEditor();
  await frame.getByLabel("Built-in world").selectOption({ label: "Sutton and Barto’s 4×4 gridworld" });
  assert.deepEqual(await returns(frame), ["−22", "−3", "−3"]);
  // The two goals' rewards come first.
  const values = (await frame.locator(".pane text").allTextContents()).filter((text) => text !== "S").slice(2);
  const book = [14, 20, 22, 14, 18, 20, 20, 20, 20, 18, 14, 22, 20, 14];
  assert.deepEqual(values, book.map((value) => `−${value}`));
});

test("a chosen cell has sliders and a reference", async () => {
  const { page, frame, scenario } = await openEditor("Blank grid");
  await button(frame, "inspect").click();
  await page.mouse.click(...(await cells(frame, 5))(0, 3));
  await frame.getByRole("slider", { name: "r0c3, left" }).press("End");
  assert.ok((await scenario()).perturbation.r0c3.left > 0);
  await frame.getByRole("combobox", { name: "Reference at r0c3" }).selectOption("down");
  assert.equal((await scenario()).reference.r0c3, "down");
});

test("markup in a name stays text", async () => {
  const { frame, scenario } = await openEditor();
  const name = '"><i>&lt;';
  await spot(frame, "s0").click();
  await type(frame, "Name", name);
  await type(frame, "Name of action a", "<b>go</b>");
  assert.deepEqual((await scenario()).transitions[0].slice(0, 2), [name, "<b>go</b>"]);
  assert.equal(await frame.locator("#panel :is(i, b)").count(), 0);
  const texts = await frame.locator(".graph text").allTextContents();
  assert.ok(texts.includes(name) && texts.includes("<b>go</b>, reward 0"), texts.join(" | "));
  assert.ok((await frame.locator('.graph [role="img"]').getAttribute("aria-label")).includes(name));
});

for (const [colorScheme, width] of [["light", 1280], ["dark", 1280], ["light", 360]]) {
  test(`the tab passes axe and fits the window: ${colorScheme}, ${width} wide`, async () => {
    const page = await openPage("#lesson=no-gain", { colorScheme, width });
    const check = async () => {
      await returns(page);
      await axe(page);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    };
    await page.getByRole("tab", { name: "Model" }).click();
    await spot(page, "s0").click();
    await button(page, "Add action").click();
    await check();
    await page.getByLabel("Built-in world").selectOption({ label: "The 4×3 world" });
    await check();
    await button(page, "inspect").click();
    await page.locator(".board").press("ArrowUp");
    await check();
    await button(page, "Turn into a table").click();
    await check();
  });
}
