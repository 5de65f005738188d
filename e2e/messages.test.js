// The messages between a host and the page, in a sandboxed frame.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, openFramed } from "./harness.js";
import { TWO_STATES, noise, returns, settled, type } from "./reader.js";

const chain = (length) =>
  Array.from({ length }, (_, state) => [
    [`s${state}`, "on", state + 1 < length ? `s${state + 1}` : null, 1, -1],
    [`s${state}`, "back", `s${Math.max(state - 1, 0)}`, 1, -1],
  ]).flat();

test("audit answers with every part and leaves the screen alone", async () => {
  const { frame, ask, messages } = await openFramed("#lesson=strictly-worse");
  const { report } = await ask({ scenario: TWO_STATES, parts: ["curve", "band", "noise", "link"] });
  assert.deepEqual(report.returns, { reference: 0, exact: 10, noisy: 0, optimal: 10 });
  assert.ok(Math.abs(report.curve[1][0] - 11 / 12) < 1e-15 && Math.abs(report.noise.equal - 0.23975) < 1e-6);
  assert.deepEqual(report.band.thresholds, { flip: 0.5, no_gain: 0.5, premise: null, state_worse: null, start_worse: null });
  assert.deepEqual(await returns(frame), ["0", "10", "−10"]);
  assert.deepEqual([(await messages("flippoint:ready")).length, await messages("flippoint:changed")], [1, []]);
  assert.deepEqual((await (await openFramed(report.link)).ask({})).report.scenario, TWO_STATES);
});

test("show puts a scenario on screen, and the reader's changes are reported", async () => {
  const { frame, ask, message } = await openFramed("#lesson=strictly-worse");
  assert.equal((await ask({ type: "flippoint:show", scenario: TWO_STATES })).report.verdict, "equal");
  assert.deepEqual(await returns(frame), ["0", "10", "0"]);
  await type(frame, "Magnitude", "0.55");
  assert.equal((await message("flippoint:changed")).scenario.scale, 0.5);
  assert.equal((await ask({})).report.verdict, "better");
});

test("every saved version 1 link still opens whole", async () => {
  const saved = JSON.parse(readFileSync(join(ROOT, "crates/core/tests/frozen/links-v1.json"), "utf8"));
  for (const { link, scenario } of saved) assert.deepEqual((await (await openFramed(link)).ask({})).report.scenario, scenario);
});

test("a bad request gets one error that names the cause, and changes nothing", async () => {
  const { frame, ask, messages } = await openFramed();
  const row = (state, action) => [state, action, null, 1, 0];
  const refused = [
    [{ gamma: 1.1 }, /1\.1/],
    [{ transitions: chain(10_001) }, /10,000 states/],
    [{ transitions: Array.from({ length: 257 }, (_, action) => row("s", `a${action}`)) }, /256 actions/],
    [{ transitions: [row("s".repeat(201), "a")] }, /200 characters/],
    [{ scale: 2e15 }, /1e15/],
    [{ noise: { trials: 10_000_001 } }, /10,000,000 trials/],
    [{ notes: JSON.parse("[".repeat(50) + "]".repeat(50)) }, /notes/],
  ];
  for (const [keys, words] of refused) {
    assert.match((await ask({ type: "flippoint:show", scenario: { ...TWO_STATES, ...keys } })).message, words);
  }
  assert.match((await ask({ parts: ["curves"] })).message, /curves/);
  assert.equal((await messages("flippoint:error")).length, refused.length + 1);
  assert.deepEqual(await returns(frame), ["0", "10", "0"]);
});

test("omit leaves the large keys out of a report", async () => {
  const { ask } = await openFramed();
  const { report } = await ask({ omit: ["scenario", "states"] });
  assert.deepEqual([report.scenario, report.states, report.returns.exact], [undefined, undefined, 10]);
  assert.match((await ask({ omit: ["returns"] })).message, /“omit”/);
});

test("a message from any window but the parent is ignored", async () => {
  const { frame, ask, messages } = await openFramed();
  await frame.evaluate(() => postMessage({ type: "flippoint:audit", id: "own" }, "*"));
  await ask({});
  assert.equal((await messages("flippoint:report")).length, 1);
});

test("a model at the state limit is audited, and listed a few rows at a time", async () => {
  const { frame, ask } = await openFramed();
  const { report } = await ask({ type: "flippoint:show", scenario: { version: 1, gamma: 1, transitions: chain(10_000) } }, 60);
  // An even walk against a wall takes n(n + 1) steps to cross n states.
  assert.ok(Math.abs(report.returns.reference + 10_000 * 10_001) < 1e-3);
  assert.deepEqual(await returns(frame), ["−100010000", "−10000", "−10000"]);
  await frame.getByRole("textbox", { name: "Find a state" }).fill("s4321");
  await frame.getByRole("slider", { name: "s4321, back" }).waitFor();
  assert.ok((await frame.locator("tr").count()) < 50);
});

test("a scenario too long for an address clears it and says so", async () => {
  const { frame, ask } = await openFramed("#lesson=no-gain");
  await ask({ type: "flippoint:show", scenario: { ...TWO_STATES, notes: noise(130_000) } });
  await frame.getByRole("button", { name: /Not saved/ }).waitFor();
  await settled(frame);
  assert.equal(await frame.evaluate(() => location.hash), "");
});
