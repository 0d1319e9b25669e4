/** What a value of a written Rust type is. */

import type { Linker, Value } from "../linker.ts";
import type { SyntaxNode } from "../syntax.ts";

/** Methods are called straight through these. */
export const POINTERS = /^(?:Box|Arc|Rc|Pin|Cow|Ref|RefMut|ManuallyDrop|(?:Mutex|RwLockRead|RwLockWrite)Guard)$/;
const HOLDERS = /^(?:Option|Result|Vec|VecDeque|HashSet|BTreeSet|BinaryHeap|RefCell|NonNull|Weak|Poll)$/;
const MAPS = /^(?:HashMap|BTreeMap)$/;
const LOCKS = /^(?:Mutex|RwLock)$/;
const MARKER_TRAITS = /^(?:Send|Sync|Sized|Unpin|Copy|'.*|\?.*)$/;

/** The name in `&mut a::Name<T>`, `dyn Name` or `[Name]`. A type without one, such as a tuple, stands for itself. */
export function namedType(type: SyntaxNode | undefined): SyntaxNode | undefined {
  const first = type?.type === "bounded_type" ? type.children[0] : undefined;
  const inner = type?.field("name") ?? type?.field("type") ?? type?.field("trait") ?? type?.field("element") ?? first;
  return inner ? namedType(inner) : type;
}

/** The traits that a type parameter must have. Nothing, if the name is no type parameter. */
export function boundsOf(name: SyntaxNode): SyntaxNode[] | undefined {
  const { text } = name;
  const bounds: SyntaxNode[] = [];
  for (let item = name.parent; item; item = item.parent) {
    if (item.type.endsWith("_item")) {
      const predicates = item.child("where_clause")?.children.filter((each) => each.field("left")?.text === text);
      const parameter = item.field("type_parameters")?.children.find((each) => each.field("name")?.text === text);
      bounds.push(...[...(predicates ?? []), parameter].flatMap((each) => each?.field("bounds")?.children ?? []));
      if (parameter) {
        return bounds.filter((bound) => !MARKER_TRAITS.test(bound.text));
      }
    }
  }
  return undefined;
}

function genericInstance(type: SyntaxNode, linker: Linker): Value {
  const name = namedType(type)?.text ?? "";
  const [first, second] = type.field("type_arguments")?.children.filter((each) => each.type !== "lifetime") ?? [];
  if (POINTERS.test(name)) {
    return instanceOf(first, linker);
  }
  if (HOLDERS.test(name)) {
    return linker.collection(instanceOf(first, linker));
  }
  if (MAPS.test(name)) {
    return linker.collection(instanceOf(second, linker), instanceOf(first, linker));
  }
  // Projects often have locks of their own under these names.
  const held = LOCKS.test(name) ? [linker.collection(instanceOf(first, linker))] : [];
  return linker.either([linker.typed(type), ...held]);
}

export function instanceOf(type: SyntaxNode | undefined, linker: Linker): Value {
  switch (type?.type) {
    case "reference_type":
    case "pointer_type":
      return instanceOf(type.field("type"), linker);
    case "abstract_type":
    case "dynamic_type":
      return instanceOf(type.field("trait"), linker);
    case "bounded_type":
      return instanceOf(type.children[0], linker);
    case "array_type":
      return linker.collection(instanceOf(type.field("element"), linker));
    case "tuple_type":
      return linker.list(type.children.map((item) => instanceOf(item, linker)));
    case "function_type": {
      const parameters = type.field("parameters")?.children.map((parameter) => instanceOf(parameter, linker));
      return linker.callable(instanceOf(type.field("return_type"), linker), parameters);
    }
    case "generic_type":
      return genericInstance(type, linker);
    case "type_identifier": {
      const closure = boundsOf(type)?.find((bound) => bound.type === "function_type");
      // A bound may mention its own parameter, so only the names in it are followed.
      const parameters = closure?.field("parameters")?.children.map((parameter) => linker.typed(parameter));
      return closure ? linker.callable(linker.unknown, parameters) : linker.typed(type);
    }
    default:
      return linker.typed(type);
  }
}
