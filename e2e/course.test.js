// Taking the built-in course, and writing, presenting and sharing another.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { axe, newPage, openFramed, openPage, temporaryFolder } from "./harness.js";
import { box, download, drag, file, press, settled, sharedFragment, type, usableByEveryone, verdict } from "./reader.js";

const PHONE = { width: 390, height: 760, hasTouch: true, isMobile: true };
const heading = (page, text) => page.getByRole("heading", { level: 2, name: text }).waitFor();
const choose = (page, name) => page.getByRole("radio", { name }).check();

/** What to do on each step that has a task. */
const TASKS = {
  "One flip": (page) => drag(page, page.locator("#magnitude"), 0.02, 0.95),
  "Half the gap is enough": async (page) => {
    await type(page, "s0, a", "0.55");
    await type(page, "s0, b", "-0.55");
  },
  "A better reference": (page) => drag(page, page.locator("#magnitude"), 0.02, 0.95),
  "Predict the flip point": async (page) => {
    await box(page, "Your guess").fill("0.8");
    await press(page, "Reveal");
  },
  "Real harm": (page) => drag(page, page.locator("#magnitude"), 0.02, 0.95),
  "The worst error": async (page) => {
    await type(page, "desk, work", "-1.05");
    await type(page, "desk, burn", "1.05");
  },
  "No contradiction": (page) => choose(page, /so the premise fails/),
  "What to take away": (page) => choose(page, /Those with a gap of at most/),
};

test("the bare address has a purpose, a slider, a plot, few controls and no answer", async () => {
  const page = await openPage("");
  await settled(page);
  await page.getByText("Can a greedy step make a policy worse?").waitFor();
  const controls = page.locator(":is(a[href], button, input, select, textarea, summary, [tabindex='0']):visible");
  assert.ok((await controls.count()) <= 16, `${await controls.count()} controls`);
  assert.doesNotMatch(await page.locator("#app").textContent(), /11\/12|0\.917/);

  const phone = await openPage("", PHONE);
  await settled(phone);
  for (const [target, height] of [[page, 720], [phone, PHONE.height]]) {
    for (const part of [".step-text", "#magnitude", "#return-plot"]) {
      const place = await target.locator(part).boundingBox();
      assert.ok(place.y >= 0 && place.y + place.height <= height, `${part} ends at ${place.y + place.height}`);
    }
  }
});

for (const [device, options] of [["a laptop", {}], ["a phone", { ...PHONE, colorScheme: "dark" }]]) {
  test(`a reader on ${device} can finish the course, and the link has their marks`, async () => {
    const page = await openPage("", options);
    const done = [];
    for (let isLast = false; !isLast; ) {
      await settled(page);
      const [, title, number, count] = /(.*) · step (\d+) of (\d+)/s.exec(await page.locator("#step-title").innerText());
      assert.equal(await page.locator(".step .exercise").count(), Number(title in TASKS), title);
      if (title in TASKS) {
        await TASKS[title](page);
        await page.locator(".step .exercise.solved").waitFor();
        done.push(title);
      }
      await settled(page);
      assert.doesNotMatch(await page.locator("main").innerText(), /\{\{|\$|NaN|\d{8}|Written for the starting setup/, title);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), 0, title);
      await axe(page);
      isLast = number === count;
      if (!isLast) {
        await press(page, "Next");
        await heading(page, `step ${Number(number) + 1} of`);
      }
    }
    assert.deepEqual(done, Object.keys(TASKS));
    const { ask } = await openFramed(await sharedFragment(page));
    const marks = Object.values((await ask({})).report.course);
    assert.deepEqual(marks.map((mark) => mark.passes), done.map(() => true));
  });
}

test("Back, Forward, a reload and Explore freely keep the reader's place and work", async () => {
  const page = await openPage("");
  await type(page, "Magnitude", "1.2");
  await press(page, "Next");
  await page.getByText(/noisy greedy now gets 0\./).waitFor();
  await type(page, "Magnitude", "0.5");
  await page.getByText(/noisy greedy now gets 10\./).waitFor();
  await press(page, "Explore freely");
  await page.getByRole("tab", { name: "Model" }).waitFor();
  await sharedFragment(page);
  await page.reload();
  await press(page, "Back to the course");
  await heading(page, "Three policies");
  assert.equal(await box(page, "Magnitude, typed").inputValue(), "0.5");
  await sharedFragment(page);
  await page.goBack();
  await page.getByRole("tab", { name: "Model" }).waitFor();
  await page.evaluate(() => history.go(-2));
  await heading(page, "One flip");
  await page.getByText("✓ Solved:").waitFor();
  await page.goForward();
  await heading(page, "Three policies");
  assert.equal(await box(page, "Magnitude, typed").inputValue(), "0.5");
});

