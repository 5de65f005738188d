// The running bench/baseline.py, which draws the models and times the scripts.

import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ROOT } from "../e2e/browser.js";

/** Gives `ask(task, {name, gamma})`, to be called one request at a time, and `close()`. */
export function startPython(seed) {
  const env = { ...process.env };
  // Where these are set, they hold NumPy to a slower kernel than it would choose.
  delete env.OPENBLAS_CORETYPE;
  delete env.OPENBLAS_L2_SIZE;
  const python = join(ROOT, ".tools/bench/bin/python");
  const child = spawn(python, [join(ROOT, "bench/baseline.py")], { env, stdio: ["pipe", "pipe", "inherit"] });
  // If it has stopped, `ask` says so.
  child.stdin.on("error", () => {});
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    async ask(task, model) {
      child.stdin.write(`${JSON.stringify({ task, seed, ...model })}\n`);
      const { value, done } = await answers.next();
      if (done) throw new Error("bench/baseline.py stopped.");
      return JSON.parse(value);
    },
    close: () => child.stdin.end(),
  };
}
