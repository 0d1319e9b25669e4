/** Names, literals, and everything that stands in brackets. */

import type { SyntaxNode } from "../../syntax.ts";
import { Cursor } from "./cursor.ts";
import { asPattern } from "./targets.ts";
import { Declined } from "./tokens.ts";

/** How tightly an operator holds its operands. Arithmetic is one level, since no fact depends on its order. */
export enum Binding {
  Conditional,
  Or,
  And,
  Not,
  Comparison,
  Arithmetic,
  Unary,
  Primary,
}

export abstract class AtomParser extends Cursor {
  /** Reads on while operators bind at least as tightly as `least`. */
  protected abstract expression(least?: Binding): SyntaxNode;
  /** One expression, or several with commas; also a `yield`. */
  protected abstract value(): SyntaxNode;
  protected abstract expressionList(least?: Binding): SyntaxNode;

  protected atom(): SyntaxNode {
    switch (this.kind) {
      case "name":
        return this.leaf("identifier");
      case "string":
      case "f-start":
        return this.strings();
      case "number":
        return this.leaf("integer");
      case "None":
        return this.leaf("none");
      case "True":
        return this.leaf("true");
      case "False":
        return this.leaf("false");
      case "...":
        return this.leaf("ellipsis");
      case "(":
        return this.parenthesized();
      case "[":
        return this.list();
      case "{":
        return this.dictionaryOrSet();
      default:
        throw new Declined();
    }
  }

  /** An expression that may be `name := value`. */
  protected named(): SyntaxNode {
    if (this.kind !== "name" || this.following !== ":=") {
      return this.expression();
    }
    return this.namedValue("named_expression");
  }

  protected argumentList(): SyntaxNode {
    const list = this.begin("argument_list");
    let hasKeywords = false;
    for (let hasMore = this.kind !== ")"; hasMore; hasMore = this.continuesBefore(")")) {
      const argument = this.argument();
      if (this.startsLoop() && list.children.length === 0) {
        return this.comprehension("generator_expression", list, argument, ")");
      }
      if (argument.type === "keyword_argument" || argument.type === "dictionary_splat") {
        hasKeywords = true;
      } else if (hasKeywords && argument.type !== "list_splat") {
        throw new Declined();
      }
      list.add(argument);
    }
    return this.closeAt(list, ")");
  }

  /** Adds one index of a subscript to its node. */
  protected index(subscript: SyntaxNode): void {
    const first = this.kind === ":" ? undefined : this.item();
    if (first && this.kind !== ":") {
      this.put(subscript, first, "subscript");
      return;
    }
    const slice = first ? this.wrap("slice", first) : this.open("slice");
    for (let colons = 0; colons < 2 && this.accept(":"); colons++) {
      if (this.kind !== ":" && this.kind !== "," && this.kind !== "]") {
        slice.add(this.expression());
      }
    }
    this.put(subscript, this.close(slice), "subscript");
  }

  /** The target of a `for`, up to and with its `in`. */
  protected loopTarget(): SyntaxNode {
    const target = asPattern(this.expressionList(Binding.Primary));
    this.expect("in");
    return target;
  }

  protected splat(least?: Binding): SyntaxNode {
    const splat = this.begin(this.kind === "*" ? "list_splat" : "dictionary_splat");
    return this.closeWith(splat, this.expression(least));
  }

  private item(): SyntaxNode {
    return this.kind === "*" ? this.splat(Binding.Arithmetic) : this.named();
  }

  private argument(): SyntaxNode {
    if (this.kind === "*" || this.kind === "**") {
      return this.splat();
    }
    return this.kind === "name" && this.following === "=" ? this.namedValue("keyword_argument") : this.named();
  }

  private namedValue(type: string): SyntaxNode {
    const node = this.wrap(type, this.name(), "name");
    this.advance();
    return this.closeWith(node, this.expression(), "value");
  }

