// What the benchmark needs from the operating system. Pinning and memory figures need Linux.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { availableParallelism, cpus, totalmem, type } from "node:os";

export const LINUX = process.platform === "linux";
export const CORES = availableParallelism();

function status(pid, key) {
  return new RegExp(`^${key}:\\s*(\\S+)`, "m").exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1];
}

/** Expands a list such as "0-2,5". */
function expand(list) {
  return list.split(",").flatMap((range) => {
    const [first, last = first] = range.split("-").map(Number);
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  });
}

const allowed = LINUX ? expand(status("self", "Cpus_allowed_list")) : [];

/** Calls `start` so that the processes it starts, and theirs, stay on `count` cores. */
export async function onCores(count, start) {
  const pin = (cores) => LINUX && execFileSync("taskset", ["-cp", cores.join(","), String(process.pid)]);
  pin(allowed.slice(-count));
  try {
    return await start();
  } finally {
    pin(allowed);
  }
}

/** The memory that a process holds for itself, without the program files that it shares. */
export function privateMegabytes(pid) {
  return (Number(status(pid, "RssAnon")) * 1024) / 1e6;
}

export function hardware() {
  const pinning = LINUX ? "" : ", processes not pinned";
  return `${cpus()[0].model.trim()}, ${CORES} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()}${pinning}`;
}
