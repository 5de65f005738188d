// Starts a program that listens on a free loopback port.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { until } from "./webdriver.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return String(port);
}

/** `args` gives its arguments for a port. Returns its address, once it answers there, and a way to stop it. */
export async function startListener(program, args, options = {}) {
  const port = await freePort();
  const child = spawn(program, args(port), { stdio: "ignore", ...options });
  await once(child, "spawn");
  const url = `http://127.0.0.1:${port}/`;
  await until(() => {
    assert.equal(child.exitCode, null, `${program} stopped`);
    return fetch(url, { redirect: "manual" }).catch(() => false);
  });
  return { url, stop: () => child.kill() };
}
