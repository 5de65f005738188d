// What a reader does on the page, for the tests to share.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { axe } from "./harness.js";

export const press = (target, name) => target.getByRole("button", { name, exact: true }).click();
export const reset = (target) => target.getByRole("button", { name: /^Reset all/ }).click();
/** Opens the tab's disclosure. */
export const openDetails = (target) => target.getByRole("button", { name: /^Details/ }).click();
export const box = (target, name) => target.getByRole("textbox", { name, exact: true });
export const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

/** The bytes that `np.save` writes. */
export function npy(shape, values) {
  const header = `{'descr': '<f8', 'fortran_order': False, 'shape': (${shape.join(", ")}), }`.padEnd(117) + "\n";
  const start = Buffer.from(`\x93NUMPY\x01\x00${String.fromCharCode(header.length)}\x00${header}`, "latin1");
  return Buffer.concat([start, Buffer.from(new Float64Array(values).buffer)]);
}

/** The verdict and the returns, once they are for the present inputs. */
export const verdict = (target) => target.locator("#verdict[aria-busy=false]").innerText();

/** Presses a button, and gives the file that it downloads. */
export async function download(page, name) {
  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  const bytes = readFileSync(await saved.path());
  return { name: saved.suggestedFilename(), bytes, text: bytes.toString() };
}

/** Opens the Share dialog at a section: "Link", "Embed" or "Files". */
export async function share(target, section = "Link") {
  await press(target.locator("header"), "Share");
  await press(target.locator("dialog"), section);
}

/** Opens a scenario as a reader would, from a file. */
export async function openScenario(page, scenario) {
  await press(page, "Open…");
  await page.locator("input[type=file]").setInputFiles(file("scenario.json", JSON.stringify(scenario)));
  await press(page, "Open this model");
  await page.locator("dialog").waitFor({ state: "detached" });
  await verdict(page);
}

/** The first lesson's model and error, without its notes. */
export const TWO_STATES = {
  version: 1,
  title: "One flip, no gain",
  gamma: 0.9,
  transitions: [
    ["s0", "a", "s1", 1, 0],
    ["s0", "b", "s0", 1, 1],
    ["s1", "a", "s1", 1, 0],
    ["s1", "b", "s1", 1, 0],
  ],
  reference: { s0: "a", s1: "a" },
  perturbation: { s0: { a: 0.1, b: -1.1 } },
};

/** Text that does not compress, to make a link as long as a test needs. */
export function noise(length) {
  let seed = 1;
  return Array.from({ length }, () => ((seed = (seed * 48271) % 2147483647) % 36).toString(36)).join("");
}

/** Checks the open dialog with axe-core in both themes, and that it does not scroll sideways on a phone. */
export async function usableByEveryone(page) {
  for (const [colorScheme, width] of [
    ["light", 1280],
    ["dark", 360],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 720 });
    await axe(page);
    assert.equal(await page.locator("dialog").evaluate((dialog) => dialog.scrollWidth - dialog.clientWidth), 0);
  }
}

/** The reference, exact-greedy and noisy-greedy returns, as shown in the verdict or beside a draw. */
export async function returns(target) {
  await verdict(target);
  return (await target.locator("#verdict dd, #draw dd").allInnerTexts()).slice(0, 3);
}

/** The figure under a label such as "P(worse)", once it is complete. */
export const statistic = (target, label) =>
  target.locator(`.pending[aria-busy=false] .statistic:has(dt:text-is("${label}")) dd`).first().innerText();

export async function type(target, slider, text) {
  await box(target, `${slider}, typed`).fill(text);
  await box(target, `${slider}, typed`).blur();
}

/** Drags across `locator` with the mouse, between two shares of its width. `during` runs before the release. */
export async function drag(page, locator, from, to, during = async () => {}) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  await page.mouse.move(x + from * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + to * width, y + height / 2, { steps: 6 });
  await during();
  await page.mouse.up();
}

/** Waits until nothing on the page is being computed. */
export const settled = (target) => target.waitForFunction(() => !document.querySelector("[aria-busy=true]"));

/** Twenty states in a ring: too many policies for quadrature. NumPy gives its figures for these draws. */
export const RING = {
  version: 1,
  gamma: 0.9,
  transitions: Array.from({ length: 20 }, (_, state) =>
    [1, 19].flatMap((step, action) =>
      [[step, 0.75], [20 - step, 0.25]].map(([move, chance]) => [`s${state}`, `a${action}`, `s${(state + move) % 20}`, chance, ((state * 7 + action * 3) % 5) - 2]),
    ),
  ).flat(),
  noise: { sigma: 4, trials: 3000, seed: 7 },
};
export const RING_NOISE = { worse: 583 / 3000, mean: 4.918955997980387 };

/** The fragment of the link that Share offers first. */
export async function sharedFragment(page) {
  await share(page);
  const link = await page.locator("dialog textarea").first().inputValue();
  await press(page, "Close");
  return link.slice(link.indexOf("#"));
}
