/** The statements that hold no block. */

import { words } from "../../rules.ts";
import type { SyntaxNode } from "../../syntax.ts";
import { ExpressionParser } from "./expressions.ts";
import { asPattern, isSingleTarget } from "./targets.ts";
import { Declined } from "./tokens.ts";

const AUGMENTING: ReadonlySet<string> = new Set(words("+= -= *= /= //= %= @= **= <<= >>= &= |= ^="));

export class SimpleStatementParser extends ExpressionParser {
  /** Adds the statements of one line. */
  protected addLine(block: SyntaxNode): void {
    do {
      block.add(this.simpleStatement());
    } while (this.continuesBefore("newline", ";"));
    this.expect("newline");
  }

  private simpleStatement(): SyntaxNode {
    switch (this.kind) {
      case "return": {
        const statement = this.begin("return_statement");
        return this.startsExpression ? this.closeWith(statement, this.expressionList()) : this.close(statement);
      }
      case "import":
        return this.importedNames(this.begin("import_statement"));
      case "from":
        return this.importFrom();
      case "raise":
        return this.raise();
      case "assert":
        return this.assert();
      case "del":
        return this.closeWith(this.begin("delete_statement"), this.expressionList());
      case "pass":
      case "break":
      case "continue":
        return this.leaf(`${this.kind}_statement`);
      case "global":
      case "nonlocal":
        return this.declaration();
      default:
        return this.wrap("expression_statement", this.assignmentOrValue());
    }
  }

  private assignmentOrValue(): SyntaxNode {
    const left = this.value();
    if (this.kind === "newline") {
      return left;
    }
    if (this.kind === "=") {
      return this.assignmentTo(left);
    }
    if (this.kind !== ":" && !AUGMENTING.has(this.kind)) {
      return left;
    }
    if (!isSingleTarget(left)) {
      throw new Declined();
    }
    if (!this.accept(":")) {
      this.advance();
      return this.closeWith(this.wrap("augmented_assignment", left, "left"), this.value(), "right");
    }
    const annotated = this.closeWith(this.wrap("assignment", left, "left"), this.annotation(), "type");
    return this.accept("=") ? this.closeWith(annotated, this.value(), "right") : annotated;
  }

  private assignmentTo(target: SyntaxNode): SyntaxNode {
    const assignment = this.wrap("assignment", asPattern(target), "left");
    this.advance();
    const right = this.value();
    return this.closeWith(assignment, this.kind === "=" ? this.assignmentTo(right) : right, "right");
  }

  private raise(): SyntaxNode {
    const statement = this.begin("raise_statement");
    if (this.startsExpression) {
      statement.add(this.expression());
      if (this.accept("from")) {
        this.put(statement, this.expression(), "cause");
      }
    }
    return this.close(statement);
  }

  private assert(): SyntaxNode {
    const statement = this.closeWith(this.begin("assert_statement"), this.expression());
    return this.accept(",") ? this.closeWith(statement, this.expression()) : statement;
  }

  private declaration(): SyntaxNode {
    const statement = this.begin(`${this.kind}_statement`);
    do {
      statement.add(this.name());
    } while (this.accept(","));
    return this.close(statement);
  }

  private importFrom(): SyntaxNode {
    const keyword = this.leaf("from");
    const module = this.kind === "name" ? this.dottedName() : this.relativeModule();
    const isFuture = module.text === "__future__";
    const statement = this.inPlaceOf(keyword, isFuture ? "future_import_statement" : "import_from_statement");
    if (!isFuture) {
      this.put(statement, module, "module_name");
    }
    this.expect("import");
    if (this.kind === "*" && !isFuture) {
      return this.closeWith(statement, this.leaf("wildcard_import"));
    }
    return this.accept("(") ? this.closeAt(this.importedNames(statement, ")"), ")") : this.importedNames(statement);
  }

  private relativeModule(): SyntaxNode {
    const module = this.open("relative_import");
    const firstDot = this.position;
    while (this.kind === "." || this.kind === "...") {
      this.advance();
    }
    if (this.position === firstDot) {
      throw new Declined();
    }
    return this.kind === "name" ? this.closeWith(module, this.dottedName()) : this.close(module);
  }

  /** Only inside brackets may a comma follow the last name. */
  private importedNames(statement: SyntaxNode, closer = ""): SyntaxNode {
    do {
      const path = this.dottedName();
      const item = this.accept("as")
        ? this.closeWith(this.wrap("aliased_import", path, "name"), this.name(), "alias")
        : path;
      this.put(statement, item, "name");
    } while (this.continuesBefore(closer));
    return this.close(statement);
  }

  private dottedName(): SyntaxNode {
    const path = this.wrap("dotted_name", this.name());
    while (this.accept(".")) {
      this.closeWith(path, this.name());
    }
    return path;
  }
}
