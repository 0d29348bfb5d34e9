/** `Date`. Local time is UTC, as on a judge. */
import { clipped, DAY, MONTHS, parseTime, partsOf, timeOf } from "./calendar.ts";
import { ordinaryPrimitive, primitiveOf } from "./conversions.ts";
import { type Any, Failure, type Native } from "./native.ts";

declare const native: Native;

const YEAR = 0;
const MONTH = 1;
const DATE = 2;
const HOURS = 3;
const MINUTES = 4;
const SECONDS = 5;
const MILLISECONDS = 6;

export class Date {
  $time: number;

  constructor(...values: Any[]) {
    this.$time = values.length === 0 ? native.dateNow() : values.length === 1 ? toTime(values[0]) : Date.UTC(...values);
  }

  static $call(): string {
    return new Date().toString();
  }

  static now(): number {
    return native.dateNow();
  }

  static parse(text: Any): number {
    return parseTime(`${text}`);
  }

  static UTC(year?: Any, ...others: Any[]): number {
    const given = native.trunc(+year);
    const parts = [given >= 0 && given <= 99 ? 1900 + given : given];
    native.each(others, (part) => native.push(parts, +part));
    return timeOf(parts);
  }

  $part(index: number): number {
    return native.item(partsOf(this.$time), index);
  }

  /** Replaces the parts from `first` on, up to the day or else the milliseconds. */
  $setParts(first: number, values: Any[]): number {
    const parts = partsOf(first === YEAR ? this.$time || 0 : this.$time);
    native.each(values, (value, i) => {
      if (first + i <= (first <= DATE ? DATE : MILLISECONDS)) native.put(parts, first + i, +value);
    });
    return this.$time = values.length === 0 ? NaN : timeOf(parts);
  }

  $digits(index: number, count = 2): string {
    return `${native.abs(this.$part(index)) + +(index === MONTH)}`.padStart(count, "0");
  }

  $year(): string {
    return (this.$part(YEAR) < 0 ? "-" : "") + this.$digits(YEAR, 4);
  }

  $month(): string {
    return MONTHS.substr(3 * this.$part(MONTH), 3);
  }

  $weekday(): string {
    return "SunMonTueWedThuFriSat".substr(3 * this.getDay(), 3);
  }

  $clock(): string {
    return `${this.$digits(HOURS)}:${this.$digits(MINUTES)}:${this.$digits(SECONDS)}`;
  }

  $ifValid(text: string): string {
    return Number.isNaN(this.$time) ? "Invalid Date" : text;
  }

  toISOString(): string {
    if (Number.isNaN(this.$time)) native.fail(Failure.RangeError, "Invalid time value");
    const sign = this.$part(YEAR) < 0 ? "-" : this.$part(YEAR) > 9999 ? "+" : "";
    const year = sign + this.$digits(YEAR, sign === "" ? 4 : 6);
    return `${year}-${this.$digits(MONTH)}-${this.$digits(DATE)}T${this.$clock()}.${this.$digits(MILLISECONDS, 3)}Z`;
  }

  toJSON(): string | null {
    return Number.isNaN(this.$time) ? null : this.toISOString();
  }

  toDateString(): string {
    return this.$ifValid(`${this.$weekday()} ${this.$month()} ${this.$digits(DATE)} ${this.$year()}`);
  }

  toTimeString(): string {
    return this.$ifValid(`${this.$clock()} GMT+0000 (Coordinated Universal Time)`);
  }

  toString(): string {
    return this.$ifValid(`${this.toDateString()} ${this.toTimeString()}`);
  }

  toUTCString(): string {
    const day = `${this.$digits(DATE)} ${this.$month()} ${this.$year()}`;
    return this.$ifValid(`${this.$weekday()}, ${day} ${this.$clock()} GMT`);
  }

  [Symbol.toPrimitive](hint: string): Any {
    return ordinaryPrimitive(this, hint === "number" ? "number" : "string");
  }

  valueOf(): number {
    return this.$time;
  }

  getTime(): number {
    return this.$time;
  }

  setTime(time: Any): number {
    return this.$time = clipped(+time);
  }

  getTimezoneOffset(): number {
    return Number.isNaN(this.$time) ? NaN : 0;
  }

  getDay(): number {
    return (native.floor(this.$time / DAY) % 7 + 11) % 7;
  }

  getUTCDay(): number {
    return this.getDay();
  }

  getFullYear(): number {
    return this.$part(YEAR);
  }

  setFullYear(...values: Any[]): number {
    return this.$setParts(YEAR, values);
  }

  getUTCFullYear(): number {
    return this.$part(YEAR);
  }

  setUTCFullYear(...values: Any[]): number {
    return this.$setParts(YEAR, values);
  }

  getMonth(): number {
    return this.$part(MONTH);
  }

  setMonth(...values: Any[]): number {
    return this.$setParts(MONTH, values);
  }

  getUTCMonth(): number {
    return this.$part(MONTH);
  }

  setUTCMonth(...values: Any[]): number {
    return this.$setParts(MONTH, values);
  }

  getDate(): number {
    return this.$part(DATE);
  }

  setDate(...values: Any[]): number {
    return this.$setParts(DATE, values);
  }

  getUTCDate(): number {
    return this.$part(DATE);
  }

  setUTCDate(...values: Any[]): number {
    return this.$setParts(DATE, values);
  }

  getHours(): number {
    return this.$part(HOURS);
  }

  setHours(...values: Any[]): number {
    return this.$setParts(HOURS, values);
  }

  getUTCHours(): number {
    return this.$part(HOURS);
  }

  setUTCHours(...values: Any[]): number {
    return this.$setParts(HOURS, values);
  }

  getMinutes(): number {
    return this.$part(MINUTES);
  }

  setMinutes(...values: Any[]): number {
    return this.$setParts(MINUTES, values);
  }

  getUTCMinutes(): number {
    return this.$part(MINUTES);
  }

  setUTCMinutes(...values: Any[]): number {
    return this.$setParts(MINUTES, values);
  }

  getSeconds(): number {
    return this.$part(SECONDS);
  }

  setSeconds(...values: Any[]): number {
    return this.$setParts(SECONDS, values);
  }

  getUTCSeconds(): number {
    return this.$part(SECONDS);
  }

  setUTCSeconds(...values: Any[]): number {
    return this.$setParts(SECONDS, values);
  }

  getMilliseconds(): number {
    return this.$part(MILLISECONDS);
  }

  setMilliseconds(...values: Any[]): number {
    return this.$setParts(MILLISECONDS, values);
  }

  getUTCMilliseconds(): number {
    return this.$part(MILLISECONDS);
  }

  setUTCMilliseconds(...values: Any[]): number {
    return this.$setParts(MILLISECONDS, values);
  }
}

function toTime(value: Any): number {
  if (value instanceof Date) return value.$time;
  const primitive = primitiveOf(value, "default");
  return typeof primitive === "string" ? parseTime(primitive) : clipped(+primitive);
}
