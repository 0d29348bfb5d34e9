/**
 * How large each number is likely to get. A statement's limits are not in the source, so these are estimates and not
 * bounds: a residue is as large as its modulus, and a length or an index is `count`.
 *
 * @module
 */
import ts from "typescript";
import { declarationOf, type Flows, type Place } from "./flows.ts";
import { bare, calleeOf, isStep, nodesUnder, operationOf, userOf } from "./syntax.ts";

/** A modulus from here on says that the numbers of a problem are large. */
export const LARGE_MODULUS = 1e8;
/** A constant from here on, in a variable that holds other things too, stands for infinity. */
const SENTINEL = 1e9;
const COUNTERS = /^\.(charCodeAt|codePointAt|count|find(Last)?Index|(lastI|i)ndexOf|keys|length|size)$/;
const ROUNDERS = /^Math\.(ceil|floor|round|trunc)$/;
/** Calls whose result is as large as their argument. */
const CONVERTERS = /^(BigInt|Number|parseInt|Number\.parseInt|Math\.(abs|ceil|floor|max|round|trunc))$/;

/** What is assumed of the numbers that the source says nothing about. */
export interface Assumptions {
  /** The size of a number that is read. */
  input: number;
  /** The size of a length, an index or a count. */
  count: number;
  /** The size of a product that is multiplied again and again, and of a power. */
  compound: number;
}

function folded(operator: string, a: number, b: number): number | undefined {
  const results: Record<string, number> = {
    "+": a + b,
    "-": a - b,
    "*": a * b,
    "/": a / b,
    "**": a ** b,
    "<<": a * 2 ** b,
  };
  return results[operator];
}

/** The operands whose size an operation's result keeps or exceeds. */
export function growingOperands(node: ts.Node): readonly ts.Node[] {
  const { operator = "", left, right } = operationOf(node) ?? {};
  if (["+", "-", "*"].includes(operator)) return [left!, right!];
  if (operator === "/" || operator === "**") return [left!];
  if (ts.isPrefixUnaryExpression(node) && !isStep(node)) {
    return node.operator === ts.SyntaxKind.ExclamationToken ? [] : [node.operand];
  }
  return ts.isCallExpression(node) && CONVERTERS.test(calleeOf(node)) ? node.arguments : [];
}

/** The estimates for one program. */
export class Ranges {
  readonly #flows: Flows;
  readonly #assumed: Assumptions;
  readonly #residues: Ranges;
  readonly #sizes = new Map<ts.Node | Place, number>();
  readonly #constants = new Map<ts.Node, number | undefined>();

  /** `residues` gives the estimates of what is taken modulo a large number, if they differ. */
  constructor(flows: Flows, assumed: Assumptions, residues?: Ranges) {
    this.#flows = flows;
    this.#assumed = assumed;
    this.#residues = residues ?? this;
  }

  /** The one value that an expression has, if the source shows it. */
  constantOf(node: ts.Node): number | undefined {
    if (!this.#constants.has(node)) {
      this.#constants.set(node, undefined);
      this.#constants.set(node, this.#fold(bare(node)));
    }
    return this.#constants.get(node);
  }

  /** The likely magnitude of an expression, or NaN if it is not a whole number. */
  sizeOf(node: ts.Node): number {
    return this.#remembered(node, () => this.#estimate(node));
  }

  /** Whether an operation's result comes back as its operand. For a remainder it may come through others. */
  feedsItself(node: ts.Node): boolean {
    const { operator, left, right } = operationOf(node)!;
    if (operator !== "%") {
      const isReduced = (origin: ts.Node): boolean => this.#residuesIn(this.#flows.placeOf(origin)).length > 0;
      return this.#flows.origins([left, right], growingOperands, isReduced).has(node);
    }
    const operandsOf = (other: ts.Node): readonly ts.Node[] =>
      operationOf(other)?.operator === "%" ? [operationOf(other)!.left] : growingOperands(other);
    return this.#flows.origins([left], operandsOf).has(node);
  }

