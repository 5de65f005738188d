// The lessons from end to end, the estimators, the proof and iteration.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage } from "./harness.js";
import { box, openDetails, press, returns, settled, share, statistic, type, verdict } from "./reader.js";

const LESSONS = [
  ["no-gain", "Perturb", "0", "10", "0"],
  ["strictly-worse", "Perturb", "0", "10", "−10"],
  ["lucky-mistake", "Perturb", "1", "1", "9"],
  ["silent-flip", "Perturb", "5", "5", "5"],
  ["hidden-damage", "Perturb", "1", "6", "5"],
  ["tight-bound", "Perturb", "10", "10", "0"],
  ["tie-at-one", "Why it holds", "1", "0", "0"],
  ["truncated", "Perturb", "10", "10", "5"],
  ["seesaw", "Iterate", "10", "10", "0"],
  ["small-steps", "Why it holds", "0", "1", "−8"],
  ["tie-cycling", "Iterate", "10", "10", "10"],
];

const choose = (page, name, option) => page.getByRole("combobox", { name, exact: true }).selectOption(option);
const endings = (page) => settled(page).then(() => page.locator(".ending").allInnerTexts());

test("Next walks through every lesson, each on its tab with its returns and a short link", async () => {
  const page = await openPage();
  for (const [place, [id, tab, ...expected]] of LESSONS.entries()) {
    if (place > 0) await press(page, "Next lesson");
    await settled(page);
    if (tab === "Perturb") assert.deepEqual(await returns(page), expected, id);
    assert.equal(await page.getByRole("tab", { selected: true }).innerText(), tab);
    assert.doesNotMatch(await page.locator("main").innerText(), /\d{8}|NaN/, id);
    await share(page);
    assert.ok((await page.locator("dialog textarea").first().inputValue()).split("#")[1].length < 400, id);
    await press(page, "Close");
    assert.deepEqual(await returns(await openPage(`#lesson=${id}&tabs=perturb`)), expected, id);
  }
  await press(page, "Previous lesson");
  await page.waitForURL(/#lesson=small-steps$/);
});

test("a sixth sweep keeps the farm, and the bound for errors in V appears once it says something", async () => {
  const page = await openPage("#lesson=truncated");
  await page.getByRole("slider", { name: "Sweeps" }).press("ArrowRight");
  assert.equal((await returns(page))[2], "10");
  await openDetails(page);
  await page.locator(".thresholds").waitFor();
  await settled(page);
  // ε = 10 × 0.9ⁿ, and the bound is 18ε. It says nothing until it is less than the 5 that selling loses.
  assert.equal(await page.locator(".bound-card").count(), 0);
  await type(page, "Sweeps", "40");
  assert.deepEqual([await statistic(page, "ε"), await statistic(page, "Bound")], ["0.1478", "2.661"]);
});

test("choosing an estimator clears the sliders as one undo step", async () => {
  const page = await openPage("#lesson=strictly-worse");
  await page.getByRole("button", { name: /settings/ }).click();
  await choose(page, "Estimates from", "errors in V");
  assert.deepEqual(await returns(page), ["0", "10", "10"]);
  await type(page, "V(desk)", "-2");
  assert.deepEqual(await returns(page), ["0", "10", "0"]);
  await press(page, "Undo");
  await press(page, "Undo");
  assert.deepEqual(await returns(page), ["0", "10", "−10"]);
  await choose(page, "Estimates from", "sampled rollouts");
  await openDetails(page);
  await page.getByRole("img", { name: /worse 0% of the time with one episode/ }).waitFor();
});

test("a second feature ends the seesaw", async () => {
  const page = await openPage("#lesson=seesaw");
  const [exact, noisy] = await endings(page);
  assert.match(exact, /unchanged, and therefore optimal, at 10\. The Bellman residual is 0/);
  assert.match(noisy, /cycling.*10 → 0 → 10/);
  // A round lasts 0.7 s, which a slow machine could miss.
  // The fake clock's frames have ids beyond a browser's 32 bits, which the page cannot cancel, so it keeps the real ones.
  const realFrames = await page.evaluateHandle(() => ({ requestAnimationFrame, cancelAnimationFrame }));
  await openDetails(page);
  await page.clock.install({ time: 0 });
  await realFrames.evaluate((functions) => void Object.assign(window, functions));
  await page.clock.pauseAt("2000-01-01");
  await press(page, "Play");
  await page.clock.runFor(1000);
  await page.getByRole("heading", { name: "Iteration 1, on estimates" }).waitFor();
  await press(page, "Pause");
  await page.clock.resume();
  await press(page, "Rewind");
  await press(page, "Step");
  assert.deepEqual(await page.locator(".statistic:has(dt:text-is('True return')) dd:not(.detail)").allInnerTexts(), ["10", "0"]);
  await page.getByRole("tab", { name: "Perturb" }).click();
  await page.getByRole("button", { name: /settings/ }).click();
  await box(page, "Features of away").fill("2 1");
  await box(page, "Features of away").press("Enter");
  assert.deepEqual(await returns(page), ["10", "10", "10"]);
});

test("iteration cycles on ties, sticks on bad estimates and wanders under fresh noise", async () => {
  const ties = await openPage("#lesson=tie-cycling");
  assert.match((await endings(ties))[0], /cycling/);
  await ties.getByRole("checkbox", { name: "Switch on ties" }).uncheck();
  assert.match((await endings(ties))[0], /therefore optimal/);

  const page = await openPage("#lesson=no-gain");
  await page.getByRole("tab", { name: "Iterate" }).click();
  assert.match((await endings(page))[1], /unchanged at 0, but not optimal: in state s0, action b is better by 1, which is the true Bellman residual\. The optimum is 10/);
  await choose(page, "Estimates", "fresh noise each time");
  await type(page, "Noise σ", "50");
  assert.match((await endings(page))[1], /still wandering/);
});

test("the proof climbs for the exact policy, turns down for the noisy one, and stalls at discount 1", async () => {
  const page = await openPage("#lesson=strictly-worse");
  await page.getByRole("tab", { name: "Why it holds" }).click();
  await type(page, "Steps n", "2");
  await page.getByText("the return is −1.9. At n = 1 the value of desk turns down").waitFor();
  assert.match(await verdict(page), /breaks in 1 state/);
  await choose(page, "New policy", "exact greedy");
  await page.getByText("the return is 1.9. Putting off the switch never lowers any value").waitFor();
  assert.match(await page.locator(".theorem").innerText(), /1\s*>\s*0.*10\s*>\s*0/s);
  const tied = await openPage("#lesson=tie-at-one");
  await tied.getByText("the return is 1. Putting off the switch never lowers any value. The limit is 1, yet π′’s own return is 0").waitFor();
});

test("a small step gains where the full step loses, and a margin or a choice of states is safe", async () => {
  const page = await openPage("#lesson=small-steps");
  assert.equal(await statistic(page, "Cautious step"), "1/6 ≈ 0.167");
  await type(page, "Step size α", "1");
  assert.equal(await statistic(page, "Cautious step"), "−8");
  await page.getByRole("checkbox", { name: "pit" }).uncheck();
  assert.equal(await statistic(page, "Cautious step"), "1");
  await press(page, "Use 2ε = 2");
  assert.equal(await statistic(page, "Cautious step"), "0");
});
