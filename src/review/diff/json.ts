/** A diff's files as JSON. */

import { TOP_LEVEL } from "#core/model";
import { qualifiedName } from "#core/symbols";
import { estimateTokens } from "#core/tokens";
import { type FileChange, type Site, type SymbolChange, symbolAt, symbolsOf } from "./model.ts";
import { excerptOf, fittingLimits, type Limits, mostImportant } from "./render.ts";

type Json = Record<string, unknown>;

function siteJson(site: Site | undefined): Json | undefined {
  const symbol = symbolAt(site);
  if (!site || !symbol) {
    return undefined;
  }
  const name = qualifiedName(symbolsOf(site.version), site.index);
  const { startLine, endLine, signature } = symbol;
  return { file: site.version.file, qualified_name: name, start_line: startLine, end_line: endLine, signature };
}

function changeJson(change: SymbolChange, maxLines: number, keepsLongLines: boolean): Json {
  const site = (change.after ?? change.before) as Site;
  const lines = change.lines
    .slice(0, maxLines)
    .map((line) => (keepsLongLines ? line : { ...line, text: excerptOf(line, change.lines) }));
  return {
    change: change.kind,
    name: symbolAt(site)?.name,
    type: site.index === TOP_LEVEL ? "top-level" : symbolAt(site)?.type,
    old: siteJson(change.before),
    new: siteJson(change.after),
    signature_changed: change.hasNewSignature || undefined,
    cosmetic: change.isCosmetic || undefined,
    lines: lines.length > 0 ? lines : undefined,
    omitted_lines: change.lines.length - lines.length || undefined,
  };
}

/** One file, which leaves out lines and then symbols if it would not fit the budget alone. */
export function fileChangeJson(file: FileChange, budget: number): Json {
  const isUnbounded = !Number.isFinite(budget);
  const build = (limits: Limits): Json => {
    const symbols = mostImportant(file.symbols, limits.symbols);
    return {
      file: file.file,
      status: file.status,
      old_file: file.status === "renamed" ? file.before?.file : undefined,
      untracked: file.isUntracked || undefined,
      remarks: file.remarks.length > 0 ? file.remarks : undefined,
      symbols: symbols.length > 0 ? symbols.map((change) => changeJson(change, limits.lines, isUnbounded)) : undefined,
      omitted_symbols: file.symbols.length - symbols.length || undefined,
    };
  };
  return build(
    fittingLimits([file], (limits) => isUnbounded || estimateTokens(JSON.stringify(build(limits))) <= budget),
  );
}