  /** A value that depends on itself is estimated from its other sources. */
  #remembered(key: ts.Node | Place, estimate: () => number): number {
    if (!this.#sizes.has(key)) {
      this.#sizes.set(key, 0);
      this.#sizes.set(key, estimate());
    }
    return this.#sizes.get(key)!;
  }

  #fold(node: ts.Node): number | undefined {
    if (ts.isNumericLiteral(node) || ts.isBigIntLiteral(node)) return Number(node.text.replace(/n$/, ""));
    if (ts.isIdentifier(node) || ts.isPropertyAccessExpression(node)) {
      const name = ts.isIdentifier(node) ? node.text : node.name.text;
      if (/^(Infinity|(MAX|MIN)_(SAFE_INTEGER|VALUE)|\w+_INFINITY)$/.test(name)) return Infinity;
      const [value, ...others] = new Set(this.#flows.sourcesOf(node)?.map((source) => this.constantOf(source)));
      return others.length === 0 ? value : undefined;
    }
    const operation = operationOf(node);
    const operands = operation ? [operation.left, operation.right] : growingOperands(node);
    const values = operands.map((operand) => this.constantOf(operand)) as number[];
    if (values.length === 0 || values.some((value) => value === undefined)) return undefined;
    if (operation) return folded(operation.operator, values[0], values[1]);
    return ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.MinusToken
      ? -values[0]
      : Math.max(...values);
  }

  #largestOf(nodes: readonly ts.Node[], areMany = nodes.length > 1): number {
    const isSentinel = (node: ts.Node): boolean => areMany && Math.abs(this.constantOf(node) ?? 0) >= SENTINEL;
    return nodes.reduce((size, node) => isSentinel(node) ? size : Math.max(size, this.sizeOf(node)), 0);
  }

  #estimate(node: ts.Node): number {
    const { input, count } = this.#assumed;
    const constant = this.constantOf(node);
    if (constant !== undefined) return Number.isInteger(constant) ? Math.abs(constant) : constant % 1 ? NaN : 0;
    const name = ts.isPropertyAccessExpression(node) ? `.${node.name.text}` : calleeOf(node);
    if (COUNTERS.test(name) || isStep(node)) return count;
    if (ts.isIdentifier(node) || ts.isPropertyAccessExpression(node)) {
      const place = this.#flows.placeOf(node)!;
      return name === ".PI" ? NaN : this.#remembered(place, () => this.#estimatePlace(place));
    }
    const sources = this.#flows.sourcesOf(node);
    if (sources) return this.#largestOf(sources, sources.length > 1 || ts.isCallExpression(node));
    if (operationOf(node)) return this.#estimateOperation(node);
    const operands = growingOperands(node);
    if (operands.length > 0) {
      const size = this.#largestOf(operands);
      return Number.isNaN(size) && ROUNDERS.test(name) ? count : size;
    }
    if (name === "Math.min") {
      return Math.min(...(node as ts.CallExpression).arguments.map((value) => this.sizeOf(value) || input));
    }
    if (name === "Math.imul") return 2 ** 31;
    if (/^(Math\.|(Number\.)?parseFloat$)/.test(name)) return NaN;
    const isRead = ts.isCallExpression(node) || ts.isParameter(node) || ts.isBindingElement(node);
    return isRead ? input : 0;
  }

  /** What else such a place is given, as by `x *= y; x %= m`, is reduced before it is used. */
  #residuesIn(place: Place | undefined): ts.Node[] {
    return this.#flows.givenTo(place).filter((value) => operationOf(bare(value))?.operator === "%");
  }

  #estimatePlace(place: Place): number {
    const [given, residues] = [this.#flows.givenTo(place), this.#residuesIn(place)];
    if (residues.length > 0) return this.#largestOf(residues);
    if (this.#flows.usesOf(place).some(isUsedAsCount)) return this.#assumed.count;
    // A parameter that is given nothing is the index of a callback.
    const declaration = declarationOf(place);
    if (given.length > 0) return this.#largestOf(given);
    return declaration && ts.isParameter(declaration) ? this.#assumed.count : this.#assumed.input;
  }

  #estimateOperation(node: ts.Node): number {
    const { operator, left, right } = operationOf(node)!;
    const { count, compound } = this.#assumed;
    const constant = this.constantOf(right);
    if (operator === "%") {
      if (this.#residues !== this && constant! >= LARGE_MODULUS) return this.#residues.sizeOf(node);
      return this.feedsItself(node) ? this.sizeOf(right) : Math.min(this.sizeOf(left), this.sizeOf(right));
    }
    const [a, b] = [this.sizeOf(left), this.sizeOf(right)];
    switch (operator) {
      case "+":
      case "-":
        // A count less something is still a count.
        if (operator === "-" && a === count) return count;
        return Math.max(a, b, this.feedsItself(node) ? count : 0);
      case "*":
        return Math.max(a * b, this.feedsItself(node) ? compound : 0);
      case "**":
        return constant === undefined ? compound : a ** b;
      case "/":
        return a / Math.abs(constant || 1);
      case ">>":
      case ">>>":
        return Math.min(a, 2 ** 32) / 2 ** (constant ?? 0);
      case "<<":
        return Math.min(2 ** 31, constant === undefined ? count : a * 2 ** constant);
      case "&":
        return Math.min(a, b, 2 ** 31);
      case "|":
      case "^":
        return Math.min(Math.max(a, b), 2 ** 31);
      default:
        return 1;
    }
  }
}

/** As `n` is in `i < n`, `Array(n + 1)` or `a[n]`, and `i` in the first. */
function isUsedAsCount(use: ts.Node): boolean {
  const user = userOf(use);
  const { operator = "", right } = operationOf(user) ?? {};
  if (/^[+-]$/.test(operator) && ts.isNumericLiteral(right!)) return isUsedAsCount(user);
  if (/^[<>]=?$/.test(operator)) {
    const loop = user.parent;
    const stepped = ts.isForStatement(loop) && loop.incrementor ? nodesUnder(loop.incrementor) : [];
    const { left } = user as ts.BinaryExpression;
    const isCounted = stepped.some((step) => isStep(step) && step.operand.getText() === left.getText());
    return isCounted || (bare(left) === use && stepped.some((part) => part.getText() === use.getText()));
  }
  if (ts.isElementAccessExpression(user)) return bare(user.argumentExpression) === use;
  if (ts.isPropertyAssignment(user)) return user.name.getText() === "length";
  const isArgument = (ts.isCallExpression(user) || ts.isNewExpression(user)) && user.arguments?.[0] === use;
  return isArgument && /^(\w*Array|\.(ints|repeat))$/.test(calleeOf(user));
}
