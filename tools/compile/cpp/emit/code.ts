/** C++ expressions as text, with only the brackets that they need. */
import type { Constant } from "../syntax/tree.ts";

/** An expression. */
export interface Code {
  text: string;
  /** How tightly its outermost operator binds. */
  level: number;
  /** For a binary operator, its parts, from which a compound assignment can be made. */
  parts?: [left: string, operator: string, right: string];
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
  if (test.level === UNARY && test.text.startsWith("!")) return primary(test.text.slice(1));
  if (test.parts?.[1] !== "==" && test.parts?.[1] !== "!=") return unary("!", test);
  const [left, operator, right] = test.parts;
  const at = test.text.indexOf(` ${operator} `, left.length);
  const flipped = operator === "==" ? "!=" : "==";
  return {
    text: `${test.text.slice(0, at)} ${flipped} ${test.text.slice(at + 4)}`,
    level: test.level,
    parts: [left, flipped, right],
  };
}

export function cast(type: string, { text }: Code): Code {
  return primary(type.endsWith("*") ? `static_cast<${type}>(${text})` : `${type}(${text})`);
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

/** A string of C, holding `text` as UTF-8. */
export function bytesLiteral(text: string): string {
  const escape = (byte: number): string => {
    const letter = String.fromCharCode(byte);
    return /(?![\\"?])[ -~]/.test(letter) ? letter : `\\${byte.toString(8).padStart(3, "0")}`;
  };
  return `"${Array.from(new TextEncoder().encode(text), escape).join("")}"`;
}

function stringLiteral(text: string): string {
  const short: Record<string, string> = { "\n": "\\n", "\t": "\\t", "\r": "\\r", "\\": "\\\\", '"': '\\"', "?": "\\?" };
  const escaped = text.replace(
    /[^ -~]|["\\]|(?<=\?)\?/g,
    (unit, at: number) =>
      short[unit] ?? `\\x${unit.charCodeAt(0).toString(16)}${/[\da-f]/i.test(text[at + 1] ?? "") ? '" u"' : ""}`,
  );
  return `u"${escaped}"_s`;
}

function bigintLiteral(value: bigint, type: string, spelling?: string): Code {
  if (type === "u64") value = BigInt.asUintN(64, value);
  if (type === "i64") value = BigInt.asIntN(64, value);
  if (value === -(1n << 63n) && type === "i64") return primary("(-9223372036854775807LL - 1)");
  if (value < 0n) return unary("-", bigintLiteral(-value, type));
  const digits = spelling?.startsWith("0x") ? `0x${value.toString(16)}` : `${value}`;
  if (value >= 0n && value < 1n << 64n) {
    return primary(type === "u64" ? `${digits}ULL` : type === "i64" ? `${digits}LL` : `${type}(${digits}ULL)`);
  }
  return cast(type, primary(`js::parse_bigint(u"${value}"_s)`));
}

/** A constant of a C++ type. `spelling` is how the source has it. */
export function literal(value: Constant, type: string, spelling?: string): Code {
  if (value === undefined || value === null) return primary(`js::${value}`);
  if (typeof value === "string") return primary(stringLiteral(value));
  if (typeof value === "bigint") return bigintLiteral(value, type, spelling);
  if (typeof value === "boolean") return primary(`${value}`);
  if (value < 0 || Object.is(value, -0)) {
    return value === -(2 ** 31) && type === "int"
      ? primary("(-2147483647 - 1)")
      : unary("-", literal(-value, type, spelling?.slice(1)));
  }
  if (!Number.isFinite(value)) return primary(`js::${value}`);
  if (type === "double") {
    return primary(
      /^\d+(\.\d+)?e[-+]?\d+$/.test(spelling ?? "") ? spelling! : /[.e]/.test(`${value}`) ? `${value}` : `${value}.0`,
    );
  }
  const digits = spelling?.startsWith("0x") ? `0x${value.toString(16)}` : `${value}`;
  return primary(type === "int" ? digits : type === "i64" ? `${digits}LL` : `${type}(${digits})`);
}
