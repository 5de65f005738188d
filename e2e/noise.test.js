// The Random noise tab, and long work with and without workers.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { DIST, newPage, openPage, site, started } from "./harness.js";
import { RING, RING_NOISE, box, drag, openDetails, openScenario, press, returns, settled, statistic, type, verdict } from "./reader.js";

const noiseTab = (page) => page.getByRole("tab", { name: "Random noise" }).click();

/** The ring's noise, asked of a sandboxed page in which `prepare` has run first. */
async function ringNoise(prepare, argument, trials = RING.noise.trials) {
  const page = await newPage();
  await page.addInitScript(prepare, argument);
  await page.goto(`${site.url}host.html`);
  const request = { scenario: { ...RING, noise: { ...RING.noise, trials } }, parts: ["noise"] };
  const { report } = await page.evaluate((request) => window.ask(request, 60), request);
  return { noise: report.noise, workers: page.workers().length };
}

const withCores = (cores) => Object.defineProperty(navigator, "hardwareConcurrency", { value: cores });

/** Keeps a run of trials unfinished on any machine: once it shows a count, workers get requests only for a verdict. */
function holdTrials() {
  const { postMessage } = Worker.prototype;
  const isCounting = () => /From [\d,]+ trials/.test(document.querySelector(".pending:not(.stale):has(.odds)")?.textContent);
  Worker.prototype.postMessage = function send(...message) {
    const isRequest = message[0] instanceof Uint8Array;
    const mustWait = isRequest && isCounting() && document.querySelector("#verdict[aria-busy=false]");
    if (mustWait) setTimeout(() => send.apply(this, message), 10);
    else postMessage.apply(this, message);
  };
}

function assertRingNoise({ worse, mean, method, intervals }) {
  assert.deepEqual([method, worse], ["sampled", RING_NOISE.worse]);
  assert.ok(Math.abs(mean - RING_NOISE.mean) < 1e-11 && intervals.worse[0] < worse && worse < intervals.worse[1]);
}

test("a small model shows the exact chances beside a sample, and a draw goes to the sliders", async () => {
  const page = await openPage("#lesson=no-gain");
  await noiseTab(page);
  // Φ(−1/√2) = 0.23975.
  const labels = ["P(worse)", "P(equal)", "P(better)", "P(any flip)", "Mean return"];
  assert.deepEqual(await Promise.all(labels.map((label) => statistic(page, label))), ["0%", "24%", "76%", "24%", "7.602"]);
  await page.getByText("a sample of 10,000 trials").waitFor();
  assert.equal(await verdict(page), "At σ = 1 the step fails to improve 24% of the time. It makes the return worse 0% of the time.");
  assert.equal(await page.locator("main figure").count(), 1);
  await openDetails(page);
  await press(page, "Draw one");
  // Trial 1 draws −0.985 for a and 0.238 for b.
  assert.deepEqual(await returns(page), ["0", "10", "10"]);
  await press(page, "Show the worst draw");
  assert.deepEqual(await returns(page), ["0", "10", "0"]);
  assert.match(await page.locator("#draw").innerText(), /No better than where it started/);
  await type(page, "Noise σ", "0");
  assert.equal(await statistic(page, "P(better)"), "100%");
});

test("the tab starts at a σ that suits the model, unless the scenario names one", async () => {
  const page = await openPage("#lesson=no-gain");
  const transitions = [["s", "keep", null, 1, 0], ["s", "win", null, 1, 200]];
  // The step fails if the gap of 200 is reversed, with chance Φ(−200 / (σ√2)).
  for (const [noise, expected] of [[undefined, /^At σ = 200 .* 24% .* 24% /], [{ sigma: 1 }, /^At σ = 1 .* 0% .* 0% /]]) {
    await openScenario(page, { version: 1, gamma: 0.9, transitions, noise });
    await noiseTab(page);
    await settled(page);
    assert.match(await verdict(page), expected);
  }
});

test("a seed gives the same figures on one worker and on three", async () => {
  assertRingNoise((await ringNoise(withCores, 2)).noise);
  const [one, three] = [await ringNoise(withCores, 1, 200_000), await ringNoise(withCores, 3, 200_000)];
  assert.deepEqual([one.workers, three.workers], [1, 3]);
  assert.deepEqual(three.noise, one.noise);
});

test("the work finishes on the page if no worker starts, or if one dies", async () => {
  const refuse = () => {
    window.Worker = function () {
      throw new Error("No workers here.");
    };
  };
  const dieLater = () => {
    const { postMessage } = Worker.prototype;
    let sent = 0;
    Worker.prototype.postMessage = function (...message) {
      if (++sent < 5) return postMessage.apply(this, message);
      this.terminate();
      setTimeout(() => this.dispatchEvent(new ErrorEvent("error", { cancelable: true })));
    };
  };
  const { noise } = await ringNoise(withCores, 2, 30_000);
  for (const prepare of [refuse, dieLater]) assert.deepEqual((await ringNoise(prepare, null, 30_000)).noise, noise);
});

test("workers start only when needed, and also from a file", async () => {
  const page = await newPage({ instant: true });
  await page.goto(`${pathToFileURL(join(DIST, "index.html")).href}#lesson=no-gain`);
  await started(page);
  await settled(page);
  assert.equal(page.workers().length, 0);
  await openScenario(page, { ...RING, tab: "noise" });
  assert.equal(await statistic(page, "P(worse)"), "19.4%");
  assert.ok(page.workers().length > 0);
});

test("the page follows a slider during a million trials on 500 states, and a new σ starts afresh", async () => {
  const page = await newPage();
  // The verdict and the trials then compete for one worker.
  await page.addInitScript(withCores, 1);
  await page.addInitScript(holdTrials);
  await page.goto(`${site.url}#lesson=no-gain`);
  await page.getByRole("tab", { name: "Model" }).click();
  await box(page, "States").fill("500");
  await press(page, "Random model");
  await page.getByRole("tab", { name: "Perturb" }).click();
  await press(page, "Random error");
  await noiseTab(page);
  await openDetails(page);
  await type(page, "Trials", "1000000");
  const counted = page.locator(".pending:not(.stale)").getByText(/^From [\d,]+ trials/);
  const trials = async () => Number((await counted.innerText()).match(/[\d,]+/)[0].replaceAll(",", ""));
  await counted.waitFor();
  const [, exact, before] = await returns(page);
  await drag(page, page.locator("#magnitude"), 0.5, 0, async () => {
    assert.notEqual(before, exact);
    assert.equal((await returns(page))[2], exact);
    assert.ok((await trials()) < 1_000_000);
    assert.ok(await page.locator("progress").first().isVisible());
  });
  await type(page, "Noise σ", "0");
  await page.locator(".pending:not(.stale) .statistic", { hasText: /P\(better\)\s*100%/ }).waitFor();
});
