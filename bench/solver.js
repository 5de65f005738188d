// Sections that time the solver through messages: trials, the curve and the band.

import { curveFaults, noiseFaults } from "./agreement.js";
import { atLeast, atMost, figure, geometricMean, row, table } from "./tables.js";

const atBothDiscounts = (names) => names.flatMap((name) => [0.95, 0.999].map((gamma) => ({ name, gamma })));
const FROM_400_STATES = ["taxi-500", "grid-484", "grid-2025", "sparse-1000"];

const TRIALS_SECONDS = 1.2;
const MAX_TRIALS = 10_000_000;

/** Times a report with `trials` trials. The first round also warms up the workers. */
async function timeTrials(app, scenario, trials, rounds) {
  await app.show({ ...scenario, noise: { ...scenario.noise, trials } });
  await app.idle();
  const answer = await app.fastest("noise", rounds);
  if (answer.noise.trials !== trials) throw new Error(`The page ran ${answer.noise.trials} of ${trials} trials.`);
  return answer;
}

const trialsFor = (secondsEach) => Math.min(MAX_TRIALS, Math.ceil(TRIALS_SECONDS / secondsEach));

/** Starts from the count that the target speed would fill the time with, and raises it if that is too few. */
async function timeEnoughTrials(app, scenario, baselineSeconds) {
  const answer = await timeTrials(app, scenario, trialsFor(baselineSeconds / 10), 2);
  if (answer.seconds > TRIALS_SECONDS / 2) return answer;
  return timeTrials(app, scenario, trialsFor(answer.seconds / answer.noise.trials), 2);
}

export async function trials(run) {
  table(
    "Noisy trials",
    "Microseconds for one trial. Targets: 15× the script as a geometric mean, 3× on every model, and 1.7× from a second core.",
    ["Model", "γ", "Script", "One core", "Ratio", "Two cores", "Gain"],
  );
  const ratios = [];
  const gains = [];
  await run.each(atBothDiscounts(["frozen-lake-64", ...FROM_400_STATES, "dense-200"]), async (model, scenario) => {
    const baseline = await run.python.ask("trials", model);
    const one = await run.on(1, (app) => timeEnoughTrials(app, scenario, baseline.seconds));
    const count = one.noise.trials;
    const two = await run.on(2, (app) => timeTrials(app, scenario, count, 2));
    run.fault(model, noiseFaults(baseline, one));
    if (one.noise.mean !== two.noise.mean) run.fault(model, ["one core and two give different means"]);

    ratios.push((baseline.seconds * count) / one.seconds);
    gains.push(one.seconds / two.seconds);
    const each = ({ seconds }) => figure((seconds / count) * 1e6);
    const theirs = `${figure(baseline.seconds * 1e6)} (${baseline.form})`;
    row(model.name, model.gamma, theirs, each(one), atLeast(3, ratios.at(-1)), each(two), atLeast(1.7, gains.at(-1)));
  });
  if (!ratios.length) return;
  row("Geometric mean", "", "", "", atLeast(15, geometricMean(ratios)), "", atLeast(1.7, geometricMean(gains)));
}

/** Times one part of the report on one core, once the page has finished its own work on the scenario. */
function timePart(run, scenario, part, rounds) {
  return run.on(1, async (app) => {
    await app.show(scenario);
    await app.idle();
    return app.fastest(part, rounds);
  });
}

export async function curve(run) {
  table(
    "The whole curve",
    "Milliseconds on one core, against a script with one evaluation a step (timed on a sample of the steps). " +
      "Targets: 10× as a geometric mean, and 2× on every model.",
    ["Model", "γ", "Steps", "Script", "Page", "Ratio"],
  );
  const ratios = [];
  await run.each(atBothDiscounts(FROM_400_STATES), async (model, scenario) => {
    const baseline = await run.python.ask("curve", model);
    const answer = await timePart(run, scenario, "curve", 4);
    run.fault(model, curveFaults(baseline, answer));
    ratios.push(baseline.seconds / answer.seconds);
    const theirs = `${figure(baseline.seconds * 1000)} (${baseline.form})`;
    row(model.name, model.gamma, baseline.steps, theirs, figure(answer.seconds * 1000), atLeast(2, ratios.at(-1)));
  });
  if (ratios.length) row("Geometric mean", "", "", "", "", atLeast(10, geometricMean(ratios)));
}

export async function band(run) {
  table("The whole band", "One core. Targets: 1 s at 500 states and 4 s at 2,500.", ["Model", "γ", "Steps", "Time"]);
  const models = [...atBothDiscounts(["taxi-500", "grid-484", "sparse-500", "grid-2500"]), { name: "sparse-2500", gamma: 0.95 }];
  await run.each(models, async (model, scenario) => {
    const { band, seconds } = await timePart(run, scenario, "band", 1);
    const target = model.name.endsWith("2500") ? 4 : 1;
    row(model.name, model.gamma, band.worst.length + band.best.length, atMost(target, seconds, "s"));
  });
}
