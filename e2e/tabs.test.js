// Random noise, Why it holds and Iterate: what they keep, what they leave alone, and what they say at discount 1.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openFramed, openPage } from "./harness.js";
import { RING, box, openDetails, press, returns, settled, statistic, type, verdict } from "./reader.js";

const tab = (page, name) => page.getByRole("tab", { name }).click();
const list = (page, name) => page.getByRole("combobox", { name, exact: true });
const typed = (page, slider) => box(page, `${slider}, typed`).inputValue();

async function linkTo(scenario) {
  const { report } = await (await openFramed()).ask({ scenario: { version: 1, ...scenario }, parts: ["link"] });
  return report.link.slice(report.link.indexOf("#"));
}

test("Why it holds keeps its policy and n through a reload and in a link", async () => {
  const page = await openPage("#lesson=strictly-worse");
  await tab(page, "Why it holds");
  await list(page, "New policy").selectOption("exact greedy");
  await type(page, "Steps n", "2");
  await page.reload();
  await page.getByText("Follow π′ for 2 steps, then π: the return is 1.9.").waitFor();
  const student = await openPage(new URL(page.url()).hash);
  await student.getByText("Follow π′ for 2 steps, then π: the return is 1.9.").waitFor();
  assert.deepEqual([await list(student, "New policy").inputValue(), await typed(student, "Steps n")], ["exact greedy", "2"]);
});

test("Why it holds opens on something to prove, and says whether the premise holds", async () => {
  const page = await openPage("#lesson=no-gain");
  await tab(page, "Why it holds");
  // Staying at s0 earns 1 / (1 − 0.9).
  assert.match(await verdict(page), /^The premise holds in every state.* exact greedy step takes the return from 0 to 10\.$/);
  await list(page, "New policy").selectOption("noisy greedy");
  await page.locator("#verdict", { hasText: "The noisy greedy step changes no choice" }).waitFor();
});

test("a margin of twice the error turns a full step's loss into a gain", async () => {
  const transitions = [
    ["ledge", "wait", "ledge", 1, 0],
    ["ledge", "jump", "pit", 1, 3],
    ["pit", "rest", "pit", 1, 0],
    ["pit", "dig", "pit", 1, -1],
  ];
  const [reference, perturbation] = [{ ledge: "wait", pit: "rest" }, { pit: { rest: -1, dig: 1 } }];
  const page = await openPage(await linkTo({ gamma: 0.9, transitions, reference, perturbation, cautious: {}, tab: "why" }));
  // Jumping pays 3, and digging for ever then costs 0.9 × 10.
  assert.match(await verdict(page), /^The premise breaks in 1 state.* cautious step takes the return from 0 to −6\.$/);
  await page.getByRole("slider", { name: "Margin" }).fill("2");
  await page.locator("#verdict", { hasText: /^The premise holds.* from 0 to 3\.$/ }).waitFor();
  assert.deepEqual([await statistic(page, "Cautious step"), await typed(page, "Step size α")], ["3", "1"]);
});

test("Iterate says how both runs end, and Model what the model is", async () => {
  const page = await openPage("#lesson=no-gain");
  await tab(page, "Iterate");
  assert.match(await verdict(page), /^On estimates, .* gets stuck .* of 0\. On exact values it ends at an optimal .* of 10\.$/);
  await tab(page, "Model");
  assert.match(await verdict(page), /^The model is valid, with 2 states and 4 actions in all, at discount 0\.9\..*No better/);
});

for (const button of ["Draw one", "Show the worst draw"]) {
  test(`${button} keeps the estimator`, async () => {
    const page = await openPage("#lesson=truncated");
    const magnitude = await typed(page, "Magnitude");
    await tab(page, "Random noise");
    await openDetails(page);
    await press(page, button);
    assert.equal(await typed(page, "Sweeps"), "5");
    assert.notEqual(await typed(page, "Magnitude"), magnitude);
    await press(page, "Use it as it is");
    assert.deepEqual([await returns(page), await typed(page, "Magnitude")], [["10", "10", "5"], magnitude]);
  });
}

