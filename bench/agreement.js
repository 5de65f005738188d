// Checks the page's answers against the script's. Each function gives a list of faults.

// Relative to the largest return of the model.
const TOLERANCE = 1e-8;
// The two sides draw different noise. This many standard errors apart does not happen by chance.
const STANDARD_ERRORS = 6;

const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
const rounding = (baseline) => TOLERANCE * Math.max(...Object.values(baseline.returns).map(Math.abs));

function compare(what, expected, found, allowed) {
  return Math.abs(expected - found) <= allowed ? [] : [`${what}: the script ${expected}, the page ${found}`];
}

export function returnFaults(baseline, { returns }) {
  return Object.entries(baseline.returns).flatMap(([policy, expected]) =>
    compare(`${policy} return`, expected, returns[policy], rounding(baseline)),
  );
}

export function curveFaults(baseline, answer) {
  const faults = baseline.probes.flatMap(([magnitude, expected]) => {
    const found = answer.curve.findLast(([begins]) => begins <= magnitude)?.[1];
    return compare(`curve at ${magnitude}`, expected, found, rounding(baseline));
  });
  return [...returnFaults(baseline, answer), ...faults.slice(0, 3)];
}

export function noiseFaults(baseline, answer) {
  const { samples, returns } = baseline;
  const weight = 1 / samples.length + 1 / answer.noise.trials;
  // `span` allows for outcomes too rare to be in the smaller sample.
  const compareMeans = (what, values, found, span) => {
    const expected = mean(values);
    const variance = mean(values.map((value) => (value - expected) ** 2));
    return compare(what, expected, found, STANDARD_ERRORS * (Math.sqrt(variance * weight) + 2 * span * weight));
  };
  const better = samples.map((sample) => Number(sample > returns.reference + rounding(baseline)));
  const span = returns.optimal - samples.reduce((a, b) => Math.min(a, b));
  return [
    ...returnFaults(baseline, answer),
    ...compareMeans("mean noisy return", samples, answer.noise.mean, span),
    ...compareMeans("chance of a better return", better, answer.noise.better, 1),
  ];
}
