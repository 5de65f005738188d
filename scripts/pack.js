// Trunk's last step: folds the styles, the script, the licence notices and the WebAssembly into index.html, and adds
// the embed files.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build, transform } from "esbuild";
import { split } from "../static/streams.js";
import { pageNotices } from "./notices.js";

const BUDGET_BYTES = 1_000_000;
// The oldest browsers that the page supports, as in the README.
const BROWSERS = ["chrome123", "firefox128", "safari17.5"];

const stage = process.env.TRUNK_STAGING_DIR;
const release = process.env.TRUNK_PROFILE === "release";
const bindingsPath = join(stage, "flippoint.js");
const wasmPath = join(stage, "flippoint_bg.wasm");
const pagePath = join(stage, "index.html");

/** The xz decoder imports Node's streams, and uses them only where the browser's are missing. */
const withoutNodeStreams = {
  name: "without-node-streams",
  setup(builder) {
    builder.onResolve({ filter: /^stream\/web$/ }, ({ path }) => ({ path, namespace: "empty" }));
    builder.onLoad({ filter: /./, namespace: "empty" }, () => ({ contents: "" }));
  },
};

async function bundle(entry, constants = {}) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    alias: { "flippoint-wasm": bindingsPath },
    // The bindings use this only to fetch a module, and we always hand them one.
    define: { "import.meta.url": '""', ...constants },
    plugins: [withoutNodeStreams],
    bundle: true,
    format: "iife",
    minify: true,
    target: BROWSERS,
    write: false,
  });
  return outputFiles[0].text.trim();
}

async function styles() {
  const names = readdirSync("static/styles").filter((name) => name.endsWith(".css"));
  const sheets = names.sort().map(async (name) => {
    const sourcefile = join("static/styles", name);
    const options = { loader: "css", sourcefile, minify: true, target: BROWSERS, logLevel: "warning" };
    return (await transform(readFileSync(sourcefile, "utf8"), options)).code.trim();
  });
  return (await Promise.all(sheets)).join("");
}

/** The inverse of `unpack` in static/boot.js. With gzip, which browsers unpack themselves, the page would pass 1 MB. */
function pack(input) {
  const options = [release ? "--lzma2=preset=6,pb=0,lc=1,nice=128" : "-0", "--threads=1", "--check=crc32"];
  return execFileSync("xz", options, { input, maxBuffer: Infinity }).toString("base64");
}

/**
 * Servers such as Live Server put their own script before the first `</body>`, `</svg>` or `</head>`, wherever it is.
 * In the strings and patterns of JavaScript and CSS, `<\/` means the same as `</`.
 */
const hideEndTags = (code) => code.replace(/<\/(?=body|head|html|svg)/gi, "<\\/");

/** Allows the page's own script and nothing from outside. A srcdoc preview inherits it, and has the same script. */
function securityPolicy(script) {
  const hash = createHash("sha256").update(script).digest("base64");
  return [
    "default-src 'none'",
    `script-src 'sha256-${hash}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data: blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

/** Puts `text` straight after the one match of `pattern`. */
function insert(html, pattern, text) {
  const match = pattern.exec(html);
  if (!match) throw new Error(`index.html has nothing that matches ${pattern}`);
  const end = match.index + match[0].length;
  return html.slice(0, end) + text + html.slice(end);
}

const fill = (html, id, text) => insert(html, new RegExp(`id="${id}"[^>]*>`), text);

async function page(embedScript) {
  const script = hideEndTags(await bundle("static/main.js", { EMBED_SCRIPT: JSON.stringify(embedScript) }));
  // Inside a script element, this would change where the HTML parser ends it.
  if (script.includes("<!--")) throw new Error('The page script must not contain "<!--".');

  let html = readFileSync(pagePath, "utf8");
  // `trunk serve` adds a script that reloads the page over a socket, which the policy would forbid.
  const reloads = html.includes("__TRUNK_ADDRESS__");
  if (!reloads) {
    html = html.replace(/<!--.*?-->|<link data-trunk[^>]*>/gs, "").replace(/\s+/g, " ");
    html = insert(
      html,
      /id="page-policy"/,
      ` http-equiv="Content-Security-Policy" content="${securityPolicy(script)}"`,
    );
  }
  html = fill(html, "page-script", script);
  html = fill(html, "page-notices", pack(pageNotices()));
  html = fill(html, "page-wasm", pack(split(readFileSync(wasmPath))));
  return fill(html, "page-styles", hideEndTags(await styles()));
}

const embedScript = await bundle("static/embed.js");
const html = await page(embedScript);
writeFileSync(pagePath, html);
for (const inlined of [bindingsPath, wasmPath, join(stage, "snippets")])
  rmSync(inlined, { recursive: true, force: true });
writeFileSync(join(stage, "embed.js"), embedScript);
copyFileSync("static/example.html", join(stage, "example.html"));

const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} KB`;
const note = release ? `budget ${kilobytes(BUDGET_BYTES)}` : "development build";
console.log(`index.html: ${kilobytes(Buffer.byteLength(html))}, ${kilobytes(gzipSync(html).length)} gzipped (${note})`);
