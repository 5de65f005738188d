// The exact proof: on the page, in the course, and as a script that is run.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, axe, openPage } from "./harness.js";
import { ESTIMATORS, NAMES, STRAINS, openProof } from "./proofs.js";
import { TWO_STATES, download, openScenario, press, settled, type, usableByEveryone } from "./reader.js";

const LESSONS = readdirSync(join(ROOT, "static/lessons")).map((file) => file.replace(".json", ""));
const run = (script) => spawnSync("python3", ["-I", "-X", "utf8", "-"], { input: script, encoding: "utf8" });
const proofText = (page) => page.locator(".proof").textContent();

/** Checks that every formula is drawn and that the script passes, and gives what it prints. */
async function check(page) {
  assert.equal(await page.locator(".proof :is(.bad-tex, merror)").count(), 0);
  const { status, stdout, stderr } = run((await download(page, "Download as Python")).text);
  assert.equal(status, 0, stderr);
  assert.match(stdout, /The verdict holds/);
  return stdout;
}

test("the proof of a counterexample is mathematics, and its script fails on another model", async () => {
  const page = await openProof("strictly-worse");
  assert.match(await proofText(page), /strictly worse.*This is a flip.*This fails at desk.*=−10<0=/s);
  assert.match(await check(page), /exact greedy takes 'work', noisy greedy 'burn'\n.*: 0\n.*: 10\n.*: -10\n/);
  const { name, text } = await download(page, "Download as Python");
  assert.match(name, /-proof\.py$/);
  assert.doesNotMatch(text, /SWEEPS|loop_value|policy iteration/);
  for (const [reward, complaint] of [["1", /The verdict is not/], ["-1.1", /The returns are not/]]) {
    assert.match(run(text.replace('"desk", "1", "-1")', `"desk", "1", "${reward}")`)).stderr, complaint);
  }
  assert.match((await download(page, "Download Markdown")).text, /\$\$\nJ\(\\pi'\) = -10 < 0 = J\(\\pi\)\n\$\$/);
  await usableByEveryone(page);
});

for (const lesson of LESSONS) test(`the script of ${lesson} passes`, async () => void (await check(await openProof(lesson))));

for (const [name, scenario] of Object.entries(ESTIMATORS)) {
  test(`the script for ${name} sells the farm`, async () => {
    assert.match(await check(await openProof(scenario)), /noisy greedy 'sell'\n.*: 10\n.*: 10\n.*: 5\n/);
  });
}

for (const [name, scenario] of Object.entries(STRAINS)) {
  test(`the proof for ${name} fits a phone, and its script passes`, async () => {
    const page = await openProof(scenario, { width: 360 });
    await check(page);
    assert.equal(await page.locator("dialog").evaluate((dialog) => dialog.scrollWidth - dialog.clientWidth), 0);
  });
}

test("names stay text", async () => {
  const page = await openProof(STRAINS["awkward names"]);
  const text = await proofText(page);
  for (const name of NAMES) assert.ok(text.includes(name.replace("\n", " ")), name);
  assert.equal(await page.locator(".proof b").count(), 0);
});

test("a tie that only floats see is pointed out", async () => {
  const transitions = [["s", "a", null, 1, 0.3333333333333333], ["s", "b", null, 1, 0.33333333333333337]];
  const page = await openProof({ version: 1, gamma: 0.5, transitions, reference: { s: "a" } });
  assert.match(await proofText(page), /At s the page’s floating-point numbers see a tie/);
  await check(page);
});

test("a scenario with no proof says why", async () => {
  for (const [scenario, reason] of [
    [{ ...TWO_STATES, estimator: { kind: "rollouts", episodes: 3, seed: 1 } }, /random draws/],
    [{ version: 1, gamma: 0.9, grid: { map: Array(40).fill(".".repeat(40)) } }, /The limit for a proof/],
  ]) {
    const page = await openProof(scenario);
    assert.match(await page.locator("dialog").innerText(), reason);
    assert.equal(await page.locator("dialog .offer").count(), 0);
  }
});

test("the course shows the proof, which follows the slider", async () => {
  const page = await openPage("#step=proof");
  await page.getByText("is strictly worse than the reference, as claimed").waitFor();
  await settled(page);
  await axe(page);
  await type(page, "Magnitude", "0.1");
  await page.getByText("is strictly better than the reference, as claimed").waitFor();
  await press(page, "Next");
  await page.locator(".proof").waitFor({ state: "detached" });
});

test("an open exercise, or an embed's option, withholds the proof", async () => {
  const button = (page) => page.getByRole("button", { name: "Show the proof" });
  const embedded = await openPage("#lesson=no-gain&hide=proof");
  await embedded.getByRole("button", { name: "Random error" }).waitFor();
  assert.equal(await button(embedded).count(), 0);

  const page = await openPage();
  const task = { challenge: { goal: "flip" } };
  const { version, ...scenario } = { ...TWO_STATES, scale: 0 };
  await openScenario(page, { version, ...scenario, exercise: task });
  assert.equal(await button(page).count(), 0);

  delete scenario.title;
  await openScenario(page, { version, course: { title: "T", steps: [{ title: "S", text: "", scenario, task, show: ["proof"] }] } });
  await page.getByText("The proof would give the answer away.").waitFor();
  assert.equal(await page.locator(".proof, .offer").count(), 0);
  await type(page, "Magnitude", "1.1");
  await page.locator(".proof").waitFor();
});
