import { SyntaxNode } from "../syntax.ts";
import { argumentsOf, commandName, literalName, VISIBILITIES } from "./symbols.ts";

/** Gives each definition in a body a token for the visibility that an earlier or a later call sets. */
export function markVisibility(body: SyntaxNode): void {
  const byName = new Map<string, SyntaxNode>();
  const mark = (node: SyntaxNode | undefined, word: string): void =>
    node?.addToken(new SyntaxNode(word, node.source, node.start, node.start));
  let section = "public";
  for (const statement of body.children) {
    const command = commandName(statement);
    if (!VISIBILITIES.includes(command)) {
      const scope = statement.type === "singleton_method" ? "self." : "";
      byName.set(scope + (statement.field("name") ?? statement.field("left"))?.text, statement);
      mark(statement.type === "method" || statement.type === "call" ? statement : undefined, section);
    } else if (!statement.field("arguments")) {
      section = command;
    } else {
      const scope = command === "private_class_method" ? "self." : "";
      for (const argument of argumentsOf(statement)) {
        const name = literalName(argument);
        mark(name ? byName.get(scope + name.text) : argument, command.replace(/^private.*/, "private"));
      }
    }
  }
}