test("Draw one does not repeat itself after a change of tab", async () => {
  const page = await openPage("#lesson=no-gain");
  const magnitudes = new Set();
  for (let draws = 0; draws < 3; draws++) {
    await tab(page, "Random noise");
    await openDetails(page);
    await press(page, "Draw one");
    magnitudes.add(await typed(page, "Magnitude"));
    await tab(page, "Perturb");
  }
  assert.equal(magnitudes.size, 3);
});

test("Iterate stays at rest when a change of source makes the run longer", async () => {
  const page = await openPage("#lesson=seesaw");
  await openDetails(page);
  await settled(page);
  await type(page, "Iteration", "5");
  await press(page, "Play");
  await page.getByRole("heading", { name: "Iteration 6, on estimates" }).waitFor();
  await list(page, "Estimates").selectOption("fresh noise each time");
  await page.locator("#iteration[max='30']").waitFor();
  assert.deepEqual([await page.getByRole("button", { name: "Pause" }).count(), await typed(page, "Iteration")], [0, "6"]);
});

test("trials may be typed with a thousands mark, and α as a percentage", async () => {
  const page = await openPage("#lesson=small-steps");
  const retype = async (slider, text) => {
    await box(page, `${slider}, typed`).selectText();
    await page.keyboard.type(text);
    await page.keyboard.press("Enter");
  };
  await retype("Step size α", "10%");
  assert.deepEqual([await typed(page, "Step size α"), await page.locator("#alpha").inputValue()], ["0.1", "0.1"]);
  await tab(page, "Random noise");
  await retype("Trials", "50");
  await page.getByText("a sample of 50 trials").waitFor();
  await retype("Trials", "10,000");
  await page.getByText("a sample of 10,000 trials").waitFor();
});

test("at discount 1 the proof gives its true limit, and calls no undefined value safe", async () => {
  const open = async (transitions, reference) => openPage(await linkTo({ gamma: 1, ties: "first", tab: "why", transitions, reference }));
  const hall = await open(
    [
      ["hall", "try", "hall", 0.9, 0],
      ["hall", "try", "room", 0.1, 0],
      ["hall", "quit", null, 1, 0],
      ["room", "stay", "room", 1, 0],
      ["room", "exit", null, 1, 1],
    ],
    { hall: "quit", room: "exit" },
  );
  await hall.getByText("The limit is 1, yet π′’s own return is 0").waitFor();
  const loop = await open(
    [
      ["up", "on", "down", 1, 1],
      ["up", "end", null, 1, 1],
      ["down", "on", "up", 1, -1],
      ["down", "end", null, 1, 0],
    ],
    { up: "end", down: "end" },
  );
  await loop.getByText("own return is undefined").waitFor();
  assert.match(await verdict(loop), /^The premise holds, yet a state’s value is undefined/);
  assert.doesNotMatch(await loop.locator("main").innerText(), /no state is worse/);
});

/** Keeps back what the page sends to its workers, until `releaseWorkers`, so that no machine is fast enough to finish. */
function holdWorkers() {
  const { postMessage } = Worker.prototype;
  const held = [];
  Worker.prototype.postMessage = function hold(...message) {
    held.push(() => postMessage.apply(this, message));
  };
  window.releaseWorkers = () => {
    Worker.prototype.postMessage = postMessage;
    for (const send of held) send();
  };
}

test("each tab's controls work while the greedy step is still being taken", async () => {
  const page = await openPage(await linkTo({ ...RING, gamma: 0.999, estimator: { kind: "rollouts", episodes: 1, seed: 1 } }));
  const before = page.url();
  await type(page, "Episodes", "1000000");
  await page.waitForFunction((address) => location.href !== address, before);
  await page.addInitScript(holdWorkers);
  await page.reload();
  for (const [name, slider] of [["Random noise", "Noise σ"], ["Why it holds", "Steps n"], ["Iterate", "Iteration"]]) {
    await tab(page, name);
    await type(page, slider, "2");
    assert.deepEqual([await typed(page, slider), await page.locator("#verdict").count()], ["2", 0]);
  }
  await page.evaluate(() => window.releaseWorkers());
  await type(page, "Episodes", "1");
  await verdict(page);
});
