// Used out of order, the page loses nothing, changes only what is named, and lets the reader move on.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { newPage, openFramed, openPage, site, started, takeProblems, temporaryFolder } from "./harness.js";
import { TWO_STATES, box, download, noise, openDetails, openScenario, press, reset, returns, share, type, verdict } from "./reader.js";

const LARGE = { ...TWO_STATES, title: "Large", notes: noise(130_000) };
const typed = (page, slider) => box(page, `${slider}, typed`).inputValue();
const shows = (page, title) => page.locator(".notes b", { hasText: title }).waitFor();
const settings = (page) => page.getByRole("button", { name: /settings/ }).click();
const linkTo = async (scenario) => (await (await openFramed()).ask({ scenario, parts: ["link"] })).report.link;

async function reload(page) {
  await page.reload();
  await verdict(page);
}

test("work outlives Next, Back, Undo and a reload", async () => {
  const page = await openPage();
  await type(page, "Magnitude", "0.4");
  await press(page, "Next lesson");
  await shows(page, "Strictly worse");
  await page.goBack();
  await shows(page, "One flip");
  await press(page, "Undo");
  await page.waitForURL(/strictly-worse/);
  await reload(page);
  await page.goBack();
  await shows(page, "One flip");
  assert.equal(await typed(page, "Magnitude"), "0.4");
});

test("a change outlives a reload that began before the address had it", async () => {
  const page = await openPage();
  const before = page.url();
  await type(page, "Magnitude", "0.4");
  await page.waitForURL((url) => url.href !== before);
  page.on("dialog", (dialog) => dialog.accept());
  // On a busy machine the page's own write comes this late.
  await page.evaluate((earlier) => {
    const [state, url] = [history.state, location.href];
    history.replaceState(null, "", earlier);
    addEventListener("beforeunload", () => history.replaceState(state, "", url));
  }, before);
  await page.waitForURL(before);
  await reload(page);
  assert.equal(await typed(page, "Magnitude"), "0.4");
  // Another address in the same tab is not a reload.
  await page.goto(`${site.url}index.html?again#lesson=strictly-worse`);
  await shows(page, "Strictly worse");
});

test("work too large for a link outlives Next and a reload, and only this browser has it", async () => {
  const page = await openPage();
  await openScenario(page, LARGE);
  await type(page, "Magnitude", "0.4");
  await press(page, "Next lesson");
  await page.waitForURL(/lesson=/);
  await reload(page);
  await page.goBack();
  await shows(page, "Large");
  assert.deepEqual([await typed(page, "Magnitude"), await page.getByText("Not saved").count()], ["0.4", 0]);
  const stranger = await openPage(new URL(page.url()).hash);
  assert.match(await stranger.getByRole("alert").innerText(), /this browser does not have it/);
});

test("a large file is read in a worker, and outlives a reload that does not wait for it to be saved", async () => {
  const page = await openPage();
  await type(page, "Magnitude", "0.4");
  const transitions = Array.from({ length: 80_000 }, (_, row) => [row % 800, "on", (row * 7) % 797, 0.01, 1]);
  page.on("dialog", (dialog) => dialog.accept());
  await openScenario(page, { version: 1, title: "Many rows", notes: "Each step pays 1.", gamma: 0.5, transitions });
  await reload(page);
  await shows(page, "Many rows");
  assert.equal((await returns(page))[0], "2");
});

test("where storage is refused the page says so, and leaving asks first", async () => {
  const page = await newPage();
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("refused", "SecurityError");
    };
  });
  await page.goto(`${site.url}index.html#lesson=no-gain`);
  await openScenario(page, LARGE);
  await page.getByRole("button", { name: /Not saved/ }).waitFor();
  const [question] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  assert.equal(question.type(), "beforeunload");
  await question.dismiss();
});

