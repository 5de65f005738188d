// What the page must do in each browser other than Chromium.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { DIST, ROOT, serve } from "../../e2e/browser.js";
import { until } from "./webdriver.js";

const HOME_KEY = "\uE011";

const [site, elsewhere] = [await serve(DIST, "/course/"), await serve()];
site.files.set("host.html", readFileSync(join(ROOT, "e2e/host.html"), "utf8"));
after(() => [site, elsewhere].forEach((server) => server.close()));

/** Adds the tests. `download(button, name)` presses a button, and gives the path of the file that it saves. */
export function checkPage({ folder, run, find, act, press, enter, visit }, download) {
  async function slideToZero(before = "is-worse") {
    await find(`#verdict.${before}`);
    const slider = await find("input#magnitude");
    // WebKit lets a frame of another origin take the focus only from a click.
    await act(slider, "click");
    await act(slider, "value", { text: HOME_KEY });
    await find("#verdict.is-better");
    assert.equal(await run('return document.querySelector("#verdict").dataset.magnitude'), "0");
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
    await visit(pathToFileURL(await download("Download as a web page", "strictly-worse.html")).href);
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
    const png = readFileSync(await download("Download PNG", "true-return-against-error-magnitude.png"));
    assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [1600, 900]);
  });

  test("a dialog opens in the part of a tall frame that is on screen, from another origin too", async () => {
    const frame = `<iframe src="${site.url}#lesson=no-gain" style="width: 100%; height: 4000px; border: 0"></iframe>`;
    elsewhere.files.set("tall.html", `<!doctype html><body style="margin: 0">${frame}`);
    await visit(`${elsewhere.url}tall.html`);
    await enter(await find("iframe"));
    await press("Open…");
    const dialog = await find("dialog[open]");
    await until(async () => {
      const { top, bottom } = await run("return arguments[0].getBoundingClientRect().toJSON()", dialog);
      await enter(null);
      const [from, to] = await run("return [scrollY, scrollY + innerHeight]");
      await enter(await find("iframe"));
      return from <= top && bottom <= to;
    });
  });

  test("a button that looks like a link is underlined", async () => {
    await visit(`${site.url}#lesson=no-gain`);
    assert.equal(await run("return getComputedStyle(arguments[0]).textDecorationLine", await find("button.link")), "underline");
  });
}
