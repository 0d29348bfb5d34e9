/** Lowers classes, enums and prototypes. Static members become variables; field initialisers join the constructor. */
import ts from "typescript";
import { commentsOf, excludesUndefined, pinOf } from "./annotations.ts";
import { type Context, hasModifier, isAmbient } from "./context.ts";
import { bare, lowerExpression, lowerKey, lowerThis } from "./expressions.ts";
import { fillFunction, inside, lowerBound, passOn } from "./functions.ts";
import { evaluate, lowerStatements } from "./statements.ts";
import {
  ClassNode,
  contains,
  type Expression,
  FunctionNode,
  type Node,
  type Property,
  type Statement,
  Variable,
} from "./tree.ts";

/** Returns the class, and the statements that set up its static members. */
export function lowerClass(context: Context, source: ts.ClassLikeDeclaration, name: string): [ClassNode, Statement[]] {
  const node = new ClassNode(name, method(context, source, `new_${name}`));
  node.comments = commentsOf(source);
  node.isDeclared = source.name?.text === name;
  if (source.name) context.declared(source.name).fixed = node;
  const statics: Statement[] = [];
  const heritage = source.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)?.types[0];
  const parent = heritage && lowerExpression(context, heritage.expression);
  if (parent?.kind === "variable") node.parent = parent.variable;

  for (const member of source.members) {
    const key = member.name && lowerKey(context, member.name);
    if (typeof key === "object") {
      statics.push(...evaluate(context.unsupported(member, "a class member has a computed name; write the name out")));
    } else if (hasModifier(member, ts.SyntaxKind.StaticKeyword) || ts.isClassStaticBlockDeclaration(member)) {
      statics.push(...lowerStatic(context, source, member));
      if (key && !ts.isAccessor(member)) node.statics.set(key, context.declared(member.name!));
    } else if ((ts.isMethodDeclaration(member) || ts.isAccessor(member)) && member.body) {
      const prefix = ts.isGetAccessor(member) ? "get " : ts.isSetAccessor(member) ? "set " : "";
      const inner = method(context, member, `${name}_${prefix === "set " ? "set_" : ""}${key}`);
      fillFunction(context, inner, member, { node: inner, class: node });
      // The object holds the scope that a class inside a function was declared in.
      if (context.scope.parent) inner.self ??= new Variable("self", inner.scope);
      node.members.set(prefix + key, inner);
    }
  }
  lowerConstructor(context, node, source);
  if (parent && !node.parent) {
    const message = `a class extends ${heritage!.getText()}, which is built in; keep one in a field instead`;
    node.create.body = evaluate(context.unsupported(heritage!, message));
  }
  return [node, statics];
}

/** A class as a value. */
export function lowerClassExpression(context: Context, source: ts.ClassExpression, name: string): Expression {
  const [node, statics] = lowerClass(context, source, source.name?.text ?? name);
  if (statics.length) return context.unsupported(source, "a class expression has static fields; declare the class");
  return context.at(source, { kind: "class", node });
}

/** Declares each member of an enum, and the object that holds them all. */
export function lowerEnum(context: Context, source: ts.EnumDeclaration): Expression[] {
  const properties: Property[] = [];
  const members = source.members.map((member): Expression => {
    const known = context.checker.getConstantValue(member);
    const value = known === undefined ? lowerExpression(context, member.initializer!) : context.constant(member, known);
    const [variable, key] = [context.declared(member.name), lowerKey(context, member.name)];
    properties.push({ key, value: context.read(member, variable) });
    if (typeof known === "number") properties.push({ key: `${known}`, value: context.constant(member, `${key}`) });
    return context.at(member, { kind: "declare", variable, value });
  });
  const value = context.at(source, { kind: "object", properties });
  return [...members, context.at(source, { kind: "declare", variable: context.declared(source.name), value })];
}

/** Takes `Name.prototype.method = function () {}` as a declaration of that method, and says whether `node` is one. */
export function lowerPrototypeMethod(context: Context, node: ts.Expression): boolean {
  if (!ts.isBinaryExpression(node) || node.operatorToken.kind !== ts.SyntaxKind.EqualsToken) return false;
  const [left, right] = [bare(node.left), bare(node.right)];
  const holder = ts.isPropertyAccessExpression(left) ? bare(left.expression) : undefined;
  if (!holder || !ts.isPropertyAccessExpression(holder) || holder.name.text !== "prototype") return false;
  if (!ts.isFunctionExpression(right) || !ts.isIdentifier(holder.expression)) return false;
  const [owner, name] = [context.resolve(holder.expression), (left as ts.PropertyAccessExpression).name.text];
  const inner = method(context, right, `${holder.expression.text}_${name}`);
  if (owner.kind === "builtin" && context.scope === context.program.main.scope) {
    context.program.extensions.set(`${owner.path}.${name}`, inner);
  } else {
    const fixed = owner.kind === "variable" && owner.variable.scope === context.scope && owner.variable.fixed;
    if (!fixed) return false;
    classOf(fixed).members.set(name, inner);
  }
  fillFunction(context, inner, right, { node: inner });
  return true;
}

/** Takes `this.name = this.name.bind(this)` as a getter of the bound method, and says whether `node` is that. */
export function lowerMethodBinding(context: Context, node: ts.Expression): boolean {
  const name = /^this\.(\w+)=this\.\1\.bind\(this\)$/.exec(node.getText().replaceAll(" ", ""))?.[1];
  const owner = context.receiver.class;
  if (!name || !owner?.members.has(name)) return false;
  const getter = new FunctionNode(`${owner.name}_bind`, context.placeOf(node), owner.create.scope.parent);
  getter.isMethod = true;
  const value = inside(
    context,
    getter,
    { node: getter },
    () => lowerBound(context, (node as ts.BinaryExpression).left),
  );
  getter.body = [{ kind: "return", value, place: getter.place }];
  owner.members.set(`get ${name}`, getter);
  return true;
}

