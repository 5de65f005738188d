// The picture of the model on the first screen.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, axe, openFramed, openPage } from "./harness.js";
import { download, press } from "./reader.js";

async function show(scenario, options) {
  const { frame, ask } = await openFramed("#lesson=no-gain", options);
  const reply = await ask({ type: "flippoint:show", scenario: { version: 1, gamma: 0.9, ...scenario } });
  assert.equal(reply.message, undefined);
  await frame.locator('#verdict[aria-busy="false"]').waitFor();
  return frame;
}

/** The pairs of labels whose letters overlap, in the browser's own font. */
function overlaps(svg) {
  const texts = [...svg.querySelectorAll("text")].map((text) => [text.textContent, text.getBoundingClientRect()]);
  // A line's box is taller than its letters.
  const meet = (a, b) => a.left < b.right - 2 && b.left < a.right - 2 && a.top < b.bottom - 7 && b.top < a.bottom - 7;
  return texts.flatMap(([name, a], index) =>
    texts.slice(0, index).flatMap(([other, b]) => (meet(a, b) ? [`${name} over ${other}`] : [])),
  );
}

for (const width of [1280, 360]) {
  test(`every lesson's graph is whole and legible at ${width} pixels`, async () => {
    for (const file of readdirSync(join(ROOT, "static/lessons"))) {
      const page = await openPage(`#lesson=${file.replace(".json", "")}`, { width });
      await page.getByRole("tab", { name: "Perturb" }).click();
      const svg = page.locator(".graph svg");
      assert.deepEqual(await svg.evaluate(overlaps), [], file);
      assert.equal(await page.locator(".picture .hint").count(), 0, file);
      assert.ok((await svg.boundingBox()).height <= (width > 360 ? 170 : 250), file);
      await page.close();
    }
  });
}

test("the graph follows the slider, and a state is chosen and let go", async () => {
  const page = await openPage("#lesson=strictly-worse");
  const desk = page.locator(".spot");
  assert.match(await desk.getAttribute("aria-label"), /^desk, flipped; reference: quit; .*noisy greedy: burn/);
  assert.match(await page.locator('.graph [role="img"]').getAttribute("aria-label"), /the choice at desk is flipped\.$/);
  await page.locator("#magnitude").press("Home");
  assert.match(await desk.getAttribute("aria-label"), /^desk; .*noisy greedy: work/);
  assert.match((await page.locator(".graph text").allTextContents()).join("|"), /quit[^|]*\|reference\|work[^|]*\|exact,\|noisy\|/);
  await desk.click();
  assert.equal(await page.locator(".state.chosen").count(), 1);
  await desk.press("Enter");
  assert.equal(await page.locator(".state.chosen").count(), 0);
});

test("a large model shows the neighbourhood of the flipped state, then of the chosen one", async () => {
  const transitions = Array.from({ length: 500 }, (_, state) => [
    [`s${state}`, "on", `s${(state + 1) % 500}`, 1, 1],
    [`s${state}`, "stop", null, 1, 0],
  ]).flat();
  const frame = await show({ transitions, perturbation: { s70: { stop: 9 } } });
  assert.match(await frame.locator(".picture .hint").innerText(), /500 states.*from s70/);
  await frame.locator('.spot[aria-label^="s71"]').click();
  assert.match(await frame.locator(".picture .hint").innerText(), /from s71/);
});

test("the arrow keys choose a grid's states, and step over walls", async () => {
  const frame = await show({ grid: { map: ["S#.", "..G"] } });
  const chosen = () => frame.locator(".state.chosen .place b").first().innerText();
  await frame.locator(".pane").click({ position: { x: 5, y: 5 } });
  for (const [key, state] of [["ArrowUp", "r0c0"], ["ArrowRight", "r0c2"], ["ArrowDown", "r0c2"]]) {
    await frame.locator(".board").press(key);
    assert.equal(await chosen(), state);
  }
  assert.match(await frame.locator(".picture [aria-live]").textContent(), /r0c2; reference: even mix; exact greedy: down/);
});

