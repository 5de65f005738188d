// Phones, with real touch input.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage } from "./harness.js";
import { box, openDetails, settled } from "./reader.js";

const PHONE = { width: 390, height: 760, hasTouch: true, isMobile: true };
const TARGETS = ["#magnitude", "#estimates-plot .probe", "#return-plot .probe", ".error-slider >> nth=0"];

const magnitude = (page) => box(page, "Magnitude, typed").inputValue();
const errors = (page) => page.locator(".perturb input[type=text]").evaluateAll((boxes) => boxes.map((one) => one.value));

/** Puts a finger on `selector` at a share of its width, moves it this far and lifts it. Gives how far the page scrolled. */
async function swipe(page, selector, share, across, down) {
  const STEPS = 8;
  await page.locator(selector).evaluate((part) => part.scrollIntoView({ block: "center" }));
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  const [session, before] = [await page.context().newCDPSession(page), await page.evaluate(() => scrollY)];
  const touch = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const at = (step) => [{ x: x + share * width + (across * step) / STEPS, y: y + height / 2 + (down * step) / STEPS }];
  await touch("touchStart", at(0));
  for (let step = 1; step <= STEPS && (across || down); step++) await touch("touchMove", at(step));
  await touch("touchEnd", []);
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  return (await page.evaluate(() => scrollY)) - before;
}

for (const target of TARGETS) {
  test(`a vertical swipe from ${target} only scrolls`, async () => {
    const page = await openPage("#lesson=strictly-worse", PHONE);
    await settled(page);
    const [before, thumb] = [await errors(page), await page.locator("#magnitude").inputValue()];
    assert.ok((await swipe(page, target, 0.25, 6, 120)) < 0);
    assert.deepEqual(await errors(page), before);
    assert.equal(await page.locator("#magnitude").inputValue(), thumb);
    assert.equal(await page.getByRole("button", { name: "Undo" }).getAttribute("aria-disabled"), "true");
  });
}

test("a sideways drag and a tap still move a slider and the marker", async () => {
  const page = await openPage("#lesson=strictly-worse", PHONE);
  await settled(page);
  await swipe(page, "#magnitude", 0.8, -200, 4);
  assert.equal(await magnitude(page), "0");
  await swipe(page, "#magnitude", 0.5, 0, 0);
  assert.equal(await magnitude(page), "1.5");
  await swipe(page, "#return-plot .probe", 0.3, 200, 4);
  assert.equal(await magnitude(page), "3");
});

test("every control is 44 pixels each way, and Magnitude is on the first screen", async () => {
  const page = await openPage("#lesson=hidden-damage", PHONE);
  await settled(page);
  const { y, height } = await page.locator("#magnitude").boundingBox();
  assert.ok(y + height <= PHONE.height);
  await openDetails(page);
  await page.getByRole("button", { name: /γ = / }).click();
  for (const name of ["Perturb", "Random noise", "Why it holds", "Iterate", "Model"]) {
    await page.getByRole("tab", { name }).click();
    await settled(page);
    // The buttons on a graph take their touches in a larger area around them.
    const small = await page.locator("button, select, a, summary, .check, input:not([type=checkbox])").evaluateAll((controls) =>
      controls
        .filter((control) => control.checkVisibility() && !control.matches(".spot, .handle") && Math.min(control.offsetWidth, control.offsetHeight) < 44)
        .map((control) => control.outerHTML),
    );
    assert.deepEqual(small, [], name);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width, name);
  }
});
