// Unpacks the inline WebAssembly, gives the app what only JavaScript can provide, and starts it.

import instantiate, { page } from "flippoint-wasm";
import { XzReadableStream } from "xz-decompress";
import { BLOCKED, CRASHED, DAMAGED, TOO_OLD, showFailure } from "./failure.js";
import { trackPartInView } from "./in-view.js";
import { recordPage, savedAddress } from "./page-source.js";
import { keepEntryThroughReload } from "./reload.js";
import { keepForRescue } from "./rescue.js";
import * as storage from "./storage.js";
import { join } from "./streams.js";
import { workerStarter } from "./worker.js";

/* global EMBED_SCRIPT */

const EMPTY_MODULE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
// A type section that declares one function with a v128 result.
const SIMD_SECTION = [1, 5, 1, 0x60, 0, 1, 0x7b];

/** Starts the app, or says why it cannot start. */
export async function boot() {
  // Each step names what a failure in it would mean.
  let explanation = BLOCKED;
  try {
    new WebAssembly.Module(new Uint8Array(EMPTY_MODULE));

    explanation = TOO_OLD;
    new WebAssembly.Module(new Uint8Array([...EMPTY_MODULE, ...SIMD_SECTION]));

    explanation = DAMAGED;
    const pageSource = recordPage();
    const script = part("page-script").textContent;
    const packedNotices = part("page-notices").textContent;
    const bytes = join(await unpack(part("page-wasm").textContent));

    // The checksum held, so a module that does not compile uses something that this browser lacks.
    explanation = TOO_OLD;
    const module = await WebAssembly.compile(bytes);

    explanation = CRASHED;
    await instantiate({ module_or_path: module });
    globalThis.flipPoint = {
      startWorker: workerStarter(script, module),
      pageSource,
      embedScript: EMBED_SCRIPT,
      savedAddress: savedAddress(),
      notices: async () => new TextDecoder().decode(await unpack(packedNotices)),
      storage,
      keepForRescue,
      fail: (message) => showFailure(CRASHED, message),
    };
    addEventListener("error", (event) => reportTrap(event.error));
    addEventListener("unhandledrejection", (event) => reportTrap(event.reason));
    part("app").replaceChildren();
    trackPartInView();
    keepEntryThroughReload();
    page();
  } catch (error) {
    showFailure(explanation, error);
  }
}

/**
 * Running out of memory traps without calling Rust's panic hook.
 * @param {unknown} error
 */
function reportTrap(error) {
  if (error instanceof WebAssembly.RuntimeError) showFailure(CRASHED, error);
}

/** @param {string} id */
function part(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no element "${id}".`);
  return element;
}

/**
 * Decodes xz in base64. It fails if the text is cut short or its checksum is wrong.
 * @param {string} base64
 */
async function unpack(base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
  const source = new ReadableStream({
    start(controller) {
      controller.enqueue(packed);
      controller.close();
    },
  });
  return new Response(new XzReadableStream(source)).arrayBuffer();
}
