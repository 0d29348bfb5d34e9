/** What the chart of relative score against one feature shows. */
import { meanOf } from "../../../analysis/statistics.ts";
import { type FeatureBin, featureOf } from "../../report/figures.ts";
import type { Result, Row } from "../../report/report.ts";

/** More dots than this add ink and no information. */
const MAX_DOTS = 1200;
/** Of the dots kept, this share are the worst results; the others are spread evenly over the rest. */
const WORST_SHARE = 0.1;

/** A point of the run in one column. */
export interface Mark {
  x: number | string;
  relative: number;
  column: number;
}

/** One result. */
export interface Dot extends Mark {
  row: Row;
  result: Result;
}

/** The marks of a chart. If it is not `numeric`, each `x` is a word. */
export interface Series {
  dots: Dot[];
  means: Mark[];
  numeric: boolean;
}

function thinned(dots: Dot[]): Dot[] {
  if (dots.length <= MAX_DOTS) return dots;
  const worstFirst = dots.toSorted((a, b) => a.relative - b.relative);
  const worst = MAX_DOTS * WORST_SHARE;
  const stride = (dots.length - worst) / (MAX_DOTS - worst);
  return Array.from(
    { length: MAX_DOTS },
    (_, i) => worstFirst[i < worst ? i : Math.floor(worst + (i - worst) * stride)],
  );
}

/** A sample of the results that have a feature, and each run's mean in each of its bins. */
export function seriesFor(rows: Row[], feature: string, bins: FeatureBin[]): Series {
  const dots = rows.flatMap((row) =>
    row.results.flatMap((result, column): Dot[] => {
      const x = featureOf(result, feature);
      return result && x !== undefined ? [{ x, relative: result.relative ?? 0, row, column, result }] : [];
    })
  );
  const numeric = dots.every(({ x }) => typeof x === "number");
  if (!numeric) { for (const dot of dots) dot.x = String(dot.x); }
  const means = bins.flatMap(({ label, values, means }) => {
    // The cases that fit no bin, and a range among words, have no place on the axis.
    const hasPlace = numeric ? label !== "other" : values.every((value) => String(value) === label);
    const x = numeric ? meanOf(values as number[])! : label;
    return hasPlace ? means.flatMap((relative, column) => relative === null ? [] : { x, relative, column }) : [];
  });
  if (numeric) means.sort((a, b) => (a.x as number) - (b.x as number));
  return { dots: thinned(dots), means, numeric };
}
