/** JavaScript's and TypeScript's functions, types and class members. The rows are described in ../definitions.ts. */

const { readFileSync } = require("node:fs");
const ts = require("typescript");

function isDefinition(node) {
  const isMember = ts.isMethodDeclaration(node) || ts.isAccessor(node) || ts.isConstructorDeclaration(node);
  if (isMember || ts.isFunctionDeclaration(node)) {
    return node.body !== undefined && (!isMember || ts.isClassLike(node.parent));
  }
  return [ts.isClassDeclaration, ts.isInterfaceDeclaration, ts.isEnumDeclaration, ts.isTypeAliasDeclaration].some(
    (is) => is(node),
  );
}

/** The signatures of a function's overloads stand right before it, and count as a part of it. */
function firstOverload(node) {
  const siblings = node.parent.members ?? node.parent.statements ?? [];
  const isOverload = (other) =>
    other?.kind === node.kind && ts.isFunctionLike(other) && !other.body && other.name?.text === node.name?.text;
  let position = siblings.indexOf(node);
  while (isOverload(siblings[position - 1])) {
    position--;
  }
  return siblings[position] ?? node;
}

for (const path of readFileSync(0, "utf8").split("\n").filter(Boolean)) {
  const file = ts.createSourceFile(path, readFileSync(path, "utf8"), ts.ScriptTarget.Latest, true);
  const lineAt = (offset) => file.getLineAndCharacterOfPosition(offset).line + 1;
  const visit = (node) => {
    const name = ts.isConstructorDeclaration(node) ? "constructor" : node.name?.text;
    if (name && isDefinition(node)) {
      console.log([path, name, lineAt(firstOverload(node).getStart()), lineAt(node.getEnd())].join("\t"));
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
}