/** Takes `Object.assign(this, { a, b })` as assignments, so that they count as initialising the fields. */
export function asFieldAssignments(context: Context, value: Expression): Expression {
  const isAssign = value.kind === "call" && value.callee.kind === "member" && value.callee.name === "assign" &&
    value.callee.object.kind === "builtin" && value.callee.object.path === "Object" && value.items.length === 2;
  const isThis = (node: Node): boolean => node.kind === "variable" && node.variable === context.receiver.node?.self;
  const [object, source] = isAssign ? value.items : [];
  if (object?.kind !== "variable" || !isThis(object) || source.kind !== "object" || contains(source, isThis)) {
    return value;
  }
  if (!source.properties.length || source.properties.some(({ key }) => typeof key !== "string")) return value;
  const steps = source.properties.map(({ key, value }): Expression => {
    const { place } = value;
    return {
      kind: "assign",
      target: { kind: "member", object: { ...object }, name: key as string, place },
      value,
      place,
    };
  });
  return { kind: "sequence", steps, place: value.place };
}

/** The class that `new` makes of a function or a class. */
export function classOf(node: FunctionNode | ClassNode): ClassNode {
  return node instanceof ClassNode ? node : node.constructs ?? new ClassNode(node.name, node);
}

function method(context: Context, source: ts.Node, name: string): FunctionNode {
  return Object.assign(new FunctionNode(name, context.placeOf(source), context.scope), { isMethod: true });
}

function lowerStatic(context: Context, owner: ts.ClassLikeDeclaration, member: ts.ClassElement): Statement[] {
  const outer = context.receiver;
  context.receiver = { statics: owner };
  const statements: Statement[] = [];
  if (ts.isClassStaticBlockDeclaration(member)) statements.push(...lowerStatements(context, [member.body]));
  else if (ts.isPropertyDeclaration(member)) {
    const variable = Object.assign(context.declared(member.name), { pin: pinOf(context, member.type) });
    const value = member.initializer && lowerExpression(context, member.initializer, variable.name);
    statements.push(...evaluate(context.at(member, { kind: "declare", variable, value })));
  } else if ((ts.isMethodDeclaration(member) || ts.isGetAccessor(member)) && member.body) {
    const variable = context.declared(member.name);
    variable.fixed = new FunctionNode(variable.name, context.placeOf(member), context.scope);
    fillFunction(context, variable.fixed, member, context.receiver);
  }
  context.receiver = outer;
  return statements;
}

/** Whether constructing a class may assign a field, itself or through a method. */
function maySet(parent: FunctionNode | ClassNode | undefined, name: string): boolean {
  if (!(parent instanceof ClassNode)) return false;
  const sets = (node: Node): boolean =>
    node.kind === "member" ? node.name === name : node.kind === "call" && node.callee.kind === "member" &&
      node.callee.object.kind === "variable" && node.callee.object.variable === parent.create.self;
  return parent.create.body.some((statement) => contains(statement, sets)) || maySet(parent.parent?.fixed, name);
}

function lowerConstructor(context: Context, node: ClassNode, source: ts.ClassLikeDeclaration): void {
  const { create } = node;
  const receiver = { node: create, class: node };
  const written = source.members.filter(ts.isConstructorDeclaration).find(({ body }) => body);
  const unpacking = written ? fillFunction(context, create, written, receiver) : 0;
  inside(context, create, receiver, () => {
    lowerThis(context, source);
    const initialise = (field: ts.PropertyDeclaration | ts.ParameterDeclaration, value?: Expression): Statement[] => {
      const name = lowerKey(context, field.name as ts.PropertyName) as string;
      node.fields.set(name, {
        pin: pinOf(context, field.type),
        definite: excludesUndefined(field.type),
        comments: commentsOf(field),
      });
      const target = context.at(field, { kind: "member", object: lowerThis(context, field), name });
      return value ? evaluate(context.at(field, { kind: "assign", target, value })) : [];
    };
    // A field without a value is set to undefined, which shows only if the parent's constructor has set it.
    const reset = (field: ts.PropertyDeclaration): Expression | undefined =>
      !isAmbient(field) && !hasModifier(field, ts.SyntaxKind.AbstractKeyword) &&
        maySet(node.parent?.fixed, field.name.getText())
        ? context.constant(field, undefined)
        : undefined;
    const parameters = (written?.parameters ?? [] as ts.ParameterDeclaration[])
      .filter((parameter) => ts.isParameterPropertyDeclaration(parameter, written!))
      .flatMap((parameter) => initialise(parameter, context.read(parameter, context.declared(parameter.name))));
    const fields = source.members.filter(ts.isPropertyDeclaration)
      .filter((field) => !hasModifier(field, ts.SyntaxKind.StaticKeyword))
      .flatMap((field) =>
        initialise(
          field,
          field.initializer ? lowerExpression(context, field.initializer, field.name.getText()) : reset(field),
        )
      );
    const callsSuper = (statement: Statement): boolean =>
      statement.kind === "evaluate" && statement.value.kind === "super" && !statement.value.member;
    if (node.parent && !written) {
      const items = [passOn(context, source, create)];
      create.body = evaluate(context.at(source, { kind: "super", of: node, self: lowerThis(context, source), items }));
    }
    const after = node.parent ? create.body.findIndex(callsSuper) + 1 : unpacking;
    create.body.splice(after, 0, ...parameters, ...fields);
    if (node.parent && written && !after) {
      create.body = evaluate(
        context.unsupported(written, "`super()` is not a statement of the constructor; make it one"),
      );
    }
  });
}
