// Sections that time what a reader feels: sliders, large models, memory and the first plot. They use two cores.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { DIST } from "../e2e/browser.js";
import { ACTION, MAGNITUDE } from "./app.js";
import { timedClick, watchBlocks, watchFor } from "./in-page.js";
import { LINUX, privateMegabytes } from "./machine.js";
import { atMost, figure, percentile, row, table } from "./tables.js";

const LESSONS = [
  "no-gain",
  "strictly-worse",
  "lucky-mistake",
  "silent-flip",
  "hidden-damage",
  "tight-bound",
  "tie-at-one",
  "truncated",
  "seesaw",
  "small-steps",
  "tie-cycling",
];
const SLIDER_TARGETS_MS = { "frozen-lake-64": 16, "grid-64": 16, "taxi-500": 16, "grid-484": 16 };
const LESSON_TARGET_MS = 6;
const SLIDER_MOVES = 60;
const LARGE_SECONDS = 2;
const MEMORY_MOVES = 10_000;
const MEMORY_EDITS = 200;
const SLOW_LINE = { offline: false, latency: 0, downloadThroughput: 10e6 / 8, uploadThroughput: -1 };

const models = (...names) => names.map((name) => ({ name, gamma: 0.95 }));

async function sliderRow(app, name, target) {
  const time = async (slider) => {
    const times = await app.drag(slider, { moves: SLIDER_MOVES });
    return times?.length ? atMost(target, percentile(0.95, times), "ms") : "no slider";
  };
  await app.idle();
  // The action goes first, because it gives a scenario without any error a direction to scale.
  row(name, await time(ACTION), await time(MAGNITUDE), `${target} ms`);
}

export async function sliders(run) {
  table(
    "Slider to verdict",
    `From the input event to the new verdict laid out: the 95th percentile of ${SLIDER_MOVES} moves.`,
    ["Scenario", "Action", "Magnitude", "Target"],
  );
  await run.each(
    LESSONS.map((name) => ({ name })),
    ({ name }) => run.on(2, (app) => sliderRow(app, name, LESSON_TARGET_MS), `#lesson=${name}`),
  );
  await run.each(models(...Object.keys(SLIDER_TARGETS_MS)), ({ name }, scenario) =>
    run.on(2, async (app) => {
      await app.show(scenario);
      await sliderRow(app, name, SLIDER_TARGETS_MS[name]);
    }),
  );
}

/** The longest block while the app opens a model, while its sliders are dragged, and while it computes. */
async function blocks(app, open, compute) {
  const longestBlock = async () => atMost(100, await app.frame.evaluate(() => window.takeLongestBlock()), "ms");
  await app.idle();
  await app.frame.evaluate(watchBlocks);
  await open();
  // The model is saved after it is shown.
  await sleep(LARGE_SECONDS * 1000);
  const opening = await longestBlock();
  for (const slider of [MAGNITUDE, ACTION]) {
    const times = await app.drag(slider, { moves: 1000, seconds: LARGE_SECONDS });
    if (!times?.length) throw new Error(`Could not move ${slider.selector}.`);
  }
  const dragging = await longestBlock();
  // It need not finish, and fails once the page is closed.
  await Promise.race([compute().catch(() => {}), sleep(LARGE_SECONDS * 1000)]);
  return [opening, dragging, await longestBlock()];
}

export async function large(run) {
  table(
    "Longest block",
    `At 10,000 states: while the page opens the model, during ${LARGE_SECONDS} s of dragging each slider, and in the first ` +
      `${LARGE_SECONDS} s of computing the curve and the band. Target: 100 ms.`,
    ["Model", "Given as", "Opening", "Dragging", "Computing"],
  );
  await run.each(models("grid-10000", "chain-10000", "sparse-10000"), async ({ name }, scenario) => {
    await (await run.browser(2)).withOwnPage(async (app) => {
      const open = await app.prepareToOpen(JSON.stringify(scenario));
      const compute = () => app.frame.evaluate(timedClick, { name: "Details: band, bound, thresholds, tables", done: ".sheet" });
      row(name, "a file, on its own page", ...(await blocks(app, open, compute)));
    });
    await run.on(2, async (app) => {
      const compute = () => app.ask({ parts: ["curve", "band"] });
      row(name, "an object, in a frame", ...(await blocks(app, () => app.show(scenario), compute)));
    });
  });
}

