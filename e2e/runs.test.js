// The reader's own runs and tables, from the Open dialog to the verdict.
//
// At the desk, quitting returns 0, working 1 / (1 − 0.9) = 10, and burning −10.

import assert from "node:assert/strict";
import { test } from "node:test";
import { box, download, file, npy, openDetails, press, settled, share, usableByEveryone, verdict } from "./reader.js";
import { openPage } from "./harness.js";

const [QUIT, WORK, BURN] = [[3, 1, 2], [0, 9, 1], [0, 1, 2]];
const RUNS = [[QUIT, WORK, BURN], [BURN, QUIT, WORK]];
const CONFIRM = "Audit these estimates";

async function choose(...files) {
  const page = await openPage("#lesson=strictly-worse");
  await press(page, "Open…");
  await page.locator("input[type=file]").setInputFiles(files);
  await page.locator(".understood", { hasText: "Read as" }).waitFor();
  return page;
}

const checkpoints = RUNS.flatMap((run, seed) => run.map((q, index) => ({ seed, episode: 50 * (index + 1), q })));
const lines = checkpoints.map(({ seed, episode, q }) => `${seed},${episode},desk,${q}`).reverse();
const FORMS = {
  "an array": [file("runs.npy", npy([2, 3, 1, 3], RUNS.flat(2)))],
  "a CSV file": [file("runs.csv", ["seed,episode,state,quit,work,burn", ...lines].join("\n"))],
  "a file each": checkpoints.map(({ seed, episode, q }) => file(`seed${seed}_ep${episode}.csv`, `${q}`)).reverse(),
};
for (const [form, files] of Object.entries(FORMS)) {
  test(`runs from ${form} open on the Learn tab`, async () => {
    const page = await choose(...files);
    assert.match(await page.locator(".understood").innerText(), /2 runs of 3 checkpoints/);
    assert.equal(await page.getByRole("radio").count(), 0);
    await press(page, CONFIRM);
    await page.getByRole("tab", { name: "Learn", selected: true }).waitFor();
    await settled(page);
    // 0, 10, −10 and −10, 0, 10: one of the four updates does harm.
    assert.match(await verdict(page), /25% of updates made the policy worse/);
    assert.match(await verdict(page), /Median run\s+0\s+Worst run\s+−10/);
  });
}

test("Perturb offers a run, and then one of its checkpoints", async () => {
  const page = await choose(...FORMS["a CSV file"]);
  await press(page, CONFIRM);
  await page.getByRole("tab", { name: "Perturb" }).click();
  const [run, table] = ["Run", "Table on the sliders"].map((name) => page.getByRole("combobox", { name, exact: true }));
  await run.selectOption("seed 1");
  await table.selectOption("episode 100");
  await settled(page);
  assert.match(await verdict(page), /expects 3 and gets 0/);
  assert.deepEqual([await run.inputValue(), await table.locator("option").count()], ["seed 1", 3]);
  await run.selectOption("seed 0");
  await settled(page);
  assert.match(await verdict(page), /expects 2 and gets −10/);
  assert.match(await page.getByRole("group", { name: "Your tables" }).innerText(), /seed 1, episode 50\s+1\s+−10/);
});

for (const [q, words, cell] of [[WORK, /^\W*Optimal\./, "✓ optimal"], [BURN, /^\W*20 below optimal\./, "▼ below optimal"]]) {
  test(`a Q-learning table waits to be called one, and is then ${cell}`, async () => {
    const page = await choose(file("q.csv", `${q}`));
    assert.equal(await page.getByRole("radio", { checked: true }).count(), 0);
    assert.ok(await page.getByRole("button", { name: CONFIRM }).isDisabled());
    await page.getByRole("radio", { name: "Q-learning" }).check();
    await press(page, CONFIRM);
    assert.match(await verdict(page), words);
    await openDetails(page);
    await page.getByRole("group", { name: "Value of each state" }).getByText(cell).waitFor();
    await page.getByRole("tab", { name: "Model" }).click();
    assert.match(await verdict(page), /Verdict: (20 below o|O)ptimal\./);
  });
}

test("a SARSA table is judged against its own ε-greedy policy", async () => {
  const page = await choose(file("q.csv", `${WORK}`));
  await page.getByRole("radio", { name: "SARSA" }).check();
  assert.equal(await box(page, "Exploration ε").inputValue(), "0.1");
  await usableByEveryone(page);
  await box(page, "Exploration ε").fill("3");
  await press(page, CONFIRM);
  assert.match(await page.locator("dialog").getByRole("alert").innerText(), /ε must be from 0 to 1/);
  await box(page, "Exploration ε").fill("0.3");
  await press(page, CONFIRM);
  await share(page, "Files");
  const { returns } = JSON.parse((await download(page, "Download results")).text);
  // It works 0.8 of the time, and burns and quits 0.1 each: V = 0.8 − 0.1 + 0.9 · 0.9 V.
  assert.ok(Math.abs(returns.reference - 0.7 / 0.19) < 1e-9, `${returns.reference}`);
});
