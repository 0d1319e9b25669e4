/** Divergence as text and as JSON. It is always worded as a hint. */

import { clip } from "#core/wording";
import type { Graph } from "#graph/graph";
import type { Definition } from "#graph/unit";
import { type Divergence, findDivergences } from "./find.ts";

const SHOWN_PEERS = 3;
const MAX_NAME_LENGTH = 80;

type Display = (file: string) => string;

function nameOf(definition: Definition): string {
  return clip(definition.qualifiedName, MAX_NAME_LENGTH);
}

/** Those in the same file first, since they are the easiest to compare with. */
function nearestPeers({ subject, pattern }: Divergence): Definition[] {
  const distance = ({ unit }: Definition): number =>
    Number(unit !== subject.unit) + Number(unit.folder !== subject.unit.folder);
  return pattern.followers.toSorted((left, right) => distance(left) - distance(right)).slice(0, SHOWN_PEERS);
}

export function divergenceSentence({ subject, pattern }: Divergence): string {
  const { trigger, expected, followers, others } = pattern;
  const count = `${followers.length} of its ${followers.length + others.length} callers call both`;
  return `${nameOf(subject)} calls ${nameOf(trigger)} but not ${nameOf(expected)}; ${count}`;
}

export function peersPhrase(divergence: Divergence, display: Display): string {
  const peers = nearestPeers(divergence);
  return peers.map((peer) => `${nameOf(peer)} ${display(peer.unit.file)}:${peer.symbol.nameLine}`).join(", ");
}

export function divergenceLine(divergence: Divergence, display: Display): string {
  return `${display(divergence.subject.unit.file)}:${divergence.line} ${divergenceSentence(divergence)}`;
}

/** For the deep preview: one line a finding, strongest first, with no heading or indentation. */
export function divergenceLines(graph: Graph, display: Display): string[] {
  return findDivergences(graph).map((divergence) => divergenceLine(divergence, display));
}

export function divergenceJson(divergence: Divergence, display: Display): Record<string, unknown> {
  const { subject, line, pattern } = divergence;
  const place = (definition: Definition): Record<string, unknown> => ({
    file: display(definition.unit.file),
    line: definition.symbol.nameLine,
    name: definition.qualifiedName,
  });
  return {
    ...place(subject),
    line,
    calls: place(pattern.trigger),
    missing: place(pattern.expected),
    callers: pattern.followers.length + pattern.others.length,
    callers_with_both: pattern.followers.length,
    peers: nearestPeers(divergence).map(place),
  };
}
