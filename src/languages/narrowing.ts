/** Gives a name the type that the branch around it has tested for, as `instanceof` and `isinstance` do. */

import type { Linker, Value } from "./linker.ts";
import type { SyntaxNode } from "./syntax.ts";

/** Tests stand close to the uses that need them, and the bounds keep deep or huge code linear. */
const MAX_ANCESTORS = 12;
const MAX_DISTANCE = 2000;

/** The node of the type that a condition, where it holds, proves a name to have. */
export type TypeTest = (condition: SyntaxNode | undefined, name: string) => SyntaxNode | undefined;

/** The value of a member's receiver. */
export function narrowedValue(receiver: SyntaxNode | undefined, testedType: TypeTest, linker: Linker): Value {
  const type = receiver?.type === "identifier" ? typeTestedAround(receiver, testedType) : undefined;
  // The declared type may be the more exact one, so other members of the name stay possible.
  return type ? linker.either([linker.typed(type), linker.unknown]) : linker.value(receiver);
}

function typeTestedAround(name: SyntaxNode, testedType: TypeTest): SyntaxNode | undefined {
  let inner = name;
  for (let steps = 0; inner.parent && steps < MAX_ANCESTORS && name.start - inner.start < MAX_DISTANCE; steps++) {
    const type = inner.role === "consequence" ? testedType(inner.parent.field("condition"), name.text) : undefined;
    if (type) {
      return mayBeRebound(name, inner) ? undefined : type;
    }
    inner = inner.parent;
  }
  return undefined;
}

/** Judged by the text alone, since a false alarm only leaves the declared type in force. */
function mayBeRebound(name: SyntaxNode, branch: SyntaxNode): boolean {
  const word = RegExp.escape(name.text);
  const binding = new RegExp(String.raw`(?<![\w.])${word}\b[\w\s,)\]}]*(?::|=(?!=)|\b(?:in|of)\b)|\bas\s+${word}\b`);
  return binding.test(name.source.slice(branch.start, name.start));
}
