// Pastes the Share dialog's snippets into small real sites, serves those under a sub-path, and drags each slider.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { DIST, launch, serve } from "../../e2e/browser.js";
import { jupyter, notebookOf, startLab } from "./jupyter.js";
import { startListener } from "./listener.js";

const PYTHON = process.env.SITES_PYTHON;
// Something that each tool would act on, were it not escaped.
const TITLE = 'Q & "A" <b>*x*</b> ``` {{#include x}} {{< meta title >}} [a](b) \\';

const notes = (snippet) => `# Week 3\n\nBefore.\n\n${snippet}\nAfter.\n`;

const MDBOOK = {
  platform: "Markdown (mdBook, MkDocs)",
  files: (snippet) => ({ "book.toml": "", "src/SUMMARY.md": "- [Week 3](week.md)\n", "src/week.md": notes(snippet) }),
  build: ["mdbook", "build"],
  page: "book/week.html",
};
const MKDOCS = {
  platform: "Markdown (mdBook, MkDocs)",
  files: (snippet) => ({
    "mkdocs.yml": "site_name: Notes\ntheme: {name: mkdocs, highlightjs: false}\n",
    "docs/index.md": "# Notes\n",
    "docs/week.md": notes(snippet),
  }),
  build: [PYTHON, "-m", "mkdocs", "build", "--strict"],
  page: "site/week/",
};
const sphinx = (setting) => ({
  platform: "MyST (Sphinx, Jupyter Book 1)",
  files: (snippet) => ({ "conf.py": `extensions = ["myst_parser"]\n${setting}\n`, "index.md": notes(snippet) }),
  build: [PYTHON, "-m", "sphinx", "--fail-on-warning", ".", "_build"],
  page: "_build/",
});
const quarto = (setting, project = {}) => ({
  platform: "Quarto",
  files: (snippet) => ({ "week.qmd": `---\ntitle: Notes\n${setting}\n---\n\n${notes(snippet)}`, ...project }),
  build: ["quarto", "render", "week.qmd"],
  page: "week.html",
});

/** For a site that holds the app itself: the dialog's downloads go to the folder `copyTo`, as it advises. */
const withCopy = (site, copyTo = ".") => ({ ...site, copyTo });

const SITES = {
  mdBook: MDBOOK,
  "mdBook with its own copy": withCopy(MDBOOK, "src"),
  MkDocs: MKDOCS,
  "MkDocs with its own copy": withCopy(MKDOCS, "docs/week"),
  Sphinx: sphinx(""),
  "Sphinx with its own copy": withCopy(sphinx('html_extra_path = ["flip-point.html"]')),
  Quarto: quarto(""),
  "Quarto with its own copy": withCopy(quarto("")),
  "Quarto self-contained": quarto("embed-resources: true"),
  "Quarto website with its own copy": {
    ...withCopy(quarto("", { "_quarto.yml": "project: {type: website, resources: [flip-point.html]}\n" })),
    page: "_site/week.html",
  },
};

const root = mkdtempSync(join(tmpdir(), "flip-point-sites-"));
const app = await serve(DIST, "/tools/flip-point/");
const server = await startListener(PYTHON, (port) => ["-m", "http.server", port, "--bind", "127.0.0.1"], { cwd: root });
const browser = await launch();

after(async () => {
  await browser.close();
  server.stop();
  app.close();
  rmSync(root, { recursive: true });
});

/** Does what a lecturer does in the dialog, and gives the site's files. */
async function author(page, { platform, files, copyTo }) {
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  await page.goto(`${app.url}#lesson=strictly-worse`);
  await press("Notes and exercises");
  await page.getByRole("textbox", { name: "Title" }).fill(TITLE);
  await press("Done");
  await press("Share");
  await press("Embed");
  await page.getByRole("combobox", { name: "Snippet for" }).selectOption(platform);
  if (copyTo) await page.getByRole("checkbox", { name: "Keep a copy" }).check();
  const sources = files(await page.getByRole("textbox", { name: "Snippet" }).inputValue());
  if (!copyTo) return sources;
  const [saved] = await Promise.all([page.waitForEvent("download"), press("Download as a web page")]);
  return { ...sources, [join(copyTo, saved.suggestedFilename())]: readFileSync(await saved.path()) };
}

