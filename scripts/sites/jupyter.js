// Runs Jupyter on a folder, which also keeps its settings and its record of trusted notebooks.

import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { startListener } from "./listener.js";

const PYTHON = process.env.SITES_PYTHON;
const OPTIONS = [
  "--no-browser",
  "--allow-root",
  "--ip=127.0.0.1",
  "--LabApp.extension_manager=readonly",
  "--LabApp.news_url=None",
  "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
];

/** A notebook's file, with one cell of code. */
export function notebookOf(source) {
  return JSON.stringify({
    nbformat: 4,
    nbformat_minor: 4,
    metadata: { kernelspec: { name: "python3", display_name: "Python", language: "python" } },
    cells: [{ cell_type: "code", source, metadata: {}, outputs: [], execution_count: null }],
  });
}

export function jupyter(cwd, ...words) {
  execFileSync(PYTHON, ["-m", "jupyter", ...words], { cwd, env: { ...process.env, HOME: cwd }, stdio: "pipe" });
}

/** Trusts `notebook`, and gives its address in a JupyterLab that lasts as long as the test `t`. */
export async function startLab(t, cwd, notebook) {
  jupyter(cwd, "trust", notebook);
  const token = randomUUID();
  const env = { ...process.env, HOME: cwd, JUPYTER_TOKEN: token };
  const lab = await startListener(PYTHON, (port) => ["-m", "jupyter", "lab", `--port=${port}`, ...OPTIONS], { cwd, env });
  t.after(lab.stop);
  return `${lab.url}lab/tree/${notebook}?token=${token}`;
}
