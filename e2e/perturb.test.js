// The first screen: sliders, verdict, plot, settings and the address.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage, started } from "./harness.js";
import { TWO_STATES, box, drag, openDetails, openScenario, press, reset, returns, settled, type, verdict } from "./reader.js";

async function plotWords(page) {
  await settled(page);
  const words = await page.locator("#return-plot .drawing text").allTextContents();
  return words.map((word) => word.trim());
}

const typed = (page, slider) => box(page, `${slider}, typed`).inputValue();
const settings = (page) => page.getByRole("button", { name: /settings/ }).click();

test("the page opens on 0, 10, 0 with the verdict, the sliders and the plot in view", async () => {
  const page = await openPage("#lesson=no-gain");
  assert.deepEqual(await returns(page), ["0", "10", "0"]);
  assert.match(await verdict(page), /No better.*expects 0\.1 and gets 0/s);
  assert.ok((await plotWords(page)).includes("11/12: a overtakes b at s0"));
  for (const part of await page.locator("#verdict, input[type=range], figure#return-plot").all()) {
    const { y, height } = await part.boundingBox();
    assert.ok(y + height <= 720);
  }
});

test("a drag flips the choice, is one undo step, and is announced when it ends", async () => {
  const page = await openPage("#lesson=no-gain");
  await drag(page, page.locator("input#magnitude"), 0.78, 0.3, async () => {
    assert.deepEqual(await returns(page), ["0", "10", "10"]);
    assert.match(await page.locator("#announcement").innerText(), /^No better/);
  });
  assert.match(await page.locator("#announcement").innerText(), /^Better/);
  await press(page, "Undo");
  assert.equal(await typed(page, "Magnitude"), "1.1");
  await press(page, "Redo");
  assert.deepEqual(await returns(page), ["0", "10", "10"]);
  await reset(page);
  assert.equal(await typed(page, "Magnitude"), "1.1");
});

test("the magnitude keeps its direction through 0, and an action's slider at 0 starts a new one", async () => {
  const page = await openPage("#lesson=no-gain");
  await type(page, "Magnitude", "0");
  await type(page, "Magnitude", "2.2");
  assert.deepEqual([await typed(page, "s0, a"), await typed(page, "s0, b")], ["+0.2", "−2.2"]);
  await type(page, "Magnitude", "0");
  await type(page, "s0, a", "1/3");
  assert.deepEqual([await typed(page, "Magnitude"), await typed(page, "s0, b")], ["1/3", "0"]);
});

test("exactly at the flip point the estimates tie, and the tie rule decides", async () => {
  const page = await openPage("#lesson=no-gain");
  await type(page, "Magnitude", "11/12");
  await openDetails(page);
  await page.getByText("(estimates tie)").first().waitFor();
  await settings(page);
  // Split evenly: v = (1 + 0.9v) / 2.
  for (const [rule, noisy] of [["take the last", "10"], ["split evenly", "0.9091"], ["take the first", "0"]]) {
    await page.getByRole("combobox", { name: "On a tie" }).selectOption(rule);
    assert.equal((await returns(page))[2], noisy);
  }
});

test("a value that is not a number is refused by name and changes nothing", async () => {
  const page = await openPage("#lesson=no-gain");
  await type(page, "Magnitude", "lots");
  assert.match(await page.locator(".refusal").innerText(), /“lots” is not a number/);
  assert.equal(await typed(page, "s0, b"), "−1.1");
});

test("the marker follows the pointer and the arrow keys, with details", async () => {
  const page = await openPage("#lesson=strictly-worse");
  await openDetails(page);
  await settled(page);
  const probe = page.locator("#return-plot .probe");
  await drag(page, probe, 0.8, 0.1);
  assert.equal((await returns(page))[2], "10");
  for (const expected of ["0", "−10"]) {
    await probe.press("ArrowRight");
    assert.equal((await returns(page))[2], expected);
  }
  assert.match(await probe.getAttribute("aria-valuetext"), /Since 2: burn overtakes quit\. Any error this large: −10 to 10/);
});

