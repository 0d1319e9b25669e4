/** A file's facts as text, for golden tests that do not depend on how the tools lay out their replies. */

import { type FileFacts, TOP_LEVEL } from "#core/model";

export function describeFacts(facts: FileFacts): string {
  const lines = facts.doc ? [`# ${facts.doc}`] : [];
  const addSkeleton = (index: number, indent: string): void => {
    for (const { depth, text } of facts.detail?.skeletons.get(index) ?? []) {
      lines.push(`${indent}  | ${" ".repeat(depth)}${text}`);
    }
  };
  const indents: string[] = [];
  addSkeleton(TOP_LEVEL, "");
  facts.symbols.forEach((symbol, index) => {
    const indent = symbol.parent === TOP_LEVEL ? "" : `${indents[symbol.parent]}  `;
    indents.push(indent);
    const marks = [...(symbol.decorators ?? []), ...(symbol.modifiers ?? [])];
    const flags = [symbol.isPrivate && "private", symbol.isDeclaration && "declaration", symbol.isLocal && "local"];
    const parts = [
      symbol.type,
      symbol.owner ? `${symbol.owner}.${symbol.name}` : symbol.name,
      symbol.signature,
      `@${symbol.startLine}-${symbol.endLine}`,
      marks.length > 0 && `[${marks.join(" ")}]`,
      flags.some(Boolean) && `{${flags.filter(Boolean).join(" ")}}`,
      symbol.branches && `branches=${symbol.branches}/${symbol.maxDepth}`,
      symbol.doc && `# ${symbol.doc}`,
    ];
    lines.push(indent + parts.filter(Boolean).join(" "));
    addSkeleton(index, indent);
  });
  const problems = facts.problems.map((problem) => `problem @${problem.line}-${problem.endLine}`);
  return [...lines, ...problems].join("\n");
}
