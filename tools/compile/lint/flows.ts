/**
 * Where each value may come from, whatever the order of the statements. An array, a map or a set counts as one place
 * with all its elements, and so do all the properties of one name.
 *
 * @module
 */
import ts from "typescript";
import type { Program } from "./program.ts";
import { bare, calleeOf, isAssignment, isStep, nodesUnder, operationOf, userOf } from "./syntax.ts";

/** A variable; a property, as `.name`; or what a function returns. */
export type Place = ts.Symbol | string | ts.SignatureDeclaration;

/** Methods that give what their object holds. */
const READERS =
  /^\.(at|concat|entries|filter|find|findLast|flat|get|pop|reverse|shift|slice|sort|splice|subarray|toReversed|toSorted|values)$/;
/** Methods that store their last argument. */
const WRITERS = /^\.(add|push|set|unshift)$/;
/** Methods that call their first argument with an element and its index. */
const VISITORS = /^\.(every|filter|find|findIndex|findLast|findLastIndex|flatMap|forEach|map|some)$/;
const EMPTY_AT_FIRST = /^(Array|Map|Set|\w+\d+Array)$/;

/** The flow of values through one program. */
export class Flows {
  /** Every node of the program's own modules that is run. */
  readonly nodes: ts.Node[];
  readonly #checker: ts.TypeChecker;
  readonly #given = new Map<Place | undefined, ts.Node[]>();
  readonly #functions = new Map<Place | undefined, ts.SignatureDeclaration[]>();
  readonly #variables = new Map<ts.Node, Place>();
  readonly #uses = new Map<Place | undefined, ts.Node[]>();
  readonly #arguments = new Map<Place | undefined, ts.Node[]>();
  readonly #sources = new Map<ts.Node, readonly ts.Node[] | undefined>();
  readonly #stores: [container: ts.Node, value: ts.Node][] = [];

  constructor({ files, checker }: Program) {
    this.#checker = checker;
    this.nodes = [...files.values()].flatMap(nodesUnder);
    for (const node of this.nodes) this.#noteName(node);
    for (const node of this.nodes) this.#noteFlow(node);
    for (const [place, functions] of this.#functions) {
      // Whoever is handed a function may call it with anything.
      if (this.usesOf(place).every(isCalled)) continue;
      for (const { parameters } of functions) parameters.forEach((parameter) => this.#give(parameter.name, parameter));
    }
    for (const [container, value] of this.#stores) {
      for (const place of this.#aliasesOf(container)) append(this.#given, place, value);
    }
  }

  /** The place that an expression reads, if it is a variable, a property or an element of one. */
  placeOf(expression: ts.Node): Place | undefined {
    const node = bare(expression);
    if (ts.isElementAccessExpression(node)) return this.placeOf(node.expression);
    if (ts.isPropertyAccessExpression(node)) return `.${node.name.text}`;
    if (!ts.isIdentifier(node)) return undefined;
    if (!this.#variables.has(node)) this.#variables.set(node, this.#variableOf(node));
    return this.#variables.get(node);
  }

  #variableOf(node: ts.Identifier): Place {
    const symbol = ts.isShorthandPropertyAssignment(node.parent)
      ? this.#checker.getShorthandAssignmentValueSymbol(node.parent)
      : this.#checker.getSymbolAtLocation(node);
    // A script may use a variable that it never declares.
    if (!symbol?.declarations) return node.text;
    return symbol.flags & ts.SymbolFlags.Alias ? this.#checker.getAliasedSymbol(symbol) : symbol;
  }

  /** The expressions that name a place, other than its declaration. */
  usesOf(place: Place | undefined): ts.Node[] {
    return this.#uses.get(place) ?? [];
  }

  /** All that a place is given. A parameter stands for a value from outside, and `a += b` for its result. */
  givenTo(place: Place | undefined): ts.Node[] {
    return this.#given.get(place) ?? [];
  }

  /** The nodes whose values `node` passes on unchanged, or `undefined` if it makes its own or they are not known. */
  sourcesOf(node: ts.Node): readonly ts.Node[] | undefined {
    if (!this.#sources.has(node)) this.#sources.set(node, this.#findSources(node));
    return this.#sources.get(node);
  }

  #findSources(node: ts.Node): readonly ts.Node[] | undefined {
    if (bare(node) !== node) return [bare(node)];
    if (ts.isElementAccessExpression(node) || ts.isSpreadElement(node) || ts.isAwaitExpression(node)) {
      return [node.expression];
    }
    if (ts.isPropertyAccessExpression(node) && node.name.text === "length") return undefined;
    if (ts.isIdentifier(node) || ts.isPropertyAccessExpression(node)) return this.#given.get(this.placeOf(node)!);
    if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse];
    if (ts.isArrayLiteralExpression(node)) return node.elements;
    if (ts.isObjectLiteralExpression(node) && node.properties.length === 0) return [];
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) return this.#resultsOf(node);
    const { operator = "", left, right } = operationOf(node) ?? {};
    if (operator === "=" || operator === "," || operator === "&&") return [right!];
    return operator === "||" || operator === "??" ? [left!, right!] : undefined;
  }

