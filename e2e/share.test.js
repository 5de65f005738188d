// The Share dialog's link and snippet, and the compact view.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { TWO_STATES, box, download, noise, openScenario, press, share, usableByEveryone, verdict } from "./reader.js";
import { DIST, axe, newPage, openFramed, openPage, site, started, takeProblems, temporaryFolder } from "./harness.js";

const LESSONS = "no-gain strictly-worse lucky-mistake silent-flip hidden-damage tight-bound tie-at-one".split(" ");
const TITLE = `"><b>bold</b> & </iframe> \`\`\` {{x}}`;

const check = (page, name) => page.getByRole("checkbox", { name, exact: true });

async function visit(address, options) {
  const page = await newPage(options);
  await page.goto(address);
  await started(page);
  return page;
}

async function sharing(scenario) {
  const page = await openPage();
  await openScenario(page, scenario);
  await share(page);
  return page;
}

test("a counterexample that is found and shared has the same verdict for a friend", async () => {
  const page = await openPage("#lesson=strictly-worse&theme=dark", {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await press(page, "Find the smallest harmful error");
  await page.locator('#verdict[data-magnitude^="1"]').waitFor();
  const found = await verdict(page);
  assert.match(found, /Worse than where it started/);
  await share(page);
  await press(page, "Copy link");
  await page.getByText("Copied.").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(link, /index\.html#v1x[A-Za-z0-9]+$/);
  assert.equal(await verdict(await visit(link)), found);
});

test("a two-state link is under 400 characters", async () => {
  const page = await sharing(TWO_STATES);
  const link = await box(page, "Link").inputValue();
  assert.ok(link.includes("#v1x") && link.length < 400, link);
  await usableByEveryone(page);
});

test("the link, the snippet, the file and the web page carry one scenario", async () => {
  const page = await sharing(TWO_STATES);
  const { hash } = new URL(await box(page, "Link").inputValue());
  await press(page, "Embed");
  assert.ok((await box(page, "Snippet").inputValue()).includes(`${hash}&amp;compact`));
  await press(page, "Files");
  assert.deepEqual(await page.getByRole("button", { pressed: true }).allInnerTexts(), ["Files"]);
  assert.deepEqual(JSON.parse((await download(page, "Save scenario file")).text), TWO_STATES);
  assert.ok((await download(page, "Download as a web page")).text.includes(hash));
  await press(page, "Link");
  assert.equal(await page.getByText("Downloading").count(), 0);
});

test("a long link gives way to the file, and a longer one is not offered", async () => {
  const long = await sharing({ ...TWO_STATES, notes: noise(3000) });
  await long.getByText("Send the file instead").waitFor();
  assert.equal(await box(long, "Link").count(), 0);
  await long.getByText("Show the link anyway").click();
  assert.ok((await box(long, "Link").inputValue()).length > 2000);

  const notes = noise(130_000);
  const huge = await sharing({ ...TWO_STATES, notes });
  await huge.getByText(/kept in this browser.*Save the file\./).waitFor();
  await huge.waitForURL(/#saved=/);
  assert.equal(await huge.locator("dialog textarea").count(), 0);
  assert.equal(JSON.parse((await download(huge, "Save scenario file")).text).notes, notes);
  await press(huge, "Close");
  await share(huge, "Embed");
  assert.match(await box(huge, "Snippet").inputValue(), /src="one-flip-no-gain-figure\.html"/);
  assert.equal((await download(huge, "Download as a web page")).name, "one-flip-no-gain-figure.html");
});

test("where storage is refused, Share does not say that the work is kept", async () => {
  const { frame, ask } = await openFramed();
  await ask({ type: "flippoint:show", scenario: { ...TWO_STATES, notes: noise(130_000) } });
  await box(frame, "Magnitude, typed").fill("0.4");
  await frame.getByRole("button", { name: /Not saved/ }).click();
  await frame.getByText("this browser refuses to keep it").waitFor();
  assert.equal(await frame.getByText("kept in this browser").count(), 0);
});

test("a local page says so, and takes a base address that Embed shares", async () => {
  const page = await sharing(TWO_STATES);
  const warning = page.getByText("Others cannot reach");
  await warning.waitFor();
  await box(page, "Base address").fill("javascript:void(0)");
  assert.match(await page.getByRole("alert").innerText(), /https:/);
  assert.ok((await box(page, "Link").inputValue()).startsWith(site.url));
  await box(page, "Base address").clear();
  await box(page, "Base address").pressSequentially("https://example.org/rl/#old");
  assert.match(await box(page, "Link").inputValue(), /^https:\/\/example\.org\/rl\/#v1x\w+$/);
  assert.equal(await warning.count(), 0);
  await press(page, "Close");
  await share(page, "Embed");
  assert.match(await box(page, "Snippet").inputValue(), /src="https:\/\/example\.org\/rl\/#v1x/);
});

test("the base address of a snippet stays out of the link", async () => {
  const page = await sharing(TWO_STATES);
  const link = await box(page, "Link").inputValue();
  await press(page, "Embed");
  await box(page, "Base address").fill("../figure.html");
  assert.match(await box(page, "Snippet").inputValue(), /src="\.\.\/figure\.html#v1x/);
  await press(page, "Link");
  assert.equal(await box(page, "Link").inputValue(), link);
  await press(page, "Embed");
  assert.equal(await box(page, "Base address").inputValue(), "../figure.html");
});

test("a tool in which a path leads nowhere gets no snippet with one", async () => {
  const page = await openPage();
  await share(page, "Embed");
  for (const platform of ["Jupyter cell", "MyST (Jupyter Book 2)", "Canvas or Moodle"]) {
    await page.getByRole("combobox", { name: "Snippet for" }).selectOption(platform);
    await box(page, "Base address").fill("figure.html");
    await page.getByText("A path does not work in this tool").waitFor();
    assert.equal(await box(page, "Snippet").count(), 0);
    await box(page, "Base address").fill("https://example.org/");
    assert.match(await box(page, "Snippet").inputValue(), /https:\/\/example\.org\/#v1x/);
  }
});

for (const [platform, buttons] of [
  ["Plain HTML", ["Download as a web page"]],
  ["HTML that fits its height", ["Download as a web page", "Download embed.js"]],
]) {
  test(`one choice gives all that ${platform} needs offline`, async () => {
    const [page, folder] = [await openPage("#lesson=strictly-worse"), temporaryFolder()];
    await share(page, "Embed");
    await page.getByRole("combobox", { name: "Snippet for" }).selectOption(platform);
    await page.getByRole("checkbox", { name: "Keep a copy" }).check();
    writeFileSync(join(folder, "notes.html"), `<!doctype html>${await box(page, "Snippet").inputValue()}`);
    for (const button of buttons) {
      const { name, bytes } = await download(page, button);
      writeFileSync(join(folder, name), bytes);
    }
    await usableByEveryone(page);
    const offline = await newPage({ offline: true });
    await offline.goto(pathToFileURL(join(folder, "notes.html")).href);
    const figure = offline.frameLocator("iframe");
    assert.match(await verdict(figure), /Worse/);
    await figure.locator("input#magnitude").press("Home");
    await figure.locator(".compact #verdict.is-better").waitFor();
  });
}

test("a published page shares its own address without asking", async () => {
  const page = await newPage();
  // Answered here, so the request never leaves the browser.
  await page.route("**/*", (route) => route.fulfill({ path: join(DIST, "index.html") }));
  await page.goto("https://course.test/tool/");
  await share(page);
  assert.match(await box(page, "Link").inputValue(), /^https:\/\/course\.test\/tool\/#v1x/);
  assert.equal(await box(page, "Base address").count(), 0);
  assert.deepEqual(takeProblems(), ["outside request: https://course.test/tool/"]);
});

test("where a frame forbids copying, the link is selected instead", async () => {
  const { frame } = await openFramed("#lesson=no-gain");
  await share(frame);
  await press(frame, "Copy link");
  await frame.getByText("The text is selected").waitFor();
  const selected = await frame
    .locator("textarea:focus")
    .evaluate((e) => e.value.slice(e.selectionStart, e.selectionEnd));
  assert.equal(selected, await box(frame, "Link").inputValue());
  assert.ok(takeProblems().every((problem) => /clipboard/i.test(problem)));
});

test("the preview and the snippet follow the options", async () => {
  const page = await openPage("#lesson=strictly-worse");
  const entries = await page.evaluate(() => history.length);
  await share(page, "Embed");
  const preview = page.frameLocator("iframe");
  assert.match(await verdict(preview), /Worse/);
  await preview.locator("input#magnitude").press("Home");
  await preview.locator("#verdict.is-better").waitFor();
  assert.match(await verdict(page), /Worse/);

  await check(page, "Random noise").check();
  await check(page, "Notes").uncheck();
  await check(page, "Lock the model").check();
  await page.getByRole("combobox", { name: "Theme" }).selectOption("Dark");
  await preview.locator("html[data-theme=dark] [role=tablist]").waitFor();
  assert.deepEqual(await preview.getByRole("tab").allInnerTexts(), ["Perturb", "Random noise"]);
  assert.equal(await preview.locator(".notes").count(), 0);
  const snippet = (await box(page, "Snippet").inputValue()).replaceAll("&amp;", "&");
  assert.match(snippet, /#v1x\w+&compact&lock&theme=dark&tabs=perturb,noise&hide=notes"/);
  assert.equal(await page.evaluate(() => history.length), entries);
  await check(page, "Compact").uncheck();
  await usableByEveryone(page);
});

for (const platform of ["Plain HTML", "HTML that fits its height", "Canvas or Moodle"]) {
  test(`the snippet for ${platform} runs, and its title stays text`, async () => {
    const page = await openPage();
    await openScenario(page, { ...TWO_STATES, title: TITLE });
    await share(page, "Embed");
    await page.getByRole("combobox", { name: "Snippet for" }).selectOption(platform);
    const snippet = await box(page, "Snippet").inputValue();
    site.files.set("notes.html", `<!doctype html><link rel="icon" href="data:,">${snippet}`);
    await page.goto(`${site.url}notes.html`);
    assert.equal(await page.locator("iframe").getAttribute("title"), TITLE);
    assert.equal(await page.locator("a[target]").textContent(), `Open “${TITLE}” in a page of its own`);
    const figure = page.frameLocator("iframe");
    await figure.locator("input#magnitude").press("Home");
    await figure.locator(".compact #verdict.is-better").waitFor();
  });
}

test("“Open in full” carries what the reader has changed", async () => {
  const page = await openPage("#lesson=strictly-worse&compact", { width: 600, height: 450 });
  await axe(page);
  await box(page, "Magnitude, typed").fill("1");
  const [full] = await Promise.all([
    page.waitForEvent("popup"),
    page.getByRole("link", { name: "Open in full" }).click(),
  ]);
  await full.getByRole("button", { name: "Share", exact: true }).waitFor();
  assert.equal(await full.locator("#verdict").getAttribute("data-magnitude"), "1");
  assert.equal(await full.getByText("Open in full").count(), 0);
});

/** The family that draws most of an element's own text. */
async function fontOf(page, selector) {
  await page.locator(selector).waitFor();
  const tools = await page.context().newCDPSession(page);
  await tools.send("DOM.enable");
  await tools.send("CSS.enable");
  const { root } = await tools.send("DOM.getDocument");
  const { nodeId } = await tools.send("DOM.querySelector", { nodeId: root.nodeId, selector });
  const { fonts } = await tools.send("CSS.getPlatformFontsForNode", { nodeId });
  return fonts.toSorted((a, b) => b.glyphCount - a.glyphCount)[0].familyName;
}

// The widest of the usual system fonts, and a narrow one.
for (const [font, family] of [["dejavu-sans", "DejaVu Sans"], ["roboto", "Roboto"]]) {
  test(`each of the first seven lessons fits 600 by 450 pixels in ${family}`, async () => {
    const page = await openPage("#compact", { width: 600, height: 450, font });
    // Only on Linux does Chromium take its fonts from fontconfig.
    if (process.platform === "linux") assert.equal(await fontOf(page, ".notes b"), family);
    for (const lesson of LESSONS) {
      const { title } = JSON.parse(readFileSync(new URL(`../static/lessons/${lesson}.json`, import.meta.url)));
      await page.goto(`${site.url}index.html#lesson=${lesson}&compact`);
      await page.locator(".notes b", { hasText: title }).waitFor();
      for (const part of ["#verdict", "input#magnitude", "figure", "footer a"]) {
        const { x, y, width, height } = await page.locator(part).boundingBox();
        assert.ok(x + width <= 600 && y + height <= 450, `${lesson}: ${part} ends at ${x + width}, ${y + height}`);
      }
    }
  });
}
