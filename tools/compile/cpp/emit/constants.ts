/** Writes the values that are known whole when the program is compiled: primitives, and tables of them. */
import type { Fn, Instruction, Variable } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { isSparse, shapeOf } from "../ir/types.ts";
import { walk } from "../ir/walk.ts";
import { INT64, isWithin, ofValue, unsigned } from "../ranges/range.ts";
import { type Code, primary } from "./code.ts";
import { listLiteral } from "./containers.ts";
import { type Expression, typed } from "./conversions.ts";
import { bigintLiteral, numberLiteral, stringLiteral } from "./literals.ts";
import { structLiteral } from "./objects.ts";
import { addDeclaration, type Declaration } from "./declarations.ts";
import type { Emission } from "./program.ts";
import { BOOL, NULLISH, ofRange, plain } from "./representation.ts";

/** A primitive. `kind` tells a symbol from a string. */
export function literalOf(value: unknown, kind: number, spelling?: string): Expression {
  if (typeof value === "boolean") return typed({ ...primary(`${value}`), opposite: primary(`${!value}`) }, BOOL);
  if (typeof value !== "number" && typeof value !== "bigint") {
    return typed(primary(stringLiteral(value as string)), plain(kind, "String"));
  }
  const as = ofRange(typeof value === "number" ? K.NUMBER : K.BIGINT, ofValue(value));
  const code: Code = typeof value === "number"
    ? numberLiteral(value, as.cpp === "double", spelling)
    : bigintLiteral(value, as.cpp, spelling);
  return { ...code, as, literal: { value, spelling } };
}

/** The constants of one program. */
export class Constants {
  /** The lists that nothing changes or tells apart, and the structs by value, that are made of constants alone. */
  readonly literals: Set<Instruction> = new Set();
  /** The globals that hold one such list for good. */
  readonly tables: Map<Variable, Instruction> = new Map();
  private readonly declarations = new Map<Instruction, Declaration>();

  constructor(private readonly emission: Emission, functions: Fn[]) {
    const stores = new Map<Variable, Instruction | undefined>();
    for (const fn of functions) {
      walk(fn.body, (one) => {
        const { op, operands, variable } = one;
        if (op === "store") stores.set(variable!, stores.has(variable!) ? undefined : operands[0]);
        if ((op === "newObject" || op === "newArray") && this.isLiteral(one)) this.literals.add(one);
      });
    }
    for (const [variable, value] of stores) {
      const isList = variable.slot.type.kinds === K.ARRAY && this.literals.has(value!) && !value!.slots;
      if (isList && variable.isCaptured && variable.scope!.isGlobal) this.tables.set(variable, value!);
    }
  }

  /** A constant, or one of the `literals`. */
  write(value: Instruction): Expression {
    const { op, closure, type, constant, name, operands, slots } = value;
    const { layout, declarations } = this.emission;
    if (op === "constant") {
      if (closure) return typed(primary(`Function{${this.emission.codeOf(closure)}}`), plain(closure.kind, "Function"));
      if (!(type.kinds & K.NULLISH)) return literalOf(constant, type.kinds, name);
      return typed(primary(`js::${type.kinds === K.ABSENT ? "absent" : constant}`), NULLISH);
    }
    const as = layout.ofValue(value);
    if (slots) return typed(structLiteral(layout, value, operands.map((operand) => this.write(operand))), as);
    if (!this.declarations.has(value)) {
      const [variable] = this.tables.entries().find(([, held]) => held === value) ?? [];
      const declaration = addDeclaration(declarations, "global", variable?.name ?? name ?? "table", variable?.comments);
      const items = listLiteral(layout, value, operands.map((operand) => this.write(operand)));
      this.declarations.set(
        value,
        Object.assign(declaration, { lines: [{ text: `const ${as.cpp}& ${declaration.token} = ${items};` }] }),
      );
    }
    return typed(primary(this.declarations.get(value)!.token), as);
  }

  private isLiteral({ type, operands, slots }: Instruction): boolean {
    const { usage } = this.emission.layout;
    const shape = shapeOf(type, type.kinds);
    const isPlain = slots
      ? usage.isByValue(shape) && !usage.withTable.has(shape)
      : usage.isFrozen(shape) && !isSparse(type) && operands.length > 0;
    const isOnHeap = ({ constant }: Instruction): boolean =>
      typeof constant === "bigint" && ![INT64, unsigned(64)].some((word) => isWithin(ofValue(constant), word));
    return isPlain && operands.every((one) => one.op === "constant" ? !isOnHeap(one) : this.literals.has(one));
  }
}
