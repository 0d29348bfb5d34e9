/** The native twin of `../numbers.ts`, which documents each export. */
import { clz, ctz, f64, i32, popcnt } from "./builtins.ts";

export type int = i32;
export type float = f64;

export function div(a: int, b: int): int {
  return a / b;
}

export function mul(a: int, b: int): int {
  return a * b;
}

export function mulMod(a: int, b: int, modulus: int): int {
  const quotient = i32(Math.floor(f64(a) * f64(b) / f64(modulus) + 0.5));
  const rest = a * b - quotient * modulus;
  return rest < 0 ? rest + modulus : rest;
}

export function toInt(value: float): int {
  return i32(value);
}

export function toFloat(value: int): float {
  return f64(value);
}

export function min(a: int, b: int): int {
  return a < b ? a : b;
}

export function max(a: int, b: int): int {
  return a > b ? a : b;
}

export function abs(value: int): int {
  return value < 0 ? -value : value;
}

export function leadingZeros(bits: int): int {
  return clz(bits);
}

export function trailingZeros(bits: int): int {
  return ctz(bits);
}

export function countOnes(bits: int): int {
  return popcnt(bits);
}

export function floatText(value: float): string {
  const text = value.toString();
  return text.endsWith(".0") ? text.slice(0, text.length - 2) : text;
}
