// The licence notices of everything that is compiled into the page or the wheel, as plain text.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

/** @typedef {{ name: string, details: string, texts: string[] }} Work */

const LICENCE_FILE = /^(licen[cs]e|unlicense|copying|copyright|notice)/i;
const RULE = "-".repeat(72);

const run = (program, ...options) => execFileSync(program, options, { encoding: "utf8", maxBuffer: Infinity }).trim();
const withoutEmail = (text) => text.replace(/ <.*?>/g, "");
const sysroot = run("rustc", "--print", "sysroot");
const rustDocs = join(sysroot, "share/doc/rust");

/** The text of a file, or of each file in a folder. */
function textsAt(path) {
  if (!statSync(path).isDirectory()) return [readFileSync(path, "utf8")];
  return readdirSync(path).flatMap((name) => textsAt(join(path, name)));
}

/** The standard text of each licence in an SPDX expression, where Rust's documentation has it. */
function standardTexts(expression) {
  const paths = expression.split(/[\s()/]+/).map((id) => join(rustDocs, "licenses", `${id}.txt`));
  return paths.filter(existsSync).flatMap(textsAt);
}

/** @returns {Work} */
function crate({ name, version, license, authors, repository, manifest_path }) {
  const folder = dirname(manifest_path);
  const files = readdirSync(folder).filter((file) => LICENCE_FILE.test(file));
  const texts = files.flatMap((file) => textsAt(join(folder, file)));
  // Some crates name a licence and leave its text out.
  if (!files.some((file) => /licen[cs]e|copying/i.test(file))) texts.push(...standardTexts(license ?? ""));
  if (!texts.length) throw new Error(`Found no licence text for the crate ${name} (${license}).`);

  const people = authors.map(withoutEmail).join(", ");
  const details = [license && `Licence: ${license}`, people && `Authors: ${people}`, repository];
  return { name: `${name} ${version}`, details: details.filter(Boolean).join("\n"), texts };
}

/** The crates that are linked into `product`, which leaves out macros, build scripts and tests. */
function crates(product, target) {
  const options = [`--package=${product}`, `--target=${target}`, "--edges=normal,no-proc-macro", "--prefix=none"];
  const tree = run("cargo", "tree", "--quiet", ...options);
  const linked = new Set(tree.match(/^\S+ \S+/gm));
  const metadata = run("cargo", "metadata", "--quiet", "--format-version=1", `--filter-platform=${target}`);
  const { packages } = JSON.parse(metadata);
  return packages.filter(({ name, version, source }) => source && linked.has(`${name} v${version}`)).map(crate);
}

/** The text of some of Rust's own HTML, without its indents and runs of blank lines. */
function plainText(html) {
  return html
    .replace(/<[^>]*>/g, "")
    .replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(code))
    .replace(/^[ \t]+/gm, "")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

/**
 * Rust's standard library, and those of its own dependencies that it has on this target.
 * @returns {Work[]}
 */
function standardLibrary(target) {
  const html = readFileSync(join(rustDocs, "COPYRIGHT-library.html"), "utf8");
  const inTree = plainText(/id="in-tree-files">.*?<\/p>(.*?)<h2/s.exec(html)[1]).replace(/\n\n(?!File)/g, "\n");
  const library = { name: "The Rust standard library", details: inTree, texts: standardTexts(inTree) };

  const built = readdirSync(join(sysroot, "lib/rustlib", target, "lib"));
  const dependencies = html
    .split("<h3>")
    .map((section) => /^\W*([\w-]+?)-(\d+\.[^<]*)<\/h3>(.*)/s.exec(section))
    .filter((match) => match && built.some((file) => file.startsWith(`lib${match[1].replaceAll("-", "_")}-`)))
    .map(([, name, version, section]) => ({
      name: `${name} ${version} (in the standard library)`,
      details: withoutEmail(plainText(section.split("<p><b>Notices")[0])).replace(/\n+/g, "\n"),
      texts: Array.from(section.matchAll(/<pre>(.*?)<\/pre>/gs), ([, text]) => plainText(text)),
    }));
  return [library, ...dependencies];
}

/**
 * The one npm package in the page's script. It has no licence file, and credits others in its opening comment.
 * @returns {Work}
 */
function xzDecoder() {
  const folder = "node_modules/xz-decompress";
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const credits = readFileSync(join(folder, "dist/package/xz-decompress.js"), "utf8").split("*/")[0];
  const details = [`Licence: ${license}`, `Authors: ${withoutEmail(author)}`, ...credits.match(/(?<=^ \* ).+/gm)];
  return { name: `${name} ${version}`, details: details.join("\n"), texts: standardTexts(license) };
}

export function pageNotices() {
  const target = "wasm32-unknown-unknown";
  return notices("page", [...crates("flippoint", target), ...standardLibrary(target), xzDecoder()]);
}

/** For the native library. The page in the wheel carries its own. */
export function wheelNotices() {
  const target = run("rustc", "--print", "host-tuple");
  return notices("package", [...crates("flippoint-python", target), ...standardLibrary(target)]);
}

/**
 * Lists each work, and then each distinct licence text under the names of the works that use it.
 * @param {string} holder
 * @param {Work[]} others
 */
function notices(holder, others) {
  const works = [{ name: "Flip Point", details: "Licence: MIT", texts: textsAt("LICENSE") }, ...others];

  const licences = new Map();
  for (const { name, texts } of works) {
    for (const text of texts) {
      const words = text.trim().replace(/\s+/g, " ");
      if (!licences.has(words)) licences.set(words, { text: text.replaceAll("\r", "").trim(), names: new Set() });
      licences.get(words).names.add(name);
    }
  }

  return [
    `This ${holder} contains the works listed here. The texts of their licences follow the list.`,
    ...works.map(({ name, details }) => `${name}\n${details}`),
    ...Array.from(licences.values(), ({ text, names }) => `${RULE}\n${[...names].join(", ")}\n${RULE}\n\n${text}`),
  ].join("\n\n");
}
