// The results as Markdown.

export const figure = (number) => number.toLocaleString("en-US", { maximumSignificantDigits: 3 });

/** A figure with its unit, in bold if it misses its target. */
const judged = (number, unit, met) => (met ? `${figure(number)}${unit}` : `**${figure(number)}${unit}**`);
export const atLeast = (target, number, unit = "×") => judged(number, unit, number >= target);
export const atMost = (target, number, unit) => judged(number, ` ${unit}`, number <= target);

export function geometricMean(numbers) {
  return Math.exp(numbers.reduce((sum, number) => sum + Math.log(number), 0) / numbers.length);
}

export function percentile(share, numbers) {
  return numbers.toSorted((a, b) => a - b)[Math.ceil(share * numbers.length) - 1];
}

export function row(...cells) {
  console.log(`| ${cells.join(" | ")} |`);
}

/** Starts a table. Its rows follow as they are measured. */
export function table(title, note, columns) {
  console.log(`\n### ${title}\n\n${note}\n`);
  row(...columns);
  row(...columns.map((_, index) => (index ? "--:" : "---")));
}
