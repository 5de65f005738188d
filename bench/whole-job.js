// Times the whole job, from a model to its four returns, through each interface, against the fastest script in Python.

import { returnFaults } from "./agreement.js";
import { atLeast, figure, geometricMean, row, table } from "./tables.js";

const NAMES = ["frozen-lake-64", "taxi-500", "grid-2025", "grid-10000", "sparse-1000", "sparse-10000", "dense-200", "car-rental-441"];
const MODELS = NAMES.flatMap((name) => [0.95, 0.999].map((gamma) => ({ name, gamma })));

export async function whole(run) {
  table(
    "The whole job",
    "Milliseconds on one core, and in brackets the script's time over ours. Targets: 2× as a geometric mean, and from a " +
      "file on the page 1× on every model.",
    ["Model", "γ", "Script, from a file", "Message", "Open", "Package", "Script, from arrays", "Package"],
  );
  const ratios = [];
  await run.each(MODELS, async (model, scenario) => {
    const peer = await run.python.ask("whole", model);
    if (peer.fault) throw new Error(peer.fault);
    const file = { name: "scenario.json", text: JSON.stringify(scenario) };
    // The page has finished starting, as Python has finished its imports. It has not met a file yet.
    const answer = await run.on(1, async (app) => {
      await app.idle();
      return app.ask({ file, omit: ["scenario", "states"] });
    });
    run.fault(model, returnFaults(peer, answer));
    const opening = await run.on(1, async (app) => {
      const open = await app.prepareToOpen(file.text);
      await app.idle();
      return open();
    });
    const script = peer.reading + peer.solving;
    const ours = [answer.seconds, opening, peer.fromFile, peer.fromArrays];
    ratios.push(ours.map((seconds, place) => (place < 3 ? script : peer.solving) / seconds));
    const [message, open, load, arrays] = ours.map(
      (seconds, place) => `${figure(1000 * seconds)} (${atLeast(1, ratios.at(-1)[place])})`,
    );
    row(model.name, model.gamma, figure(1000 * script), message, open, load, `${figure(1000 * peer.solving)} (${peer.form})`, arrays);
  });
  if (!ratios.length) return;
  const [message, open, load, arrays] = ratios[0].map((_, place) => atLeast(2, geometricMean(ratios.map((own) => own[place]))));
  row("Geometric mean", "", "", message, open, load, "", arrays);
}
