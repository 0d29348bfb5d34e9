import { percentText } from "../../base/numbers.ts";

const FULL = new Intl.NumberFormat("en", { maximumFractionDigits: 3 });
const SMALL = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });

/** A number as the pages show it; a dash for none. */
export function figure(value: number | null | undefined): string {
  if (typeof value !== "number" || !Number.isFinite(value)) return "–";
  return (Math.abs(value) < 1 ? SMALL : FULL).format(value);
}

/** A share as a percentage; a dash for none. */
export function percent(share: number | null | undefined): string {
  return typeof share === "number" && Number.isFinite(share) ? percentText(share) : "–";
}

/** A time with its unit; a dash for none. */
export function seconds(value: number | null): string {
  return value === null ? "–" : `${value.toFixed(2)} s`;
}

/** A feature's value. */
export function featureText(value: number | string | null | undefined): string {
  return typeof value === "string" ? value : figure(value);
}