test("the discount stops short of 1 only where the reference never ends, and infinities are drawn", async () => {
  const page = await openPage("#lesson=strictly-worse");
  await settings(page);
  await page.locator("#discount").press("End");
  assert.deepEqual(await returns(page), ["0", "∞", "−∞"]);
  assert.deepEqual((await plotWords(page)).filter((word) => /^−?∞$/.test(word)), ["−∞", "∞"]);
  await openDetails(page);
  await page.getByText("no optimum and no worst or best case").first().waitFor();

  const endless = await openPage("#lesson=tight-bound");
  await settings(endless);
  await endless.locator("#discount").press("End");
  assert.deepEqual(await returns(endless), ["200", "200", "0"]);
  await endless.getByText(/stops short of 1.*“job”/).waitFor();
});

test("the thresholds, the bound and the damage are shown in words and figures", async () => {
  const page = await openPage("#lesson=hidden-damage");
  assert.equal(await page.locator("table, .thresholds, #return-plot polygon").count(), 0, "they wait behind the disclosure");
  await openDetails(page);
  await page.locator(".thresholds").waitFor();
  await settled(page);
  // Half the gaps of 2 and 5. Thresholds that coincide share a line.
  assert.deepEqual(await page.locator(".thresholds dt").allInnerTexts(), ["beyond 1", "beyond 2.5"]);
  const rows = (title) => page.getByRole("group", { name: title }).locator("tbody tr").allInnerTexts();
  assert.deepEqual(await rows("Where the change comes from"), ["gate\t1\t+5\t+5", "yard\t0.5\t−2\t−1"]);
  assert.deepEqual(await rows("Most dangerous states"), ["gate\twalk\t2.5\t5", "yard\tdrop\t1\t1"]);
  assert.deepEqual(await rows("States that flip"), ["yard\tkeep\tdrop\t1"]);
  // At 2.5 the bound is 10 below the reference's 1, and no policy returns less than 0.
  assert.deepEqual(await page.locator("#return-plot .legend li").allInnerTexts(), ["what any error this large can do"]);
  await press(page, "Try it: Return worse");
  await page.getByText("No error below 2.5 can make the return worse").waitFor();

  const tight = await openPage("#lesson=tight-bound");
  await openDetails(tight);
  await tight.getByText("bound: 2ε/(1−γ)").waitFor();
});

test("figures that differ are explained", async () => {
  const page = await openPage("#lesson=no-gain");
  await openDetails(page);
  await page.getByText("This error flips s0 at 11/12, and the worst error at 0.5.").waitFor();
  await page.getByText("b is worth 1 more than the reference’s choice, yet the exact step makes the return 10 higher").waitFor();
});

test("the finder aims at the worst that can happen, and offers the reference that can be harmed", async () => {
  const page = await openPage("#lesson=no-gain");
  await press(page, "Find the smallest harmful error");
  await page.getByText(/No error of any size can make the return worse: .* No error below 0\.5 can wipe out the gain/).waitFor();
  assert.deepEqual([await returns(page), await typed(page, "Magnitude")], [["0", "10", "0"], "0.51"]);
  await press(page, "Try the optimal reference, which can be made worse.");
  await page.getByText("No error below 5 can make the return worse").waitFor();
  assert.deepEqual([await returns(page), await typed(page, "Magnitude")], [["10", "10", "0"], "5.1"]);
});

test("a scenario with no error is given a random one", async () => {
  const page = await openPage("#lesson=no-gain");
  await openScenario(page, { ...TWO_STATES, perturbation: {} });
  await type(page, "Magnitude", "3");
  const errors = await Promise.all(["s0, a", "s0, b", "s1, a", "s1, b"].map((slider) => typed(page, slider)));
  assert.equal(Math.max(...errors.map((error) => Number(error.replace(/[+−]/, "")))), 3);
});

