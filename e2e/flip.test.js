// Why a choice flips: the shared value axis, the plot of the estimates, and the state that is shown.

import assert from "node:assert/strict";
import { test } from "node:test";
import { axe, openPage } from "./harness.js";
import { box, drag, openDetails, openScenario, returns, settled, type } from "./reader.js";

const slider = (page, name) => page.getByRole("slider", { name, exact: true });
const shownState = (page) => page.locator(".state .place b").allInnerTexts();

/** How far along its track a slider is at `value`, or at its own value. */
const share = (locator, value) => locator.evaluate((input, at) => ((at ?? input.value) - input.min) / (input.max - input.min), value);

/** A corridor of four rooms. Dropping in room n gives up a prize of n. */
const ROOMS = {
  version: 1,
  gamma: 0.5,
  transitions: [1, 2, 3, 4].flatMap((room) =>
    [["take the prize and walk on", room], ["drop", 0]].map(([action, reward]) => [`room ${room}`, action, room < 4 ? `room ${room + 1}` : null, 1, reward]),
  ),
  perturbation: { "room 2": { drop: 5 }, "room 4": { drop: 5 } },
};

test("a state's knobs stand at their estimates on one axis, and the highest is marked", async () => {
  const page = await openPage("#lesson=strictly-worse");
  await settled(page);
  const sliders = ["burn", "quit", "work"].map((action) => slider(page, `desk, ${action}`));
  const [burn, quit, work] = await Promise.all(sliders.map((one) => share(one, 0)));
  const knobs = await Promise.all(sliders.map((one) => share(one)));
  // Q is −1, 0 and 1, and the errors are 2.5, 1.25 and −2.5.
  const valueAt = (place) => (place - quit) / (work - quit);
  for (const [place, expected] of [[burn, -1], [knobs[0], 1.5], [knobs[1], 1.25], [knobs[2], -1.5]]) {
    assert.ok(Math.abs(valueAt(place) - expected) < 0.05, `${valueAt(place)} is not ${expected}`);
  }
  assert.equal(await page.locator(".highest .name").innerText(), "burn");
});

test("the axis stays still under a drag that outgrows the magnitude's range", async () => {
  const page = await openPage("#lesson=strictly-worse");
  await settled(page);
  const axis = () => page.locator(".ticks").innerHTML();
  const before = await axis();
  await drag(page, slider(page, "desk, work"), 0.3, 0, async () => {
    assert.equal(await box(page, "Magnitude, typed").inputValue(), "5");
    assert.equal(await axis(), before);
  });
});

for (const width of [1280, 390]) {
  test(`each crossing stands over its step at ${width} pixels`, async () => {
    const page = await openPage("#lesson=strictly-worse", { width });
    await settled(page);
    const isRedrawn = () => [...document.querySelectorAll(".plot")].every((plot) => plot.querySelector("svg").height.baseVal.value === plot.clientHeight);
    await page.waitForFunction(isRedrawn);
    const places = (plot) => page.locator(`${plot} [stroke-dasharray][style*="--noisy"]`).evaluateAll((paths) => paths.flatMap((path) =>
      [...path.getAttribute("d").matchAll(/M(\d+)/g)].map(([, x]) => new DOMPoint(Number(x), 0).matrixTransform(path.getScreenCTM()).x)));
    const upper = await places("#estimates-plot");
    assert.deepEqual((await places("#return-plot")).map((x, index) => Math.abs(x - upper[index]) < 1.5), [true, true]);
    const level = await page.locator('#return-plot path[style="stroke:var(--exact)"]').evaluate((line) => line.getBoundingClientRect().toJSON());
    // The axis runs from 0 to 3.
    const magnitudes = upper.map((x) => ((3 * (x - level.x)) / level.width).toFixed(1));
    assert.deepEqual(magnitudes, ["0.7", "2.0"]);
    assert.equal(await page.locator(".plots .legend li").count(), 0);
  });
}

test("a larger model shows its costliest flip, lists the flips by return lost, and finds other states", async () => {
  const page = await openPage("#lesson=no-gain");
  await openScenario(page, ROOMS);
  // 2γ and 4γ³.
  assert.deepEqual(await page.locator(".state-list button").allTextContents(), ["room 2 loses 1", "room 4 loses 0.5"]);
  assert.deepEqual(await shownState(page), ["room 2"]);
  const name = page.locator(".state .name").first();
  assert.ok(await name.evaluate((span) => span.scrollWidth <= span.clientWidth && span.textContent.endsWith("walk on")));
  await axe(page);
  await page.getByRole("button", { name: "room 4 loses 0.5" }).click();
  assert.deepEqual(await shownState(page), ["room 4"]);
  await box(page, "Find a state").fill("m 3");
  await page.getByRole("heading", { name: "What the agent believes at room 3" }).waitFor();
  assert.deepEqual(await shownState(page), ["room 3"]);
});

test("the state that is shown stays through a drag, and after one that mends it", async () => {
  const page = await openPage("#lesson=no-gain");
  await openScenario(page, ROOMS);
  await drag(page, slider(page, "room 2, drop"), 0.7, 0.1, async () => assert.deepEqual(await shownState(page), ["room 2"]));
  assert.deepEqual(await page.locator(".state-list button").allTextContents(), ["room 4 loses 0.5"]);
  assert.deepEqual(await shownState(page), ["room 2"]);
});

test("an unsolved challenge says nowhere how much error anything takes", async () => {
  const page = await openPage("#lesson=no-gain");
  const transitions = [["s", "a", null, 1, 0], ["s", "b", null, 1, 0.74]];
  const challenge = { goal: "flip", magnitude: 0.4 };
  await openScenario(page, { version: 1, gamma: 0.5, transitions, reference: { s: "b" }, perturbation: { s: { a: 0.1, b: -0.1 } }, exercise: { challenge } });
  await openDetails(page);
  await page.getByRole("group", { name: "Action values" }).waitFor();
  await settled(page);
  // The choice flips at half the gap.
  const said = (await page.locator("main").textContent()) + (await page.locator("main").ariaSnapshot());
  assert.deepEqual(said.match(/.{0,40}(0\.37|Safety margin|smallest|Data)/g), null);
  await type(page, "Magnitude", "0.39");
  assert.equal((await returns(page))[2], "0");
  await page.getByText("beyond 0.37", { exact: true }).waitFor();
});
