// The <flip-point> element and the example page, driving the built app.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { DIST, axe, newPage, serve, site, takeProblems } from "./harness.js";

const FAR_BELOW = '<div style="height: 20000px"></div>';

/** One choice between `reward` and 0, so the optimal return tells scenarios apart. */
const scenario = (reward) => ({
  version: 1,
  gamma: 0.9,
  transitions: [
    ["s", "take", null, 1, reward],
    ["s", "leave", null, 1, 0],
  ],
  perturbation: { s: { leave: 1 } },
});

const inline = (content, attributes = "") =>
  `<flip-point compact ${attributes}><script type="application/json">${JSON.stringify(content)}</script></flip-point>`;

/** Opens a host page in a folder of its own, which records the elements' events in `events`. */
async function openNotes(body, options) {
  const head = `<!doctype html><title>Notes</title><link rel="icon" href="data:,"><script src="../embed.js"></script>
    <script>
      window.events = [];
      for (const name of ["ready", "changed", "report", "error"])
        addEventListener("flippoint:" + name, ({ target, detail }) => events.push({ from: target.id, name, detail }));
    </script>`;
  site.files.set("notes/week.html", head + body);
  const page = await newPage(options);
  await page.goto(`${site.url}notes/week.html`);
  return page;
}

/** Waits for `count` events of one name, and gives all of that name. */
async function events(page, name, count = 1) {
  await page.waitForFunction(([n, c]) => window.events.filter((e) => e.name === n).length >= c, [name, count]);
  return page.evaluate((n) => window.events.filter((event) => event.name === n), name);
}

const call = (element, method, ...args) => element.evaluate((e, [name, given]) => e[name](...given), [method, args]);
const optimum = async (element) => (await call(element, "audit")).returns.optimal;
const slider = (element) => element.frameLocator("iframe").locator("input#magnitude");

test("embed.js is under 4 KB", () => {
  const { size } = statSync(join(DIST, "embed.js"));
  assert.ok(size < 4000, `${size} bytes`);
});

test("attributes become the frame's address, title and permissions", async () => {
  const page = await openNotes(`<flip-point lesson="no-gain" compact lock theme="dark" tabs="perturb, noise"
    hide="graph,table" title="Figure 1"></flip-point>`);
  const frame = page.locator("iframe");
  const options = "compact&lock&theme=dark&tabs=perturb,noise&hide=graph,table";
  assert.equal(await frame.getAttribute("src"), `${site.url}index.html#lesson=no-gain&${options}`);
  assert.equal(await frame.getAttribute("title"), "Figure 1");
  assert.equal(await frame.getAttribute("allow"), "clipboard-write");
  // A sandbox would take away downloads and new tabs.
  assert.equal(await frame.getAttribute("sandbox"), null);
  await page.frameLocator("iframe").locator("figure#return-plot").waitFor();
});

test("a scenario comes from a file, from inline text or from a link", async () => {
  site.files.set("notes/seven.json", JSON.stringify(scenario(7)));
  const page = await openNotes(`<flip-point id="file" src="seven.json"></flip-point>${inline(scenario(8), "id=text")}`);
  assert.equal(await optimum(page.locator("#file")), 7);
  assert.equal(await optimum(page.locator("#text")), 8);
  await slider(page.locator("#file")).waitFor();

  const { link } = await call(page.locator("#file"), "audit", scenario(9), { parts: ["link"] });
  const linked = await openNotes(`<flip-point link="${link}" compact></flip-point>`);
  assert.equal(await optimum(linked.locator("flip-point")), 9);
});

test("show changes the screen, audit does not, and a refusal rejects", async () => {
  const page = await openNotes(inline(scenario(1)));
  const element = page.locator("flip-point");
  assert.equal((await call(element, "show", scenario(2))).returns.optimal, 2);
  assert.equal((await call(element, "audit", scenario(3))).returns.optimal, 3);
  await assert.rejects(call(element, "show", { ...scenario(4), colour: "red" }), /colour/);
  assert.equal(await optimum(element), 2);

  const reported = (await events(page, "report", 3)).map(({ detail }) => detail.report.returns.optimal);
  assert.deepEqual(reported, [2, 3, 2]);
  assert.match((await events(page, "error"))[0].detail.message, /colour/);
});

