// Scenarios that strain a proof, for the tests of the page and of LaTeX.

import { openPage } from "./harness.js";
import { RING, openScenario, press, settled } from "./reader.js";

export const NAMES = [
  "a_1 $x$ \\input{x} % # & | *b* <b>bold</b>",
  `"""'quotes'\nand a second line\\`,
  "état ą 状態 🙂 s₁",
  "W".repeat(60),
  "WWWW,",
];

const scenario = (keys) => ({ version: 1, gamma: 0.9, ...keys });
const farm = (estimator) =>
  scenario({ transitions: [["farm", "keep", "farm", 1, 1], ["farm", "sell", null, 1, 5]], reference: { farm: "keep" }, estimator });

/** Keeping the farm is worth 10, and each of these makes the agent sell it for 5. */
export const ESTIMATORS = {
  sweeps: farm({ kind: "sweeps", sweeps: 3 }),
  "errors in V": farm({ kind: "values", error: { farm: -6 } }),
  features: farm({ kind: "features", features: { farm: [0] } }),
  "a table": farm({ kind: "table", q: { farm: { keep: 1, sell: 2 } } }),
};

export const STRAINS = {
  "awkward names": scenario({
    title: NAMES.join(" ").replace("\n", " "),
    transitions: NAMES.flatMap((state, place) => NAMES.slice(1).map((action, index) => [state, action, NAMES[(place + index) % 5], 1, index])),
    perturbation: { [NAMES[0]]: { [NAMES[1]]: 7 } },
  }),
  "wide numbers": scenario({
    gamma: 0,
    transitions: [
      ["WWWW,", "mmmmmmm", "WWWW,", "123456789011/999999999989", -999999999999],
      ["WWWW,", "mmmmmmm", null, "876543210978/999999999989", -999999999999],
      ["WWWW,", "b", null, 1, -1.2345678e-100],
    ],
    perturbation: { "WWWW,": { mmmmmmm: 1.2345678e-100, b: -999999999999 } },
  }),
  "long fractions": { ...RING, gamma: 0.987654321, perturbation: { s3: { a0: 9 }, s4: { a1: 9 } } },
  "a grid": scenario({ gamma: 0.99, grid: { map: ["SFFF", "FHFH", "FFFH", "HFFG"], slip: "2/3", pit: 0 }, reference: "optimal", estimator: { kind: "sweeps", sweeps: 3 } }),
  "a lake with many optimal policies": scenario({
    gamma: 1,
    grid: { map: ["SFFFFFFF", "FFFFFFFF", "FFFHFFFF", "FFFFFHFF", "FFFHFFFF", "FHHFFFHF", "FHFFHFHF", "FFFHFFFG"], slip: "2/3", pit: 0 },
    reference: "optimal",
    estimator: { kind: "sweeps", sweeps: 9 },
  }),
  "a named world": scenario({ gamma: 1, world: { name: "gambler", goal: 30 }, ties: "split" }),
  "an endless loop": scenario({
    gamma: 1,
    transitions: [["a", "end", null, 1, 0], ["a", "go", "b", 1, 1], ["b", "go", "a", 1, -1]],
    reference: { a: "end", b: "go" },
    start: { a: "1/3", b: "2/3" },
    ties: "last",
  }),
};

/** A page with the proof open, for a lesson's id or a scenario. */
export async function openProof(subject, options) {
  const isLesson = typeof subject === "string";
  const page = await openPage(isLesson ? `#lesson=${subject}` : undefined, options);
  if (isLesson) await page.getByRole("tab", { name: "Perturb" }).click();
  else await openScenario(page, subject);
  await press(page, "Show the proof");
  await page.locator("dialog :is(.proof, .caution)").waitFor();
  await settled(page);
  return page;
}
