/** C++ expressions as text, with only the brackets that they need. */

/** An expression. */
export interface Code {
  text: string;
  /** How tightly its outermost operator binds. */
  level: number;
  /** For a binary operator, its parts, from which a compound assignment can be made. */
  parts?: [left: string, operator: string, right: string];
  /** For a condition, a plainer way than `!` to say the reverse. */
  opposite?: Code;
}

export const CONDITIONAL = 2;
export const UNARY = 15;
export const POSTFIX = 16;

const LEVELS: Record<string, number> = Object.fromEntries(
  ["||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %"]
    .flatMap((operators, i) => operators.split(" ").map((operator) => [operator, 3 + i])),
);

export function primary(text: string): Code {
  return { text, level: POSTFIX };
}

/** The text of `code` where an expression of `level` is needed. */
export function atLevel(code: Code, level: number): string {
  return code.level >= level ? code.text : `(${code.text})`;
}

export function unary(operator: string, operand: Code): Code {
  const text = atLevel(operand, UNARY);
  return { text: operator + (operator === "-" && text.startsWith("-") ? `(${text})` : text), level: UNARY };
}

export function binary(left: Code, operator: string, right: Code): Code {
  const level = LEVELS[operator];
  // Few readers know how bit operators rank, so their operands get brackets.
  const isBitwise = /^([&|^]|<<|>>)$/.test(operator);
  const needed = (side: Code, least: number): number =>
    isBitwise && !(side === left && side.parts?.[1] === operator)
      ? UNARY
      : operator === "||" && side.level === LEVELS["&&"]
      ? UNARY
      : least;
  const text = `${atLevel(left, needed(left, level))} ${operator} ${atLevel(right, needed(right, level + 1))}`;
  return { text, level, parts: [left.text, operator, right.text] };
}

export function negation(test: Code): Code {
  return test.opposite ?? { ...unary("!", test), opposite: test };
}

export function conditional(test: Code, then: Code, otherwise: Code): Code {
  const text = `${atLevel(test, CONDITIONAL + 1)} ? ${atLevel(then, CONDITIONAL + 1)} : ${
    atLevel(otherwise, CONDITIONAL)
  }`;
  return { text, level: CONDITIONAL };
}

/** `name(…operands)`. */
export function apply(name: string, ...operands: (Code | string)[]): Code {
  return primary(
    `${name}(${operands.map((operand) => typeof operand === "string" ? operand : operand.text).join(", ")})`,
  );
}

/** `object.name(…operands)`. */
export function method(object: Code, name: string, ...operands: (Code | string)[]): Code {
  return apply(`${atLevel(object, POSTFIX)}.${name}`, ...operands);
}

export function cast(type: string, code: Code): Code {
  return type.endsWith("*") ? { text: `(${type})${atLevel(code, UNARY)}`, level: UNARY } : apply(type, code);
}

/** `target = value`, in the shortest form. `mayCompound` says that C++ has `+=` and its kin for the target. */
export function assignment(target: string, value: Code, mayCompound: boolean): string {
  if (
    !mayCompound || value.parts?.[0] !== target || LEVELS[value.parts[1]] < LEVELS["|"] ||
    /[=]|^[<>]$/.test(value.parts[1])
  ) {
    return `${target} = ${value.text}`;
  }
  const [, operator, right] = value.parts;
  return right === "1" && "+-".includes(operator)
    ? `${target}${operator}${operator}`
    : `${target} ${operator}= ${right}`;
}
