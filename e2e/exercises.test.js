// Setting an exercise, trying it, and its marks.

import assert from "node:assert/strict";
import { test } from "node:test";
import { axe, openFramed, openPage } from "./harness.js";
import { box, press, settled, sharedFragment, type, usableByEveryone, verdict } from "./reader.js";

const tick = (page, name) => page.getByRole("checkbox", { name, exact: true }).check();
/** All that a reader could see or hear, shown or not. */
const everything = async (page) => (await page.locator("#app").textContent()) + (await page.locator("#app").ariaSnapshot());

async function setExercise(lesson, fill) {
  const teacher = await openPage(`#lesson=${lesson}`);
  await press(teacher, "Notes and exercises");
  await settled(teacher);
  await fill(teacher);
  await press(teacher, "Done");
  return teacher;
}

async function marks(fragment) {
  const { ask } = await openFramed(fragment);
  return (await ask({})).report.exercise;
}

test("a prediction hides its answer everywhere, and its mark holds through sliders, a reload and a link", async () => {
  const teacher = await setExercise("strictly-worse", async (page) => {
    await box(page, "Notes").fill(`Work in pairs. ${(await box(page, "Notes").inputValue()).replace("Drag", "Pull")}`);
    await tick(page, "Predict, then reveal");
  });
  const task = await sharedFragment(teacher);
  for (const [guess, mark, passes] of [["2/3", "✓ Right.", true], ["1", "Not quite.", false]]) {
    const page = await openPage(task, { width: 360, height: 740 });
    await press(page, "Notes and exercises");
    assert.equal(await box(page, "Notes").count(), 0);
    assert.doesNotMatch(await everything(page), /2\/3|0\.66|2\.5|−10|noisy greedy|Gap to best|flipped/);
    assert.match(await everything(page), /Work in pairs/);
    await press(page, "Done");
    await box(page, "Your guess").fill(guess);
    await press(page, "Reveal");
    // This error flips at 1.
    for (const [slider, error] of [["desk, quit", "0"], ["desk, burn", "0"]]) await type(page, slider, error);
    const handedIn = await sharedFragment(page);
    await page.reload();
    await page.getByText(`${mark} You guessed ${guess}. The flip is at 2/3 ≈ 0.667: at desk, work truly leads quit by 1`).waitFor();
    assert.equal((await marks(handedIn)).passes, passes);
  }
});

test("the default challenge can be solved, starts unsolved, and is passed only by an error", async () => {
  const teacher = await setExercise("strictly-worse", async (page) => {
    await tick(page, "Set a challenge");
    await page.getByText("This can be solved, with an error just beyond 1.").waitFor();
    await box(page, "With a magnitude of at most").fill("1");
    await page.getByText("This cannot be solved: it takes more than 1.").waitFor();
    await box(page, "With a magnitude of at most").fill("1.1");
    await usableByEveryone(page);
  });
  const solve = async (page) => {
    for (const [slider, error] of [["desk, work", "-1.1"], ["desk, burn", "1.1"]]) await type(page, slider, error);
  };
  // The teacher's own solution stays behind.
  await solve(teacher);
  await teacher.getByText("✓ Solved:").waitFor();
  const page = await openPage(await sharedFragment(teacher));
  await page.getByText("Challenge: make the return worse with a magnitude of at most 1.1.").waitFor();
  const closed = page.locator("main [aria-expanded=false]");
  while (await closed.count()) await closed.first().click();
  await settled(page);
  assert.doesNotMatch(await everything(page), /beyond (1|0\.5)|needs only|Find the/);
  await axe(page);

  await type(page, "Discount γ", "0.5");
  await solve(page);
  await page.getByText("Only the error may change").waitFor();
  assert.deepEqual(await marks(await sharedFragment(page)), { passes: false, altered: true, prediction: null, challenge: "altered", question: null });
  await press(page, "Go back to the task");
  await solve(page);
  assert.match(await verdict(page), /Worse/);
  assert.equal((await marks(await sharedFragment(page))).passes, true);
});

test("on a model where nothing is worse, the teacher gets another goal and is told why", async () => {
  await setExercise("no-gain", async (page) => {
    await tick(page, "Set a challenge");
    await page.getByText("This can be solved, with an error just beyond 0.5.").waitFor();
    await page.getByRole("combobox", { name: "Goal" }).selectOption("make the return worse");
    await page.getByText("This cannot be solved: no error of any size can make the return worse.").waitFor();
  });
});

test("a lesson's notes say when they no longer fit, and lead back", async () => {
  const page = await openPage("#lesson=no-gain");
  const mark = page.getByText("Written for the starting setup.");
  assert.equal(await mark.isVisible(), false);
  await page.getByRole("button", { name: /settings/ }).click();
  await page.getByRole("combobox", { name: "Reference", exact: true }).selectOption("optimal");
  await mark.waitFor();
  await press(page, "Go back to it");
  await page.waitForURL(/#lesson=no-gain$/);
});