test("reloading at once loses nothing, and adds nothing to the history", async () => {
  const page = await openPage("#lesson=no-gain");
  const entries = await page.evaluate(() => history.length);
  for (const magnitude of ["0.2", "0.3", "0.4"]) await type(page, "Magnitude", magnitude);
  await page.waitForURL(/#v1x/);
  await type(page, "s1, b", "1/7");
  await page.reload();
  await started(page);
  assert.deepEqual([await typed(page, "Magnitude"), await typed(page, "s1, b")], ["0.4", "+1/7"]);
  assert.equal(await page.evaluate(() => history.length), entries);
});

test("work that a lesson replaced is one Back away, even after a reload", async () => {
  const page = await openPage("#lesson=no-gain");
  await type(page, "Magnitude", "0.4");
  await page.waitForURL(/#v1x/);
  await press(page, "Next lesson");
  await page.waitForURL(/#lesson=strictly-worse/);
  await page.reload();
  await started(page);
  await page.goBack();
  await page.getByRole("slider", { name: "s0, a" }).waitFor();
  assert.equal(await typed(page, "Magnitude"), "0.4");
});

test("a large model lists the state of its counterexample first", async () => {
  const page = await openPage("#lesson=no-gain");
  const grid = { map: ["......", "......", "SCCCCG"], step: -1, goal: -1 };
  await openScenario(page, { version: 1, gamma: 0.9, grid });
  await press(page, "Find the smallest harmful error");
  await page.getByText("No error below").waitFor();
  const first = await page.locator(".state").first().getByRole("textbox").evaluateAll((boxes) => boxes.map((box) => box.value));
  assert.ok(first.some((error) => error !== "0"));
});

test("on paper the whole plot is inside its card", async () => {
  const page = await openPage("#lesson=strictly-worse");
  await page.emulateMedia({ media: "print" });
  await page.addStyleTag({ content: ".plot { flex: none; height: 120px; min-height: 0 !important }" });
  const heights = await page.locator("#return-plot .plot").evaluate((plot) => [plot, plot.querySelector("svg")].map((part) => part.getBoundingClientRect().height));
  assert.ok(heights[1] <= heights[0]);
});

test("a damaged, newer or unknown address shows an error and no other scenario", async () => {
  for (const [fragment, words] of [["#v1xAbc123", /damaged/], ["#v2xAbc", /version 2/], ["#lesson=nothing", /no lesson “nothing”/]]) {
    const page = await openPage(fragment);
    assert.match(await page.getByRole("alert").innerText(), words);
    assert.equal(await page.locator("#verdict").count(), 0);
    assert.ok(page.url().endsWith(fragment));
  }
});

test("a damaged address entered later leaves the work as it is", async () => {
  const page = await openPage("#lesson=no-gain");
  await type(page, "Magnitude", "0.5");
  await page.evaluate(() => (location.hash = "#v1xAbc123"));
  assert.match(await page.getByRole("alert").innerText(), /damaged/);
  assert.deepEqual(await returns(page), ["0", "10", "10"]);
});

test("names and notes stay text in the page and in the plot", async () => {
  const page = await openPage("#lesson=no-gain");
  const [state, action, notes] = ["<img src=x>", "</text><a>#", "<script>x</script>"];
  const transitions = [[state, action, null, 1, 0], [state, "b", null, 1, 1]];
  await openScenario(page, { version: 1, gamma: 0.5, notes, transitions, perturbation: { [state]: { [action]: 2 } } });
  assert.ok((await verdict(page)).includes(`At ${state} the estimates favour ${action},`));
  assert.ok((await plotWords(page)).includes(`1: ${action} overtakes b`));
  assert.ok((await page.locator(".notes").innerText()).includes(notes));
  assert.equal(await page.locator("main :is(img, a, script)").count(), 0);
});

test("the sliders move however small the values are", async () => {
  for (const reward of [1e-20, 1e-200]) {
    const page = await openPage("#lesson=no-gain");
    const transitions = [["s", "a", null, 1, 0], ["s", "b", null, 1, reward]];
    await openScenario(page, { version: 1, title: "Tiny", gamma: 0.5, transitions, reference: { s: "b" } });
    await page.locator(".notes b", { hasText: "Tiny" }).waitFor();
    await settled(page);
    await drag(page, page.getByRole("slider", { name: "s, a", exact: true }), 0.3, 1);
    await settled(page);
    assert.equal((await returns(page))[2], "0");
  }
});
