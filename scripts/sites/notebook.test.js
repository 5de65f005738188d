// Displays an audit from the Python package in JupyterLab, and in what nbconvert and Quarto make of the notebook.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "../../e2e/browser.js";
import { jupyter, notebookOf, startLab } from "./jupyter.js";

const TITLE = 'Q & "A" <b>*x*</b> $y$ ``` {{< meta title >}}';

const cwd = mkdtempSync(join(tmpdir(), "flip-point-notebook-"));
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(cwd, { recursive: true });
});

const source = `import flippoint\nflippoint.load("#lesson=strictly-worse", title=${JSON.stringify(TITLE)})`;
writeFileSync(join(cwd, "week.ipynb"), notebookOf(source));
jupyter(cwd, "execute", "--inplace", "week.ipynb");

/** Opens `address` with no network, and moves the slider of the audit there. */
async function useAudit(t, address) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 1400 } });
  t.after(() => page.close());
  await page.route((url) => url.protocol.startsWith("http") && url.hostname !== "127.0.0.1", (route) => route.abort());
  await page.goto(address);
  const frame = page.locator("iframe[allow=clipboard-write]");
  assert.equal(await frame.getAttribute("title"), TITLE);
  const audit = frame.contentFrame();
  await audit.locator("#verdict.is-worse").waitFor();
  await audit.locator("input#magnitude").press("Home");
  await audit.locator("#verdict.is-better").waitFor();
  // The frame follows the height of what it holds.
  await audit.getByRole("button", { name: /^Details/ }).click();
  await page.waitForFunction((element) => element.clientHeight > 900, await frame.elementHandle());
}

test("an audit is live in JupyterLab", async (t) => {
  await useAudit(t, await startLab(t, cwd, "week.ipynb"));
});

test("an audit stays live through nbconvert", async (t) => {
  jupyter(cwd, "nbconvert", "--to=html", "--output=converted.html", "week.ipynb");
  await useAudit(t, pathToFileURL(join(cwd, "converted.html")).href);
});

for (const isEmbedded of [false, true]) {
  test(`an audit stays live through Quarto, with embed-resources ${isEmbedded}`, async (t) => {
    const options = ["--to=html", "--metadata", `embed-resources:${isEmbedded}`];
    execFileSync("quarto", ["render", "week.ipynb", ...options], { cwd, stdio: "pipe" });
    await useAudit(t, pathToFileURL(join(cwd, "week.html")).href);
  });
}
