/** Numbers and arrays as they are shown to people. */
import type { Native } from "./native.ts";

declare const native: Native;

/** `toLocaleString()` in American English: commas between thousands, and at most three decimals. */
export function withCommas(value: number | bigint): string {
  const text = `${value}`.replace("-", "");
  if (text.includes("e+")) native.stop("toLocaleString is given a number past 1e21; use toExponential");
  if (text === "NaN") return text;
  const sign = value < 0 ? "-" : "";
  if (text === "Infinity") return `${sign}∞`;
  const [whole, decimals = ""] = text.includes("e") ? ["0"] : text.split(".");
  const tenThousandths = BigInt(whole + decimals.padEnd(4, "0").slice(0, 4));
  const digits = `${(tenThousandths + 5n) / 10n}`.padStart(4, "0");
  let [result, end] = [`.${digits.slice(-3)}`, digits.length - 3];
  while (result.endsWith("0") || result === ".") result = result.slice(0, -1);
  for (; end > 3; end -= 3) result = `,${digits.slice(end - 3, end)}${result}`;
  return sign + digits.slice(0, end) + result;
}

/** Runtimes differ in how they show strings and where they break lines, so only a short row of numbers is `exact`. */
export function inspect(value: unknown, exact: boolean): string {
  if (!Array.isArray(value)) {
    if (exact && typeof value !== "number" && typeof value !== "boolean") {
      native.stop('console.log is given an array; print `array.join(" ")`');
    }
    return typeof value === "function" || typeof value === "object" ? "[object]" : `${value}`;
  }
  const text = value.length > 0 ? `[ ${value.map((item) => inspect(item, exact)).join(", ")} ]` : "[]";
  if (exact && (value.length > 6 || text.length > 60 || text.includes("[ [ ["))) {
    native.stop('console.log is given a long array; print `array.join(" ")`');
  }
  return text;
}
