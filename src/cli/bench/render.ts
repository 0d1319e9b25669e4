/** A benchmark's report as a table. */

import { plural } from "#core/wording";
import type { Report, Timing } from "./measure.ts";

export function renderReport({ folder, files, cores, symbol, timings, peak_megabytes }: Report): string {
  const width = Math.max(...timings.map(({ name }) => name.length));
  const row = ({ name, seconds, peer, peer_seconds }: Timing): string => {
    const ratio = peer_seconds
      ? `  ${(seconds / peer_seconds).toFixed(2).padStart(6)} x ${peer} (${peer_seconds.toFixed(3)} s)`
      : "";
    return `${name.padEnd(width)} ${seconds.toFixed(3).padStart(8)} s${ratio}`;
  };
  const memory = peak_megabytes === undefined ? "not measured on this system" : `${peak_megabytes} MB`;
  return [
    `${folder}: ${plural(files, "file")}, ${plural(cores, "core")}, searching for ${symbol}`,
    ...timings.map(row),
    `peak memory with workers: ${memory}`,
  ].join("\n");
}
