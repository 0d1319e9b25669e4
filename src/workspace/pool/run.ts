/** The items of one `Pool.run`, and which of them still need a process. */

import type { Task } from "#core/task";
import type { BatchOutcome } from "./child.ts";
import type { BatchRequest, Job, Loss } from "./job.ts";

export interface RunOptions<Item, Result> {
  task: Task;
  onResult(result: Result, item: Item): void;
  onLoss(loss: Loss, item: Item): void;
  /** The most items that a process gets at once. Raise it for items that take microseconds. */
  batchSize?: number;
  /** Once this is true, no more items are handed out, and those that are left get neither callback. */
  hasEnough?(): boolean;
}

const DEFAULT_BATCH_SIZE = 32;

export class Run<Shared, Item, Result> {
  readonly job: Job<Shared, Item, Result>;
  readonly options: RunOptions<Item, Result>;
  private readonly shared: Shared;
  /** Reversed, so that taking the next items is cheap. */
  private readonly waiting: Item[];
  /** Items of a batch that took its process down. They go out one at a time, which shows the guilty one. */
  private readonly suspects: Item[] = [];
  private readonly total: number;
  private readonly inFlight = new Set<Item[]>();
  private settled = 0;

  constructor(
    job: Job<Shared, Item, Result>,
    shared: Shared,
    items: readonly Item[],
    options: RunOptions<Item, Result>,
  ) {
    this.job = job;
    this.shared = shared;
    this.options = options;
    this.waiting = items.toReversed();
    this.total = items.length;
  }

  get hasWork(): boolean {
    return this.waiting.length + this.suspects.length > 0 && !this.options.hasEnough?.();
  }

  get isUnserved(): boolean {
    return this.inFlight.size === 0;
  }

  get isDone(): boolean {
    return this.isUnserved && !this.hasWork;
  }

  /** Batches shrink toward the end, so that all processes finish together. */
  take(processes: number): BatchRequest & { items: Item[] } {
    const share = Math.ceil(this.waiting.length / (processes * 2));
    const size = Math.min(share, this.options.batchSize ?? DEFAULT_BATCH_SIZE);
    const items = this.suspects.length > 0 ? this.suspects.splice(0, 1) : this.waiting.splice(-size).reverse();
    this.inFlight.add(items);
    return { job: this.job.name, shared: this.shared, items };
  }

  accept(items: Item[], outcome: BatchOutcome): void {
    if (!this.inFlight.delete(items)) {
      return;
    }
    if (typeof outcome === "string") {
      if (items.length > 1) {
        this.suspects.push(...items);
      } else {
        this.lose(outcome, items);
      }
    } else {
      outcome.results.forEach((result, position) => {
        this.options.onResult(result as Result, items[position] as Item);
      });
      this.settled += outcome.results.length;
      const rest = items.slice(outcome.results.length);
      if (outcome.error !== undefined) {
        this.lose("crashed", rest.splice(0, 1));
      }
      this.waiting.push(...rest.reverse());
    }
    this.options.task.progress(this.settled, this.total);
  }

  /** Gives up on every item that has no result yet. */
  expire(): void {
    const batches = [...this.inFlight, this.suspects.splice(0), this.waiting.splice(0)];
    this.inFlight.clear();
    this.lose("not reached in time", batches.flat() as Item[]);
  }

  private lose(loss: Loss, items: readonly Item[]): void {
    this.settled += items.length;
    for (const item of items) {
      this.options.onLoss(loss, item);
    }
  }
}
