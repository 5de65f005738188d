// A small WebDriver client. Playwright drives only patched builds of Firefox and WebKit.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 60_000;

/** Waits until `check` gives something true. */
export async function until(check) {
  for (let waited = 0; !(await check()); waited += 100) {
    assert.ok(waited < PATIENCE_MS, `never true: ${check}`);
    await sleep(100);
  }
}

/** Opens a browser through `driver`, until the tests end. `options` gives its capabilities, for a temporary folder. */
export async function startSession(driver, options) {
  const folder = mkdtempSync(join(tmpdir(), "flip-point-browser-"));
  async function request(path, body, method = "POST") {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(driver.url + path, { method, headers, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.message}`);
    return value;
  }

  const alwaysMatch = { timeouts: { implicit: PATIENCE_MS, script: PATIENCE_MS }, ...options(folder) };
  const { sessionId, capabilities } = await request("session", { capabilities: { alwaysMatch } }).catch((error) => {
    driver.stop();
    throw error;
  });
  console.log(capabilities.browserName, capabilities.browserVersion);
  after(async () => {
    await request(`session/${sessionId}`, undefined, "DELETE").finally(driver.stop);
    rmSync(folder, { recursive: true });
  });

  const send = (command, body = {}) => request(`session/${sessionId}/${command}`, body);
  const run = (script, ...args) => send("execute/sync", { script, args });
  const find = (value, using = "css selector") => send("element", { using, value });
  const act = (element, action, body) => send(`element/${Object.values(element)[0]}/${action}`, body);
  const enter = (frame) => send("frame", { id: frame });

  async function press(name) {
    const button = await find(`//button[.="${name}" or @aria-label="${name}"]`, "xpath");
    // WebKit's driver does not scroll a dialog by itself.
    await run('arguments[0].scrollIntoView({ block: "nearest" })', button);
    await act(button, "click");
  }

  async function visit(url) {
    await send("url", { url: "about:blank" });
    await send("url", { url });
  }

  return { folder, run, find, act, press, enter, visit };
}
