// What the Share and Export dialogs download and show, and what Notes and exercises puts into it.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { RING, TWO_STATES, box, download, noise, openDetails, openScenario, press, share, usableByEveryone, verdict } from "./reader.js";
import { newPage, openFramed, openPage, temporaryFolder } from "./harness.js";

const RETURN_PLOT = "Export the plot: True return against error magnitude";
const ODD_NAMES = {
  version: 1,
  gamma: 0.9,
  transitions: [
    ["007", "=1+1", null, 1, "1/3"],
    ["007", "<b>&a_b", null, 1, 0],
  ],
  perturbation: { "007": { "<b>&a_b": 1 } },
};

async function showing(scenario) {
  const page = await openPage();
  await openScenario(page, scenario);
  return page;
}

test("the scenario file, the results and the printout", async () => {
  const page = await showing(TWO_STATES);
  await share(page, "Files");
  const saved = await download(page, "Save scenario file");
  assert.equal(saved.name, "one-flip-no-gain.json");
  assert.deepEqual(JSON.parse(saved.text), TWO_STATES);

  const report = JSON.parse((await download(page, "Download results")).text);
  assert.equal(report.verdict, "equal");
  assert.ok(Math.abs(report.curve[1][0] - 11 / 12) < 1e-12);
  assert.deepEqual([report.band.thresholds.flip, report.noise.method], [0.5, "quadrature"]);
  assert.match(report.link, /^#v1x/);

  const { text } = await download(page, "Download printout");
  assert.match(text, /Model.*Perturbation.*s0 +a +b +a +flipped.*reference +0\s+exact greedy +10\s+noisy greedy +0/s);
  assert.equal(await box(page, "Printout").inputValue(), text);
  await usableByEveryone(page);
});

test("a downloaded page opens offline, and </script> in its title stays text", async () => {
  const title = "</script><!-- <script>document.write(1)</script>";
  const page = await showing({ ...TWO_STATES, title });
  await share(page, "Files");
  const { name, bytes } = await download(page, "Download as a web page");
  const path = join(temporaryFolder(), name);
  writeFileSync(path, bytes);
  const offline = await newPage({ offline: true });
  await offline.goto(pathToFileURL(path).href);
  assert.equal(await verdict(offline), await verdict(page));
  assert.equal(await offline.locator(".notes b").innerText(), title);
  await offline.locator("input#magnitude").press("Home");
  await offline.locator("#verdict.is-better").waitFor();
});

test("a plot as SVG, as PNG at twice the size, and as data", async () => {
  const page = await showing(ODD_NAMES);
  await press(page, RETURN_PLOT);
  const svg = (await download(page, "Download SVG")).text;
  const words = await page.evaluate((text) => {
    const parsed = new DOMParser().parseFromString(text, "image/svg+xml");
    return parsed.querySelector("parsererror, b") ? "broken" : parsed.documentElement.textContent;
  }, svg);
  assert.match(words, /True return against error magnitude.*noisy greedy.*<b>&a_b/s);

  const { bytes } = await download(page, "Download PNG");
  const picture = await page.evaluate(async (numbers) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(numbers)]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
    const [white, curve] = [0xffffffff, 0xff0c41c2];
    return [image.width, image.height, pixels[0] === white, pixels.includes(curve)];
  }, Array.from(bytes));
  assert.deepEqual(picture, [1600, 900, true, true]);
  assert.match((await download(page, "Download CSV")).text, /"exact greedy","any",0\.3333333333333333,"any"\r\n/);
  await usableByEveryone(page);
});

test("a table as CSV and as LaTeX keeps names as text", async () => {
  const page = await showing(ODD_NAMES);
  await openDetails(page);
  await press(page, "Export the table: Action values");
  const csv = await download(page, "Download CSV");
  assert.equal(csv.name, "action-values.csv");
  assert.match(csv.text, /^\ufeff"State","Action","True Q".*\r\n"'007","'=1\+1",0\.3333333333333333,/);
  assert.ok((await download(page, "Download LaTeX")).text.includes("007 & $<$b$>$\\&a\\_b & $0$ & $+1$ & $1$ & $1/3$"));
  await usableByEveryone(page);
});

test("a step function's data has the return at each step and above it", async () => {
  // The estimates are m/2 for quit, 1 − m for work and m − 1 for burn. At 2/3 and at 2 the tie keeps quit, which earns 0.
  const page = await openPage("#lesson=strictly-worse");
  await press(page, RETURN_PLOT);
  const lines = (await download(page, "Download CSV")).text.split("\r\n").filter((line) => line.includes("noisy"));
  const rows = lines.map((line) => JSON.parse(`[${line}]`)).map(([, x, y, side]) => `${side} ${x.toFixed(2)}: ${y.toFixed()}`);
  assert.deepEqual(rows, ["at and above 0.00: 10", "at and above 0.67: 0", "at 2.00: 0", "above 2.00: -10"]);
});

test("an export has the rows that the search hides, and verdicts in plain words", async () => {
  const page = await showing(RING);
  await openDetails(page);
  await page.locator(".state-chooser .search input").fill("s19");
  await page.getByText("The search hides 19 rows").waitFor();
  await press(page, "Export the table: Value of each state");
  const rows = (await download(page, "Download CSV")).text.trim().split("\r\n").slice(1);
  assert.equal(rows.length, 20);
  for (const row of rows) assert.match(row, /,"(better|equal|optimal)"$/);
});

