/** The value of an expression. It is worked out when a rule reads it, so that only what routes depend on is loaded. */

import { DEFAULT_EXPORT, type Declaration, type Expression, nameOf } from "#core/expressions";
import { type Arguments, type Declared, type Router, UNKNOWN, type Value } from "#frameworks/routes/model";
import type { RouterNode, Trial } from "./router.ts";
import type { Scope } from "./scope.ts";

/** Variables can be defined by each other in a circle. */
const MAX_CHAIN = 64;
const MAX_TEXT_LENGTH = 1000;

export interface Item {
  label?: string;
  value: Datum;
}

/** A function or a class. For a class, `scope` holds its members. */
export interface Closure {
  kind: "closure";
  expression: Declaration;
  scope: Scope;
  trial: Trial;
  isRunning: boolean;
  declared?: Declared;
}

export type Form =
  | { kind: "text"; text: string }
  | { kind: "list"; items: Item[] }
  | { kind: "module"; file: string }
  | Closure
  | RouterNode;

/** What a value needs of the interpreter. */
export interface Machine {
  memberOf(object: Datum, name: string): Datum | undefined;
  declaredOf(closure: Closure): Declared;
  routersOf(closure: Closure): RouterNode[];
  runWith(target: Closure | string, router: RouterNode, variable: string | undefined): void;
}

export interface Origin {
  file: string;
  expression: Expression;
  object?: Datum;
  callee?: Datum;
  items?: Item[];
  /** That of a parameter, as it is written. */
  type?: string;
}

export class Datum implements Value {
  readonly origin: Origin | undefined;
  private readonly machine: Machine;
  private readonly own: Form | undefined;
  /** What it stands for, or how to find that out. */
  private next: Datum | (() => Datum | undefined) | undefined;
  private isSoughtIn = false;

  constructor(machine: Machine, content?: Form | Datum | (() => Datum | undefined), origin?: Origin) {
    const isForm = typeof content === "object" && !(content instanceof Datum);
    this.machine = machine;
    this.origin = origin;
    this.own = isForm ? content : undefined;
    this.next = isForm ? undefined : content;
  }

  /** This value, and each that it stands for in turn. */
  chain(worksOut = true): Datum[] {
    const chain: Datum[] = [];
    for (let link: Datum | undefined = this; link && chain.length < MAX_CHAIN; ) {
      chain.push(link);
      const { next } = link as Datum;
      if (typeof next === "function" && worksOut) {
        link.next = undefined;
        link.next = next();
      }
      link = link.next instanceof Datum ? link.next : undefined;
    }
    return chain;
  }

  /** Says what a value of which nothing is known is taken for. */
  assume(value: Datum): void {
    (this.chain().at(-1) as Datum).next = value;
  }

  get form(): Form | undefined {
    return this.chain().at(-1)?.own;
  }

  /** Its form, if that is known without further work. */
  get knownForm(): Form | undefined {
    return this.chain(false).at(-1)?.own;
  }

  get name(): string {
    return this.origin ? nameOf(this.origin.expression) : "";
  }

  get object(): Datum | undefined {
    return this.origin?.object;
  }

  get text(): string {
    const { form } = this;
    return form?.kind === "text" && form.text.length <= MAX_TEXT_LENGTH ? form.text : UNKNOWN;
  }

  get isText(): boolean {
    return this.form?.kind === "text";
  }

  get isList(): boolean {
    return this.form?.kind === "list";
  }

  get items(): Datum[] {
    const { form } = this;
    return form?.kind === "list" ? form.items.map(({ value }) => value) : [this];
  }

  get labelled(): [string, Datum][] {
    const { form } = this;
    return form?.kind === "list" ? labelledIn(form.items) : [];
  }

  get declaration(): Declared | undefined {
    const { form } = this;
    return form?.kind === "closure" ? this.machine.declaredOf(form) : undefined;
  }

  get routers(): RouterNode[] {
    if (this.isSoughtIn) {
      return [];
    }
    this.isSoughtIn = true;
    const own = this.ownRouters();
    const routers = own.length > 0 ? own : this.wrapped().flatMap((inner) => inner.routers);
    this.isSoughtIn = false;
    return routers;
  }

  /** For a module, what it exports as a whole. */
  get exported(): Datum {
    return (this.form?.kind === "module" && this.get(DEFAULT_EXPORT)) || this;
  }

  get(label: string): Datum | undefined {
    return this.machine.memberOf(this, label);
  }

  argumentsOf(name: RegExp): Datum[] | undefined {
    const call = this.chain(false).find((link) => link.origin?.items && name.test(link.name));
    return call && new Given(call.name, call.origin?.items ?? []).args;
  }

  run(router: Router, variable?: string): void {
    const forms = [this, ...this.exported.wrapped()].map(({ exported }) => exported.form);
    const form = forms.find((one) => one?.kind === "closure" || one?.kind === "module");
    if (form) {
      this.machine.runWith(form.kind === "module" ? form.file : form, router as RouterNode, variable);
    }
  }

  /** The arguments of the calls that it is the result of. A wrapper, such as middleware, stands for what it is given. */
  private wrapped(): Datum[] {
    return this.chain().flatMap(({ origin }) => origin?.items?.map(({ value }) => value) ?? []);
  }

  private ownRouters(): RouterNode[] {
    const { form } = this;
    switch (form?.kind) {
      case "router":
        return [form];
      case "list":
        // Working out every field of an object would load much that is no router.
        return form.items.flatMap(({ label, value }) =>
          label === undefined || value.knownForm?.kind === "router" ? value.routers : [],
        );
      case "module":
        return this.exported.routers;
      case "closure":
        return this.machine.routersOf(form);
      default:
        return [];
    }
  }
}

function labelledIn(items: readonly Item[]): [string, Datum][] {
  return items.flatMap(({ label, value }): [string, Datum][] => (label === undefined ? [] : [[label, value]]));
}

export class Given implements Arguments {
  readonly name: string;
  readonly items: readonly Item[];
  readonly args: Datum[];
  readonly labelled: [string, Datum][];

  constructor(name: string, items: readonly Item[]) {
    this.name = name;
    this.items = items;
    this.args = items.filter(({ label }) => label === undefined).map(({ value }) => value);
    this.labelled = labelledIn(items);
  }

  option(...labels: string[]): Datum | undefined {
    return this.labelled.find(([label]) => labels.includes(label))?.[1];
  }
}