async function dragToZero(page, slider) {
  await slider.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await slider.boundingBox();
  await page.mouse.move(x + 0.8 * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x, y + height / 2, { steps: 8 });
  await page.mouse.up();
}

async function newPage(t) {
  const page = await browser.newPage();
  t.after(() => page.close());
  // A theme may ask for fonts or scripts from elsewhere.
  await page.route(
    ({ protocol, hostname }) => protocol.startsWith("http") && hostname !== "127.0.0.1",
    (route) => route.abort(),
  );
  return page;
}

/** Writes the sources of a site, and gives their folder's path from the root. */
async function writeSources(page, name, site) {
  const path = `course/${name.replaceAll(" ", "-")}`;
  for (const [file, content] of Object.entries(await author(page, site))) {
    mkdirSync(dirname(join(root, path, file)), { recursive: true });
    writeFileSync(join(root, path, file), content);
  }
  return path;
}

async function useFigure(page) {
  const frame = page.locator("iframe[allow=clipboard-write]");
  assert.equal(await frame.getAttribute("title"), TITLE);
  await frame.scrollIntoViewIfNeeded();
  const figure = frame.contentFrame();
  await figure.locator(".compact #verdict.is-worse").waitFor();
  assert.equal(await figure.locator("html").evaluate((html) => html.scrollHeight - html.clientHeight), 0);
  await dragToZero(page, figure.locator("input#magnitude"));
  await figure.locator("#verdict.is-better").waitFor();
}

for (const [name, site] of Object.entries(SITES)) {
  test(name, async (t) => {
    const page = await newPage(t);
    const path = await writeSources(page, name, site);
    execFileSync(site.build[0], site.build.slice(1), { cwd: join(root, path), stdio: "pipe" });
    await page.goto(`${server.url}${path}/${site.page}`);
    await useFigure(page);

    const fallback = page.getByRole("link", { name: `Open “${TITLE}” in a page of its own` });
    const [opened] = await Promise.all([page.waitForEvent("popup"), fallback.click()]);
    await opened.locator("#verdict.is-worse").waitFor();
  });
}

const JUPYTER = { platform: "Jupyter cell", files: (source) => ({ "week.ipynb": notebookOf(source) }) };

for (const [name, site] of Object.entries({ JupyterLab: JUPYTER, "JupyterLab with its own copy": withCopy(JUPYTER) })) {
  test(name, async (t) => {
    const page = await newPage(t);
    const cwd = join(root, await writeSources(page, name, site));
    jupyter(cwd, "execute", "--inplace", "week.ipynb");
    await page.setViewportSize({ width: 1280, height: 1400 });
    await page.goto(await startLab(t, cwd, "week.ipynb"));
    await useFigure(page);
  });
}

// Its site themes come from GitHub, so this goes as far as the document that a theme is given.
test("mystmd keeps the scenario in the frame and in the link", async (t) => {
  const page = await newPage(t);
  const files = (snippet) => ({
    "myst.yml": "version: 1\nproject: {}\nsite: {template: ./theme}\n",
    "theme/template.yml": "jtex: v1\n",
    "index.md": notes(snippet),
  });
  const cwd = join(root, await writeSources(page, "mystmd", { platform: "MyST (Jupyter Book 2)", files }));
  execFileSync(join(dirname(PYTHON), "myst"), ["build", "--site"], { cwd, stdio: "pipe" });
  const nodes = (node) => [node, ...(node.children ?? []).flatMap(nodes)];
  const all = nodes(JSON.parse(readFileSync(join(cwd, "_build/site/content/index.json"))).mdast);
  for (const address of [all.find(({ type }) => type === "iframe").src, all.find(({ type }) => type === "link").url]) {
    await page.goto("about:blank");
    await page.goto(address);
    await page.locator(".compact #verdict.is-worse").waitFor();
  }
});