  /** `start` and all that it comes from: also by the operands that `through` gives, but not past a node that `isEnd`. */
  origins(
    start: readonly ts.Node[],
    through: (node: ts.Node) => readonly ts.Node[],
    isEnd: (node: ts.Node) => boolean = () => false,
  ): Set<ts.Node> {
    const reached = new Set(start);
    for (const node of reached) {
      if (!isEnd(node)) (this.sourcesOf(node) ?? through(node)).forEach((source) => reached.add(source));
    }
    return reached;
  }

  /** Whether a node lies in a function or a method that nothing names, as much of a template does. */
  isUnused(node: ts.Node): boolean {
    return ts.findAncestor(node, (outer) => {
      const name = ts.isFunctionLike(outer) || ts.isClassDeclaration(outer) ? nameOf(outer) : undefined;
      return name !== undefined && !/^\.?to[A-Z]|^valueOf$/.test(name.text) &&
        this.usesOf(this.#declared(name)).length === 0;
    }) !== undefined;
  }

  #declared(name: ts.MemberName): Place {
    const { parent } = name;
    const isMember = ts.isClassElement(parent) || ts.isObjectLiteralElement(parent) || ts.isEnumMember(parent);
    return isMember ? `.${name.text}` : this.placeOf(name)!;
  }

