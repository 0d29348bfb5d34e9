import type { float } from "../host/numbers.ts";
import { fail, setting } from "../host/process.ts";

const RESERVED = " TIME WORK SEED PROGRESS DESCRIBE CACHE CWD JOB SCOPES STORE PYTHON CHROMIUM ";

/** Whether the kit or the tools read `PODIUM_<name>` themselves, so that no parameter may take the name. */
export function isReserved(name: string): boolean {
  return RESERVED.includes(` ${name} `);
}

/** The setting `PODIUM_<name>` as a number, or `fallback` when it is not set. */
export function numberSetting(name: string, fallback: float): float {
  const text = setting(name);
  if (text === "") return fallback;
  const value = parseFloat(text);
  if (isNaN(value)) fail(`PODIUM_${name} is "${text}", expected a number`);
  return value;
}
