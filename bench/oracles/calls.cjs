/** Where TypeScript's checker says each call and `new` leads. The rows are described in ../calls.ts. */

const { readFileSync } = require("node:fs");
const ts = require("typescript");

const paths = readFileSync(0, "utf8").split("\n").filter(Boolean);
const program = ts.createProgram(paths, {
  allowJs: true,
  allowImportingTsExtensions: true,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  noEmit: true,
  strict: true,
  target: ts.ScriptTarget.ESNext,
  types: [],
});
const checker = program.getTypeChecker();

function lineOf(node) {
  return node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;
}

/** Overloads count as their one body. A variable counts when a function is written right into it. */
function isDefinition(node) {
  if (ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node)) {
    return node.initializer !== undefined && ts.isFunctionLike(node.initializer);
  }
  const isFunction = ts.isFunctionDeclaration(node) || (ts.isMethodDeclaration(node) && ts.isClassLike(node.parent));
  return ts.isClassDeclaration(node) || (isFunction && node.body !== undefined);
}

/** The path and the line, which are empty for a target of another kind. Nothing when there is no single target. */
function targetOf(name) {
  const symbol = checker.getSymbolAtLocation(name);
  const origin = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const declarations = origin?.declarations ?? [];
  const definitions = declarations.filter((node) => node.name && isDefinition(node));
  if (definitions.length === 1) {
    return [definitions[0].getSourceFile().fileName, lineOf(definitions[0].name)];
  }
  // A variable or a field may hold any function, so the checker does not say that it is not ours.
  const isOther = (node) => ts.isFunctionLike(node) || ts.isParameter(node) || node.getSourceFile().isDeclarationFile;
  return definitions.length === 0 && declarations.length > 0 && declarations.every(isOther) ? ["", 0] : undefined;
}

function visit(node) {
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
    const name = ts.isPropertyAccessExpression(node.expression) ? node.expression.name : node.expression;
    const target = ts.isMemberName(name) && targetOf(name);
    if (target) {
      console.log([node.getSourceFile().fileName, lineOf(name), name.text, ...target].join("\t"));
    }
  }
  ts.forEachChild(node, visit);
}

for (const path of paths) {
  visit(program.getSourceFile(path));
}
