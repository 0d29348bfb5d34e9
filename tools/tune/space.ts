/** What to search: the parameters that a solver declares, and those of `--param`. */
import { UsageError } from "../base/errors.ts";
import { NUMBER } from "../base/numbers.ts";
import { tableText } from "../base/table.ts";
import { parametersIn } from "../process/stderr_lines.ts";
import { checkParameterName } from "../solver/parameters.ts";

/** A range this wide is searched by orders of magnitude. */
const LOG_SPAN = 100;
/** A value within this share of a range from its end is at the edge. */
const EDGE_SHARE = 0.05;
const PARAM = new RegExp(
  `^(?:(${NUMBER})|(?:(${NUMBER}):)?(${NUMBER})\\.\\.(${NUMBER})((?::(?:int|float|log|linear))*))$`,
  "i",
);

/** One parameter to tune. */
export interface Dimension {
  name: string;
  low: number;
  high: number;
  integer: boolean;
  log: boolean;
  /** Its default, if Podium knows it. */
  fallback?: number;
}

/** A range from `--param`, with only as much as the user said. */
export type Range = Pick<Dimension, "name" | "low" | "high" | "fallback"> & { options: string[]; looksWhole: boolean };

/** Sorts the values of `--param` into ranges to search and values to hold fixed. */
export function readParams(texts: string[]): { ranges: Range[]; fixed: Record<string, string> } {
  const ranges: Range[] = [];
  const fixed: Record<string, string> = {};
  const seen = new Set<string>();
  for (const text of texts) {
    const [name, value = ""] = text.split(/=(.*)/s).map((part) => part.trim());
    checkParameterName(name, "--param");
    if (seen.has(name.toUpperCase())) throw new UsageError(`--param: ${name} is given more than once`);
    seen.add(name.toUpperCase());
    const [whole, only, fallback, low, high, options] = PARAM.exec(value) ?? [];
    if (!whole) {
      throw new UsageError(`--param is "${text}", expected NAME=LOW..HIGH, NAME=DEFAULT:LOW..HIGH or NAME=VALUE`);
    }
    if (only) {
      fixed[name] = only;
      continue;
    }
    // Nobody means a choice of two by 0..1.
    const looksWhole = /^[-\d]+$/.test((fallback ?? "") + low + high) && `${low}..${high}` !== "0..1";
    const range = { low: Number(low), high: Number(high), fallback: fallback ? Number(fallback) : undefined };
    ranges.push({ name, ...range, looksWhole, options: options.toLowerCase().split(":") });
  }
  return { ranges, fixed };
}

/** The parameters that a solver has announced on stderr, as it does under `PODIUM_DESCRIBE`. */
export function declaredIn(stderr: string): Range[] {
  const declared = parametersIn(stderr).map(({ integer, scale, ...range }): Range => {
    checkParameterName(range.name, "the solver");
    return { ...range, options: scale ? [scale] : [], looksWhole: integer };
  });
  return [...new Map(declared.map((range) => [range.name.toUpperCase(), range])).values()];
}

function dimensionOf({ name, low, high, fallback, options, looksWhole }: Range): Dimension {
  const integer = options.includes("int") || (looksWhole && !options.includes("float"));
  const log = options.includes("log") || (!options.includes("linear") && low > 0 && high >= LOG_SPAN * low);
  const refuse = (expected: string): UsageError =>
    new UsageError(`the range of ${name} is ${low}..${high}, expected ${expected}`);
  if (!(low < high) || !Number.isFinite(high - low)) throw refuse("a rising range");
  if (integer && !(Number.isSafeInteger(low) && Number.isSafeInteger(high))) throw refuse("whole numbers");
  if (log && low <= 0) throw refuse("numbers above 0 for a log scale");
  return { name, low, high, integer, log, fallback };
}

/** The declared parameters that are not `fixed`, with the `given` ranges in place of theirs or added to them. */
export function searchSpace(declared: Range[], given: Range[], fixed: string[]): Dimension[] {
  const ranges = new Map(
    declared.filter(({ low, high }) => low !== high).map((range) => [range.name.toUpperCase(), range]),
  );
  for (const name of fixed) ranges.delete(name.toUpperCase());
  for (const range of given) {
    const own = ranges.get(range.name.toUpperCase());
    const inherited = own && { looksWhole: own.looksWhole, fallback: range.fallback ?? own.fallback };
    const hasScale = range.low <= 0 || range.options.some((option) => option === "log" || option === "linear");
    const options = own && !hasScale ? [...range.options, ...own.options] : range.options;
    ranges.set(range.name.toUpperCase(), { ...range, ...inherited, options });
  }
  return [...ranges.values()].map(dimensionOf);
}

/** An end of a range. */
export type Edge = "low" | "high";

/** The parameters whose `best` value lies at an end of its range, so that a better one may lie beyond. */
export function atEdges(space: Dimension[], best: Record<string, number>): Record<string, Edge> {
  return Object.fromEntries(space.flatMap(({ name, low, high, integer, log }): [string, Edge][] => {
    const place = log ? Math.log : Number;
    const share = (place(best[name]) - place(low)) / (place(high) - place(low));
    // A choice of two is always at an end.
    if (integer && high - low < 2) return [];
    return share <= EDGE_SHARE ? [[name, "low"]] : share >= 1 - EDGE_SHARE ? [[name, "high"]] : [];
  }));
}

/** A table of the parameters to search, with their `best` values if those are known. */
export function spaceText(space: Dimension[], best: Record<string, number> = {}): string {
  return tableText([
    { title: "parameter", text: true, cell: ({ name }) => name },
    { title: "best", cell: ({ name }) => best[name] ?? null },
    { title: "default", cell: ({ fallback }) => fallback ?? "unset" },
    {
      title: "range",
      text: true,
      cell: (one) => `${one.low}..${one.high}${one.integer ? ", integer" : ""}${one.log ? ", log scale" : ""}`,
    },
  ], space);
}
