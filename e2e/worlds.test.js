// The named worlds, from the list, a link and a Gymnasium table; and what Iterate and the editor do on large models.

import assert from "node:assert/strict";
import { test } from "node:test";
import { axe, openFramed, openPage } from "./harness.js";
import { box, drag, file, npy, openDetails, openScenario, press, returns, settled, sharedFragment, type, verdict } from "./reader.js";

const goTo = (page, name) => page.getByRole("tab", { name }).click();

async function openWorld(label, options) {
  const page = await openPage(undefined, options);
  await goTo(page, "Model");
  await page.getByRole("combobox", { name: "Built-in world" }).selectOption({ label });
  await verdict(page);
  return page;
}

/** The report on what the page shows, by way of its link. */
async function report(page) {
  const { ask } = await openFramed(await sharedFragment(page));
  return (await ask({ omit: ["states"] })).report;
}

async function endings(page) {
  await page.locator(".ending").nth(1).waitFor();
  await settled(page);
  return page.locator(".ending").allInnerTexts();
}

test("the car rental travels by name, and has the book's values", async () => {
  const page = await openWorld("Jack’s car rental");
  assert.match(await verdict(page), /441 states and 4,221 actions/);
  assert.equal(await page.getByRole("button", { name: "Turn into a table" }).count(), 0);
  const fragment = await sharedFragment(page);
  assert.ok(fragment.length < 500);
  const { ask } = await openFramed(fragment);
  assert.deepEqual((await ask({ omit: ["states"] })).report.scenario.world, { name: "car-rental" });
  for (const [start, value] of [["0,0", "421.4"], ["20,20", "637.0"]]) {
    const reply = await ask({ scenario: { version: 1, gamma: 0.9, world: { name: "car-rental" }, start }, omit: ["states"] });
    assert.equal(reply.report.returns.optimal.toFixed(1), value);
  }
});

test("a parameter is typed, refused, dragged, undone and saved", async () => {
  const page = await openWorld("The gambler’s problem");
  await type(page, "Goal", "4");
  await type(page, "Chance of heads", "1/3");
  assert.match(await verdict(page), /3 states and 4 actions/);
  await type(page, "Goal", "4.5");
  await page.getByText("must be a whole number from 2 to 500, not 4.5").waitFor();
  await drag(page, page.getByRole("slider", { name: "Goal" }), 0.1, 0.3);
  assert.doesNotMatch(await verdict(page), / 3 states/);
  await press(page, "Undo");
  const { scenario, returns: found } = await report(page);
  assert.deepEqual(scenario.world, { name: "gambler", heads: "1/3", goal: 4 });
  // One bold bet from half the goal.
  assert.ok(Math.abs(found.optimal - 1 / 3) < 1e-12);
  const before = await returns(page);
  await press(page, "Turn into a table");
  await page.getByRole("button", { name: "Add state" }).waitFor();
  assert.deepEqual(await returns(page), before);
});

test("every named world can be used on every tab, on a phone", async () => {
  const page = await openWorld("RiverSwim", { width: 360 });
  await axe(page);
  for (const label of ["The windy gridworld", "The gambler’s problem", "The recycling robot", "Maximisation bias", "Taxi"]) {
    await page.getByRole("combobox", { name: "Built-in world" }).selectOption({ label });
    for (const tab of ["Perturb", "Random noise", "Learn", "Why it holds", "Iterate", "Model"]) {
      await goTo(page, tab);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, `${label}, ${tab}`);
    }
    assert.match(await verdict(page), /The model is valid/);
  }
});

/** CliffWalking's `P`, from its rules. */
function cliffWalking() {
  const outcomes = (cell, [down, across]) => {
    const row = Math.min(3, Math.max(0, Math.floor(cell / 12) + down));
    const next = 12 * row + Math.min(11, Math.max(0, (cell % 12) + across));
    return [next > 36 && next < 47 ? [1, 36, -100, false] : [1, next, -1, next === 47]];
  };
  const moves = [[-1, 0], [0, 1], [1, 0], [0, -1]];
  return { ...Array.from({ length: 48 }, (_, cell) => ({ ...moves.map((move) => outcomes(cell, move)) })) };
}

