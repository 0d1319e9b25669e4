/** What the one resolver needs to know about a language. Paths here are absolute, with forward slashes. */

/** The project's files, as import resolution may see them. */
export interface Layout {
  /** The folder under study. Manifests may lie above it. */
  readonly root: string;
  /** Whether the project has this file. */
  has(path: string): boolean;
  hasFolder(path: string): boolean;
  /** The project's files directly in a folder. */
  filesIn(folder: string): readonly string[];
  /** The project's files with this name, in any folder. */
  filesNamed(name: string): readonly string[];
  /** A manifest's text, also from outside the root. A change to it makes the graph start afresh. */
  read(path: string): string | undefined;
  /** The nearest file of this name, in `folder` or above it. */
  findUp(folder: string, name: string): string | undefined;
  /** Computes something once for as long as the layout holds. */
  remember<Kept>(key: string, compute: () => Kept): Kept;
}

export interface DeclaredEntryPoint {
  path: string;
  /** Where the manifest names it: `bin in package.json`. */
  reason: string;
}

export interface Resolution {
  /** Languages of one family can refer to each other's definitions. */
  family: string;
  /**
   * Which top-level names a file sees without an import: its own, those of its `folder` that declare the same
   * namespace, or one `global` tree of namespaces that all files add to.
   */
  sharedScope: "file" | "folder" | "global";
  /** A module shows only what it exports, not all of its top-level names. */
  hasExplicitExports?: boolean;
  /** Inside a type, a bare name can mean one of its members. */
  hasImplicitReceiver?: boolean;
  /** A type can have a field and a method of one name. */
  separatesFieldNames?: boolean;
  /** A type can have a static and an instance method of one name. */
  separatesStaticNames?: boolean;
  /** A function that stands outside all types is a method of every object. */
  topLevelFunctionsAreMethods?: boolean;
  /** A callee whose name starts with a capital need not be a type. */
  capitalizesMethods?: boolean;
  /** A private top-level symbol is seen only in its own file, as with `static` in C. */
  privateMeansFile?: boolean;
  /** Where a type implements an interface by having its methods: what must be equal in two such signatures. */
  methodShape?(signature: string): string;
  /** Bases are embedded values, so a method of the same name overrides nothing. */
  embedsBases?: boolean;
  /** Members that a construction runs, other than symbols of the type `constructor`. */
  constructorNames?: readonly string[];
  /** A member that constructs its type when it is called on it, as `new` does in Ruby. */
  constructingMember?: string;
  /** Decorators that make a method read like a field. */
  getterMarks?: readonly string[];
  /** Methods of built-in collections that give an element, and those that give the collection again. */
  elementMethods?: readonly string[];
  collectionMethods?: readonly string[];
  /** Methods of built-in collections that pass each element to a function. */
  visitingMethods?: readonly string[];
  /** Methods that the language or its runtime calls by name. */
  isCalledImplicitly?(name: string): boolean;

  /** The project's files that an import means: one, or all of a package. A folder stands for a package without files. */
  locate?(specifier: string, fromFile: string, layout: Layout): readonly string[];
  /** The module that is a member of another one, as `a.b` is of the package `a`. */
  submodule?(modulePath: string, name: string, layout: Layout): readonly string[];
  /** Among files that define the same name for different builds, how well this one fits the usual build. */
  buildRank?(path: string, buildCondition: string | undefined): number;
  entryPoints?(layout: Layout): DeclaredEntryPoint[];
}

/** The project's manifests of one name, and the nearest one above the root, which may be a folder of a project. */
export function manifestsNamed(name: string, layout: Layout): string[] {
  const nearest = layout.findUp(layout.root, name);
  return [...new Set([...layout.filesNamed(name), ...(nearest ? [nearest] : [])])];
}
