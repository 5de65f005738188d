// The Open dialog: models and estimates that are chosen, dropped or pasted.

import assert from "node:assert/strict";
import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { TWO_STATES, box, download, file, npy, openScenario, press, share, usableByEveryone, verdict } from "./reader.js";
import { openPage, temporaryFolder } from "./harness.js";

const WALK = "state,action,next,probability,reward\nhome,go,work,1,2\nhome,stay,home,1,0\nwork,go,<b>hmoe</b>,1,4\n";
const GYMNASIUM = "{0: {0: [(1.0, 0, 0, True)]}, 1: {0: [(1.0, 0, 3, True)], 1: [(1.0, 0, 7, True)]}}";

const choose = (page, ...files) => page.locator("input[type=file]").setInputFiles(files);
const preview = (page) => page.locator(".understood", { hasText: "Read as" }).innerText();
const refusal = (page) => page.locator("dialog").getByRole("alert").innerText();
const role = (page) => page.getByRole("combobox", { name: "Open as" });

async function openDialog(fragment = "#lesson=strictly-worse") {
  const page = await openPage(fragment);
  await press(page, "Open…");
  return page;
}

async function results(page) {
  await share(page, "Files");
  return JSON.parse((await download(page, "Download results")).text);
}

/** Gives whether the page kept the browser from acting on the event itself. */
function send(page, type, text) {
  return page.evaluate(
    ([type, text]) => {
      const data = new DataTransfer();
      const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      if (type === "paste") data.setData("text/plain", text);
      else data.items.add(new File([text], "dropped.json"));
      const event = type === "paste" ? new ClipboardEvent(type, options) : new DragEvent(type, options);
      return !document.querySelector("main").dispatchEvent(event);
    },
    [type, text],
  );
}

test("a table is previewed, asks for its discount, and replaces nothing until it is confirmed", async () => {
  const page = await openDialog();
  const before = await verdict(page);
  await choose(page, file("walk.csv", WALK));
  assert.match(await preview(page), /table of transitions: 2 states, 1 terminal, 3 actions and 3 outcomes/);
  assert.match(await preview(page), /Taken as terminal.*“<b>hmoe<\/b>”/);
  await press(page, "Open this model");
  assert.match(await refusal(page), /no discount/);
  await usableByEveryone(page);
  await box(page, "Discount").fill("2");
  await press(page, "Open this model");
  assert.match(await refusal(page), /discount/i);
  assert.equal(await verdict(page), before);

  await box(page, "Discount").clear();
  await box(page, "Discount").pressSequentially("1/2");
  await press(page, "Open this model");
  const { scenario, returns } = await results(page);
  assert.deepEqual([scenario.title, scenario.gamma, returns.optimal], ["walk", "1/2", 4]);
  await press(page, "Close");
  await press(page, "Undo");
  assert.equal(await verdict(page), before);
});

test("a Gymnasium table that is pasted on the page asks for its start", async () => {
  const page = await openPage();
  await send(page, "paste", GYMNASIUM);
  assert.match(await preview(page), /Gymnasium/);
  await box(page, "Discount").fill("0.9");
  await press(page, "Open this model");
  assert.match(await refusal(page), /start state/);
  await box(page, "Start state").fill("9");
  await press(page, "Open this model");
  assert.match(await refusal(page), /“9”/);
  await box(page, "Start state").fill("1");
  await press(page, "Open this model");
  assert.equal((await results(page)).returns.optimal, 7);
});

test("a dropped file opens, unless the model is locked", async () => {
  const page = await openPage("#lesson=strictly-worse");
  assert.ok(await send(page, "dragover", ""));
  await send(page, "drop", JSON.stringify({ ...TWO_STATES, start: "s0" }));
  assert.match(await preview(page), /scenario file.*Discount\s+0\.9\s+Start state\s+s0/s);
  await press(page, "Open this model");
  assert.match(await verdict(page), /No better/);

  const locked = await openPage("#lesson=strictly-worse&lock");
  assert.ok(await send(locked, "drop", JSON.stringify(TWO_STATES)), "the browser would leave the page");
  assert.equal(await send(locked, "paste", WALK), false);
  assert.equal(await locked.locator("dialog").count(), 0);
});

test("it works by keyboard, and Escape gives the focus back", async () => {
  const page = await openPage();
  await page.getByRole("button", { name: "Open…" }).press("Enter");
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Close" }).press("Tab");
  await page.keyboard.press("Space");
  assert.ok((await chooser).isMultiple());
  await page.keyboard.press("Tab");
  await page.keyboard.type(WALK);
  assert.match(await preview(page), /3 outcomes/);
  await page.keyboard.press("Escape");
  await page.locator("button:focus", { hasText: "Open…" }).waitFor();
});

