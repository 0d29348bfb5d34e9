/** A card for each feature: its chart, and the table that `compare --by` prints. */
import type { Pair } from "../../../analysis/comparison.ts";
import { pText } from "../../../analysis/conclusion.ts";
import { type FeatureBin, featureBins, type Selection } from "../../report/figures.ts";
import { element, fill } from "../dom.ts";
import { figure, percent } from "../format.ts";
import { featureChart } from "./charts.ts";
import { field } from "./field.ts";
import type { Open } from "./replay.ts";
import { runTag } from "./runs.ts";
import { seriesFor } from "./series.ts";
import { type Column, type Sort, sortableTable } from "./table.ts";

/** An automatic split has at most ten bins of numbers, and one of others. */
const BINS_PER_PAGE = 11;
const NO_BINS = "None of the cases that are compared has this feature.";

function judged({ comparison }: FeatureBin): number {
  return comparison.cases;
}

function unjudged(bin: FeatureBin): number {
  return bin.values.length - judged(bin);
}

function comparisonColumns(): Column<FeatureBin>[] {
  const ratio = ({ comparison }: FeatureBin): number | undefined => comparison.ratio?.value;
  return [
    { title: "B / A", key: ratio, cell: (bin) => ratio(bin)?.toFixed(4) ?? "–" },
    {
      title: "Better",
      key: ({ comparison }) => comparison.winner,
      cell: ({ comparison }) => element("b", {}, { a: "A", b: "B", mixed: "mixed", none: "" }[comparison.winner]),
    },
    { title: "p", kind: "quiet", key: ({ comparison }) => comparison.p, cell: ({ comparison }) => pText(comparison.p) },
    {
      title: "W–T–L",
      hint: "B's wins, ties and losses",
      kind: "quiet",
      key: ({ comparison: { wins, losses } }) => wins - losses,
      cell: ({ comparison: { wins, ties, losses } }) => [wins, ties, losses].join("–"),
    },
    {
      title: "95% interval",
      hint: "Of B / A",
      kind: "quiet",
      key: ({ comparison }) => comparison.ratio?.low,
      cell: ({ comparison: { ratio } }) =>
        typeof ratio?.low === "number" ? `${ratio.low.toFixed(4)} to ${ratio.high!.toFixed(4)}` : "–",
    },
  ];
}

/** The mean of score / bound, for each side that there is. */
function boundColumns(bins: FeatureBin[], sides: ("a" | "b")[]): Column<FeatureBin>[] {
  return sides.filter((side) => bins.some(({ comparison }) => comparison[side].boundShare !== null)).map((side) => ({
    title: `${sides.length > 1 ? side.toUpperCase() : "Score"} / bound`,
    kind: "quiet",
    key: ({ comparison }) => comparison[side].boundShare,
    cell: ({ comparison }) => comparison[side].boundShare?.toFixed(4) ?? "–",
  }));
}

function binTable({ report, a, b }: Selection, feature: string, bins: FeatureBin[], sort: Sort): HTMLElement {
  const table = sortableTable<FeatureBin>(
    [
      { title: feature, kind: "text name", key: (bin) => bins.indexOf(bin), cell: ({ label }) => label },
      { title: "Cases", hint: "Those that are judged", kind: "quiet", key: judged, cell: (bin) => figure(judged(bin)) },
      ...bins.some(unjudged)
        ? [{
          title: "Unjudged",
          kind: "failed",
          key: unjudged,
          cell: (bin: FeatureBin) => unjudged(bin) > 0 && figure(unjudged(bin)),
        }]
        : [],
      ...report.shown.map((run, column): Column<FeatureBin> => ({
        id: `#${run.id}`,
        title: runTag(report, run),
        key: ({ means }) => means[column],
        cell: ({ means }) => percent(means[column]),
      })),
      ...a === b ? [] : comparisonColumns(),
      ...boundColumns(bins, a === b ? ["a"] : ["a", "b"]),
    ],
    BINS_PER_PAGE,
    sort,
  );
  table.show(bins);
  return table.node;
}

/** The card of one feature, and the way to fill it. The reader may type bins of their own. */
export function featureCard(
  feature: string,
  open: Open,
): { node: HTMLElement; show(selection: Selection, pairs: Pair[]): void } {
  const body = element("div.feature");
  let shown: [Selection, Pair[]];
  const sort: Sort = { direction: 1 };
  let own = "";

  function draw(wanted: string): void {
    const [selection, pairs] = shown;
    const bins = featureBins(selection, pairs, feature, wanted);
    own = wanted;
    const series = seriesFor(selection.rows, feature, bins);
    fill(
      body,
      series.dots.length > 0 && featureChart(selection.report, feature, series, open),
      bins.length > 0 ? binTable(selection, feature, bins, sort) : element("p.quiet", {}, NO_BINS),
    );
  }

  const caption = element(
    "figcaption",
    {},
    element("b", {}, feature),
    field(`Bins of ${feature}`, "Bins: 1-5,6-9", draw),
  );
  return {
    node: element("figure.card", {}, caption, body),
    show(selection, pairs): void {
      shown = [selection, pairs];
      try {
        draw(own);
      } catch {
        // A bin for a word is refused once the filter has taken all its cases.
        draw("");
      }
    },
  };
}
