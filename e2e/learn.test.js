// The Learn tab, and the report on it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, axe, newPage, openPage, site } from "./harness.js";
import { box, download, openScenario, press, returns, settled, share, sharedFragment, type, verdict } from "./reader.js";

const FROZEN = JSON.parse(readFileSync(join(ROOT, "crates/core/tests/frozen/learning-v1.json"), "utf8"));
const LAKE = {
  version: 1,
  gamma: 0.99,
  grid: { map: ["SFFF", "FHFH", "FFFH", "HFFG"], slip: "2/3", pit: 0 },
  learning: { episodes: 2000, checkpoints: 20, runs: 12 },
  tab: "learn",
};

test("a seed gives a separate implementation's runs, on one worker, on several and on none", async () => {
  const lakes = [];
  for (const cores of [1, 5, 0]) {
    const page = await newPage();
    await page.addInitScript((value) => {
      Object.defineProperty(Navigator.prototype, "hardwareConcurrency", { value });
      if (value === 0) delete window.Worker;
    }, cores);
    await page.goto(`${site.url}host.html`);
    const ask = async (scenario) => (await page.evaluate((given) => window.ask(given, 60), { scenario, parts: ["learning"] })).report.learning;
    for (const [agent, { steps, believed }] of Object.entries(FROZEN.agents)) {
      const learning = await ask({ ...FROZEN.scenario, learning: { ...FROZEN.scenario.learning, agent } });
      assert.equal(learning.steps, steps, agent);
      learning.believed.forEach((run, place) => assert.ok(Math.abs(run.at(-1) - believed[place]) < 1e-12, agent));
    }
    lakes.push(await ask(LAKE));
  }
  assert.deepEqual(lakes.slice(1), [lakes[0], lakes[0]]);
});

test("the tab says what the results file holds, and a harmful update opens as a counterexample", async () => {
  const page = await openPage();
  await openScenario(page, LAKE);
  await settled(page);
  await share(page, "Files");
  const { learning } = JSON.parse((await download(page, "Download results")).text);
  await press(page, "Close");
  const falls = learning.returns.flatMap((run) => run.slice(1).map((value, place) => value < run[place] - 1e-12));
  const harmful = (100 * falls.filter(Boolean).length) / falls.length;
  assert.ok(harmful > 0);
  assert.match(await verdict(page), new RegExp(`${Number(harmful.toPrecision(3))}% of updates made the policy worse`));
  // Gymnasium's FrozenLake at this discount.
  assert.match(await verdict(page), /Optimal\s+0\.542/);
  await axe(page);

  const [, from, to] = /fell from (\S+) to (\S+)\. /.exec(await page.locator(".update").innerText());
  assert.ok((await page.locator(".blame li").count()) > 0);
  await press(page, "Inspect this update");
  await page.locator("#return-plot").waitFor();
  const shared = await openPage(await sharedFragment(page));
  const [reference, , noisy] = await returns(shared);
  assert.deepEqual([reference, noisy], [from, to]);
  assert.match(await verdict(shared), /Worse/);
  await page.goBack();
  await page.getByText(`fell from ${from} to ${to}`).waitFor();
});

test("a change cancels long training, too much is refused, and the choices survive a reload", async () => {
  const page = await openPage("#lesson=strictly-worse", { width: 360, height: 740 });
  await page.getByRole("tab", { name: "Learn" }).click();
  await type(page, "Episodes", "1,000,000");
  await page.getByRole("progressbar").first().waitFor();
  await type(page, "Runs", "5000");
  await page.getByText(/The limit is .*runs × episodes × max_steps/).waitFor();
  await box(page, "Runs, typed").press("Escape");
  await type(page, "Episodes", "100");
  await page.getByRole("combobox", { name: "against" }).selectOption("Value iteration");
  await page.getByRole("checkbox", { name: /ε-greedy/ }).check();
  await sharedFragment(page);
  await page.reload();
  await settled(page);
  // Working 14 times in 15, and quitting or burning once in 30 each: 0.9 / (1 − 0.9 × 29/30) = 6.923.
  assert.match(await verdict(page), /After 100 episodes .* ε-greedy policy gets 6\.923 .* 0% did harm and it gets 6\.923\./);
  await page.getByRole("img", { name: /ε-greedy policy.*Value iteration: the median goes from 6\.923 to 6\.923/ }).waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), 0);
});

test("a policy that never ends is drawn in its own lane", async () => {
  const page = await openPage();
  // Untrained, the agent goes up, into the edge, for ever.
  await openScenario(page, { version: 1, gamma: 1, grid: { map: ["S..G"], step: -1, goal: -1 }, learning: { episodes: 25, alpha: 1 }, tab: "learn" });
  await settled(page);
  await page.getByRole("img", { name: /the median goes from −∞ to −3\./ }).waitFor();
  assert.doesNotMatch(await page.locator("#learning-curve").innerHTML(), /NaN|Infinity/);
});
