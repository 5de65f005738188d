// The single file starts wherever it is put, keeps to itself, and says so when it cannot start.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { DIST, ROOT, newPage, openFramed, openPage, serve, site, started } from "./harness.js";
import { takeProblems, temporaryFolder } from "./harness.js";

const html = readFileSync(join(DIST, "index.html"), "utf8");
const packedWasm = /id="page-wasm"[^>]*>([^<]+)/.exec(html)[1];

/** Opens `url` and gives the addresses that were requested by the time the app was idle. */
async function requestsToStart(url) {
  const page = await newPage();
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(url, { waitUntil: "networkidle" });
  await started(page);
  return requests.filter((address) => !address.startsWith("blob:"));
}

/** Opens `source` after running `prepare` in the page, and gives the text of the failure. */
async function failureOf(source, prepare) {
  site.files.set("variant.html", source);
  const page = await newPage();
  if (prepare) await page.addInitScript(prepare);
  await page.goto(`${site.url}variant.html`);
  return page.locator("#boot-failure[role=alert]").innerText();
}

/** Sends a worker something that is not a request, which only a running worker can fail on. */
function provokeWorker() {
  return new Promise((resolve) => {
    const worker = window.flipPoint.startWorker();
    worker.onerror = (event) => {
      event.preventDefault();
      resolve(event.message);
    };
    worker.postMessage(null);
  });
}

test("the page is within its size budget", () => {
  const size = gzipSync(html).length;
  assert.ok(size <= 1_000_000, `${size} bytes gzipped`);
});

test("the WebAssembly names no folder of the machine that built it", () => {
  const wasm = execFileSync("xz", ["--decompress"], { input: Buffer.from(packedWasm, "base64"), maxBuffer: Infinity });
  for (const folder of [ROOT, join(homedir(), ".cargo")]) assert.ok(!wasm.includes(folder), folder);
});

test("it starts from a sub-path with one request", async (t) => {
  const nested = await serve(DIST, "/course/week-3/");
  t.after(nested.close);
  assert.deepEqual(await requestsToStart(nested.url), [nested.url]);
});

test("a copy of dist starts from file:// with one request", async () => {
  const folder = join(temporaryFolder(), "my notes");
  cpSync(DIST, folder, { recursive: true });
  const url = pathToFileURL(join(folder, "index.html")).href;
  assert.deepEqual(await requestsToStart(url), [url]);
});

test("it starts in a sandboxed frame, where a worker's failure is an error event", async () => {
  const { frame } = await openFramed();
  assert.equal(await frame.evaluate(() => window.origin), "null");
  assert.match(await frame.evaluate(provokeWorker), /TypeError.*null/);
});

test("workers start from file://", async () => {
  const page = await newPage();
  await page.goto(pathToFileURL(join(DIST, "index.html")).href);
  await started(page);
  assert.match(await page.evaluate(provokeWorker), /TypeError.*null/);
});

test("the security policy refuses requests, even to the page's own server", async () => {
  const page = await openPage();
  await assert.rejects(
    page.evaluate(() => fetch("index.html")),
    /Failed to fetch/,
  );
  assert.match(takeProblems().join("\n"), /Content Security Policy/);
});

test("a saved copy keeps its address as text, and can save itself again", async () => {
  const address = '#lesson=no-gain&x=</script><!--<script>"$&\u2028é';
  const page = await openPage();
  assert.equal(await page.evaluate(() => window.flipPoint.savedAddress), "");
  const source = await page.evaluate((text) => window.flipPoint.pageSource(text), address);

  const path = join(temporaryFolder(), "saved.html");
  writeFileSync(path, source);
  await page.goto(pathToFileURL(path).href);
  await started(page);
  assert.equal(await page.evaluate(() => window.flipPoint.savedAddress), address);
  assert.ok((await page.evaluate((text) => window.flipPoint.pageSource(text), address)) === source);
});

test("the page can preview itself in a frame", async () => {
  const { frame } = await openFramed();
  await frame.evaluate(() => {
    const srcdoc = window.flipPoint.pageSource("#compact");
    document.body.prepend(Object.assign(document.createElement("iframe"), { id: "own-copy", srcdoc }));
  });
  const preview = frame.frameLocator("#own-copy");
  await started(preview);
  assert.equal(await preview.locator("body").evaluate(() => window.flipPoint.savedAddress), "#compact");
});

test("it says so when WebAssembly is turned off", async () => {
  assert.match(await failureOf(html, () => delete window.WebAssembly), /needs WebAssembly/);
});

test("it says so when a host's policy blocks WebAssembly", async () => {
  assert.match(await failureOf(html.replace(" 'wasm-unsafe-eval'", "")), /needs WebAssembly/);
  takeProblems();
});

test("it says so when the browser is too old", async () => {
  const withoutSimd = () => {
    const { Module } = WebAssembly;
    WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(bytes.map((byte) => (byte === 0x7b ? 0 : byte))) });
  };
  assert.match(await failureOf(html, withoutSimd), /too old/);
});

test("it says so when the file is damaged", async () => {
  assert.match(await failureOf(html.replace(packedWasm, packedWasm.slice(0, 4000))), /damaged/);
});

test("it says so when JavaScript is turned off", async () => {
  const page = await newPage({ javaScriptEnabled: false });
  await page.goto(site.url);
  assert.match(await page.locator("body").innerText(), /^Flip Point needs JavaScript[^…]*$/);
});

test("a trap, which is what a panic is in the release build, is reported in words", async () => {
  const page = await newPage();
  await page.goto(site.url);
  await started(page);
  // A module whose start function is `unreachable`.
  const trapping = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 4, 1, 0x60, 0, 0, 3, 2, 1, 0, 8, 1, 0, 10, 5, 1, 3, 0, 0, 0x0b];
  await page.evaluate((bytes) => void WebAssembly.instantiate(new Uint8Array(bytes)), trapping);
  assert.match(await page.getByRole("alert").innerText(), /has stopped/);
  takeProblems();
});

test("a panic is reported as text, with the first cause kept", async () => {
  const page = await openPage();
  await page.evaluate(() => ["<b>first</b>", "second"].forEach(window.flipPoint.fail));
  const text = await page.getByRole("alert").innerText();
  assert.match(text, /still in the address.*safe to reload/);
  assert.match(text, /Details: <b>first<\/b>$/);
});
