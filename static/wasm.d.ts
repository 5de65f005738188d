// The boundary between the JavaScript here and the Rust in src/.

/** wasm-bindgen's output for src/lib.rs. scripts/pack.js resolves the name. */
declare module "flippoint-wasm" {
  export default function instantiate(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export function initSync(options: { module: WebAssembly.Module }): unknown;
  /** Mounts the app in `#app`. */
  export function page(): void;
  /** What a worker runs. */
  export class Solver {
    answer(request: Uint8Array): Uint8Array<ArrayBuffer>;
  }
}

/** The text of embed.js, which scripts/pack.js fills in. */
declare const EMBED_SCRIPT: string;

/** What the app may call once `page()` runs. */
declare var flipPoint: {
  /** A worker that answers each posted `Uint8Array` in order. Throws where workers are not allowed. */
  startWorker(): Worker;
  /** The HTML of this page, with `address` as its `savedAddress`. */
  pageSource(address: string): string;
  /** The text of embed.js, for a reader to download. */
  embedScript: string;
  /** The fragment that this copy was saved with, or "". */
  savedAddress: string;
  /** The licence notices of everything in this page, as plain text with line breaks. Unpacked when called. */
  notices(): Promise<string>;
  storage: typeof import("./storage.js");
  /** Takes the work to offer as a file if the page stops. */
  keepForRescue(files: string[]): void;
  /** Replaces the page with an apology, and `message` as its details. */
  fail(message: string): void;
};
