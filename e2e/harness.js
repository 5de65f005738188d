// Opens the built page for a test. Importing this file adds the hooks that close each test's pages and fail it
// on any uncaught error, console error, breach of the security policy or outside request.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import axeCore from "axe-core";
import { launch, serve } from "./browser.js";

export { DIST, ROOT, serve } from "./browser.js";

/** Only so that a broken page fails. No test may rely on how long anything takes. */
const TIMEOUT_MS = Number(process.env.TIMEOUT_MS ?? 60_000);

/** Serves dist. Add to `site.files` to serve a page of the test's own beside it. */
export const site = await serve();
site.files.set("host.html", readFileSync(new URL("host.html", import.meta.url), "utf8"));

/** A browser for each system font that a test has asked for. */
const browsers = new Map();
const problems = [];
const folders = [];

afterEach(async () => {
  for (const browser of browsers.values()) await Promise.all(browser.contexts().map((context) => context.close()));
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true });
  assert.deepEqual(takeProblems(), [], "the browser reported problems");
});

after(async () => {
  for (const browser of browsers.values()) await browser.close();
  site.close();
});

/** Returns and forgets the problems so far, for a test that expects some. */
export function takeProblems() {
  return problems.splice(0);
}

/** A folder that lasts until the test ends. */
export function temporaryFolder() {
  folders.push(mkdtempSync(join(tmpdir(), "flip-point-")));
  return folders.at(-1);
}

/**
 * A blank, watched page.
 * - `font` names a file in e2e/fonts.
 * - `instant` stops the clock by which the page moves slow work to a worker, as if the machine were infinitely fast.
 * - Other options than these and the size go to Playwright's `newContext`: `colorScheme`, `hasTouch`…
 */
export async function newPage({ width = 1280, height = 720, font = "dejavu-sans", instant = false, ...options } = {}) {
  if (!browsers.has(font)) browsers.set(font, await launch([], font));
  const context = await browsers.get(font).newContext({ viewport: { width, height }, ...options });
  if (instant) await context.addInitScript(() => (performance.now = () => 0));
  context.setDefaultTimeout(TIMEOUT_MS);
  context.on("weberror", (event) => problems.push(`uncaught: ${event.error().message}`));
  // Chromium logs each breach of the security policy as a console error.
  context.on("console", (message) => {
    if (message.type() === "error") problems.push(`console: ${message.text()}`);
  });
  context.on("request", (request) => {
    const { protocol, hostname, href } = new URL(request.url());
    if (protocol.startsWith("http") && hostname !== "127.0.0.1") problems.push(`outside request: ${href}`);
  });
  return context.newPage();
}

/** Waits until the app has drawn something in a page or frame, and throws if it failed to start. */
export async function started(target) {
  const first = target.locator("body :not(script, noscript, #app, .boot-loading)").first();
  await first.waitFor({ state: "attached" });
  if ((await first.getAttribute("id")) === "boot-failure") assert.fail(await first.innerText());
}

/** The app as a top-level page, at a fragment. The empty one is the course. */
export async function openPage(fragment = "#lesson=no-gain", options = {}) {
  const page = await newPage(options);
  await page.goto(`${site.url}index.html${fragment}`);
  await started(page);
  return page;
}

/**
 * The app in `<iframe sandbox="allow-scripts">`.
 * - `ask(request)` sends a message (`flippoint:audit` unless it has a `type`) and gives the whole reply.
 * - `messages(type)` gives what the host has received so far, of one type or of all.
 * - `message(type)` waits for one of that type, and gives the latest.
 */
export async function openFramed(fragment = "#lesson=no-gain", options = {}) {
  const page = await newPage(options);
  await page.goto(`${site.url}host.html${fragment}`);
  await started(page.frameLocator("iframe"));
  const ask = (request, seconds = TIMEOUT_MS / 1000) => page.evaluate((given) => window.ask(...given), [request, seconds]);
  const messages = (type) => page.evaluate((only) => window.received.filter((m) => !only || m.type === only), type);
  const message = async (type) => {
    await page.waitForFunction((wanted) => window.received.some((m) => m.type === wanted), type);
    return (await messages(type)).at(-1);
  };
  return { page, frame: page.mainFrame().childFrames()[0], ask, messages, message };
}

/** Asserts that axe-core finds no violation in a page or frame as it stands. Frames inside it are left out. */
export async function axe(target) {
  // Evaluated, because the security policy refuses an added script element.
  await target.evaluate(axeCore.source);
  const { violations } = await target.evaluate(() => window.axe.run({ iframes: false, preload: false }));
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`),
  );
  assert.deepEqual(found, [], `axe-core found violations:\n${found.join("\n")}`);
}
