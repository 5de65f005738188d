// Pastes the Share dialog's snippets into small real sites, serves those under a sub-path, and drags each slider.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { DIST, launch, serve } from "../../e2e/browser.js";
import { startListener } from "./listener.js";

const PYTHON = process.env.SITES_PYTHON;
// Something that each tool would act on, were it not escaped.
const TITLE = 'Q & "A" <b>*x*</b> ``` {{#include x}} {{< meta title >}} [a](b) \\';
const RUN_CELL = `
from pathlib import Path
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
shell = InteractiveShell.instance()
with capture_output() as captured:
    shell.run_cell(Path("cell.txt").read_text()).raise_error()
Path("week.html").write_text('<!doctype html><meta charset="utf-8">' + captured.outputs[0].data["text/html"])
`;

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

/** For a site that holds the app itself: the downloaded web page goes to `copy`, and the snippet names it by `base`. */
const withCopy = (site, copy, base = "figure.html") => ({ ...site, copy, base });

const SITES = {
  mdBook: MDBOOK,
  "mdBook with its own copy": withCopy(MDBOOK, "src/figure.html"),
  MkDocs: MKDOCS,
  "MkDocs with its own copy": withCopy(MKDOCS, "docs/figure.html", "../figure.html"),
  Sphinx: sphinx(""),
  "Sphinx with its own copy": withCopy(sphinx('html_extra_path = ["figure.html"]'), "figure.html"),
  Quarto: quarto(""),
  "Quarto self-contained": quarto("embed-resources: true"),
  "Quarto website with its own copy": {
    ...withCopy(quarto("", { "_quarto.yml": "project: {type: website, resources: [figure.html]}\n" }), "figure.html"),
    page: "_site/week.html",
  },
  "IPython output": {
    platform: "Jupyter cell",
    files: (snippet) => ({ "cell.txt": snippet }),
    build: [PYTHON, "-c", RUN_CELL],
    page: "week.html",
  },
};

const root = mkdtempSync(join(tmpdir(), "flip-point-sites-"));
const app = await serve(DIST, "/tools/flip-point/");
const server = await startListener(PYTHON, [
  "-u",
  "-m",
  "http.server",
  "0",
  "--bind",
  "127.0.0.1",
  "--directory",
  root,
]);
const browser = await launch();

after(async () => {
  await browser.close();
  server.stop();
  app.close();
  rmSync(root, { recursive: true });
});

/** Does what a lecturer does in the dialog, and gives the site's files. */
async function author(page, { platform, files, copy, base }) {
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  await page.goto(`${app.url}#lesson=strictly-worse`);
  await press("Notes and exercises");
  await page.getByRole("textbox", { name: "Title" }).fill(TITLE);
  await press("Done");
  await press("Share");
  await press("Embed");
  await page.getByRole("combobox", { name: "Snippet for" }).selectOption(platform);
  await page.getByRole("textbox", { name: "Base address" }).fill(base ?? "");
  const sources = files(await page.getByRole("textbox", { name: "Snippet" }).inputValue());
  if (!copy) return sources;
  const [saved] = await Promise.all([page.waitForEvent("download"), press("Download as a web page")]);
  return { ...sources, [copy]: readFileSync(await saved.path()) };
}

async function dragToZero(page, slider) {
  await slider.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await slider.boundingBox();
  await page.mouse.move(x + 0.8 * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x, y + height / 2, { steps: 8 });
  await page.mouse.up();
}

for (const [name, site] of Object.entries(SITES)) {
  test(name, async (t) => {
    const page = await browser.newPage();
    t.after(() => page.close());
    // A theme may ask for fonts or scripts from elsewhere.
    await page.route(
      ({ protocol, hostname }) => protocol.startsWith("http") && hostname !== "127.0.0.1",
      (route) => route.abort(),
    );
    const path = `course/${name.replaceAll(" ", "-")}`;
    for (const [file, content] of Object.entries(await author(page, site))) {
      mkdirSync(dirname(join(root, path, file)), { recursive: true });
      writeFileSync(join(root, path, file), content);
    }
    execFileSync(site.build[0], site.build.slice(1), { cwd: join(root, path), stdio: "pipe" });

    await page.goto(`${server.url}${path}/${site.page}`);
    const frame = page.locator("iframe[allow=clipboard-write]");
    assert.equal(await frame.getAttribute("title"), TITLE);
    const figure = frame.contentFrame();
    await figure.locator(".compact #verdict.is-worse").waitFor();
    await dragToZero(page, figure.locator("input#magnitude"));
    await figure.locator("#verdict.is-better").waitFor();

    const fallback = page.getByRole("link", { name: `Open “${TITLE}” in a page of its own` });
    const [opened] = await Promise.all([page.waitForEvent("popup"), fallback.click()]);
    await opened.locator("#verdict.is-worse").waitFor();
  });
}
