/**
 * Reads a valid RE2 pattern for what lets a search skip text: literals of which every match must hold one.
 * Whatever is not understood counts as "anything", which costs speed but never a match.
 */

const MAX_NEEDLES = 64;
/** Shorter literals occur on so many lines that looking for them first gains nothing. */
const MIN_NEEDLE_LENGTH = 2;

const TOKEN = new RegExp(
  [
    String.raw`(?<quoted>\\Q[^]*?(?:\\E|$))`,
    String.raw`\\(?<escaped>[!-/:-@[-^\x60{-~ ])`,
    String.raw`(?<other>\\[pPx]\{[^}]*\}|\\[pP].|\\x..|\\\d+|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]|[.^$])`,
    String.raw`(?<flags>\(\?[a-zA-Z-]*\))`,
    String.raw`(?<open>\((?:\?P?<\w+>|\?[a-zA-Z-]*:)?)`,
    String.raw`(?<repeat>(?:[*+?]|\{\d+(?:,\d*)?\})\??)`,
    ".",
  ].join("|"),
  "gsu",
);

/** One of these is in every match. Nothing means that no such list is known. */
type Needles = string[] | undefined;

/** One pair of parentheses, or the whole pattern. */
class Group {
  private readonly branches: Needles[] = [];
  /** Each item of the current branch: a literal character, or what is known about something else. */
  private items: (string | Needles)[] = [];

  add(item: string | Needles): void {
    this.items.push(item);
  }

  repeatLast(isOptional: boolean): void {
    if (isOptional) {
      this.items.pop();
    }
    this.items.push(undefined);
  }

  endBranch(): void {
    const choices: string[][] = [];
    let run = "";
    for (const item of [...this.items, undefined]) {
      if (typeof item === "string") {
        run += item;
      } else {
        choices.push([run], item ?? [""]);
        run = "";
      }
    }
    const best = choices.reduce((left, right) => (shortest(right) > shortest(left) ? right : left));
    this.branches.push(shortest(best) >= MIN_NEEDLE_LENGTH || /[^\0-\x7f]/.test(best[0] ?? "") ? best : undefined);
    this.items = [];
  }

  end(): Needles {
    this.endBranch();
    const needles = new Set(this.branches.flatMap((branch) => branch ?? [""]));
    return needles.has("") || needles.size > MAX_NEEDLES ? undefined : [...needles];
  }
}

function shortest(needles: readonly string[]): number {
  return Math.min(...needles.map((needle) => needle.length));
}

export interface PatternReading {
  needles: Needles;
  /** Some part of it may ignore case. */
  hasCaseFlag: boolean;
  /** It asks for a line break, or lets `.` match one. */
  spansLines: boolean;
}

export function readPattern(source: string): PatternReading {
  const groups = [new Group()];
  let switches = "";
  let hasBreak = false;
  let isUnderstood = true;
  let followsFlags = false;
  for (const token of source.matchAll(TOKEN)) {
    const { quoted, escaped, other, flags, open, repeat } = token.groups ?? {};
    const group = groups.at(-1) as Group;
    switches += /^\(\?([a-zA-Z]*)(?!<)/.exec(flags ?? open ?? "")?.[1] ?? "";
    hasBreak ||= !token[0].startsWith("[^") && /\n|^(?:[^\\]|\\.)*?\\(?:n|x0a|x\{0*a\}|012)/i.test(token[0]);
    // A repeat after these applies to an item further back, and braces with a leading zero are no repeat.
    isUnderstood &&= !(repeat && (followsFlags || /[{,]0\d/.test(repeat)));
    followsFlags = flags !== undefined || quoted !== undefined;
    if (open) {
      groups.push(new Group());
    } else if (token[0] === ")" && groups.length > 1) {
      groups.pop();
      groups.at(-1)?.add(group.end());
    } else if (token[0] === "|") {
      group.endBranch();
    } else if (repeat) {
      group.repeatLast(/^(?:[*?]|\{0)/.test(repeat));
    } else {
      group.add(quoted || other || flags ? undefined : (escaped ?? token[0]));
    }
  }
  return {
    needles: isUnderstood && groups.length === 1 ? groups[0]?.end() : undefined,
    hasCaseFlag: switches.includes("i"),
    spansLines: hasBreak || switches.includes("s"),
  };
}
