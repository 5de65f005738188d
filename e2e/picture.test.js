// The picture of the model on the first screen.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, openFramed, openPage } from "./harness.js";

async function show(scenario) {
  const { frame, ask } = await openFramed("#lesson=no-gain");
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
  assert.match(await page.locator(".graph svg").getAttribute("aria-label"), /the choice at desk is flipped\.$/);
  await page.locator("#magnitude").press("Home");
  assert.match(await desk.getAttribute("aria-label"), /^desk; .*noisy greedy: work/);
  assert.deepEqual(await page.locator(".takers").allTextContents(), ["reference", "exact, noisy"]);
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
  assert.equal(await close.locator(".cursor").count(), 1);
  assert.notEqual(await close.locator("svg").evaluate((svg) => svg.viewBox.baseVal.x), 0);
});