test("a faulty or missing scenario is reported, and no other is shown in its place", async () => {
  const faulty = inline({ ...scenario(1), "<b>colour</b>": "red" }, "id=faulty");
  const page = await openNotes(`<flip-point id="missing" src="missing.json"></flip-point>${faulty}`);
  assert.match(await page.locator("#missing [role=alert]").innerText(), /missing\.json could not be loaded/);
  assert.match(await page.locator("#faulty [role=alert]").innerText(), /<b>colour<\/b>/);
  assert.equal(await page.locator("iframe").count(), 0);
  assert.deepEqual((await events(page, "error")).map(({ from }) => from).sort(), ["faulty", "missing"]);
  assert.match(takeProblems().join("\n"), /^console: .*404.*$/);
});

test("a wrong lesson, link or page is named, and nothing is said to be ready", async () => {
  site.files.set("notes/other.html", "<!doctype html><title>Other</title>Not the app");
  const page = await openNotes(`<flip-point id="lesson" lesson="seasaw"></flip-point>
    <flip-point id="link" link="#v1xAbc123"></flip-point><flip-point id="page" page="other.html"></flip-point>`);
  const alert = (id) => page.locator(`#${id} [role=alert]`).innerText();
  assert.match(await alert("lesson"), /no lesson “seasaw”.*seesaw/);
  assert.match(await alert("link"), /damaged/);
  assert.match(await alert("page"), /other\.html is not Flip Point.*"page"/);
  assert.equal((await events(page, "error", 3)).length, 3);
  assert.deepEqual(await events(page, "ready", 0), []);
});

test("on paper, an element that was never scrolled to is a link", async () => {
  const page = await openNotes(`${FAR_BELOW}<flip-point lesson="strictly-worse" title="Figure 2"></flip-point>`);
  const link = page.getByRole("link", { name: "Figure 2" });
  assert.equal(await link.count(), 0);
  await page.emulateMedia({ media: "print" });
  assert.equal(await link.getAttribute("href"), `${site.url}index.html#lesson=strictly-worse`);
  assert.ok((await page.locator("flip-point").boundingBox()).height < 50);
});

for (const width of [1280, 360]) {
  test(`dialogs open on screen in a frame that is taller than it, ${width} pixels wide`, async () => {
    const page = await openNotes(`<flip-point lesson="no-gain"></flip-point>${FAR_BELOW}`, { width, height: 500 });
    const figure = page.frameLocator("iframe");
    await figure.getByRole("button", { name: /^Details/ }).click();
    await page.waitForFunction(() => document.querySelector("flip-point").offsetHeight > 1200);
    for (const [name, action] of [["Share", "click"], ["Licences", "click"], ["Open…", "press"]]) {
      const button = figure.getByRole("button", { name, exact: true });
      await button.evaluate((element) => element.scrollIntoView({ block: element.closest("footer") ? "end" : "start" }));
      await (action === "click" ? button.click() : button.press("Enter"));
      await figure.locator("dialog[open]").waitFor();
      await page.waitForFunction(() => {
        const frame = document.querySelector("flip-point").shadowRoot.querySelector("iframe");
        const { top, bottom } = frame.contentDocument.querySelector("dialog").getBoundingClientRect();
        const offset = frame.getBoundingClientRect().top;
        return offset + top >= 0 && offset + bottom <= innerHeight && bottom - top > 200;
      });
      await figure.getByRole("button", { name: "Close", exact: true }).click();
    }
  });
}

test("a request fails if the app never starts, or the element is removed", async (t) => {
  const elsewhere = await serve();
  t.after(elsewhere.close);
  elsewhere.files.set("other.html", "<!doctype html><title>Other</title>Not the app");
  const page = await openNotes(`${FAR_BELOW}<flip-point page="${elsewhere.url}other.html"></flip-point>`);
  await page.clock.install();
  const element = page.locator("flip-point");
  const refused = assert.rejects(call(element, "audit"), /other\.html did not answer/);
  await page.frameLocator("iframe").getByText("Not the app").waitFor();
  await page.mainFrame().childFrames()[0].waitForLoadState();
  await page.clock.runFor(20_000);
  await refused;
  assert.match(await page.getByRole("alert").innerText(), /did not answer.*"page"/);

  const removal = (await openNotes(inline(scenario(1)))).locator("flip-point");
  await assert.rejects(
    removal.evaluate((e) => Promise.all([e.audit(), e.remove()])),
    /not in the document/,
  );
});