test("a downloaded page stays itself after a change and a reload, and with options alone", async () => {
  const author = await openPage();
  await openScenario(author, LARGE);
  await share(author, "Files");
  const path = join(temporaryFolder(), "large.html");
  writeFileSync(path, (await download(author, "Download as a web page")).bytes);

  const page = await newPage();
  await page.goto(pathToFileURL(path).href);
  await type(page, "Magnitude", "0.4");
  await page.waitForURL(/#saved=/);
  await reload(page);
  await shows(page, "Large");
  assert.equal(await typed(page, "Magnitude"), "0.4");

  const compact = await newPage();
  await compact.goto(`${pathToFileURL(path).href}#compact`);
  await shows(compact, "Large");
});

test("after a crash the work is offered as a file", async () => {
  const page = await openPage();
  await openScenario(page, TWO_STATES);
  await type(page, "Magnitude", "0.55");
  await page.evaluate(() => window.flipPoint.fail("out of memory"));
  assert.deepEqual(JSON.parse((await download(page, "Save your work as a file")).text), { ...TWO_STATES, scale: 0.5 });
  takeProblems();
});

test("a box that has the focus when the reader goes Back changes nothing there", async () => {
  const page = await openPage();
  await type(page, "Magnitude", "0.4");
  await press(page, "Next lesson");
  await shows(page, "Strictly worse");
  await box(page, "Magnitude, typed").fill("3");
  await page.goBack();
  await shows(page, "One flip");
  await page.locator("h1").click();
  assert.equal(await typed(page, "Magnitude"), "0.4");
});

test("Reset restores the opened error after a reload", async () => {
  const page = await openPage();
  await type(page, "Magnitude", "0.4");
  await page.waitForURL(/#v1x/);
  await reload(page);
  await reset(page);
  assert.equal(await typed(page, "Magnitude"), "1.1");
});

test("a discount of 1.5, typed a key at a time, leaves the discount as it was", async () => {
  const page = await openPage("#lesson=strictly-worse");
  await settings(page);
  await box(page, "Discount γ, typed").clear();
  await box(page, "Discount γ, typed").pressSequentially("1.5");
  await box(page, "Discount γ, typed").blur();
  assert.match(await page.locator(".refusal").innerText(), /from 0 to 1/);
  assert.deepEqual(await returns(page), ["0", "10", "−10"]);
  assert.equal(await page.getByRole("button", { name: "Undo" }).getAttribute("aria-disabled"), "true");
});

test("an estimator whose error has been scaled says so, and its plot is about it alone", async () => {
  const page = await openPage("#lesson=truncated");
  await type(page, "Magnitude", "2.4");
  await openDetails(page);
  await page.getByRole("img", { name: /without the sliders\. After 5 sweeps the return is 5,/ }).waitFor();
  await press(page, "Use it as it is");
  assert.deepEqual(await returns(page), ["10", "10", "5"]);
});

test("rollouts that would take hours show their progress and can be lowered", async () => {
  const grid = { map: ["S.........", ...Array(8).fill(".........."), ".........G"], slip: 0.2 };
  const scenario = { version: 1, gamma: 0.99, grid };
  const page = await openPage();
  await openScenario(page, { ...scenario, estimator: { kind: "rollouts", episodes: 1 } });
  await type(page, "Episodes", "1,000,000");
  await page.waitForURL(/#v1x/);
  await page.reload();
  await page.locator(".computing progress[value]").waitFor();
  await type(page, "Episodes", "2");
  assert.match(await verdict(page), /where it started/);
});

test("notes that are mostly line breaks open whole, and are laid out a piece at a time", async () => {
  const notes = `first${"\n".repeat(3_000_000)}last`;
  const { frame, ask } = await openFramed(await linkTo({ ...TWO_STATES, notes }));
  await started(frame);
  const shown = async () => (await frame.locator(".notes").textContent()).length;
  const before = await shown();
  await press(frame, "Show more");
  assert.ok(before < 1000 && (await shown()) > before);
  assert.ok((await ask({})).report.scenario.notes === notes);
});

test("a half-finished lesson leads back to its editor, and on to the next lesson", async () => {
  const page = await openPage("#lesson=strictly-worse");
  const tab = (name) => page.getByRole("tab", { name });
  await tab("Model").click();
  const probability = page.getByRole("textbox", { name: /^Probability/ }).first();
  await probability.fill("0.5");
  await probability.press("Enter");
  await tab("Perturb").click();
  await press(page, "Finish it in the Model tab.");
  assert.equal(await probability.inputValue(), "0.5");
  await press(page, "Next lesson");
  await page.waitForURL(/lucky-mistake/);
});