test("a damaged file leaves the work untouched", async () => {
  const page = await openPage("#lesson=strictly-worse");
  await box(page, "Magnitude, typed").fill("0.75");
  const before = await verdict(page);
  await press(page, "Open…");
  for (const [content, cause] of [
    [JSON.stringify(TWO_STATES).slice(0, -30), /line 1/i],
    [JSON.stringify({ ...TWO_STATES, colour: 1 }), /colour/],
    [WALK.replace("work,1,2", "work,0.5,2"), /“home”.*0\.5/],
    ["From,Action,To,Chance,Payoff\nhome,go,work,0.9,2\n", /Line 2.*0\.9/],
    [Buffer.from([0xff, 0xfe, 0x41, 0]), /UTF-8/],
    ["", /empty/],
  ]) {
    await choose(page, file("damaged", content));
    await page.locator("dialog").getByRole("alert").filter({ hasText: cause }).waitFor();
    assert.ok(await page.getByRole("button", { name: "Open this model" }).isDisabled());
  }
  await press(page, "Cancel");
  assert.equal(await verdict(page), before);
});

test("a file past the limit is refused unread", async () => {
  const path = join(temporaryFolder(), "huge.csv");
  writeFileSync(path, "");
  truncateSync(path, 256 * 2 ** 20 + 1);
  const page = await openDialog();
  await page.evaluate(() => void (FileReader.prototype.readAsArrayBuffer = () => (window.wasRead = true)));
  await choose(page, path);
  assert.match(await refusal(page), /huge\.csv.*256 MB/);
  assert.equal(await page.evaluate(() => window.wasRead), undefined);
});

test("a Q table is recognised and audited, against the optimal policy if asked", async () => {
  const page = await openDialog();
  await choose(page, file("agent.csv", "state,quit,work,burn\ndesk,0,9,9.5\n"));
  assert.match(await preview(page), /1 table of estimates.*quit = 0, work = 9, burn = 9\.5.*Q-learning/s);
  await role(page).selectOption("a model");
  assert.notEqual(await refusal(page), "");
  await role(page).selectOption({ index: 1 });
  await page.getByRole("radio", { name: "The optimal values" }).check();
  await usableByEveryone(page);
  await press(page, "Audit these estimates");
  const { scenario, returns, verdict } = await results(page);
  assert.deepEqual([scenario.reference, scenario.perturbation, verdict], ["optimal", undefined, "worse"]);
  assert.deepEqual([returns.reference, returns.noisy].map(Math.round), [10, -10]);
});

