// The exports, in the tools that a paper is made with: tables and proofs in LaTeX, and SVG outside a browser.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, openPage, temporaryFolder } from "../../e2e/harness.js";
import { STRAINS, openProof } from "../../e2e/proofs.js";
import { RING, download, openScenario, press, settled } from "../../e2e/reader.js";

const LESSONS = readdirSync(join(ROOT, "static/lessons")).map((file) => file.replace(".json", ""));
const EVERY_TAB = ["Perturb", "Random noise", "Learn", "Why it holds", "Iterate"];
const NAMES = ["s₁₂ m⁻² 1e5", "W".repeat(60), "[a]_1 & 5% \\input{x} #$ ~^{", "a state with a name of many short words. And more!"];
/** The widest names and numbers. */
const AWKWARD = {
  version: 1,
  gamma: 0.9,
  transitions: NAMES.flatMap((state) => NAMES.map((action, index) => [state, action, null, 1, -1.2345e-100 * (index + 1)])),
  perturbation: { [NAMES[0]]: { [NAMES[1]]: 7.6543e-100 } },
};

/** What the button `verb` gives in each Export dialog of these tabs. */
async function exported(page, verb, tabs) {
  const files = [];
  for (const tab of tabs) {
    await page.getByRole("tab", { name: tab }).click();
    await settled(page);
    for (const closed of await page.getByRole("button", { name: /^Details/, expanded: false }).all()) await closed.click();
    // Cards that are out of view wait for a pause.
    await page.locator("footer").scrollIntoViewIfNeeded();
    await settled(page);
    for (const button of await page.getByRole("button", { name: /^Export the/ }).all()) {
      await button.click();
      await page.locator("dialog .offer").first().waitFor();
      if (await page.getByRole("button", { name: verb }).count()) files.push(await download(page, verb));
      await press(page, "Close");
    }
  }
  assert.ok(files.length >= tabs.length);
  return files;
}

/** Tables in a default article. */
function article(tables) {
  const preamble = "\\documentclass{article}\n\\usepackage{longtable}\n\\begin{document}\n";
  return `${preamble}${tables.join("\\clearpage\n")}\\end{document}\n`;
}

/** Compiles a document, and gives LaTeX's complaints about the size of its parts. */
function misfits(document) {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, "paper.tex"), document);
  // A longtable settles on its widths in the second run.
  for (let run = 0; run < 2; run++) {
    const { status, stdout } = spawnSync("pdflatex", ["-halt-on-error", "-no-shell-escape", "paper.tex"], { cwd });
    assert.equal(status, 0, String(stdout).slice(-1000));
  }
  return readFileSync(join(cwd, "paper.log"), "latin1").match(/^(Overfull|.*Float too large).*/gm) ?? [];
}

async function checkTables(page, tabs) {
  const tables = (await exported(page, "Download LaTeX", tabs)).map(({ text }) => text);
  assert.deepEqual(misfits(article(tables)), []);
}

test("the check notices a table that is too wide", () => {
  assert.match(misfits(article([`\\begin{tabular}{l}${"W".repeat(60)}\\end{tabular}\n`]))[0], /Overfull/);
});

for (const lesson of LESSONS) {
  test(`the tables of ${lesson} fit a default article`, async () => {
    await checkTables(await openPage(`#lesson=${lesson}`), lesson === "no-gain" ? EVERY_TAB : ["Perturb", "Why it holds"]);
  });
}

for (const [name, scenario] of Object.entries({ "awkward names and numbers": AWKWARD, "many states": RING })) {
  test(`tables of ${name} fit a default article`, async () => {
    const page = await openPage();
    await openScenario(page, scenario);
    await checkTables(page, ["Perturb", "Why it holds"]);
  });
}

for (const [name, subject] of [...LESSONS.map((lesson) => [lesson, lesson]), ...Object.entries(STRAINS)]) {
  test(`the proof for ${name} compiles and fits its lines`, async () => {
    assert.deepEqual(misfits((await download(await openProof(subject), "Download LaTeX")).text), []);
  });
}

/** The texts that either renderer leaves unreadable. */
function unreadable(svg) {
  const path = join(temporaryFolder(), "figure.svg");
  writeFileSync(path, svg);
  const report = execFileSync(process.env.SITES_PYTHON, [join(ROOT, "scripts/sites/svg_text.py"), path]);
  return String(report).split("\n").filter(Boolean);
}

test("the check notices a halo that covers its text", () => {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="60" font-family="sans-serif" font-size="11">
    <text x="10" y="20">plain</text>
    <text x="10" y="40" stroke="white" stroke-width="3" paint-order="stroke">covered</text></svg>`;
  assert.deepEqual(unreadable(svg), ["CairoSVG: covered"]);
});

for (const tab of EVERY_TAB) {
  test(`every text in the SVG files of ${tab} can be read in CairoSVG and rsvg`, async () => {
    const files = await exported(await openPage("#lesson=strictly-worse"), "Download SVG", [tab]);
    assert.deepEqual(files.flatMap(({ name, text }) => unreadable(text).map((fault) => `${name}, ${fault}`)), []);
  });
}
