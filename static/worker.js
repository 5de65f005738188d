// Both ends of a worker: bytes in, `answer(bytes)` out, in order.

import { Solver, initSync } from "flippoint-wasm";

/**
 * Makes the function that starts workers. It throws where the browser allows none.
 * @param {string} script The text of the page's script.
 * @param {WebAssembly.Module} module
 * @returns {() => Worker}
 */
export function workerStarter(script, module) {
  /** @type {string | undefined} */
  let url;
  return () => {
    // A classic worker from a blob is the one kind that starts from file:// and in a sandboxed frame.
    url ??= URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    const worker = new Worker(url);
    worker.postMessage(module);
    return worker;
  };
}

/** Runs in the worker. Nothing here is asynchronous, so every failure reaches the page as an `error` event. */
export function answerRequests() {
  self.onmessageerror = () => {
    throw new Error("The worker could not read a message from the page.");
  };
  self.onmessage = (/** @type {MessageEvent<WebAssembly.Module>} */ first) => {
    initSync({ module: first.data });
    const solver = new Solver();
    self.onmessage = (/** @type {MessageEvent<Uint8Array>} */ request) => {
      const reply = solver.answer(request.data);
      self.postMessage(reply, { transfer: [reply.buffer] });
    };
  };
}
