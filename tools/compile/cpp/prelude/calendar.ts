/** The Gregorian calendar, by Howard Hinnant's algorithms. A time is in milliseconds from the start of 1970. */
import type { Native } from "./native.ts";

declare const native: Native;

export const DAY = 86_400_000;
export const MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";

/** Years are counted from March, in eras of 400 years, and day 0 is so long after the start of one. */
const DAYS_IN_ERA = 146_097;
const DAYS_BEFORE_1970 = 719_468;

function daysBeforeYear(year: number): number {
  return year * 365 + native.floor(year / 4) - native.floor(year / 100) + native.floor(year / 400);
}

function daysBeforeMonth(monthFromMarch: number): number {
  return native.floor((153 * monthFromMarch + 2) / 5);
}

/** TimeClip. */
export function clipped(time: number): number {
  return native.abs(time) <= 8.64e15 ? native.trunc(time) + 0 : NaN;
}

/** The time of a year, a month from 0, a day, hours, minutes, seconds and milliseconds. Each may overflow. */
export function timeOf(parts: number[]): number {
  const part = (index: number) => index < parts.length ? native.trunc(native.item(parts, index)) : +(index === 2);
  const months = part(0) * 12 + part(1) - 2;
  const year = native.floor(months / 12);
  const days = daysBeforeYear(year) + daysBeforeMonth(months - year * 12) + part(2) - 1 - DAYS_BEFORE_1970;
  return clipped(days * DAY + (((part(3) * 60 + part(4)) * 60 + part(5)) * 1000 + part(6)));
}

/** The same seven parts of a time. */
export function partsOf(time: number): number[] {
  const days = native.floor(time / DAY) + DAYS_BEFORE_1970;
  const guess = native.floor((days + 2) * 400 / DAYS_IN_ERA);
  const year = daysBeforeYear(guess) > days ? guess - 1 : guess;
  const day = days - daysBeforeYear(year);
  const month = native.floor((5 * day + 2) / 153);
  const rest = time - native.floor(time / DAY) * DAY;
  return [
    month >= 10 ? year + 1 : year,
    (month + 2) % 12,
    day - daysBeforeMonth(month) + 1,
    native.floor(rest / 3_600_000),
    native.floor(rest / 60_000) % 60,
    native.floor(rest / 1000) % 60,
    rest % 1000,
  ];
}

const ISO_DATE = String.raw`^([+-]\d{6}|\d{4})(?:-(\d\d)(?:-(\d\d))?)?(?:T|$)`;
const NUMERIC_DATE = String.raw`^\s*(\d+)[-/. ](\d+)[-/. ](\d+)`;
const NAMED_DATE = String.raw`^\s*(?:[a-z]+,? )?(?:(\d\d?) ([a-z]{3})[a-z]*|([a-z]{3})[a-z]* (\d\d?)),? (-?\d+)`;
const CLOCK = String.raw`^[, ]*(?:(\d\d?):(\d\d?)(?::(\d\d?)(\.\d+)?)?)? *([ap]m)? *(?:Z|GMT|UTC)?` +
  String.raw`(?:([+-])(\d\d):?(\d\d))? *(?:\(.*\))?\s*$`;

/** The year, the month from 1, the day, and the length of the text that gives them. */
function parseDay(text: string): number[] {
  const iso = new RegExp(ISO_DATE).exec(text);
  if (iso !== null) return [+iso[1], +(iso[2] ?? 1), +(iso[3] ?? 1), iso[0].length];
  const numeric = new RegExp(NUMERIC_DATE).exec(text);
  if (numeric !== null) {
    const [whole, a, b, c] = numeric;
    return +a > 31 ? [+a, +b, +c, whole.length] : [+c, +a, +b, whole.length];
  }
  const named = new RegExp(NAMED_DATE, "i").exec(text);
  if (named === null) return [NaN, NaN, NaN, 0];
  const month = MONTHS.toLowerCase().indexOf((named[2] ?? named[3]).toLowerCase());
  return [+named[5], month % 3 === 0 ? month / 3 + 1 : NaN, +(named[1] ?? named[4]), named[0].length];
}

/** The time of a text in the ISO format, or such as "2020/1/31 12:00" or "Jan 31, 2020". */
export function parseTime(text: string): number {
  const [year, month, day, length] = parseDay(text);
  const clock = new RegExp(CLOCK, "i").exec(text.slice(length));
  if (clock === null) return NaN;
  const part = (index: number) => +(clock[index] ?? 0);
  if (!(month >= 1 && month <= 12 && day >= 1 && day <= 31) || part(1) > 24 || part(2) > 59 || part(3) > 59) return NaN;
  const hours = clock[5] === undefined ? part(1) : part(1) % 12 + (clock[5].toLowerCase() === "pm" ? 12 : 0);
  const zone = (part(7) * 60 + part(8)) * (clock[6] === "-" ? -1 : 1);
  const milliseconds = +(clock[4] ?? "").slice(1, 4).padEnd(3, "0");
  return timeOf([year, month - 1, day, hours, part(2) - zone, part(3), milliseconds]);
}
