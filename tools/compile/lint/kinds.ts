/** Whether a value is a `number` or a `bigint`: by its type where that can be trusted, and else by where it comes from. */
import ts from "typescript";
import type { Flows, Place } from "./flows.ts";
import { bare, calleeOf, isStep, operationOf } from "./syntax.ts";

/** The operators that take two numbers or two bigints. */
export const ARITHMETIC: readonly string[] = ["+", "-", "*", "/", "%", "**", "&", "|", "^", "<<", ">>", ">>>"];

/** One of the two kinds of number. */
export type Kind = "number" | "bigint";

function kindOfType(type: ts.Type): Kind | "other" | undefined {
  if (type.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)) return undefined;
  const all = (flags: ts.TypeFlags): boolean =>
    (type.isUnion() ? type.types : [type]).every((one) => one.flags & flags);
  return all(ts.TypeFlags.NumberLike) ? "number" : all(ts.TypeFlags.BigIntLike) ? "bigint" : "other";
}

/** The operand whose kind an operation's result has, if it does not throw. */
function leadingOperand(node: ts.Node): ts.Node[] {
  const operation = operationOf(node);
  if (operation && ts.isBinaryExpression(node) && ARITHMETIC.includes(operation.operator)) {
    // A string on either side makes a sum a string.
    return operation.operator === "+" && ts.isStringLiteralLike(operation.right) ? [] : [operation.left];
  }
  return isStep(node) || (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.MinusToken)
    ? [node.operand]
    : [];
}

/** What the origins of a value say. */
interface Behind {
  kinds: Set<Kind | "other">;
  /** Whether the checker's type for it may be wrong. */
  isDoubtful: boolean;
}

/** The types of one program's values. */
export class Kinds {
  readonly #flows: Flows;
  readonly #checker: ts.TypeChecker;
  readonly #known = new Map<Place | ts.Node, Behind>();
  readonly #doubts = new Map<ts.Node, boolean>();

  constructor(flows: Flows, checker: ts.TypeChecker) {
    this.#flows = flows;
    this.#checker = checker;
  }

  /** The type of an expression, unless the checker had to guess it, or the program goes against it. */
  typeOf(node: ts.Node): ts.Type | undefined {
    const type = this.#checker.getTypeAtLocation(bare(node));
    if (kindOfType(type) === undefined) return undefined;
    return this.#behind(node).isDoubtful ? undefined : type;
  }

  /** Whether the program may have a `bigint` anywhere. */
  hasBigints(): boolean {
    return this.#flows.nodes.some((node) =>
      ts.isBigIntLiteral(node) || (ts.isIdentifier(node) && node.text.startsWith("Big")) ||
      (ts.isCallExpression(node) && this.#kindMadeBy(node) === "bigint")
    );
  }

  /** The kind that an expression always has, if that is known. */
  kindOf(node: ts.Node): Kind | undefined {
    const [kind, other] = this.#kindsOf(node);
    return other === undefined && kind !== "other" ? kind : undefined;
  }

  /** Whether an expression is a `bigint`, at least at times. */
  mayBeBigint(node: ts.Node): boolean {
    return this.#kindsOf(node).has("bigint");
  }

  #kindsOf(node: ts.Node): Set<Kind | "other"> {
    const [operand] = leadingOperand(bare(node));
    if (operand) return this.#kindsOf(operand);
    const type = this.typeOf(node);
    if (type) return new Set((type.isUnion() ? type.types : [type]).map((part) => kindOfType(part) ?? "other"));
    return this.#behind(node).kinds;
  }

  #behind(expression: ts.Node): Behind {
    const node = bare(expression);
    const key = this.#flows.placeOf(node) ?? node;
    if (!this.#known.has(key)) {
      const origins = [...this.#flows.origins([node], leadingOperand)];
      const ends = origins.filter((origin) => !this.#flows.sourcesOf(origin) && leadingOperand(origin).length === 0);
      this.#known.set(key, {
        kinds: new Set(ends.map((origin) => this.#kindMadeBy(origin))),
        isDoubtful: origins.some((origin) => this.#isDoubtful(origin)),
      });
    }
    return this.#known.get(key)!;
  }

  #isDoubtful(node: ts.Node): boolean {
    if (!this.#doubts.has(node)) {
      // The checker takes `any * any` for a number.
      const isGuessed = leadingOperand(node).some((operand) => !kindOfType(this.#checker.getTypeAtLocation(operand)));
      this.#doubts.set(
        node,
        isGuessed || this.#flows.givenTo(this.#flows.placeOf(node)).some((value) => this.#isRetyping(value)),
      );
    }
    return this.#doubts.get(node)!;
  }

  #kindMadeBy(node: ts.Node): Kind | "other" {
    const name = ts.isIdentifier(node) ? node.text : calleeOf(node);
    if (name === "BigInt") return "bigint";
    if (name === "Number" || (ts.isPropertyAccessExpression(node) && node.name.text === "length")) return "number";
    const type = this.#checker.getTypeAtLocation(node);
    return kindOfType((type.flags & ts.TypeFlags.Object && type.getNumberIndexType()) || type) ?? "other";
  }

  /** As in `let sum = 0; sum = 1n`, or `rows[i] = rows[i].split(" ")`, which JavaScript allows. */
  #isRetyping({ parent }: ts.Node): boolean {
    const { operator, left, right } = operationOf(parent) ?? {};
    if (operator !== "=") return false;
    const [declared, given] = [left!, right!].map((side) => this.#checker.getTypeAtLocation(side));
    return !kindOfType(given) || !this.#checker.isTypeAssignableTo(given, declared);
  }
}
