/** The expressions and types whose structure differs between ESTree and the grammar. */

import type { Reshape } from "./estree.ts";

function call(type: string, calleeRole: string): Reshape {
  return (translator, parent, node, role) => {
    const copy = translator.open(parent, type, node, role);
    translator.add(copy, node.callee, calleeRole);
    translator.add(copy, node.typeArguments, "type_arguments");
    translator.addAll(
      translator.open(copy, "arguments", { start: node.callee.end, end: node.end }, "arguments"),
      node.arguments,
    );
  };
}

const operation: Reshape = (translator, parent, node, role) => {
  const assignment = node.operator === "=" ? "assignment_expression" : "augmented_assignment_expression";
  const copy = translator.open(
    parent,
    node.type === "AssignmentExpression" ? assignment : "binary_expression",
    node,
    role,
  );
  translator.add(copy, node.left, "left");
  if (node.type === "LogicalExpression") {
    translator.addToken(copy, node.operator, node.left.end, "operator");
  }
  translator.add(copy, node.right, "right");
};

const typeReference: Reshape = (translator, parent, node, role) => {
  const holder = node.typeArguments ? translator.open(parent, "generic_type", node, role) : parent;
  const nameRole = node.typeArguments ? "name" : role;
  if (node.typeName?.type === "Identifier") {
    translator.open(holder, "type_identifier", node.typeName, nameRole);
  } else {
    translator.add(holder, node.typeName ?? node.expression, nameRole);
  }
  translator.add(holder, node.typeArguments, "type_arguments");
};

export const EXPRESSION_RESHAPES: Readonly<Record<string, Reshape>> = {
  CallExpression: call("call_expression", "function"),
  NewExpression: call("new_expression", "constructor"),
  BinaryExpression: operation,
  LogicalExpression: operation,
  AssignmentExpression: operation,
  TSTypeReference: typeReference,
  TSClassImplements: typeReference,
  TSInterfaceHeritage: typeReference,
  ChainExpression: (translator, parent, node, role) => translator.add(parent, node.expression, role),
  JSXAttribute: (translator, parent, node) => translator.add(parent, node.value),
  Literal: (translator, parent, node, role) => {
    translator.open(parent, typeof node.value === "string" ? "string" : "number", node, role);
  },
  MemberExpression: (translator, parent, node, role) => {
    const copy = translator.open(parent, node.computed ? "subscript_expression" : "member_expression", node, role);
    translator.add(copy, node.object, "object");
    if (node.computed) {
      translator.add(copy, node.property, "index");
    } else {
      translator.open(copy, "property_identifier", node.property, "property");
    }
  },
  ImportExpression: (translator, parent, node, role) => {
    const copy = translator.open(parent, "call_expression", node, role);
    translator.open(copy, "import", { start: node.start, end: node.start + "import".length }, "function");
    translator.add(translator.open(copy, "arguments", node.source, "arguments"), node.source);
  },
  TSTypeOperator: (translator, parent, node, role) => {
    const type = node.operator === "readonly" ? "readonly_type" : node.type;
    translator.add(translator.open(parent, type, node, role), node.typeAnnotation);
  },
  TSTypeParameter: (translator, parent, node, role) => {
    const copy = translator.open(parent, "type_parameter", node, role);
    translator.add(copy, node.name, "name");
    if (node.constraint) {
      translator.add(translator.open(copy, "constraint", node.constraint, "constraint"), node.constraint);
    }
    translator.add(copy, node.default);
  },
};
