// The compact view in the frame that its snippet gives it, on a wide screen and on a phone.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, newPage, openPage, site } from "./harness.js";
import { RING, TWO_STATES, box, openScenario, press, settled, share } from "./reader.js";

const LESSONS = readdirSync(join(ROOT, "static/lessons")).map((file) => file.replace(".json", ""));
/** With the most sliders, and with an estimator. */
const ON_EVERY_TAB = ["hidden-damage", "seesaw"];
/** Each tab, and names that its plot must show. */
const TABS = {
  Perturb: ["reference", "exact greedy", "noisy greedy"],
  "Random noise": ["worse", "any flip"],
  Learn: ["optimal", "median", "middle 80% of runs", "believed"],
  "Why it holds": ["reference"],
  Iterate: ["on exact values", "on estimates"],
  Model: [],
};

/** Notes with 16 pixels of margin, which leaves the frame 600 and 328 pixels. */
const readers = () => Promise.all([newPage({ width: 632 }), newPage({ width: 360, hasTouch: true, isMobile: true })]);

const checkbox = (page, name) => page.getByRole("checkbox", { name, exact: true });

/** Pastes the dialog's snippet into notes, and gives the frame on each of `pages`. */
async function paste(author, pages) {
  const snippet = await box(author, "Snippet").inputValue();
  const head = '<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">';
  site.files.set("notes.html", `${head}<body style="margin: 16px">${snippet}`);
  const open = async (page) => {
    await page.goto(`${site.url}notes.html`);
    await page.frameLocator("iframe").locator("#panel").waitFor();
    return page.mainFrame().childFrames()[0];
  };
  return Promise.all(pages.map(open));
}

async function assertFits(frame, what, names = []) {
  await settled(frame);
  await frame.waitForFunction(() => [...document.querySelectorAll(".plot")].every((plot) => plot.querySelector("svg")));
  const { width, room, needed, sideways, plots, words } = await frame.evaluate(() => {
    const { clientWidth, clientHeight, scrollWidth, offsetHeight } = document.documentElement;
    const labels = [...document.querySelectorAll("figure :is(text, li)")].filter((label) => label.checkVisibility());
    return {
      width: clientWidth,
      room: clientHeight,
      needed: offsetHeight,
      sideways: scrollWidth - clientWidth,
      plots: [...document.querySelectorAll(".plot")].map((plot) => plot.clientWidth),
      words: labels.map((label) => label.textContent).join(""),
    };
  });
  const where = `${what}, ${width} pixels wide,`;
  assert.ok(needed <= room, `${where} needs ${needed} pixels and has ${room}`);
  assert.equal(sideways, 0, `${where} scrolls sideways`);
  assert.ok(Math.min(...plots) > 250, `${where} has plots of ${plots} pixels`);
  // A name at the end of a line may be wrapped.
  const squeezed = (text) => text.replace(/\s/g, "");
  for (const name of names) assert.ok(squeezed(words).includes(squeezed(name)), `${where} does not name ${name}`);
  return room - needed;
}

/** Embeds each of `tabs` alone, from an open Share dialog. Gives the most room that a wide frame had to spare. */
async function checkAlone(author, what, tabs) {
  const pages = await readers();
  let mostSpare = 0;
  for (const tab of tabs) {
    await checkbox(author, tab).check();
    for (const other of Object.keys(TABS)) if (other !== tab) await checkbox(author, other).uncheck();
    const [wide, narrow] = await paste(author, pages);
    mostSpare = Math.max(mostSpare, await assertFits(wide, `${what} on ${tab}`, TABS[tab]));
    await assertFits(narrow, `${what} on ${tab}`, TABS[tab]);
  }
  return mostSpare;
}

for (const lesson of LESSONS) {
  const tabs = ON_EVERY_TAB.includes(lesson) ? Object.keys(TABS) : undefined;
  test(`${lesson} fits its snippet on ${tabs ? "every" : "its own"} tab, with its lines named`, async () => {
    const author = await openPage(`#lesson=${lesson}`);
    const own = await author.getByRole("tab", { selected: true }).innerText();
    await share(author, "Embed");
    const spare = await checkAlone(author, lesson, tabs ?? [own]);
    assert.ok(spare < 120, `${spare} pixels are left empty`);
  });
}

const SCENARIOS = {
  "a ring of 20 states": { ...RING, perturbation: Object.fromEntries([0, 1, 2, 3, 4, 5].map((n) => [`s${n}`, { a0: 9 }])) },
  "the gambler's 50 stakes": { version: 1, gamma: 1, world: { name: "gambler" }, noise: { trials: 100 } },
  "long notes with an exercise": {
    ...TWO_STATES,
    notes: "A sentence of plain words. ".repeat(30),
    exercise: {
      question: { text: "Which action does the agent take?", choices: ["a", "b", "Either"], answer: 1 },
      explanation: "The estimate of a is the higher one. ".repeat(4),
    },
    attempt: { choice: 1 },
  },
};

for (const [name, scenario] of Object.entries(SCENARIOS)) {
  test(`the snippet has room for ${name}`, async () => {
    const author = await openPage();
    await openScenario(author, scenario);
    await share(author, "Embed");
    await checkAlone(author, name, ["Perturb", "Random noise", "Model"]);
  });
}

test("a frame with all the tabs fits each of them", async () => {
  const author = await openPage("#lesson=strictly-worse");
  await share(author, "Embed");
  for (const tab of Object.keys(TABS)) await checkbox(author, tab).check();
  for (const frame of await paste(author, await readers())) {
    for (const [tab, names] of Object.entries(TABS)) {
      await frame.getByRole("tab", { name: tab }).click();
      await assertFits(frame, tab, names);
    }
  }
});

test("every step of the course fits its snippet", async () => {
  const author = await openPage("");
  await share(author, "Embed");
  await checkbox(author, "Compact").check();
  for (const frame of await paste(author, await readers())) {
    const steps = Number(/of (\d+)$/.exec(await frame.locator("#step-title").innerText())[1]);
    for (let step = 1; step <= steps; step++) {
      await frame.getByText(`step ${step} of`).waitFor();
      await assertFits(frame, `step ${step}`);
      if (step < steps) await press(frame.locator(".step-buttons"), "Next");
    }
  }
});
