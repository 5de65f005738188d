// The release page in Chromium, on a chosen number of cores.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ROOT, launch, serve } from "../e2e/browser.js";
import { drag, fileInput, spin, timedAsk, timedOpen } from "./in-page.js";
import { onCores } from "./machine.js";

export const MAGNITUDE = { selector: "input#magnitude", attribute: "data-magnitude" };
export const ACTION = { selector: "input[type=range].error-slider", attribute: "data-revision" };

const ANSWER_SECONDS = 120;
const IDLE_WINDOW_MS = 200;
const IDLE_CPU_SECONDS = 0.04;

export class Browser {
  static async start(cores) {
    const site = await serve();
    site.files.set("host.html", readFileSync(join(ROOT, "e2e/host.html"), "utf8"));
    const chromium = await onCores(cores, launch);
    const folder = mkdtempSync(join(tmpdir(), "flip-point-"));
    return Object.assign(new Browser(), { cores, site, chromium, folder, devtools: await chromium.newBrowserCDPSession() });
  }

  async close() {
    await this.chromium.close();
    this.site.close();
    rmSync(this.folder, { recursive: true });
  }

  /** Calls `use` with a blank page that shares no cache or process with earlier ones. */
  async withPage(use) {
    const page = await this.chromium.newPage({ viewport: { width: 1280, height: 720 } });
    try {
      // The app starts as many workers as this says.
      await page.addInitScript((value) => {
        Object.defineProperty(Navigator.prototype, "hardwareConcurrency", { value });
      }, this.cores);
      return await use(page);
    } finally {
      await page.close();
    }
  }

  /** Calls `use` with the app in a sandboxed frame, opened at `fragment`. */
  withApp(use, fragment = "#lesson=no-gain") {
    return this.withPage(async (page) => {
      await page.goto(`${this.site.url}host.html${fragment}`);
      await page.frameLocator("iframe").locator("#verdict").waitFor({ state: "attached" });
      return use(new App(this, page));
    });
  }

  /** Calls `use` with the app as a page of its own. */
  withOwnPage(use) {
    return this.withPage(async (page) => {
      await page.goto(`${this.site.url}#lesson=no-gain`);
      await page.locator("#verdict").waitFor({ state: "attached" });
      return use(new App(this, page));
    });
  }

  async renderers() {
    const { processInfo } = await this.devtools.send("SystemInfo.getProcessInfo");
    return processInfo.filter(({ type }) => type === "renderer");
  }
}

class App {
  constructor(browser, page) {
    this.browser = browser;
    this.page = page;
    this.frame = page.mainFrame().childFrames()[0] ?? page.mainFrame();
  }

  /** Gives the report's figures, and the `seconds` from sending the message to receiving the answer. */
  async ask(request) {
    this.browser.site.files.set("request.json", JSON.stringify({ parts: [], ...request }));
    return JSON.parse(await this.page.evaluate(timedAsk, ANSWER_SECONDS));
  }

  /** Brings up the Open dialog, and gives a function that opens `text` from disk and gives the seconds to its verdict. */
  async prepareToOpen(text) {
    const path = join(this.browser.folder, "scenario.json");
    writeFileSync(path, text);
    await this.frame.getByRole("button", { name: "Open…" }).click();
    const holder = await this.frame.evaluateHandle(fileInput);
    await holder.asElement().setInputFiles(path);
    return () => this.frame.evaluate(timedOpen, holder);
  }

  show(scenario) {
    return this.ask({ type: "flippoint:show", scenario });
  }

  /** Waits for the work that follows a change, such as the band, which would share a core with the next timing. */
  async idle() {
    const used = async () => (await this.browser.renderers()).reduce((sum, { cpuTime }) => sum + cpuTime, 0);
    const deadline = Date.now() + ANSWER_SECONDS * 1000;
    while (Date.now() < deadline) {
      const before = await used();
      await sleep(IDLE_WINDOW_MS);
      if ((await used()) - before < IDLE_CPU_SECONDS) return;
    }
    throw new Error(`The page was still busy after ${ANSWER_SECONDS} s.`);
  }

  /** The fastest of several audits of what is on screen. */
  async fastest(part, rounds) {
    const answers = [];
    for (let round = 0; round < rounds; round++) answers.push(await this.ask({ parts: [part], omit: ["scenario", "states"] }));
    return answers.sort((a, b) => a.seconds - b.seconds)[0];
  }

  drag(slider, options) {
    return this.frame.evaluate(drag, { ...slider, ...options });
  }

  /** Chromium does not say which process holds a frame, so this looks for the one that the frame keeps busy. */
  async processId() {
    await this.idle();
    const before = new Map((await this.browser.renderers()).map(({ id, cpuTime }) => [id, cpuTime]));
    await this.frame.evaluate(spin, IDLE_WINDOW_MS);
    const used = ({ id, cpuTime }) => cpuTime - (before.get(id) ?? cpuTime);
    return (await this.browser.renderers()).sort((a, b) => used(b) - used(a))[0].id;
  }

  async collectGarbage() {
    await this.page.evaluate(() => (window.received.length = 0));
    // A sandboxed frame has a session of its own only where Chromium gives it a process of its own.
    const context = this.page.context();
    const session = await context.newCDPSession(this.frame).catch(() => context.newCDPSession(this.page));
    await session.send("HeapProfiler.collectGarbage");
    await session.detach();
  }
}
