/** The statements that hold blocks. */

import { SyntaxNode } from "../../syntax.ts";
import { Binding } from "./atoms.ts";
import { SimpleStatementParser } from "./simple-statements.ts";
import { asPattern } from "./targets.ts";
import { Declined } from "./tokens.ts";

export class StatementParser extends SimpleStatementParser {
  module(): SyntaxNode {
    const module = new SyntaxNode("module", this.source, 0, this.source.length);
    while (this.kind !== "end") {
      this.addStatement(module);
    }
    return module;
  }

  private addStatement(block: SyntaxNode): void {
    const statement = this.compoundStatement();
    if (statement) {
      block.add(statement);
    } else {
      this.addLine(block);
    }
  }

  private compoundStatement(): SyntaxNode | undefined {
    switch (this.kind === "async" ? `async ${this.following}` : this.kind) {
      case "if":
        return this.ifStatement();
      case "def":
      case "async def":
        return this.functionDefinition();
      case "class":
        return this.classDefinition();
      case "@":
        return this.decoratedDefinition();
      case "for":
      case "async for":
        return this.forStatement();
      case "while":
        return this.withElse(this.conditional("while_statement", "body"), "alternative");
      case "try":
        return this.tryStatement();
      case "with":
      case "async with":
        return this.withStatement();
      default:
        return undefined;
    }
  }

  /** Reads the colon and the block that end a statement or a clause. */
  private withBlock(statement: SyntaxNode, role?: string): SyntaxNode {
    this.expect(":");
    const isIndented = this.accept("newline");
    if (isIndented) {
      this.expect("indent");
    }
    const block = this.open("block");
    if (isIndented) {
      while (!this.accept("dedent")) {
        this.addStatement(block);
      }
    } else {
      this.addLine(block);
    }
    return this.closeWith(statement, this.close(block), role);
  }

  private withElse(statement: SyntaxNode, role?: string): SyntaxNode {
    return this.kind === "else"
      ? this.closeWith(statement, this.withBlock(this.begin("else_clause"), "body"), role)
      : statement;
  }

  private beginMaybeAsync(type: string): SyntaxNode {
    const statement = this.open(type);
    if (this.kind === "async") {
      statement.addToken(this.leaf("async"));
    }
    this.advance();
    return statement;
  }

  private conditional(type: string, blockRole: string): SyntaxNode {
    const statement = this.begin(type);
    this.put(statement, this.named(), "condition");
    return this.withBlock(statement, blockRole);
  }

  private ifStatement(): SyntaxNode {
    const statement = this.conditional("if_statement", "consequence");
    while (this.kind === "elif") {
      this.closeWith(statement, this.conditional("elif_clause", "consequence"), "alternative");
    }
    return this.withElse(statement, "alternative");
  }

  private forStatement(): SyntaxNode {
    const statement = this.beginMaybeAsync("for_statement");
    this.put(statement, this.loopTarget(), "left");
    this.put(statement, this.expressionList(), "right");
    return this.withElse(this.withBlock(statement, "body"), "alternative");
  }

  private tryStatement(): SyntaxNode {
    const statement = this.withBlock(this.begin("try_statement"), "body");
    if (this.kind !== "except" && this.kind !== "finally") {
      throw new Declined();
    }
    while (this.kind === "except") {
      this.closeWith(statement, this.exceptClause());
    }
    this.withElse(statement);
    return this.kind === "finally"
      ? this.closeWith(statement, this.withBlock(this.begin("finally_clause")))
      : statement;
  }

  private exceptClause(): SyntaxNode {
    const clause = this.begin("except_clause");
    if (this.accept("*") || this.kind !== ":") {
      this.put(clause, this.maybeAliased(), "value");
    }
    return this.withBlock(clause);
  }

  private withStatement(): SyntaxNode {
    const statement = this.beginMaybeAsync("with_statement");
    const clause = this.open("with_clause");
    const closer = this.bracketsAllItems() && this.accept("(") ? ")" : "";
    do {
      clause.add(this.wrap("with_item", this.maybeAliased(), "value"));
    } while (this.continuesBefore(closer));
    statement.add(closer === "" ? this.close(clause) : this.closeAt(clause, closer));
    return this.withBlock(statement, "body");
  }

  /** Tells `with (a as b, c):` from `with (a / b).open():`. */
  private bracketsAllItems(): boolean {
    const { kinds, count } = this.tokens;
    let position = this.position;
    let depth = 0;
    do {
      const kind = kinds[position++];
      depth += Number(kind === "(") - Number(kind === ")");
    } while (depth > 0 && position < count);
    return this.kind === "(" && kinds[position] === ":";
  }

  private maybeAliased(): SyntaxNode {
    const value = this.expression();
    if (!this.accept("as")) {
      return value;
    }
    const target = this.wrap("as_pattern_target", asPattern(this.expression(Binding.Primary)));
    return this.closeWith(this.wrap("as_pattern", value), target, "alias");
  }

  private decoratedDefinition(): SyntaxNode {
    const decorated = this.open("decorated_definition");
    while (this.kind === "@") {
      decorated.add(this.closeWith(this.begin("decorator"), this.named()));
      this.expect("newline");
    }
    const definition = this.compoundStatement();
    if (definition?.type !== "function_definition" && definition?.type !== "class_definition") {
      throw new Declined();
    }
    return this.closeWith(decorated, definition, "definition");
  }

  private functionDefinition(): SyntaxNode {
    const definition = this.beginMaybeAsync("function_definition");
    this.put(definition, this.name(), "name");
    const parameters = this.open("parameters");
    this.expect("(");
    this.addParameters(parameters, ")");
    this.put(definition, this.closeAt(parameters, ")"), "parameters");
    if (this.accept("->")) {
      this.put(definition, this.annotation(), "return_type");
    }
    return this.withBlock(definition, "body");
  }

  private classDefinition(): SyntaxNode {
    const definition = this.begin("class_definition");
    this.put(definition, this.name(), "name");
    if (this.kind === "(") {
      this.put(definition, this.argumentList(), "superclasses");
    }
    return this.withBlock(definition, "body");
  }
}
