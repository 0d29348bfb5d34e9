/** Filtering and grouping cases by their features: `--where` and `--by`. */
import { unknownName, UsageError } from "../base/errors.ts";
import { NUMBER } from "../base/numbers.ts";
import { naturalOrder } from "../base/words.ts";
import type { Features } from "../problem/result.ts";
import { parseSeed, type Seed } from "../problem/seeds.ts";

/** A feature with more values than this is cut into {@linkcode AUTOMATIC_BINS} ranges with equally many cases. */
const MAX_SINGLE_VALUES = 10;
const AUTOMATIC_BINS = 5;
const RANGE = new RegExp(`^(${NUMBER})(?:\\s*(?:-|\\.\\.)\\s*(${NUMBER}))?$`, "i");

/** Anything with features. Its seed counts as one. */
interface Featured {
  features: Features;
  seed: Seed | null;
}

type Value = Features[string] | undefined;

/** Some items that are alike in one feature. */
export interface Bin<Item> {
  label: string;
  items: Item[];
}

function valuesOf(items: Featured[], name: string): Value[] {
  const values = items.map(({ features, seed }) =>
    Object.hasOwn(features, name) ? features[name] : name === "seed" ? seed ?? undefined : undefined
  );
  if (items.length === 0 || values.some((value) => value !== undefined)) return values;
  const known = new Set(
    items.flatMap(({ features, seed }) => [...Object.keys(features), ...seed === null ? [] : ["seed"]]),
  );
  throw unknownName("feature", name, [...known]);
}

/** A seed that is too long for a number is text, and still lies in a range. Any other word lies in none. */
function sizeOf(value: Value): number {
  return typeof value === "number" || /^\d{16,20}$/.test(value ?? "") ? Number(value) : NaN;
}

/** A test for one value, range or word. */
function matcher(text: string, flag: string): (value: Value) => boolean {
  const range = RANGE.exec(text);
  if (!range || typeof parseSeed(text) === "string") return (value) => String(value) === text && value !== undefined;
  const [low, high] = [Number(range[1]), Number(range[2] ?? range[1])];
  if (low > high) throw new UsageError(`${flag} has "${text}", expected a rising range, as in 4-6`);
  return (value) => sizeOf(value) >= low && sizeOf(value) <= high;
}

function listed(text: string): string[] {
  return text.split(",").map((part) => part.trim());
}

function comparer(operator: string, text: string): (value: Value) => boolean {
  if (["=", "==", "!="].includes(operator)) {
    const matchers = listed(text).map((part) => matcher(part, "--where"));
    return (value) => value !== undefined && matchers.some((matches) => matches(value)) !== (operator === "!=");
  }
  const limit = Number(text);
  if (Number.isNaN(limit)) throw new UsageError(`--where has "${text}" after ${operator}, expected a number`);
  return (value) =>
    !Number.isNaN(sizeOf(value)) &&
    (sizeOf(value) === limit ? operator.endsWith("=") : sizeOf(value) < limit === operator.startsWith("<"));
}

/** The items that pass every test of `--where`. */
export function filtered<Item extends Featured>(items: Item[], tests: string[]): Item[] {
  let kept = items.map(() => true);
  for (const test of tests.flatMap((text) => text.split(/&&|\sand\s|,(?=[^,]*[<>=])/))) {
    const [, name, operator, text] = /^\s*([^\s<>=!]+)\s*([<>=!]=|[<>=])\s*([^\s<>=][^<>=]*?)\s*$/.exec(test) ?? [];
    if (!name) throw new UsageError(`--where is "${test}", expected a test such as "N>=10", P=1,2 or N=4-6`);
    const passes = comparer(operator, text);
    kept = valuesOf(items, name).map((value, i) => kept[i] && passes(value));
  }
  return items.filter((_, i) => kept[i]);
}

function automaticLabels(values: Value[]): string[] {
  const numbers = values.filter((value) => typeof value === "number").sort((a, b) => a - b);
  const words = [...new Set(values.filter((value) => typeof value === "string"))].sort(naturalOrder);
  if (new Set(numbers).size <= MAX_SINGLE_VALUES) return [...new Set(numbers), ...words].map(String);
  const labels: string[] = [];
  for (let start = 0; start < numbers.length;) {
    const size = Math.ceil((numbers.length - start) / (AUTOMATIC_BINS - labels.length));
    const [low, high] = [numbers[start], numbers[start + size - 1]];
    labels.push(low === high ? `${low}` : `${low}${low < 0 ? ".." : "-"}${high}`);
    start = numbers.lastIndexOf(high) + 1;
  }
  return [...labels, ...words];
}

/** Splits items as one `--by` asks. Those that fit no bin come last, as `other`. Empty bins are left out. */
export function binned<Item extends Featured>(items: Item[], by: string): { feature: string; bins: Bin<Item>[] } {
  const [feature, own] = by.split(/=(.*)/s).map((part) => part.trim());
  const values = valuesOf(items, feature);
  const labels = own ? listed(own) : automaticLabels(values);
  const matchers = labels.map((label) => matcher(label, "--by"));
  const bins: Bin<Item>[] = [...labels, "other"].map((label) => ({ label, items: [] }));
  const byWord = new Map<Value, number>(labels.map((label, i) => [label, i]));
  values.forEach((value, i) => {
    bins.at(byWord.get(value) ?? (Number.isNaN(sizeOf(value)) ? -1 : matchers.findIndex((fits) => fits(value))))!.items
      .push(items[i]);
  });
  const stray = labels.find((label, i) => own && !RANGE.test(label) && bins[i].items.length === 0);
  if (stray !== undefined) throw new UsageError(`--by has the bin "${stray}", expected a value or a range, as in 4-6`);
  return { feature, bins: bins.filter((bin) => bin.items.length > 0) };
}