const TABLES = {
  "several files": [file("a.csv", "0,1,-1"), file("a.json", "[[0, 1, 2]]"), file("c.npy", npy([1, 3], [3, 1, 2]))],
  "a three-dimensional array": [file("runs.npy", npy([3, 1, 3], [0, 1, -1, 0, 1, 2, 3, 1, 2]))],
};
for (const [source, files] of Object.entries(TABLES)) {
  test(`each table from ${source} gets its true return, and keeps it after a reload`, async () => {
    const page = await openDialog();
    await choose(page, ...files);
    assert.match(await preview(page), /3 tables of estimates/);
    await press(page, "Audit these estimates");
    await page.getByRole("tab", { name: "Perturb" }).click();
    const returns = page.getByRole("group", { name: "Your tables" }).locator("td:nth-child(3)");
    await returns.first().waitFor();
    assert.deepEqual(await returns.allInnerTexts(), ["10", "−10", "0"]);
    await page.waitForURL(/#v1x/);
    await page.reload();
    await returns.first().waitFor();
    assert.deepEqual(await returns.allInnerTexts(), ["10", "−10", "0"]);
  });
}

const NUMBERED = "s,a,next,p,r\n0,0,1,1,0\n0,1,end,1,1\n1,0,end,1,4\n1,1,end,1,0\n9,0,0,1,0\n9,1,0,1,0\n";

test("a model opens with its table, once the reader has matched the table's names to its numbers", async () => {
  const page = await openDialog();
  await choose(page, file("q.txt", "{0: {'down': 2, 'left': 3}}"), file("model.csv", NUMBERED));
  const question = (heading) => page.getByRole("group", { name: `“${heading}”` });
  await question("down").getByRole("radio", { name: "1" }).check();
  assert.ok(await page.getByRole("button", { name: "Open and audit" }).isDisabled());
  await question("left").getByRole("radio", { name: "1" }).check();
  assert.match(await refusal(page), /cannot both be action 1/);
  await question("left").getByRole("radio", { name: "0" }).check();
  assert.match(await preview(page), /action 0 = 3, action 1 = 2.*lacks 1 state.*no policy can reach.*“9”.*tie rule/s);
  await usableByEveryone(page);
  await box(page, "Discount").fill("0.5");
  await page.getByRole("radio", { name: "present reference" }).check();
  await press(page, "Open and audit");
  const { scenario, returns } = await results(page);
  assert.deepEqual(scenario.estimator.q, { 0: { 0: 3, 1: 2 }, 1: { 0: 0, 1: 0 } });
  // Action 0 twice: nothing, then half of 4.
  assert.deepEqual([scenario.ties, returns.noisy], ["first", 2]);
});

test("a results file opens as its scenario", async () => {
  const saved = await results(await openPage("#lesson=no-gain"));
  const page = await openDialog();
  await choose(page, file("results.json", JSON.stringify(saved)));
  assert.match(await preview(page), /results file/);
  await press(page, "Open this model");
  assert.deepEqual((await results(page)).scenario, saved.scenario);
});

test("the one faulty file among several is named", async () => {
  const page = await openDialog();
  await choose(page, file("good.csv", "0,1,-1"), file("short.csv", "0,1"));
  assert.match(await refusal(page), /^“short\.csv”/);
});

const pasted = (page) => page.getByRole("textbox", { name: "Or paste text" });
const closed = (page) => page.locator("dialog").waitFor({ state: "detached" });

async function escapeAndReturn(page) {
  await page.keyboard.press("Escape");
  await closed(page);
  await press(page, "Open…");
}

test("correcting the text keeps the discount and the start, and so does Escape", async () => {
  const page = await openDialog();
  await pasted(page).fill(WALK);
  await box(page, "Discount").fill("1/2");
  await box(page, "Start state").fill("work");
  const corrected = WALK.replace("<b>hmoe</b>", "home");
  await pasted(page).fill(WALK.replace(",1,4", ","));
  await refusal(page);
  await pasted(page).fill(corrected);
  await escapeAndReturn(page);
  const values = [pasted(page), box(page, "Discount"), box(page, "Start state")].map((field) => field.inputValue());
  assert.deepEqual(await Promise.all(values), [corrected, "1/2", "work"]);
  await press(page, "Open this model");
  const { scenario } = await results(page);
  assert.deepEqual([scenario.gamma, scenario.start], ["1/2", "work"]);
});

test("what was typed does not count for a model with its own discount and start, and Cancel drops it", async () => {
  const page = await openDialog();
  await pasted(page).fill(WALK);
  await press(page, "Cancel");
  await press(page, "Open…");
  assert.equal(await pasted(page).inputValue(), "");
  await pasted(page).fill(WALK);
  await box(page, "Discount").fill("lots");
  await box(page, "Start state").fill("s1");
  await pasted(page).fill(JSON.stringify({ ...TWO_STATES, start: "s0" }));
  await press(page, "Open this model");
  const { scenario } = await results(page);
  assert.deepEqual([scenario.gamma, scenario.start], [0.9, "s0"]);
});

test("answers outlive a correction and Escape, and the table is read against what is then on screen", async () => {
  const page = await openPage();
  const transitions = [["0", "0", null, 1, 1], ["0", "1", null, 1, 2]];
  await openScenario(page, { version: 1, gamma: 0.9, transitions });
  await press(page, "Open…");
  await pasted(page).fill("{0: {'down': 2, 'left': 3}}");
  await page.getByRole("group", { name: "“down”" }).getByRole("radio", { name: "1" }).check();
  await page.getByRole("group", { name: "“left”" }).getByRole("radio", { name: "0" }).check();
  await pasted(page).fill("{0: {'down': 2, 'left': 5}}");
  await escapeAndReturn(page);
  assert.match(await preview(page), /action 0 = 5, action 1 = 2/);

  await press(page, "Close");
  await press(page, "Next lesson");
  await press(page, "Open…");
  await refusal(page);
  assert.equal(await page.getByRole("radio").count(), 0);
});

test("recent work is listed, opens again, and is forgotten at the second press", async () => {
  const page = await openDialog();
  assert.equal(await page.locator(".recent").count(), 0);
  await press(page, "Cancel");
  await openScenario(page, { ...TWO_STATES, title: "Mine" });
  await page.waitForURL(/#v1x/);
  await press(page, "Next lesson");
  await press(page, "Open…");
  assert.match(await page.locator(".recent li").innerText(), /^Mine\s+4 rows · (just now|\d+ minutes? ago)\s+Forget$/);
  await usableByEveryone(page);
  await press(page, "Forget: Mine");
  await pasted(page).focus();
  await press(page, "Forget: Mine");
  await press(page, "Forget for good: Mine");
  await page.locator(".recent").waitFor({ state: "detached" });

  await press(page, "Cancel");
  await openScenario(page, { ...TWO_STATES, title: "Kept" });
  await press(page, "Next lesson");
  await press(page, "Open…");
  await press(page, "Kept");
  await page.locator(".notes b", { hasText: "Kept" }).waitFor();
});
