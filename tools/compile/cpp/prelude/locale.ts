/** Numbers as American English writes them. */
import { isNegativeZero } from "./conversions.ts";
import { eachNamed } from "./keys.ts";
import { type Any, Failure, type Native } from "./native.ts";

declare const native: Native;

/** `toLocaleString` of a number or a bigint. */
export function localeText(value: Any, locale: Any, options: Any = {}): string {
  // "fullwide" is no locale at all, but is the usual way to print a large number without an exponent.
  if (locale !== undefined && locale !== "en-US" && locale !== "en" && locale !== "fullwide") {
    native.refuse("`toLocaleString` has a locale other than en-US; leave it out");
  }
  eachNamed(options, (key) => {
    if (key !== "useGrouping" && key !== "minimumFractionDigits" && key !== "maximumFractionDigits") {
      native.refuse("`toLocaleString` has an option other than `useGrouping` and the fraction's digits; use `toFixed`");
    }
  });
  const fewest = options.minimumFractionDigits ?? 0;
  const most = options.maximumFractionDigits ?? native.max(fewest, 3);
  if (fewest < 0 || most < fewest || most > 100) {
    native.fail(Failure.RangeError, "maximumFractionDigits value is out of range.");
  }
  const sign = value < 0 || (typeof value === "number" && isNegativeZero(value)) ? "-" : "";
  if (typeof value === "number" && !Number.isFinite(value)) return Number.isNaN(value) ? "NaN" : `${sign}∞`;
  const digits = scaledDigits(value < 0 ? -value : value, most).padStart(most + 1, "0");
  const point = digits.length - most;
  let end = digits.length;
  while (end > point + fewest && native.hasAt(digits, "0", end - 1)) end--;
  const whole = native.part(digits, 0, point);
  const fraction = end > point ? `.${native.part(digits, point, end)}` : "";
  return sign + (options.useGrouping === false ? whole : withCommas(whole)) + fraction;
}

/** The digits of `value × 10^decimals`. What is rounded, half up, is the shortest decimal that reads as the value. */
function scaledDigits(value: number | bigint, decimals: number): string {
  if (typeof value === "bigint") return `${value}${"0".repeat(decimals)}`;
  if (value === 0) return "0";
  const text = native.toExponential(value, -1);
  const mark = native.indexOf(text, "e", 0);
  const digits = native.part(text, 0, 1) + native.sliceText(text, 2, mark);
  const kept = native.integer(+native.part(text, mark + 1, text.length)) + 1 + decimals;
  if (kept < 0) return "0";
  if (kept >= digits.length) return digits.padEnd(kept, "0");
  const head = native.part(digits, 0, kept);
  return native.item(digits, kept) < "5" ? head : incremented(head);
}

function incremented(digits: string): string {
  if (digits === "") return "1";
  const head = native.part(digits, 0, digits.length - 1);
  const last = native.codeAt(digits, digits.length - 1);
  return last === 57 ? `${incremented(head)}0` : head + native.fromCharCode(last + 1);
}

function withCommas(digits: string): string {
  const cut = digits.length - 3;
  return cut <= 0 ? digits : `${withCommas(native.part(digits, 0, cut))},${native.part(digits, cut, digits.length)}`;
}
