// Runs the chosen sections and prints their tables. scripts/bench describes the options.

import { parseArgs } from "node:util";
import { Browser } from "./app.js";
import { features } from "./features.js";
import { learning } from "./learning.js";
import { limits } from "./limits.js";
import { hardware, onCores } from "./machine.js";
import { startPython } from "./python.js";
import { large, load, memory, sliders } from "./screen.js";
import { band, curve, trials } from "./solver.js";
import { whole } from "./whole-job.js";

const SECTIONS = { whole, trials, curve, band, learning, sliders, large, memory, load, limits, features };

/** What the sections share: the baseline, one browser for each number of cores, and the faults so far. */
class Run {
  faults = [];
  #browsers = new Map();

  constructor(python, filter) {
    this.python = python;
    this.filter = filter;
  }

  async browser(cores) {
    if (!this.#browsers.has(cores)) this.#browsers.set(cores, await Browser.start(cores));
    return this.#browsers.get(cores);
  }

  /** Calls `use` with a fresh app on that many cores. */
  async on(cores, use, fragment) {
    return (await this.browser(cores)).withApp(use, fragment);
  }

  /** Measures each model that the filter keeps. A lesson has no `gamma` or scenario. One failure stops no other. */
  async each(models, measure) {
    for (const model of models.filter((model) => this.filter.test(label(model)))) {
      const scenario = model.gamma && (await this.python.ask("scenario", model));
      await measure(model, scenario).catch((error) => this.fault(model, [error.message.split("\n")[0]]));
    }
  }

  fault(model, messages) {
    this.faults.push(...messages.map((message) => `${label(model)}: ${message}`));
  }

  async close() {
    this.python.close();
    for (const browser of this.#browsers.values()) await browser.close();
  }
}

const label = ({ name, gamma }) => (gamma ? `${name}@${gamma}` : name);

function readOptions() {
  const text = (fallback) => ({ type: "string", default: fallback });
  const options = { seed: text("1"), only: text(Object.keys(SECTIONS).join(",")), models: text("") };
  try {
    const { seed, only, models } = parseArgs({ options }).values;
    if (!/^\d{1,15}$/.test(seed)) throw new Error("--seed takes a whole number.");
    const sections = only.split(",");
    if (!sections.every((name) => Object.hasOwn(SECTIONS, name))) {
      throw new Error(`--only takes any of ${options.only.default}.`);
    }
    return { seed: Number(seed), sections, filter: new RegExp(models) };
  } catch (error) {
    console.error(`error: ${error.message}`);
    process.exit(2);
  }
}

const { seed, sections, filter } = readOptions();
const run = new Run(await onCores(1, () => startPython(seed)), filter);
try {
  const chromium = (await run.browser(2)).chromium.version();
  console.log(`${hardware()}. Chromium ${chromium}, ${await run.python.ask("versions")}. Seed ${seed}.`);
  console.log("Figures in bold miss their target.");
  for (const name of sections) await SECTIONS[name](run);
} finally {
  await run.close();
}

if (run.faults.length) {
  console.log(`\n### Faults\n\n${run.faults.map((fault) => `- ${fault}`).join("\n")}`);
  process.exitCode = 1;
} else if (sections.includes("trials") || sections.includes("curve")) {
  console.log("\nThe page and the scripts agree on every answer compared.");
}
