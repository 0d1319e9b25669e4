/** Operators, calls, lambdas and parameter lists. */

import { words } from "../../rules.ts";
import type { SyntaxNode } from "../../syntax.ts";
import { AtomParser, Binding } from "./atoms.ts";

function operators(kinds: string, binding: Binding): [string, Binding][] {
  return words(kinds).map((kind) => [kind, binding]);
}

const INFIX: ReadonlyMap<string, Binding> = new Map([
  ...operators("if", Binding.Conditional),
  ...operators("or", Binding.Or),
  ...operators("and", Binding.And),
  ...operators("< > <= >= == != in not is", Binding.Comparison),
  ...operators("+ - * / // % @ ** << >> & | ^", Binding.Arithmetic),
]);

const EXPRESSION_STARTS: ReadonlySet<string> = new Set(
  words("name string f-start number None True False ... ( [ { + - ~ * not lambda await"),
);

export class ExpressionParser extends AtomParser {
  protected get startsExpression(): boolean {
    return EXPRESSION_STARTS.has(this.kind);
  }

  protected expression(least = Binding.Conditional): SyntaxNode {
    let left = this.operand(least);
    for (let binding = INFIX.get(this.kind); binding !== undefined && binding >= least; ) {
      left = this.operation(left, binding);
      binding = INFIX.get(this.kind);
    }
    return left;
  }

  protected value(): SyntaxNode {
    if (this.kind !== "yield") {
      return this.expressionList();
    }
    const node = this.begin("yield");
    if (this.accept("from")) {
      node.add(this.expression());
    } else if (this.startsExpression) {
      node.add(this.expressionList());
    }
    return this.close(node);
  }

  protected expressionList(least = Binding.Conditional): SyntaxNode {
    const isSplat = this.kind === "*";
    const first = this.listed(least);
    if (this.kind !== "," && !isSplat) {
      return first;
    }
    const list = this.wrap("expression_list", first);
    this.expect(",");
    for (let hasMore = true; hasMore && this.startsExpression; hasMore = this.accept(",")) {
      list.add(this.listed(least));
    }
    return this.close(list);
  }

  /** Reads up to `closer`, which is a colon for a lambda, whose parameters have no types. */
  protected addParameters(list: SyntaxNode, closer: ")" | ":"): void {
    for (let hasMore = this.kind !== closer; hasMore; hasMore = this.continuesBefore(closer)) {
      list.add(this.parameter(closer === ")"));
    }
  }

  protected annotation(): SyntaxNode {
    return this.wrap("type", this.expression());
  }

  private listed(least: Binding): SyntaxNode {
    return this.kind === "*" ? this.splat(Math.max(least, Binding.Arithmetic)) : this.expression(least);
  }

  private operand(least: Binding): SyntaxNode {
    const { kind } = this;
    if (kind === "lambda" && least === Binding.Conditional) {
      return this.lambda();
    }
    if (kind === "not" && least <= Binding.Not) {
      return this.closeWith(this.begin("not_operator"), this.expression(Binding.Not), "argument");
    }
    if (kind === "-" || kind === "+" || kind === "~") {
      return this.closeWith(this.begin("unary_operator"), this.expression(Binding.Unary), "argument");
    }
    return kind === "await" ? this.closeWith(this.begin("await"), this.primary()) : this.primary();
  }

  private operation(left: SyntaxNode, binding: Binding): SyntaxNode {
    if (binding === Binding.Conditional) {
      const conditional = this.wrap("conditional_expression", left);
      this.advance();
      conditional.add(this.expression(Binding.Or));
      this.expect("else");
      return this.closeWith(conditional, this.expression());
    }
    if (binding === Binding.Comparison) {
      const operator = this.kind;
      this.advance();
      if (operator === "not") {
        this.expect("in");
      } else if (operator === "is") {
        this.accept("not");
      }
      return this.closeWith(this.wrap("comparison_operator", left), this.expression(Binding.Arithmetic));
    }
    const node = this.wrap(binding === Binding.Arithmetic ? "binary_operator" : "boolean_operator", left, "left");
    node.addToken(this.leaf(this.kind));
    return this.closeWith(node, this.expression(binding + 1), "right");
  }

  private primary(): SyntaxNode {
    let node = this.atom();
    while (true) {
      if (this.accept(".")) {
        node = this.closeWith(this.wrap("attribute", node, "object"), this.name(), "attribute");
      } else if (this.kind === "(") {
        node = this.closeWith(this.wrap("call", node, "function"), this.argumentList(), "arguments");
      } else if (this.accept("[")) {
        node = this.wrap("subscript", node, "value");
        do {
          this.index(node);
        } while (this.continuesBefore("]"));
        this.closeAt(node, "]");
      } else {
        return node;
      }
    }
  }

  private lambda(): SyntaxNode {
    const lambda = this.begin("lambda");
    if (this.kind !== ":") {
      const parameters = this.open("lambda_parameters");
      this.addParameters(parameters, ":");
      this.put(lambda, this.close(parameters), "parameters");
    }
    this.expect(":");
    return this.closeWith(lambda, this.expression(), "body");
  }

  private parameter(mayHaveType: boolean): SyntaxNode {
    if (this.kind === "/" || (this.kind === "*" && this.following === ",")) {
      return this.leaf(this.kind === "/" ? "positional_separator" : "keyword_separator");
    }
    const splat = this.kind === "*" ? "list_splat_pattern" : this.kind === "**" && "dictionary_splat_pattern";
    const name = splat ? this.closeWith(this.begin(splat), this.name()) : this.name();
    const type = mayHaveType && this.accept(":") ? this.annotation() : undefined;
    if (splat || !this.accept("=")) {
      return type ? this.closeWith(this.wrap("typed_parameter", name), type, "type") : name;
    }
    const parameter = this.wrap(type ? "typed_default_parameter" : "default_parameter", name, "name");
    if (type) {
      this.put(parameter, type, "type");
    }
    return this.closeWith(parameter, this.expression(), "value");
  }
}