  #functionsAt(callee: ts.Node | undefined): ts.SignatureDeclaration[] {
    const node = callee && bare(callee);
    if (!node || ts.isFunctionLike(node)) return node ? [node] : [];
    return this.#functions.get(this.placeOf(node)) ?? [];
  }

  #resultsOf(call: ts.CallExpression | ts.NewExpression): readonly ts.Node[] | undefined {
    const [name, [first, second] = []] = [calleeOf(call), call.arguments];
    const returned = (callee: ts.Node): ts.Node[] => {
      const functions = this.#functionsAt(callee);
      // A function such as `Number` stands for its own results.
      return functions.length > 0 ? functions.flatMap((one) => this.givenTo(one)) : [callee];
    };
    if (EMPTY_AT_FIRST.test(name)) return first && /^(Map|Set)$/.test(name) ? [first] : [];
    if (name === "Array.from" && first) return second ? returned(second) : [first];
    if (/^\.(map|flatMap)$/.test(name) && first) return returned(first);
    if (/^\.reduce(Right)?$/.test(name) && first) return [...returned(first), ...second ? [second] : []];
    if (name === ".fill" && first) return [first];
    const own = ts.isCallExpression(call) && this.#functionsAt(call.expression).length > 0
      ? returned(call.expression)
      : undefined;
    return READERS.test(name) ? [receiverOf(call), ...own ?? []] : own;
  }

  #noteName(node: ts.Node): void {
    if (ts.isPropertyAccessExpression(node) || (ts.isIdentifier(node) && isReference(node))) {
      append(this.#uses, this.placeOf(node)!, node);
    }
    if (!ts.isFunctionLike(node)) return;
    const name = nameOf(ts.isConstructorDeclaration(node) ? node.parent : node);
    if (name) append(this.#functions, this.#declared(name), node);
    else if (!ts.isCallExpression(userOf(node))) {
      node.parameters.forEach((parameter) => this.#give(parameter.name, parameter));
    }
    if (ts.isArrowFunction(node) && !ts.isBlock(node.body)) append(this.#given, node, node.body);
  }

  #noteFlow(node: ts.Node): void {
    if (ts.isVariableDeclaration(node) || ts.isParameter(node) || ts.isBindingElement(node)) {
      const loop = node.parent.parent;
      const value = ts.isForOfStatement(loop) ? loop.expression : ts.isForInStatement(loop) ? loop : node.initializer;
      if (value) this.#give(node.name, value);
      if (ts.isParameter(node) && ts.isParameterPropertyDeclaration(node, node.parent)) {
        append(this.#given, `.${node.name.text}`, node.name);
      }
    } else if (ts.isPropertyAssignment(node) || ts.isPropertyDeclaration(node) || ts.isEnumMember(node)) {
      if (node.initializer && ts.isMemberName(node.name)) append(this.#given, `.${node.name.text}`, node.initializer);
    } else if (ts.isShorthandPropertyAssignment(node)) {
      append(this.#given, `.${node.name.text}`, node.name);
    } else if (ts.isReturnStatement(node) && node.expression) {
      append(this.#given, ts.findAncestor(node, ts.isFunctionLike), node.expression);
    } else if (isAssignment(node)) {
      this.#give(node.left, node.operatorToken.kind === ts.SyntaxKind.EqualsToken ? node.right : node);
    } else if (isStep(node)) {
      this.#give(node.operand, node);
    } else if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
      this.#noteCall(node);
    }
  }

  #noteCall(call: ts.CallExpression | ts.NewExpression): void {
    const [name, values] = [calleeOf(call), [...call.arguments ?? []]];
    const pass = (
      callee: ts.Node,
      valuesAt: (index: number, parameter: ts.ParameterDeclaration) => ts.Node[],
    ): void => {
      for (const { parameters } of this.#functionsAt(callee)) {
        parameters.forEach((parameter, i) =>
          valuesAt(i, parameter).forEach((value) => this.#give(parameter.name, value))
        );
      }
    };
    pass(call.expression, (i, { dotDotDotToken }) => [
      ...values.slice(0, i).filter(ts.isSpreadElement),
      ...values.slice(i, dotDotDotToken ? undefined : i + 1),
    ]);
    for (const { parameters } of this.#functionsAt(call.expression)) {
      parameters.slice(0, values.length).forEach(({ name }, i) =>
        append(this.#arguments, this.placeOf(name), values[i])
      );
    }
    if (name === ".fill" || WRITERS.test(name)) {
      for (const value of name === ".fill" ? values.slice(0, 1) : values.slice(-1)) {
        this.#stores.push([receiverOf(call), value]);
      }
    }
    for (const callback of values) {
      // The index that a callback is given is like its array's length, and is left without a source.
      if (VISITORS.test(name)) pass(callback, (i) => i === 1 ? [] : [receiverOf(call)]);
      else if (/^\.(sort|toSorted)$/.test(name)) pass(callback, () => [receiverOf(call)]);
      else if (/^\.reduce/.test(name)) pass(callback, (i) => [[call], [receiverOf(call)]][i] ?? []);
      else if (name === "Array.from") pass(callback, (i) => i === 0 ? [values[0]] : []);
      else if (ts.isFunctionLike(callback)) pass(callback, (_, parameter) => [parameter]);
    }
  }

  #give(pattern: ts.Node, value: ts.Node): void {
    const target = bare(pattern);
    if (ts.isArrayBindingPattern(target) || ts.isArrayLiteralExpression(target)) {
      const parts = ts.isArrayLiteralExpression(value) && !value.elements.some(ts.isSpreadElement)
        ? value.elements
        : [];
      target.elements.forEach((element, i) => {
        if (ts.isBindingElement(element)) this.#give(element.name, element.dotDotDotToken ? value : parts[i] ?? value);
        else this.#give(element, parts[i] ?? value);
      });
    } else if (ts.isObjectBindingPattern(target)) {
      for (const element of target.elements) this.#give(element.name, element);
    } else if (ts.isElementAccessExpression(target)) {
      this.#stores.push([target, value]);
    } else {
      append(this.#given, this.placeOf(target), value);
    }
  }

  /** The places that may hold the very array that `container` is an element of, or names. */
  #aliasesOf(container: ts.Node): Set<Place | undefined> {
    const places = new Set([this.placeOf(container)]);
    for (const place of places) {
      const declaration = declarationOf(place);
      const isVariable = declaration && ts.isVariableDeclaration(declaration) && declaration.initializer;
      const values = isVariable ? [isVariable] : this.#arguments.get(place) ?? [];
      for (const value of values) places.add(this.placeOf(value));
    }
    return places;
  }
}

/** The declaration of a variable. */
export function declarationOf(place: Place | undefined): ts.Declaration | undefined {
  return (place as ts.Symbol | undefined)?.valueDeclaration;
}

function append<Value>(lists: Map<Place | undefined, Value[]>, place: Place | undefined, value: Value): void {
  if (place === undefined) return;
  if (lists.has(place)) lists.get(place)!.push(value);
  else lists.set(place, [value]);
}

/** The object that a method is called on. */
export function receiverOf(call: ts.CallExpression | ts.NewExpression): ts.Node {
  return (bare(call.expression) as ts.PropertyAccessExpression).expression;
}

function isCalled(use: ts.Node): boolean {
  const user = userOf(use);
  return (ts.isCallExpression(user) || ts.isNewExpression(user)) &&
    (bare(user.expression) === use || VISITORS.test(calleeOf(user)));
}

/** The name under which a function or a class is declared or stored. */
function nameOf(node: ts.Node): ts.MemberName | undefined {
  const holder = userOf(node);
  const isHeld = ts.isExpression(node) &&
    (ts.isVariableDeclaration(holder) || ts.isPropertyAssignment(holder) || ts.isPropertyDeclaration(holder));
  const name = isHeld ? holder.name : ts.isExpression(node) ? undefined : (node as ts.NamedDeclaration).name;
  return name && ts.isMemberName(name) ? name : undefined;
}

/** Whether an identifier reads or writes a variable, rather than declaring one or naming a property or a label. */
export function isReference(node: ts.Identifier): boolean {
  const parent = node.parent as ts.Node & { name?: ts.Node; propertyName?: ts.Node; label?: ts.Node };
  return ts.isShorthandPropertyAssignment(parent) || ![parent.name, parent.propertyName, parent.label].includes(node);
}
