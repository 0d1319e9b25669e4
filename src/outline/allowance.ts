/** Spends a token budget on entries that can each be shown at several levels of detail. */

import { estimateTokens } from "#core/tokens";

const MAX_ATTEMPTS = 8;

export class Allowance<Entry> {
  private readonly levels = new Map<Entry, { level: number; cost: number }>();
  private readonly costOf: (entry: Entry, level: number) => number;
  remaining: number;

  /** Level 0 is hidden, and free. */
  constructor(tokens: number, costOf: (entry: Entry, level: number) => number) {
    this.remaining = tokens;
    this.costOf = costOf;
  }

  levelOf(entry: Entry): number {
    return this.levels.get(entry)?.level ?? 0;
  }

  /** Raises an entry to a level, if that leaves at least `reserve` tokens. */
  raise(entry: Entry, level: number, reserve = 0): boolean {
    if (this.levelOf(entry) >= level) {
      return true;
    }
    const cost = Number.isFinite(this.remaining) ? this.costOf(entry, level) : 0;
    const increase = cost - (this.levels.get(entry)?.cost ?? 0);
    if (increase > 0 && increase > this.remaining - reserve) {
      return false;
    }
    this.remaining -= increase;
    this.levels.set(entry, { level, cost });
    return true;
  }
}

/** Headers, counts and notes depend on what was chosen, so the allowance is corrected until the whole reply fits. */
export function renderWithin(budget: number, render: (tokens: number) => string): string {
  let tokens = budget;
  let text = render(tokens);
  for (let attempt = 0; attempt < MAX_ATTEMPTS && Number.isFinite(budget) && tokens > 0; attempt++) {
    const excess = estimateTokens(text) - budget;
    if (excess <= 0) {
      break;
    }
    tokens -= excess + attempt * attempt * Math.ceil(budget / 100);
    text = render(tokens);
  }
  return text;
}
