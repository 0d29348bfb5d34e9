/** Constants as C++. */
import { cast, type Code, primary, unary } from "./code.ts";

/** A string of C, holding `text` as UTF-8. */
export function bytesLiteral(text: string): string {
  const escape = (byte: number): string => {
    const letter = String.fromCharCode(byte);
    return /(?![\\"?])[ -~]/.test(letter) ? letter : letter === "\n" ? "\\n" : `\\${byte.toString(8).padStart(3, "0")}`;
  };
  return `"${Array.from(new TextEncoder().encode(text), escape).join("")}"`;
}

export function stringLiteral(text: string): string {
  const short: Record<string, string> = { "\n": "\\n", "\t": "\\t", "\r": "\\r", "\\": "\\\\", '"': '\\"', "?": "\\?" };
  const escaped = text.replace(
    /[^ -~]|["\\]|(?<=\?)\?/g,
    (unit, at: number) =>
      short[unit] ?? `\\x${unit.charCodeAt(0).toString(16)}${/[\da-f]/i.test(text[at + 1] ?? "") ? '" u"' : ""}`,
  );
  return `u"${escaped}"_s`;
}

export function bigintLiteral(value: bigint, type: string, spelling?: string): Code {
  if (type === "u64") value = BigInt.asUintN(64, value);
  if (type === "i64") value = BigInt.asIntN(64, value);
  if (value === -(1n << 63n) && type === "i64") return primary("(-9223372036854775807LL - 1)");
  if (value < 0n) return unary("-", bigintLiteral(-value, type));
  const digits = spelling?.startsWith("0x") ? `0x${value.toString(16)}` : `${value}`;
  if (value >= 0n && value < 1n << 64n) {
    return primary(type === "u64" ? `${digits}ULL` : type === "i64" ? `${digits}LL` : `${type}(${digits}ULL)`);
  }
  if (value < 1n << 127n) {
    return cast(type, primary(`i128(${value >> 64n}ULL) << 64 | ${BigInt.asUintN(64, value)}ULL`));
  }
  return cast(type, primary(`js::parse_bigint(u"${value}"_s)`));
}

/** A number, as a double or as an integer. `spelling` is how the source has it. */
export function numberLiteral(value: number, isDouble: boolean, spelling = ""): Code {
  if (value === -(2 ** 31) && !isDouble) return primary("(-2147483647 - 1)");
  if (value < 0 || Object.is(value, -0)) return unary("-", numberLiteral(-value, isDouble));
  if (!Number.isFinite(value)) return primary(`js::${value}`);
  if (isDouble) {
    return primary(
      /^\d+(\.\d+)?e[-+]?\d+$/.test(spelling) ? spelling : /[.e]/.test(`${value}`) ? `${value}` : `${value}.0`,
    );
  }
  const digits = spelling.startsWith("0x") ? `0x${value.toString(16)}` : `${BigInt(value)}`;
  return primary(value < 2 ** 31 ? digits : `${digits}LL`);
}
