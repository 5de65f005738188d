// The page in Firefox, through geckodriver. Playwright drives only a patched Firefox of its own.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { DIST, ROOT, serve } from "../../e2e/browser.js";
import { startListener } from "./listener.js";

const PATIENCE_MS = 60_000;
const HOME_KEY = "\uE011";

const folder = mkdtempSync(join(tmpdir(), "flip-point-firefox-"));
const site = await serve(DIST, "/course/");
site.files.set("host.html", readFileSync(join(ROOT, "e2e/host.html"), "utf8"));
const driver = await startListener("geckodriver", ["--port", "0", "--websocket-port", "0"]);

async function request(path, body, method = "POST") {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(driver.url + path, { method, headers, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${path}: ${value.message}`);
  return value;
}

const prefs = { "browser.download.folderList": 2, "browser.download.dir": folder };
const { sessionId, capabilities } = await request("session", {
  capabilities: {
    alwaysMatch: {
      timeouts: { implicit: PATIENCE_MS, script: PATIENCE_MS },
      "moz:firefoxOptions": { binary: process.env.FIREFOX, args: ["-headless"], prefs },
    },
  },
}).catch((error) => {
  driver.stop();
  throw error;
});
console.log(`Firefox ${capabilities.browserVersion}`);

after(async () => {
  await request(`session/${sessionId}`, undefined, "DELETE");
  driver.stop();
  site.close();
  rmSync(folder, { recursive: true });
});

const send = (command, body = {}) => request(`session/${sessionId}/${command}`, body);
const run = (script, ...args) => send("execute/sync", { script, args });
const find = (value, using = "css selector") => send("element", { using, value });
const act = (element, action, body) => send(`element/${Object.values(element)[0]}/${action}`, body);
const press = async (name) => act(await find(`//button[.="${name}" or @aria-label="${name}"]`, "xpath"), "click");
const enter = (frame) => send("frame", { id: frame });

async function visit(url) {
  await send("url", { url: "about:blank" });
  await send("url", { url });
}

async function slideToZero(before = "is-worse") {
  await find(`#verdict.${before}`);
  await act(await find("input#magnitude"), "value", { text: HOME_KEY });
  await find("#verdict.is-better");
  assert.equal(await run('return document.querySelector("#verdict").dataset.magnitude'), "0");
}

async function downloaded(name) {
  const path = join(folder, name);
  for (let waited = 0; !(existsSync(path) && statSync(path).size > 0); waited += 100) {
    assert.ok(waited < PATIENCE_MS, `${name} did not arrive`);
    await sleep(100);
  }
  return path;
}

test("the slider works from a sub-path, from file://, in a sandboxed frame and in <flip-point>", async () => {
  for (const page of [site.url, pathToFileURL(join(DIST, "index.html"))]) {
    await visit(`${page}#lesson=strictly-worse`);
    await slideToZero();
  }
  await visit(`${site.url}host.html#lesson=strictly-worse`);
  await enter(await find("iframe"));
  await slideToZero();

  await visit(`${site.url}example.html`);
  await enter(await run('return lesson.audit().then(() => lesson.shadowRoot.querySelector("iframe"))'));
  await slideToZero("is-equal");
});

test("workers answer, even in a sandboxed frame", async () => {
  const length = 2000;
  const transitions = Array.from({ length }, (_, state) => [
    [`s${state}`, "on", state + 1 < length ? `s${state + 1}` : null, 1, 1],
    [`s${state}`, "stop", null, 1, 0],
  ]).flat();
  await visit(`${site.url}host.html`);
  await enter(await find("iframe"));
  await find("#verdict");
  // The page falls back to its own thread, so a right answer alone would not show that workers ran.
  await run(`const start = flipPoint.startWorker;
    flipPoint.startWorker = () => {
      const worker = start();
      worker.addEventListener("message", () => document.body.classList.add("worker-answered"));
      worker.addEventListener("error", () => document.body.classList.add("worker-failed"));
      return worker;
    };`);
  await enter(null);
  const scenario = { version: 1, gamma: 0.9, transitions, noise: { sigma: 1, trials: 100_000, seed: 1 } };
  const { report } = await run("return ask(arguments[0], 60)", { type: "flippoint:show", scenario, parts: ["noise"] });
  assert.ok(Math.abs(report.returns.optimal - 10) < 1e-9);
  assert.equal(report.noise.trials, 100_000);
  await enter(await find("iframe"));
  assert.equal(await run("return document.body.className"), "worker-answered");
});

test("the Embed preview runs, and the downloaded page opens", async () => {
  await visit(`${site.url}#lesson=strictly-worse`);
  await press("Share");
  await press("Embed");
  await enter(await find("iframe"));
  await slideToZero();
  await enter(null);
  await press("Download as a web page");
  await visit(pathToFileURL(await downloaded("strictly-worse.html")).href);
  await slideToZero();
});

test("a file of estimates opens, and the plot is saved as a PNG", async () => {
  writeFileSync(join(folder, "q.csv"), "state,quit,work,burn\ndesk,5,1,0\n");
  await visit(`${site.url}#lesson=strictly-worse`);
  await press("Open…");
  await act(await find("input[type=file]"), "value", { text: join(folder, "q.csv") });
  await act(await find('//label[contains(., "present reference")]', "xpath"), "click");
  await press("Audit these estimates");
  await find("#verdict.is-equal");
  await press("Export the plot: True return against error magnitude");
  await press("Download PNG");
  const png = readFileSync(await downloaded("true-return-against-error-magnitude.png"));
  assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [1600, 900]);
});
