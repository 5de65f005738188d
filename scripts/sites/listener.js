// Starts a program that listens on a free loopback port.

import { spawn } from "node:child_process";

/** Gives its address, once it has printed that, and a way to stop it. */
export function startListener(program, args) {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "ignore"] });
  let printed = "";
  return new Promise((resolve, reject) => {
    child.on("error", reject).on("exit", () => reject(new Error(`${program} stopped: ${printed}`)));
    child.stdout.on("data", (text) => {
      const port = /127\.0\.0\.1:(\d+)\D/.exec((printed += text))?.[1];
      if (port) resolve({ url: `http://127.0.0.1:${port}/`, stop: () => child.kill() });
    });
  });
}