  private strings(): SyntaxNode {
    const first = this.string();
    let whole = first;
    while (this.kind === "string" || this.kind === "f-start") {
      whole = whole === first ? this.wrap("concatenated_string", first) : whole;
      this.closeWith(whole, this.string());
    }
    return whole;
  }

  private string(): SyntaxNode {
    if (this.kind === "string") {
      return this.leaf("string");
    }
    const string = this.begin("string");
    while (this.kind === "{") {
      const field = this.begin("interpolation");
      this.put(field, this.value(), "expression");
      this.accept("=");
      string.add(this.closeAt(field, "}"));
    }
    return this.closeAt(string, "f-end");
  }

  private parenthesized(): SyntaxNode {
    const tuple = this.begin("tuple");
    if (this.accept(")")) {
      return this.close(tuple);
    }
    const first = this.kind === "yield" ? this.value() : this.item();
    if (this.startsLoop()) {
      return this.comprehension("generator_expression", tuple, first, ")");
    }
    if (this.kind === ",") {
      return this.furtherItems(tuple, first, ")");
    }
    if (first.type === "list_splat") {
      throw new Declined();
    }
    const parenthesized = this.inPlaceOf(tuple, "parenthesized_expression");
    parenthesized.add(first);
    return this.closeAt(parenthesized, ")");
  }

  private list(): SyntaxNode {
    const list = this.begin("list");
    if (this.accept("]")) {
      return this.close(list);
    }
    const first = this.item();
    return this.startsLoop()
      ? this.comprehension("list_comprehension", list, first, "]")
      : this.furtherItems(list, first, "]");
  }

  private dictionaryOrSet(): SyntaxNode {
    const dictionary = this.begin("dictionary");
    if (this.accept("}")) {
      return this.close(dictionary);
    }
    const key = this.kind === "**" ? undefined : this.item();
    if (key && this.kind !== ":") {
      return this.startsLoop()
        ? this.comprehension("set_comprehension", dictionary, key, "}")
        : this.furtherItems(this.inPlaceOf(dictionary, "set"), key, "}");
    }
    const first = key ? this.pair(key) : this.splat(Binding.Arithmetic);
    if (this.startsLoop()) {
      return this.comprehension("dictionary_comprehension", dictionary, first, "}");
    }
    dictionary.add(first);
    while (this.continuesBefore("}")) {
      dictionary.add(this.kind === "**" ? this.splat(Binding.Arithmetic) : this.pair(this.expression()));
    }
    return this.closeAt(dictionary, "}");
  }

  private pair(key: SyntaxNode): SyntaxNode {
    if (key.type === "list_splat") {
      throw new Declined();
    }
    this.expect(":");
    return this.closeWith(this.wrap("pair", key, "key"), this.expression(), "value");
  }

  private furtherItems(collection: SyntaxNode, first: SyntaxNode, closer: string): SyntaxNode {
    collection.add(first);
    while (this.continuesBefore(closer)) {
      collection.add(this.item());
    }
    return this.closeAt(collection, closer);
  }

  private startsLoop(): boolean {
    return this.kind === "for" || this.kind === "async";
  }

  private comprehension(type: string, bracket: SyntaxNode, body: SyntaxNode, closer: string): SyntaxNode {
    if (body.type.endsWith("_splat") || body.type === "keyword_argument") {
      throw new Declined();
    }
    const comprehension = this.inPlaceOf(bracket, type);
    this.put(comprehension, body, "body");
    while (this.kind !== closer) {
      comprehension.add(this.kind === "if" ? this.ifClause() : this.forClause());
    }
    return this.closeAt(comprehension, closer);
  }

  private ifClause(): SyntaxNode {
    return this.closeWith(this.begin("if_clause"), this.expression(Binding.Or));
  }

  private forClause(): SyntaxNode {
    const clause = this.open("for_in_clause");
    this.accept("async");
    this.expect("for");
    this.put(clause, this.loopTarget(), "left");
    return this.closeWith(clause, this.expression(Binding.Or), "right");
  }
}
