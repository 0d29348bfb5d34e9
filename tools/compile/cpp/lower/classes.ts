/** Lowers a class to a constructor, a prototype, and the steps that fill both. */
import ts from "typescript";
import { type Fn, type Instruction, Variable } from "../ir/ir.ts";
import { HIDDEN_MARK } from "../ir/kinds.ts";
import { annotationOf, commentsOf } from "./annotations.ts";
import { type Builder, hasModifier, mentions, type Receiver } from "./builder.ts";
import { constructParent, lowerThis } from "./calls.ts";
import { lowerExpression } from "./expressions.ts";
import { inFunction, lowerBody, lowerParameters, newFunction } from "./functions.ts";
import { lowerReturn } from "./jumps.ts";
import { declareVars, initialiseName, raise, readName } from "./names.ts";
import { lowerKey, lowerMethod, writtenName } from "./objects.ts";
import { lowerBlock } from "./statements.ts";

const { SyntaxKind } = ts;

function isStatic(member: ts.Node): boolean {
  return hasModifier(member, SyntaxKind.StaticKeyword) || ts.isClassStaticBlockDeclaration(member);
}

function isReal(member: ts.ClassElement): boolean {
  if (hasModifier(member, SyntaxKind.DeclareKeyword) || hasModifier(member, SyntaxKind.AbstractKeyword)) return false;
  return ts.isPropertyDeclaration(member) || "body" in member && !!member.body;
}

/**
 * Declares each `#name`. A method lies on the prototype, and the copies of a class share their keys, so those need a
 * brand. Gives its key, if instances need one.
 */
function declarePrivateNames(b: Builder, members: ts.ClassElement[], owner: Variable): string | undefined {
  let brandKey;
  for (const member of members) {
    if (!member.name || !ts.isPrivateIdentifier(member.name)) continue;
    const isBranded = !b.at.isOnce || (!ts.isPropertyDeclaration(member) && !isStatic(member));
    const key = isBranded && !isStatic(member) ? brandKey = `${HIDDEN_MARK}#brand#${owner.id}#` : undefined;
    const { text } = member.name;
    b.at.names.values.set(text, { privateKey: `${text}#${owner.id}`, brand: isBranded ? { owner, key } : undefined });
  }
  return brandKey;
}

/** A class, as a value. */
export function lowerClass(b: Builder, node: ts.ClassLikeDeclaration, givenName: string): Instruction {
  const className = node.name?.text ?? givenName;
  const members = node.members.filter(isReal);
  if (ts.getDecorators(node) || members.some((member) => ts.canHaveDecorators(member) && ts.getDecorators(member))) {
    b.refuse("a decorator cannot become C++; call the function");
  }
  return b.scoped(() => {
    b.at.isSloppy = false;
    const self = b.declare(node.name?.text ?? "class", "const").variable;
    const brandKey = declarePrivateNames(b, members, self);
    const heritage = node.heritageClauses?.find(({ token }) => token === SyntaxKind.ExtendsKeyword)?.types[0];
    const parent = heritage && b.hold("parent", lowerExpression(b, heritage));
    const keys = new Map<ts.Node, Variable>();
    const fields = members.filter(ts.isPropertyDeclaration);
    for (const field of fields.filter(({ name }) => ts.isComputedPropertyName(name))) {
      keys.set(field, b.hold("key", lowerKey(b, field.name)));
    }
    const defineField = (field: ts.PropertyDeclaration): void => {
      const { name, type, initializer } = field;
      const value = initializer && lowerExpression(b, initializer, writtenName(name));
      const operands = [lowerThis(b), keys.has(field) ? b.load(keys.get(field)!) : lowerKey(b, name)];
      b.add(value ? "define" : "declareField", value ? [...operands, value] : operands, {
        annotation: annotationOf(b, type),
      });
    };

    const target = lowerConstructor(b, node, className, { parent }, () => {
      if (brandKey) b.add("define", [lowerThis(b), b.constant(brandKey), b.load(self)]);
      fields.filter((field) => !isStatic(field)).forEach(defineField);
    });
    const constructor = b.add("newClass", parent ? [b.load(parent)] : [], { target });
    const prototype = b.add("get", [constructor, b.constant("prototype")]);
    for (const member of members.filter((member) => ts.isMethodDeclaration(member) || ts.isAccessor(member))) {
      lowerMethod(b, member, {
        object: isStatic(member) ? constructor : prototype,
        className,
        receiver: { parent, isStatic: isStatic(member) },
        members: members.filter((other) => isStatic(other) === isStatic(member)),
      });
    }
    initialiseName(b, self.name, constructor);
    b.with({ receiver: { self, parent, isStatic: true } }, () => {
      for (const member of members.filter(isStatic)) {
        if (ts.isPropertyDeclaration(member)) defineField(member);
        if (ts.isClassStaticBlockDeclaration(member)) {
          b.scoped(() => (declareVars(b, member.body), lowerBlock(b, member.body)));
        }
      }
    });
    return constructor;
  });
}

function lowerConstructor(
  b: Builder,
  node: ts.ClassLikeDeclaration,
  name: string,
  { parent }: Receiver,
  defineFields: () => void,
): Fn {
  const written = node.members.filter(ts.isConstructorDeclaration).find(({ body }) => body);
  const target = newFunction(b, written ?? node, name, `new_${name}`);
  Object.assign(target, { form: parent ? "derived" : "class", comments: commentsOf(b, written ?? node) });
  const { names } = b.at;
  const properties = written?.parameters.filter(({ modifiers }) => modifiers?.length) ?? [];
  const initialiseFields = (): void => {
    // As in Deno, a parameter's property is defined before the fields.
    for (const { name, type } of properties) {
      const { text } = name as ts.Identifier;
      b.add("define", [lowerThis(b), b.key(text), readName(b, text)], { annotation: annotationOf(b, type) });
    }
    b.with({ names }, defineFields);
  };
  inFunction(b, target, { parent, initialiseFields }, () => {
    const bind = lowerParameters(b, written?.parameters ?? []);
    bind();
    if (!parent) initialiseFields();
    if (written) lowerBody(b, written.body!);
    else if (parent) {
      const rest = new Variable("arguments", b.at.scope);
      target.implicit.set("rest", rest);
      constructParent(b, [b.add("spread", [b.load(rest)])]);
    }
    const callsSuper = !written ||
      mentions(written, (inner) => ts.isCallExpression(inner) && inner.expression.kind === SyntaxKind.SuperKeyword);
    if (parent && !callsSuper) {
      raise(b, "ReferenceError", "Must call super constructor in derived class before returning");
    } else if (parent) lowerReturn(b, b.constant(undefined));
  });
  return target;
}