test("in a sandboxed frame the text can still be selected, and a huge one is cut", async () => {
  const { frame, ask } = await openFramed("#lesson=no-gain", { width: 600, height: 400 });
  await share(frame, "Files");
  await press(frame, "Show text: Results");
  assert.equal(JSON.parse(await box(frame, "Results").inputValue()).verdict, "equal");
  await frame.waitForFunction(() => document.querySelector("textarea").getBoundingClientRect().bottom < innerHeight);

  await press(frame, "Close");
  await ask({ type: "flippoint:show", scenario: { ...TWO_STATES, notes: noise(500_000) } });
  await share(frame, "Files");
  await press(frame, "Show text: Scenario file");
  await frame.getByText("This is only the beginning").waitFor();
  assert.equal((await box(frame, "Scenario file").inputValue()).length, 400_000);
});

test("nothing exported gives away a prediction", async () => {
  const page = await openPage("#lesson=no-gain");
  await press(page, "Notes and exercises");
  await page.getByRole("checkbox", { name: "Predict, then reveal" }).check();
  await press(page, "Done");
  await share(page, "Files");
  assert.ok(await page.getByRole("button", { name: "Download results" }).isDisabled());
  assert.ok(await page.getByRole("button", { name: "Show text: Results" }).isDisabled());
  const texts = [await download(page, "Save scenario file"), await download(page, "Download printout")];
  for (const dialog of [RETURN_PLOT, "Export the table: Action values"]) {
    await press(page, "Close");
    await press(page, dialog);
    texts.push(await download(page, "Download CSV"));
  }
  for (const { name, text } of texts) assert.doesNotMatch(text, /11\/12|0\.91|noisy|flipped|estimate/i, name);
});

const savedScenario = async (page, verb = "Save scenario file") => JSON.parse((await download(page, verb)).text);

test("typing in the notes is one undo step, which Escape ends", async () => {
  const page = await showing(TWO_STATES);
  for (const word of ["one", " two"]) {
    await press(page, "Notes and exercises");
    await box(page, "Notes").press("End");
    await page.keyboard.type(word);
    await page.keyboard.press("Escape");
    await page.locator("dialog").waitFor({ state: "detached" });
  }
  assert.match(await page.locator(".notes").innerText(), /one two$/);
  await press(page, "Undo");
  assert.match(await page.locator(".notes").innerText(), /gain\s+one$/);
});

test("no dialog lays out millions of line breaks, and none is lost", async () => {
  const rest = `${"\n".repeat(3_000_000)}last`;
  const page = await showing({ ...TWO_STATES, title: `title${rest}`, notes: `notes${rest}` });
  const lines = async (name) => (await box(page, name).inputValue()).split("\n").length;
  await press(page, "Notes and exercises");
  assert.ok((await lines("Notes")) < 1000);
  for (const name of ["Title", "Notes"]) {
    await box(page, name).press("ControlOrMeta+Home");
    await page.keyboard.type("My ");
  }
  await press(page, "Done");
  await share(page, "Embed");
  assert.ok((await box(page, "Snippet").inputValue()).length < 50_000);
  await press(page, "Close");
  await share(page, "Files");
  const { title, notes } = await savedScenario(page);
  assert.ok(title === `My title${rest}` && notes === `My notes${rest}`);
  assert.ok((await download(page, "Download printout")).text.startsWith(title));
  await page.getByText("This is only the beginning").waitFor();
  assert.ok((await lines("Printout")) < 20_000);
});

test("a half-finished model takes notes and exercises, is saved as written, and is listed as such", async () => {
  const page = await showing(TWO_STATES);
  await page.getByRole("tab", { name: "Model" }).click();
  await box(page, "Probability, row 2").fill("0.5");
  await box(page, "Probability, row 2").press("Enter");
  await press(page, "Notes and exercises");
  await box(page, "Title").fill("Draft");
  await box(page, "Notes").fill("To do");
  await page.getByRole("checkbox", { name: "Set a challenge" }).check();
  await box(page, "With a magnitude of at most").fill("2");
  await press(page, "Done");
  await share(page);
  const summary = ({ title, notes, exercise, transitions }) => [title, notes, exercise.challenge.magnitude, transitions[1][3]];
  assert.deepEqual(summary(await savedScenario(page)), ["Draft", "To do", 2, 0.5]);
  assert.deepEqual(summary(await savedScenario(page, "Save last valid one")), ["Draft", "To do", 2, 1]);
  await usableByEveryone(page);
  await page.reload();
  await press(page, "Open…");
  await page.locator(".recent li", { hasText: /Draft.*half-finished/ }).waitFor();
});

test("a half-finished file opens in the editor, and can be finished there", async () => {
  const page = await openPage("#lesson=strictly-worse");
  const transitions = TWO_STATES.transitions.with(1, ["s0", "b", "s0", 0.5, 1]);
  await press(page, "Open…");
  await box(page, "Or paste text").fill(JSON.stringify({ ...TWO_STATES, transitions }));
  await press(page, "Finish it in the editor");
  await box(page, "Probability, row 2").fill("1");
  await box(page, "Probability, row 2").press("Enter");
  await page.locator("#verdict:not(.outdated)", { hasText: "No better than where it started" }).waitFor();
});

test("the licences are a press away, from the footer and from Share", async () => {
  const page = await openPage();
  const notices = page.getByRole("region", { name: "Licence notices" }).filter({ hasText: "Apache License" });
  await press(page.locator("footer"), "Licences");
  assert.ok(await notices.evaluate((block) => block.scrollHeight > block.clientHeight));
  await press(page, "Close");
  await share(page, "Files");
  await press(page.locator("dialog"), "Licences");
  await notices.waitFor();
  await usableByEveryone(page);
});
