// Times the refusal of files that are just past a limit.

import { timedRefusal } from "./in-page.js";
import { atMost, row, table } from "./tables.js";

const JSON_FILE = { head: '{"version":1,"gamma":0.9,"transitions":[', tail: '["s","a",null,1,0]]}' };
const CSV_FILE = { head: "state,action,next,probability,reward\n", tail: "s,a,end,1,0\n" };
const FILES = {
  "10,001 states in JSON": { ...JSON_FILE, line: '["s#","a",null,1,0],', count: 10_000 },
  "10,001 states in CSV": { ...CSV_FILE, line: "s#,a,end,1,0\n", count: 10_000 },
  "4,000,001 rows in JSON": { ...JSON_FILE, line: '["s","a",null,0,0],', count: 4_000_000 },
  "4,000,001 rows in CSV": { ...CSV_FILE, line: "s,a,end,0,0\n", count: 4_000_000 },
  "257 MB": { ...JSON_FILE, line: " ", count: 257 << 20 },
};

export async function limits(run) {
  table("Past a limit", "From sending a file by message to its refusal. Target: 1 s.", ["File", "Time"]);
  for (const [name, file] of Object.entries(FILES)) {
    const seconds = await run.on(2, async (app) => {
      await app.idle();
      return app.page.evaluate(timedRefusal, file);
    });
    row(name, atMost(1, seconds, "s"));
  }
}
