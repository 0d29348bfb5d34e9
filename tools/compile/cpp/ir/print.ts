/** The IR as text, for those who work on the compiler. */
import type { Block, Fn, Instruction } from "./ir.ts";
import { eachKind, kindName } from "./kinds.ts";
import { shapeIn, type Type } from "./types.ts";

function show(value: unknown): string {
  return typeof value === "string"
    ? JSON.stringify(value).replace(/[\ufdd0\ufdd1]/g, "@")
    : `${value}${typeof value === "bigint" ? "n" : ""}`;
}

function typeText(type: Type): string {
  const named = (kind: number): string =>
    kindName(kind) === "function"
      ? type.closures.map(({ source }) => `&${source.name}`).join("|")
      : `${kindName(kind)}${shapeIn(type, kind)?.id ?? ""}`;
  return eachKind(type.kinds).map(named).join("|") || "never";
}

/** A function. A generic one is printed without types. */
export function printFunction(fn: Fn, isTyped: boolean): string {
  const numbers = new Map<Instruction, number>();
  const name = (value: Instruction): string => {
    if (value.op === "constant") return value.closure ? `&${value.closure.source.name}` : show(value.constant);
    if (!numbers.has(value)) numbers.set(value, numbers.size);
    return `%${numbers.get(value)}`;
  };
  const lines = ({ instructions, result }: Block, margin: string): string[] => [
    ...instructions.flatMap((one) => {
      const { op, operands, blocks, key, variable, target, label, kinds, type } = one;
      const details = [
        variable?.name,
        target?.name,
        label?.name,
        key === undefined || op === "call" ? undefined : show(key),
        kinds && eachKind(kinds).map(kindName).join("|"),
      ];
      const head = [`${name(one)} =`, op, ...details, operands.map(name).join(", "), isTyped && `: ${typeText(type)}`];
      return [
        margin + head.filter((part) => part).join(" "),
        ...blocks.flatMap((block) => [`${margin}{`, ...lines(block, `${margin}  `), `${margin}}`]),
      ];
    }),
    ...result ? [margin + name(result)] : [],
  ];
  return [`function ${fn.name}(${fn.parameters.map((one) => one.name).join(", ")})`, ...lines(fn.body, "  ")].join(
    "\n",
  );
}
