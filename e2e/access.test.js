// Everyone can use it: axe-core on every tab, small screens, zoom and the keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { axe, openPage } from "./harness.js";
import { box, drag, openDetails, openScenario, press, returns, settled, usableByEveryone } from "./reader.js";

const TABS = ["Perturb", "Random noise", "Why it holds", "Iterate", "Model"];
const GRID = { version: 1, gamma: 0.9, grid: { map: ["S..P", ".#..", "...G"], slip: 0.2 }, estimator: { kind: "sweeps", sweeps: 2 } };
const sideways = (page) => page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);

// 640 by 360 is a laptop at 200%.
for (const [colorScheme, width, height] of [["light", 1280, 720], ["dark", 360, 740], ["dark", 640, 360]]) {
  test(`every tab passes axe-core and fits, ${colorScheme} at ${width} pixels`, async () => {
    const page = await openPage("#lesson=hidden-damage", { colorScheme, width, height });
    for (const scenario of [null, GRID]) {
      if (scenario) await openScenario(page, scenario);
      for (const name of TABS) {
        await page.getByRole("tab", { name }).click();
        if (name === "Perturb") await page.getByRole("button", { name: /settings/ }).click();
        if (name !== "Model") await openDetails(page);
        await settled(page);
        await axe(page);
        assert.equal(await sideways(page), 0, name);
      }
    }
  });
}

test("exercises, a refusal and a half-finished model pass axe-core", async () => {
  const page = await openPage("#lesson=strictly-worse");
  await press(page, "Notes and exercises");
  await page.getByRole("checkbox", { name: "Predict, then reveal" }).check();
  await page.getByRole("checkbox", { name: "Set a challenge" }).check();
  await usableByEveryone(page);
  await press(page, "Done");
  await axe(page);
  await press(page, "It never flips");
  await box(page, "Magnitude, typed").fill("x");
  await axe(page);
  await page.getByRole("tab", { name: "Model" }).click();
  await page.getByRole("textbox", { name: /probability/i }).first().fill("0.5");
  await page.keyboard.press("Enter");
  await page.getByText("results are for the last valid model").waitFor();
  await axe(page);
});

test("on a phone the plot stays in view while the last slider is dragged", async () => {
  const page = await openPage("#lesson=lucky-mistake", { width: 360, height: 640 });
  const slider = page.getByRole("slider", { name: "cave, dig" });
  await slider.focus();
  await drag(page, slider, 0.43, 0, async () => {
    const { y, height } = await page.locator("#return-plot").boundingBox();
    assert.ok(y >= 0 && y + height <= (await slider.boundingBox()).y);
  });
  assert.notEqual(await box(page, "cave, dig, typed").inputValue(), "−1");
});

test("the keyboard works the sliders, undo, the tabs and a plot's data", async () => {
  const page = await openPage("#lesson=no-gain");
  await page.locator("#magnitude").press("Home");
  assert.equal(await page.locator("#magnitude").getAttribute("aria-valuetext"), "0");
  await page.keyboard.press("Control+z");
  assert.deepEqual(await returns(page), ["0", "10", "0"]);
  await page.getByRole("button", { name: /^Data/ }).press("Enter");
  assert.match(await page.locator("#return-plot table").innerText(), /noisy greedy\t11\/12\t0/);
  await page.getByRole("tab", { name: "Perturb" }).press("ArrowRight");
  assert.equal(await page.locator(":focus[aria-selected=true]").innerText(), "Random noise");
});