test("a lecturer writes five steps with formulas, reorders and deletes, presents, and shares them every way", async () => {
  const page = await openPage("#lesson=no-gain");
  await press(page, "Write a course");
  for (const number of [1, 2, 3, 4, 5, 6]) {
    await page.getByRole("button", { name: "Add this screen as a step", exact: true }).last().click();
    await box(page, "Step title").fill(`Part ${number}`);
    await box(page, "Text").fill(`**Part ${number}**: $Q^\\pi(s,a) = \\frac{${number}}{1-\\gamma}$ and it gets {{noisy}}.`);
    await page.getByRole("group", { name: "Preview" }).locator("math mfrac").waitFor();
    if (number === 6) break;
    await press(page, "Set up another screen");
    await page.getByRole("combobox", { name: "Lessons" }).selectOption({ index: await page.evaluate((lesson) => [...document.querySelector(".lessons select").options].findIndex((option) => option.text.startsWith(`${lesson} ·`)), number + 1) });
  }
  await box(page, "Course title").fill("Week <b>3</b>");
  await press(page, "Delete the step");
  await press(page, "Move the step up");
  const order = ["Part 1", "Part 2", "Part 3", "Part 5", "Part 4"];
  assert.deepEqual(await page.getByRole("list", { name: "Steps" }).getByRole("button").allInnerTexts(), order.map((title, place) => `${place + 1} · ${title}`));
  await usableByEveryone(page);
  await page.setViewportSize({ width: 1280, height: 720 });
  await press(page, "See it as a student");

  const fontSize = () => page.locator(".step-text p").evaluate((text) => parseFloat(getComputedStyle(text).fontSize) * text.currentCSSZoom);
  const usual = await fontSize();
  await press(page, "Present");
  await page.getByRole("button", { name: "Stop presenting" }).waitFor();
  assert.ok((await fontSize()) > 1.2 * usual);
  await page.locator("#magnitude").focus();
  for (const [key, title] of [["ArrowLeft", "Part 3"], ["ArrowLeft", "Part 2"], ["ArrowRight", "Part 3"]]) {
    await page.keyboard.press(key);
    await heading(page, title);
  }
  await page.keyboard.press("Escape");

  const walk = async (target) => {
    await target.getByText("Week <b>3</b>").first().waitFor();
    for (const [place, gets] of ["0", "−10", "9", "5", "5"].entries()) {
      if (place > 0) await press(target, "Next");
      await heading(target, order[place]);
      await target.getByText(`and it gets ${gets}.`).waitFor();
      assert.equal(await target.locator(".step math mfrac").count(), 1);
    }
  };
  const fragment = await sharedFragment(page);
  await walk(await openPage(fragment));
  await walk((await openFramed(fragment)).frame);
  await press(page, "Share");
  await press(page, "Files");
  const [saved, web] = [await download(page, "Save course file"), await download(page, "Download as a web page")];
  assert.deepEqual([saved.name, Object.keys(JSON.parse(saved.text))], ["week-b-3-b.json", ["version", "course"]]);
  const reader = await openPage();
  await press(reader, "Open…");
  await reader.locator("input[type=file]").setInputFiles(file(saved.name, saved.text));
  await press(reader, "Open this model");
  await walk(reader);
  const path = join(temporaryFolder(), web.name);
  writeFileSync(path, web.bytes);
  const offline = await newPage();
  await offline.goto(pathToFileURL(path).href);
  await walk(offline);
});

test("a step's text runs and fetches nothing", async () => {
  const { frame, ask } = await openFramed();
  const text = '<img src=x onerror=alert(1)> ![a cat](https://example.org/cat.png) [bad](javascript:alert(1)) [good](https://example.org/) $\\nonsense$';
  const scenario = { gamma: 0.5, transitions: [["s", "a", null, 1, 0]] };
  await ask({ type: "flippoint:show", scenario: { version: 1, course: { title: "T", steps: [{ title: "S", text, scenario }] } } });
  await verdict(frame);
  assert.match(await frame.locator(".step-text").innerText(), /<img src=x onerror=alert\(1\)>.*a cat.*bad.*good.*\\nonsense/s);
  assert.deepEqual(await frame.locator(".step-text :is(img, a)").evaluateAll((all) => all.map((link) => link.href)), ["https://example.org/"]);
});
