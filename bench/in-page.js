// Functions that run inside the browser. Each is sent as text, so it can use nothing from outside itself.

/** In the host: sends request.json. Through Playwright, a large one would take seconds and litter the heap. */
export async function timedAsk(seconds) {
  const request = await (await fetch("request.json", { cache: "no-store" })).json();
  for (const key of ["file", "estimates"]) {
    if (request[key]) request[key] = { name: request[key].name, bytes: new TextEncoder().encode(request[key].text) };
  }
  const began = performance.now();
  const { report, message } = await window.ask(request, seconds);
  const elapsed = (performance.now() - began) / 1000;
  window.received.length = 0;
  if (!report) throw new Error(message);
  const { returns, curve, band, noise, learning, link } = report;
  return JSON.stringify({ seconds: elapsed, returns, curve, band, noise, learning, link });
}

/**
 * Sweeps a slider to and fro, and gives the milliseconds from each move until the verdict is current and laid out.
 * The verdict is current when its `attribute` has changed and it is not busy. Gives null if there is no such slider.
 */
export async function drag({ selector, attribute, moves, seconds = Infinity, paced = true }) {
  const SWEEP = 40;
  const slider = () => document.querySelector(`${selector}:enabled`);
  const verdict = () => document.querySelector("#verdict");
  if (!slider()) return null;
  const [low, high] = [Number(slider().min), Number(slider().max)];

  const updated = (before) =>
    new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`The verdict did not follow ${selector}.`)), 30_000);
      const observer = new MutationObserver(() => {
        const now = verdict();
        if (now?.getAttribute("aria-busy") !== "false" || now.getAttribute(attribute) === before) return;
        observer.disconnect();
        clearTimeout(timer);
        resolve();
      });
      observer.observe(document.body, { subtree: true, childList: true, attributeFilter: [attribute, "aria-busy"] });
    });
  const nextTask = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(port1.close());
      port2.postMessage(null);
    });

  const times = [];
  const deadline = performance.now() + seconds * 1000;
  for (let move = 0; move < moves && performance.now() < deadline; move++) {
    if (paced) await new Promise(requestAnimationFrame);
    await nextTask();
    const input = slider();
    const previous = input.value;
    const share = Math.abs((move % (2 * SWEEP)) / SWEEP - 1);
    input.value = low + (high - low) * (0.05 + 0.9 * share);
    if (input.value === previous) continue;

    const done = updated(verdict().getAttribute(attribute));
    const began = performance.now();
    input.dispatchEvent(new Event("input", { bubbles: true }));
    await done;
    document.body.getBoundingClientRect();
    times.push(performance.now() - began);
  }
  slider().dispatchEvent(new Event("change", { bubbles: true }));
  return times;
}

/** Defines `takeLongestBlock()`: the longest wait of a fast timer since the last call, in milliseconds. */
export function watchBlocks() {
  let last = performance.now();
  let longest = 0;
  const beat = () => {
    const now = performance.now();
    longest = Math.max(longest, now - last);
    last = now;
  };
  setInterval(beat, 4);
  window.takeLongestBlock = () => {
    beat();
    const taken = longest;
    longest = 0;
    return taken;
  };
}

/** Before the page loads: defines `firstSight`, the milliseconds from navigation to the end of the first frame with `selector`. */
export function watchFor(selector) {
  window.firstSight = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector(selector)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    });
    observer.observe(document, { subtree: true, childList: true });
  });
}

export function spin(milliseconds) {
  const end = performance.now() + milliseconds;
  while (performance.now() < end);
}

/** Presses the control with this name, or types `text` into it, and gives the milliseconds until the result is whole. */
export async function timedClick({ name, text, then, done, region = "main" }) {
  const frame = () => new Promise(requestAnimationFrame);
  const control = (wanted) =>
    [...document.querySelectorAll("button, input")].find((one) => (one.ariaLabel ?? one.textContent) === wanted);
  const began = performance.now();
  if (text) {
    control(name).value = text;
    control(name).dispatchEvent(new InputEvent("input", { bubbles: true }));
    await Promise.resolve();
    control(name).dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  } else control(name).click();
  await frame();
  if (then) control(then).click();
  while (!document.querySelector(done) || document.querySelector(`${region}[aria-busy=true], ${region} [aria-busy=true]`)) {
    if (performance.now() - began > 120_000) throw new Error(`${name} did not finish.`);
    await frame();
  }
  return performance.now() - began;
}

/** An input outside the app, to hold a file until the timing begins. */
export function fileInput() {
  return document.body.appendChild(Object.assign(document.createElement("input"), { type: "file", hidden: true }));
}

/** With the Open dialog showing: chooses the file that `holder` has, opens it as soon as that is offered, and gives the seconds to its verdict. */
export async function timedOpen(holder) {
  const frame = () => new Promise(requestAnimationFrame);
  const input = document.querySelector("dialog input[type=file]");
  const button = () => [...document.querySelectorAll("dialog button")].find((one) => one.textContent === "Open this model");
  input.files = holder.files;
  const began = performance.now();
  input.dispatchEvent(new Event("change", { bubbles: true }));
  while (!button() || button().ariaDisabled) await frame();
  button().click();
  do await frame();
  while (document.querySelector("dialog") || !document.querySelector("#verdict[aria-busy=false]"));
  return (performance.now() - began) / 1000;
}

/** In the host: sends a file of `count` lines between `head` and `tail`, and gives the seconds to its refusal. */
export async function timedRefusal({ head, line, tail, count }) {
  const lines = line.includes("#") ? Array.from({ length: count }, (_, index) => line.replace("#", index)).join("") : line.repeat(count);
  const file = { name: "large", bytes: new TextEncoder().encode(head + lines + tail) };
  const began = performance.now();
  const { message } = await window.ask({ file, gamma: 0.9 }, 120);
  if (!message?.includes("The limit is")) throw new Error(`The answer was: ${message}`);
  return (performance.now() - began) / 1000;
}