test("an element that is moved starts again", async () => {
  const page = await openNotes(`${inline(scenario(5))}<p>Text</p>`);
  const element = page.locator("flip-point");
  await events(page, "ready");
  await element.evaluate((e) => document.body.append(e));
  await events(page, "ready", 2);
  assert.equal(await optimum(element), 5);
});

test("it loads only when the reader comes near or a script asks", async () => {
  const page = await openNotes(
    [inline(scenario(1)), inline(scenario(2), "id=asked"), inline(scenario(3), "id=seen")].join(FAR_BELOW),
  );
  await events(page, "ready");
  assert.equal(await page.locator("iframe").count(), 1);
  assert.equal(await optimum(page.locator("#asked")), 2);
  assert.equal(await page.locator("iframe").count(), 2);
  await page.locator("#seen").scrollIntoViewIfNeeded();
  await slider(page.locator("#seen")).waitFor();
});

test("the frame follows the content's height, up and down", async () => {
  const page = await openNotes('<flip-point lesson="no-gain"></flip-point>');
  await events(page, "ready");
  const frame = page.mainFrame().childFrames()[0];
  const heightAt = async (width) => {
    await page.setViewportSize({ width, height: 720 });
    await frame.waitForFunction((outer) => {
      const content = document.documentElement.getBoundingClientRect().height;
      return Math.abs(innerWidth - outer) < 40 && Math.abs(innerHeight - content) <= 2;
    }, width);
    return frame.evaluate(() => innerHeight);
  };
  const wide = await heightAt(1280);
  const narrow = await heightAt(360);
  assert.ok(narrow > wide, `${narrow} at 360 pixels, ${wide} at 1280`);
  assert.ok((await heightAt(1280)) < narrow);
});

test("ten stay independent, start no workers, and take neither focus nor history", async () => {
  const rewards = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
  const figures = rewards.map((reward) => inline(scenario(reward), `id="f${reward}"`));
  const page = await openNotes(`<input id="answer"><script>answer.focus(); before = history.length</script>
    <script src="../embed.js"></script>${figures.join("")}`, { instant: true });
  const elements = await page.locator("flip-point").all();
  const reports = () => Promise.all(elements.map((element) => call(element, "audit")));
  const before = await reports();
  assert.deepEqual(
    before.map((report) => report.returns.optimal),
    rewards,
  );
  assert.deepEqual(await page.evaluate(() => [document.activeElement.id, scrollY]), ["answer", 0]);

  await slider(elements[2]).press("Home");
  const changes = await events(page, "changed");
  assert.deepEqual([...new Set(changes.map(({ from }) => from))], ["f3"]);
  assert.deepEqual(
    (await reports()).map((report) => report.magnitude),
    [1, 1, 0, 1, 1, 1, 1, 1, 1, 1],
  );
  assert.deepEqual(await page.evaluate(() => [history.length - window.before, location.hash]), [0, ""]);
  assert.equal(page.workers().length, 0);
});

for (const place of ["a sub-path", "file://"]) {
  test(`the example page works from ${place}`, async (t) => {
    const nested = await serve(DIST, "/course/");
    t.after(nested.close);
    const page = await newPage();
    await page.goto(place === "file://" ? pathToFileURL(join(DIST, "example.html")).href : `${nested.url}example.html`);
    await page.locator("#lesson").frameLocator("iframe").locator("figure#return-plot").waitFor();

    await page.locator("#ask").click();
    await page.getByText("earns 0 against 2: worse").waitFor();
    await slider(page.locator("#own")).press("Home");
    await page.locator("#answer:empty").waitFor({ state: "attached" });
    await page.locator("#ask").click();
    await page.getByText("earns 3 against 2: better").waitFor();
    await axe(page);
  });
}
