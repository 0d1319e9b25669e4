/** Rewrites, at equal length, the Scala 2 syntax that the grammar cannot read. */

import { blank } from "../syntax.ts";

/** An abstract method without a result type, which the grammar runs on into the next line. */
const ABSTRACT_PROCEDURE = /(\bdef [^\s(]{1,100}(?: ?\((?:[^()\n]|\([^()\n]*\)){0,300}\))+)\n(?!\s*[({:=]|\s*extends)/g;

export function prepareScala(text: string): string {
  return text
    .replaceAll(" ⇒", "=>")
    .replaceAll(" ←", "<-")
    .replace(ABSTRACT_PROCEDURE, "$1;")
    .replace(/\bforSome ?\{[^{}\n]{0,300}\}/g, blank)
    .replace(/(?<=\bsuper)\[\w+\]/g, blank);
}