export async function memory(run) {
  if (!LINUX) return console.log("\nMemory is measured on Linux only.");
  table(
    "Memory",
    "Private memory of the page's process, workers included. Targets: 300 MB at 10,000 states, and level under dragging.",
    ["Model", "After", "Memory"],
  );
  const measure = (batches, options) => (model, scenario) =>
    run.on(2, async (app) => {
      const pid = await app.processId();
      await app.show(scenario);
      let moves = 0;
      for (let batch = 0; batch < batches; batch++) {
        moves += (await app.drag(MAGNITUDE, { paced: false, ...options })).length;
        await app.collectGarbage();
        row(model.name, `${figure(moves)} slider moves`, atMost(300, privateMegabytes(pid), "MB"));
      }
    });
  await run.each(models("sparse-10000"), measure(2, { moves: 1000, seconds: LARGE_SECONDS }));
  await run.each(models("sparse-10000"), (model, scenario) =>
    run.on(2, async (app) => {
      const pid = await app.processId();
      await app.show(scenario);
      await app.frame.evaluate(timedClick, { name: "Model", done: ".rows" });
      for (let edit = 1; edit <= MEMORY_EDITS; edit++) {
        await app.frame.evaluate(timedClick, { name: "Reward, row 1", text: String(edit), done: ".rows" });
        // What the host keeps is not the page's memory.
        await app.page.evaluate(() => (window.received.length = 0));
      }
      await app.collectGarbage();
      row(model.name, `${MEMORY_EDITS} edits`, atMost(300, privateMegabytes(pid), "MB"));
    }),
  );
  await run.each(models("grid-64"), measure(4, { moves: MEMORY_MOVES / 4 }));
}

/** The median of five cold starts, in milliseconds until `selector` is on screen. */
async function coldStart(browser, { selector, fragment = "", isSlowed = false }) {
  const times = [];
  for (let start = 0; start < 5; start++) {
    await browser.withPage(async (page) => {
      await page.addInitScript(watchFor, selector);
      if (isSlowed) {
        const session = await page.context().newCDPSession(page);
        await session.send("Network.enable");
        await session.send("Network.emulateNetworkConditions", SLOW_LINE);
        await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
      }
      // Lets the new process finish starting, which a reader's open browser has done long before.
      await sleep(300);
      await page.goto(browser.site.url + fragment);
      times.push(await (await page.waitForFunction(() => window.firstSight)).jsonValue());
    });
  }
  return percentile(0.5, times);
}

export async function load(run) {
  const method = "The median of five cold starts from a local server, which does not compress the page.";
  table("Loading", method, ["What", "Figure", "Target"]);
  const browser = await run.browser(2);
  const time = async (what, target, start) => row(what, atMost(target, await coldStart(browser, start), "ms"), `${figure(target)} ms`);
  const plot = { selector: "figure#return-plot svg" };
  await time("First plot", 250, plot);
  await time("… at 10 Mbit/s, with the CPU slowed four times", 2000, { ...plot, isSlowed: true });
  const scenario = { version: 1, gamma: 0.9, world: { name: "car-rental" } };
  const { link } = await run.on(2, (app) => app.ask({ scenario, parts: ["link"] }));
  await time("Car rental, from its link to the verdict", 1000, { selector: "#verdict[aria-busy=false]", fragment: link });
  row("Page, gzipped", atMost(1000, gzipSync(readFileSync(join(DIST, "index.html"))).length / 1000, "KB"), "1,000 KB");
}
