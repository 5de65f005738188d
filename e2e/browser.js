// Chromium and a loopback file server, shared by the tests and the benchmark.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const DIST = resolve(ROOT, process.env.DIST ?? "dist");

const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
const TYPES = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".json": "application/json" };

function findChromium() {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  const folders = process.env.PATH.split(delimiter);
  const paths = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((at) => join(at, name)),
  );
  const found = paths.find(existsSync);
  if (!found) throw new Error("No Chromium on the PATH: run scripts/setup, or set CHROMIUM.");
  return found;
}

/** Chromium with the pinned fonts and no others. `font` names a file in e2e/fonts, which sets the system font. */
export function launch(args = [], font = "dejavu-sans") {
  if (!existsSync(join(ROOT, ".tools/fonts/installed.json"))) throw new Error("No test fonts: run scripts/setup.");
  const env = { ...process.env, FONTCONFIG_FILE: join(ROOT, "e2e/fonts", `${font}.conf`) };
  return chromium.launch({ executablePath: findChromium(), args: [...QUIET, ...args], env });
}

/**
 * Serves `folder` under the path `prefix`. Text put in the returned `files` map, by name, is served ahead of it.
 * @returns {Promise<{url: string, files: Map<string, string>, close: () => void}>} `url` ends with a slash.
 */
export async function serve(folder = DIST, prefix = "/") {
  if (!existsSync(join(folder, "index.html"))) throw new Error(`No ${folder}/index.html: run scripts/build first.`);
  const files = new Map();
  const read = async (path) => {
    if (!path.startsWith(prefix)) return null;
    const name = path.slice(prefix.length) || "index.html";
    return files.get(name) ?? readFile(join(folder, name)).catch(() => null);
  };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const body = await read(pathname);
    const type = TYPES[extname(pathname) || ".html"] ?? "application/octet-stream";
    response.writeHead(body === null ? 404 : 200, { "Content-Type": type }).end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}${prefix}`, files, close };
}
