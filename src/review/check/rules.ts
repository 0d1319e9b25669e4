/** Applies the rules to a project. */

import type { CodeSymbol } from "#core/model";
import type { Task } from "#core/task";
import { findDivergences } from "../divergence/find.ts";
import { divergenceSentence, peersPhrase } from "../divergence/render.ts";
import { findDuplicates } from "../health/duplicates.ts";
import { judgedSymbols, type Located, lineCountOf, nameOf } from "../health/located.ts";
import type { MentionCounter } from "../health/mentions.ts";
import { confirmUnreferenced, suspectsIn } from "../health/unreferenced.ts";
import type { Snapshot } from "../snapshot.ts";
import { importCycles } from "./cycles.ts";
import type { Finding, Problem, Rule } from "./finding.ts";
import { Silencer } from "./silencer.ts";
import type { Settings } from "./stored.ts";
import { syntaxErrors } from "./syntax.ts";

const MAX_NAMED_COPIES = 3;
const FUNCTION_TYPES = new Set(["function", "method", "constructor"]);

export interface CheckSetting {
  settings: Settings;
  isExcluded(file: string): boolean;
  /** Baselines name what they accept, which is no use of it. */
  baselines: readonly string[];
  counter: MentionCounter;
  task: Task;
}

/** Excluded files get no findings, but what they name and call still counts. */
export async function findProblems(
  snapshot: Snapshot,
  rules: readonly Rule[],
  setting: CheckSetting,
): Promise<Problem[]> {
  const checker = new Checker(snapshot, setting);
  const problems: Problem[][] = [];
  for (const rule of rules) {
    problems.push(await checker.apply(rule));
  }
  return problems
    .flat()
    .map((places) => places.filter(({ file }) => !setting.isExcluded(file)))
    .filter((places) => places.length > 0);
}

class Checker {
  private readonly snapshot: Snapshot;
  private readonly setting: CheckSetting;
  private readonly silencer: Silencer;
  private readonly included: Snapshot["facts"];

  constructor(snapshot: Snapshot, setting: CheckSetting) {
    this.snapshot = snapshot;
    this.setting = setting;
    this.silencer = new Silencer(snapshot);
    this.included = new Map([...snapshot.facts].filter(([file]) => !setting.isExcluded(file)));
  }

  async apply(rule: Rule): Promise<Problem[]> {
    const { rules } = this.setting.settings;
    switch (rule) {
      case "syntax-error":
        return syntaxErrors(this.included, rules[rule].include_uncertain, this.silencer);
      case "import-cycle":
        return importCycles(this.snapshot.graph, this.silencer);
      case "divergence":
        return this.divergences(rules[rule].min_percent);
      case "unreferenced":
        return this.unreferenced();
      case "duplicate":
        return this.duplicates(rules[rule].min_lines);
      case "long-function":
        return this.overLimit(rule, "lines", rules[rule].max_lines, ({ nameLine, endLine }) => endLine - nameLine + 1);
      case "complex-function":
        return this.overLimit(rule, "branches", rules[rule].max_branches, ({ branches }) => branches ?? 0);
    }
  }

  private unsilenced(rule: Rule, some: readonly Located[]): Located[] {
    return some.filter(({ file, symbol }) => !this.silencer.silencesSymbol(rule, file, symbol));
  }

  private overLimit(rule: Rule, unit: string, limit: number, measure: (symbol: CodeSymbol) => number): Problem[] {
    const over = judgedSymbols(this.included, (symbol) => FUNCTION_TYPES.has(symbol.type) && measure(symbol) > limit);
    return this.unsilenced(rule, over).map((located) => [
      findingAt(rule, located, () => `has ${measure(located.symbol)} ${unit}; the limit is ${limit}`),
    ]);
  }

  private async unreferenced(): Promise<Problem[]> {
    const { baselines, counter, task } = this.setting;
    const tree = { ...this.snapshot, files: this.snapshot.files.filter((file) => !baselines.includes(file)) };
    const found = await confirmUnreferenced(suspectsIn(this.snapshot.facts), tree, counter, task);
    return this.unsilenced("unreferenced", found ?? []).map((located) => [
      findingAt("unreferenced", located, () => "is private, and nothing in the project names it"),
    ]);
  }

  private duplicates(minLines: number): Problem[] {
    const groups = findDuplicates(this.included, minLines).map((group) => this.unsilenced("duplicate", group));
    const finding = (located: Located, group: readonly Located[]): Finding =>
      findingAt("duplicate", located, (display) => {
        const others = group.filter((other) => other !== located);
        const named = others
          .slice(0, MAX_NAMED_COPIES)
          .map((other) => `${nameOf(other)} ${display(other.file)}:${other.symbol.nameLine}`);
        const rest = others.length > named.length ? ` and ${others.length - named.length} more` : "";
        return `(${lineCountOf(located)} lines) is the same as ${named.join(", ")}${rest}`;
      });
    return groups.filter((group) => group.length > 1).map((group) => group.map((located) => finding(located, group)));
  }

  private divergences(minPercent: number): Problem[] {
    return findDivergences(this.snapshot.graph).flatMap((divergence): Problem[] => {
      const { subject, line, pattern } = divergence;
      const { file } = subject.unit;
      const { followers, others } = pattern;
      const isWeak = followers.length * 100 < (followers.length + others.length) * minPercent;
      const isSilenced =
        this.silencer.silences("divergence", file, line) ||
        this.silencer.silencesSymbol("divergence", file, subject.symbol);
      const finding: Finding = {
        rule: "divergence",
        file,
        subject: `${subject.qualifiedName} lacks ${pattern.expected.symbol.name}`,
        line,
        message: (display) => `${divergenceSentence(divergence)}, such as ${peersPhrase(divergence, display)}`,
      };
      return isWeak || isSilenced ? [] : [[finding]];
    });
  }
}

function findingAt(rule: Rule, located: Located, predicate: Finding["message"]): Finding {
  const subject = nameOf(located);
  const message: Finding["message"] = (display) => `${subject} ${predicate(display)}`;
  return { rule, file: located.file, subject, line: located.symbol.nameLine, message };
}
