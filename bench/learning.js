// Times training through messages, against a numba loop, and checks that the two learn alike.

import { atLeast, figure, geometricMean, row, table } from "./tables.js";

const MODELS = ["frozen-lake-64", "taxi-500", "grid-484", "sparse-1000", "dense-200"].map((name) => ({ name, gamma: 0.95 }));
/** Enough that the message and the workers' start count for little, although nothing is subtracted. */
const MORE_RUNS = 4;
const MOST_STANDARD_ERRORS = 5;

function meanAndVariance(numbers) {
  const mean = numbers.reduce((sum, number) => sum + number) / numbers.length;
  const squares = numbers.reduce((sum, number) => sum + (number - mean) ** 2, 0);
  return [mean, squares / (numbers.length - 1) / numbers.length];
}

function differ(ours, theirs) {
  const [[ourMean, ourVariance], [theirMean, theirVariance]] = [ours, theirs].map(meanAndVariance);
  return Math.abs(ourMean - theirMean) > MOST_STANDARD_ERRORS * Math.sqrt(ourVariance + theirVariance) + 1e-9;
}

export async function learning(run) {
  table(
    "Learning",
    "Nanoseconds for one step, on one core. The page also evaluates each run's last policy. Target: 2× numba.",
    ["Model", "Agent", "numba", "Page", "Ratio"],
  );
  const ratios = [];
  await run.each(MODELS, async (model, scenario) => {
    const { settings, agents } = await run.python.ask("learning", model);
    await run.on(1, async (app) => {
      for (const [agent, theirs] of Object.entries(agents)) {
        await app.show({ ...scenario, learning: { ...settings, agent, runs: MORE_RUNS * settings.runs, checkpoints: 1 } });
        await app.idle();
        const { seconds, learning } = await app.ask({ parts: ["learning"], omit: ["scenario", "states"] });
        if (differ(learning.believed.flat(), theirs.believed)) run.fault(model, [`${agent} learns other values`]);
        const each = seconds / learning.steps;
        ratios.push(theirs.seconds / each);
        row(model.name, agent, figure(theirs.seconds * 1e9), figure(each * 1e9), atLeast(2, ratios.at(-1)));
      }
    });
  });
  if (ratios.length) row("Geometric mean", "", "", "", atLeast(2, geometricMean(ratios)));
}
