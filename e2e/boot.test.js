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

test("the page and a saved copy start under a server that injects a script, as Live Server does", async () => {
  const page = await openPage();
  const saved = await page.evaluate(() => window.flipPoint.pageSource("#lesson=no-gain&x=</head></svg></body>"));
  for (const source of [html, saved]) {
    for (const endTag of [/<\/body>/i, /<\/svg>/i, /<\/head>/i]) {
      site.files.set("injected.html", source.replace(endTag, "<!-- injected -->\n<script>\n'reload';\n</script>\n$&"));
      await page.goto(`${site.url}injected.html`);
      await page.locator("#verdict").waitFor();
    }
  }
  // The injected script itself is refused.
  for (const problem of takeProblems()) assert.match(problem, /inline script.*Content Security Policy/);
});

test("the page and a saved copy carry the licence notices of what is compiled in", async () => {
  const page = await openPage();
  const notices = await page.evaluate(() => window.flipPoint.notices());
  const sections = notices.split(/^-{72}\n(.*)\n-{72}$/m);
  const textsOf = (name) => sections.filter((_, index) => index % 2 === 0 && sections[index - 1]?.includes(name)).join("");
  assert.match(textsOf("amd "), /Copyright \(c\), 1996-2015, Timothy A\. Davis/);
  assert.match(textsOf("csv "), /Copyright \(c\) 2015 Andrew Gallant/);
  assert.match(textsOf("dashu-int "), /Copyright \(c\) 2020 Tomek Czajka/);
  assert.match(textsOf("dlmalloc "), /Copyright \(c\) 2014 Alex Crichton/);
  assert.match(textsOf("yew "), /Apache License/);
  assert.match(notices, /^The Rust standard library\n.*\n.*\nCopyright: The Rust Project Developers/m);
  assert.match(notices, /walloc \(c\) 2020 Igalia/);
  assert.doesNotMatch(notices, /^(syn|yew-macro|autocfg|astro-float) \d/m, "only the build and the tests use these");

  const path = join(temporaryFolder(), "saved.html");
  writeFileSync(path, await page.evaluate(() => window.flipPoint.pageSource("")));
  await page.goto(pathToFileURL(path).href);
  await started(page);
  assert.ok((await page.evaluate(() => window.flipPoint.notices())) === notices);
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
  assert.match(await failureOf(html.slice(0, html.length / 2)), /damaged/);
  const changed = Buffer.from(packedWasm, "base64");
  changed[changed.length >> 1] ^= 1;
  assert.match(await failureOf(html.replace(packedWasm, changed.toString("base64"))), /damaged/);
});

test("it says so when JavaScript is turned off", async () => {
  const page = await newPage({ javaScriptEnabled: false });
  await page.goto(site.url);
  assert.match(await page.locator("body").innerText(), /^Flip Point needs JavaScript[^…]*$/);
});

test("a trap, such as running out of memory, is reported in words", async () => {
  const page = await newPage();
  await page.goto(site.url);
  await started(page);
  // A module whose start function is `unreachable`.
  const trapping = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 4, 1, 0x60, 0, 0, 3, 2, 1, 0, 8, 1, 0, 10, 5, 1, 3, 0, 0, 0x0b];
  await page.evaluate((bytes) => void WebAssembly.instantiate(new Uint8Array(bytes)), trapping);
  assert.match(await page.getByRole("alert").innerText(), /has stopped/);
  takeProblems();
});

test("a panic shows its message and its place in the source", async () => {
  // Yew panics when it cannot make an element.
  const withoutButtons = () => {
    const { createElement } = Document.prototype;
    Document.prototype.createElement = function (tag) {
      return createElement.call(this, tag === "button" ? "not a tag" : tag);
    };
  };
  assert.match(await failureOf(html, withoutButtons), /has stopped.*panicked at \S+\.rs:\d+.*create element/s);
  takeProblems();
});

test("a panic is reported as text, with the first cause kept", async () => {
  const page = await openPage();
  await page.evaluate(() => ["<b>first</b>", "second"].forEach(window.flipPoint.fail));
  const text = await page.getByRole("alert").innerText();
  assert.match(text, /still in the address.*safe to reload/);
  assert.match(text, /Details: <b>first<\/b>$/);
});
