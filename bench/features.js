// Times each remaining feature, through messages and through the page, on a small and a large model. Two cores.

import { timedClick, watchBlocks } from "./in-page.js";
import { figure, row, table } from "./tables.js";

const MODELS = ["grid-64", "grid-2500", "sparse-10000"].map((name) => ({ name, gamma: 0.95 }));

const states = (scenario) => Object.keys(scenario.perturbation);
const csv = (name, head, rows) => ({ name, text: [head, ...rows.map((cells) => cells.map((cell) => cell ?? "end"))].join("\n") });
const omit = ["scenario", "states"];
const asFile = (scenario) => ({ file: { name: "scenario.json", text: JSON.stringify(scenario) }, omit });
const withEstimator = (estimator) => (scenario) => asFile({ ...scenario, estimator: estimator(scenario) });

/** Each gives a request, which is timed in a fresh page. */
const MESSAGES = {
  "Audit an object, with the whole report": (scenario) => ({ scenario }),
  "Audit a file, with `omit`": asFile,
  "… with its link": (scenario) => ({ ...asFile(scenario), parts: ["link"] }),
  "… from CSV": ({ transitions, gamma }) => ({ gamma, omit, file: csv("model.csv", "state,action,next,probability,reward", transitions) }),
  "… with a Q table": (scenario) => {
    const rows = Object.entries(scenario.perturbation).map(([state, values]) => [state, ...Object.values(values)]);
    return { ...asFile(scenario), estimates: csv("q.csv", "state,a0,a1,a2,a3", rows) };
  },
  "… with 100 sweeps": withEstimator(() => ({ kind: "sweeps", sweeps: 100 })),
  "… with 20 features": withEstimator((scenario) => {
    const features = states(scenario).map((state, index) => [state, Array.from({ length: 20 }, (_, k) => Math.cos(k * index))]);
    return { kind: "features", features: Object.fromEntries(features) };
  }),
  "… with 5 rollouts": withEstimator(() => ({ kind: "rollouts", episodes: 5 })),
};

/** Each is clicked in turn on one page, and timed until `done` is there and nothing in `region` is busy. */
const CLICKS = [
  ["Why it holds tab", { name: "Why it holds", done: ".theorem" }],
  ["Iterate tab", { name: "Iterate", done: ".ending" }],
  ["Learn tab, 30 runs", { name: "Learn", done: ".update" }],
  ["Model tab", { name: "Model", done: ".rows" }],
  ["Edit a reward", { name: "Reward, row 1", text: "7", done: ".rows" }],
  ["Perturb tab", { name: "Perturb", done: "#return-plot", region: "#verdict" }],
  ["Open the details", { name: "Details: band, bound, thresholds, tables", done: ".sheet", region: "#verdict" }],
  ["Export a table as CSV", { name: "Export the table: Action values", then: "Show text: CSV", done: "dialog textarea", region: "dialog" }],
  [null, { name: "Close", done: "#verdict", region: "#verdict" }],
  ["Find a counterexample", { name: "Find the smallest harmful error", done: ".found:not(:empty, :has(.pending))", region: "#verdict" }],
  ["Undo", { name: "Undo", done: "#verdict", region: "#verdict" }],
];

export async function features(run) {
  const columns = new Map();
  await run.each(MODELS, async ({ name }, scenario) => {
    const cells = [];
    columns.set(name, cells);
    for (const request of Object.values(MESSAGES)) {
      cells.push(figure(1000 * (await run.on(2, (app) => app.ask(request(scenario)))).seconds));
    }
    await (await run.browser(2)).withOwnPage(async (app) => {
      const open = await app.prepareToOpen(JSON.stringify(scenario));
      await open();
      await app.frame.evaluate(watchBlocks);
      for (const [label, click] of CLICKS) {
        const milliseconds = await app.frame.evaluate(timedClick, click);
        const block = await app.frame.evaluate(() => window.takeLongestBlock());
        if (label) cells.push(`${figure(milliseconds)} (${figure(Math.round(block))})`);
      }
    });
  });
  table("Other features", "Milliseconds to the complete result, and in brackets the longest block of the page.", ["Feature", ...columns.keys()]);
  const labels = [...Object.keys(MESSAGES), ...CLICKS.map(([label]) => label).filter(Boolean)];
  labels.forEach((label, index) => row(label, ...[...columns.values()].map((cells) => cells[index] ?? "failed")));
}