test("a 100×100 grid takes few elements, and has a close view that follows the pointer", async () => {
  const map = Array.from({ length: 100 }, (_, row) => (row === 99 ? `${".".repeat(99)}G` : ".".repeat(100)));
  const frame = await show({ grid: { map, step: -1 } });
  assert.ok((await frame.locator(".picture *").count()) < 200);
  const [whole, close] = await frame.locator(".pane").all();
  await whole.click();
  assert.match(await frame.locator(".state.chosen .place b").first().innerText(), /^r(49|50)c(49|50)$/);
  assert.equal(await close.locator('[stroke-width="12"][style="stroke:var(--text)"]').count(), 1);
  await close.click({ position: { x: 5, y: 5 } });
  assert.match(await frame.locator(".state.chosen .place b").first().innerText(), /^r4\dc4\d$/);
});

const world = (name, gamma, options) => show({ world: { name }, gamma, reference: "optimal" }, options);
const spoken = (frame) => frame.locator(".picture [aria-live]").textContent();

test("the gambler's states lie along a line, with the stakes that tie", async () => {
  const frame = await world("gambler", 1);
  await frame.getByPlaceholder("Find a state").fill("50");
  await frame.getByPlaceholder("Find a state").press("Enter");
  await frame.locator(".board").press("ArrowRight");
  await frame.getByText("capital 51; reference: stake 1;").waitFor({ state: "attached" });
  assert.match(await spoken(frame), /tied for best: stake 1, stake 49;/);
  await frame.getByRole("combobox", { name: "Show" }).selectOption("one state");
  assert.match(await frame.locator(".picture .hint").innerText(), /one step from capital 51/);
  await axe(frame);
});

test("the car rental is a heat map of any one policy", async () => {
  const frame = await world("car-rental", 0.9);
  const legend = () => frame.locator(".picture .legend").textContent();
  assert.match(await legend(), /move: noisy greedy.*reference value 421\.4637$/);
  await frame.getByRole("combobox", { name: "Policy" }).selectOption("reference");
  assert.match(await legend(), /move: reference/);
  const { width } = await frame.locator(".pane").boundingBox();
  await frame.locator(".pane").click({ position: { x: width - 3, y: 3 } });
  assert.match(await spoken(frame), /^state 20,20; reference: move 0;/);
});

test("Taxi's map is that of the chosen passenger and destination", async () => {
  const frame = await world("taxi", 0.99);
  await frame.getByRole("combobox", { name: "Passenger" }).selectOption("in the taxi");
  await frame.getByRole("combobox", { name: "Destination" }).selectOption("red");
  await frame.locator(".pane").click({ position: { x: 9, y: 9 } });
  // Row 0 and column 0, with the passenger in place 4 and destination 0, where the fare of 20 is paid at once.
  assert.match(await spoken(frame), /^state 16; reference: dropoff;.*value: 20$/);
  await axe(frame);
});

/** The labels that reach outside their drawing. */
function clipped(svgs) {
  return svgs.flatMap((svg) => {
    const frame = svg.getBoundingClientRect();
    const isOutside = (text) => {
      const { left, right } = text.getBoundingClientRect();
      return left < frame.left - 1 || right > frame.right + 1;
    };
    return [...svg.querySelectorAll("text")].filter(isOutside).map((text) => text.textContent);
  });
}

for (const font of ["dejavu-sans", "roboto"]) {
  test(`no label of a plot or a picture is clipped on a phone, in ${font}`, async () => {
    const frame = await world("river-swim", 0.95, { width: 360, font });
    for (const name of ["Perturb", "Random noise", "Learn", "Why it holds", "Iterate"]) {
      await frame.getByRole("tab", { name }).click();
      await frame.locator(".drawing text").first().waitFor();
      await frame.waitForFunction(() => !document.querySelector('[aria-busy="true"]'));
      assert.deepEqual(await frame.locator(".drawing svg, .picture svg").evaluateAll(clipped), [], name);
    }
  });
}

test("a picture is exported with its title and legend", async () => {
  const page = await openPage("#lesson=strictly-worse");
  await press(page, "Export the picture");
  const { text } = await download(page, "Download SVG");
  const words = await page.evaluate((svg) => {
    const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
    return [...parsed.querySelectorAll("text:not([aria-hidden])")].map((label) => label.textContent);
  }, text);
  for (const wanted of ["Strictly worse", "desk", "burn, reward −1", "noisy greedy"]) assert.ok(words.includes(wanted), wanted);
});
