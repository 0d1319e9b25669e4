/**
 * Collects garbage in step with the text that has been parsed.
 *
 * oxc reserves gigabytes of address space for handing over its trees. JavaScriptCore counts that as live heap, and
 * from then on hardly ever collects by itself.
 */

import { edenGC, fullGC } from "bun:jsc";

const YOUNG_INTERVAL = 400_000;
const YOUNG_PER_FULL = 15;

export class Collector {
  private length = 0;
  private collections = 0;

  /** Call it before a text is parsed, when nothing of the last one is in use. */
  before(text: string): void {
    if (this.length > YOUNG_INTERVAL) {
      this.length = 0;
      this.collections++;
      if (this.collections % YOUNG_PER_FULL === 0) {
        fullGC();
      } else {
        edenGC();
      }
    }
    this.length += text.length;
  }
}