test("a Gymnasium table opens as the built-in world, with its Q table, unless that is declined", async () => {
  const page = await openPage();
  await press(page, "Open…");
  const q = npy([48, 4], Array.from({ length: 192 }, (_, place) => place));
  await page.locator("input[type=file]").setInputFiles([file("P.json", JSON.stringify(cliffWalking())), file("q.npy", q)]);
  const offer = page.getByRole("checkbox", { name: /built-in “Cliff walking”/ });
  await offer.uncheck();
  await box(page, "Start state").fill("36");
  await page.getByText("action 1 = 1,").waitFor();
  await offer.check();
  await page.getByText("right = 1,").waitFor();
  await box(page, "Discount").fill("1");
  await page.getByRole("radio", { name: /optimal values/ }).check();
  await press(page, "Open and audit");
  assert.equal((await returns(page))[0], "−13");
  const { scenario } = await report(page);
  assert.deepEqual(scenario.estimator.q.r3c0, { up: 144, right: 145, down: 146, left: 147 });
});

test("Iterate draws each iteration's own values", async () => {
  const page = await openWorld("The 4×3 world");
  await goTo(page, "Iterate");
  await openDetails(page);
  await type(page, "Iteration", "6");
  await settled(page);
  const card = page.locator(".card", { has: page.getByRole("heading", { name: "Iteration 6, on exact values" }) }).last();
  const numbers = await card.locator(".picture svg text").allTextContents();
  assert.ok(numbers.some((text) => /^0\.7(45|5)$/.test(text)) && !numbers.includes("−1.55"), numbers.join(" "));
});

test("Iterate tells a run that is cut short from one that wanders, and blames a reused seed", async () => {
  const page = await openPage();
  const states = Array.from({ length: 120 }, (_, state) => state);
  const transitions = states.flatMap((s) => [[s, "quit", null, 1, 0], s < 119 ? [s, "on", s + 1, 1, 0] : [s, "on", null, 1, 1]]);
  const reference = { ...states.map(() => "quit") };
  await openScenario(page, { version: 1, gamma: 1, transitions, reference, tab: "iterate" });
  assert.match((await endings(page))[0], /stopped at the limit of 100 iterations.*in state 19, action on is better by 1/);

  // The errors make each policy look worse than the other, whatever is sampled.
  await openScenario(page, {
    version: 1,
    gamma: 0.5,
    transitions: [["s", "stay", "s", 1, 1], ["s", "quit", null, 1, 4]],
    reference: { s: "quit" },
    perturbation: { s: { stay: 1.5 } },
    estimator: { kind: "rollouts", episodes: 1, seed: 7 },
    tab: "iterate",
  });
  const [exact, sampled] = await endings(page);
  assert.doesNotMatch(exact, /seed/);
  assert.match(sampled, /cycling for ever among 2 policies.*reuse seed 7/);
});

test("a new state can be connected both ways in a model that is not drawn whole", async () => {
  const page = await openPage();
  const transitions = Array.from({ length: 60 }, (_, state) => [`room ${state}`, "on", `room ${(state * 7 + 1) % 60}`, 1, 0]);
  await openScenario(page, { version: 1, gamma: 0.9, transitions, tab: "model" });
  const enter = async (name, text) => {
    await page.getByRole("combobox", { name }).fill(text);
    await page.keyboard.press("Enter");
  };
  await press(page, "Add state");
  const added = await box(page, "Name").inputValue();
  await press(page, "Add action");
  await enter("Next state", "room 99");
  await page.getByText("There is no state “room 99”.").first().waitFor();
  await enter("Next state", "room 41");
  await enter("Go to state", "room 5");
  await press(page, "Add outcome to on");
  await enter("Next state", added);
  await axe(page);
  const rows = (await report(page)).scenario.transitions.filter((row) => row.includes(added));
  assert.deepEqual(rows, [["room 5", "on", added, 0.5, 0], [added, "a", "room 41", 1, 0]]);
});
