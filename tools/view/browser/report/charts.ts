import * as Plot from "@observablehq/plot";
import { category } from "../../../../lib/draw.ts";
import { clipped } from "../../../base/words.ts";
import type { Moment } from "../../report/progress.ts";
import type { Report, RunSummary } from "../../report/report.ts";
import { element, fill } from "../dom.ts";
import { featureText, figure, percent, seconds } from "../format.ts";
import { withPicker } from "./picker.ts";
import type { Open } from "./replay.ts";
import { colourOf } from "./runs.ts";
import type { Dot, Mark, Series } from "./series.ts";

const HEIGHT = 220;
/** Above this many dots they are drawn smaller and fainter. */
const CROWD = 400;
/** The room for one label on the x axis, in pixels. */
const TICK_SPACING = 70;
/** The most that one run's dots are set aside from the next one's, in pixels. */
const RUN_SPACING = 7;
const LABEL_CHARACTERS = 10;
/** The scale of a chart of progress leaves out this first share of the time, whose scores would flatten the rest. */
const EARLY_SHARE = 0.25;
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
const TIP = { fill: "var(--paper)", stroke: "var(--line)", fontSize: 12, lineHeight: 1.3 };

/** A chart that is drawn as soon as its caller has put it in the page, and again when its width changes. */
function responsive(draw: (width: number) => Element): HTMLElement {
  const node = element("div.chart");
  node.style.height = `${HEIGHT}px`;
  let drawn = 0;
  const fit = (): void => {
    if (node.clientWidth === drawn || node.clientWidth === 0) return;
    const hadFocus = node.contains(document.activeElement);
    fill(node, draw(drawn = node.clientWidth));
    if (hadFocus) node.querySelector<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
  };
  // An observer reports only with the next frame, which a screenshot or a print may not wait for.
  queueMicrotask(fit);
  new ResizeObserver(fit).observe(node);
  return node;
}

/** The parts that all charts share: a scale of relative scores from `lowest` to 100%, with its grid. */
function frame(width: number, lowest: number, marks: Plot.Markish[], x: Plot.ScaleOptions): Plot.PlotOptions {
  const floor = Math.max(0, lowest - Math.max(0.002, (1 - lowest) * 0.08));
  const tickFormat = (share: number): string => `${figure(100 * share)}%`;
  return {
    width,
    height: HEIGHT,
    marginTop: 10,
    marginLeft: 46,
    marginRight: 14,
    marginBottom: 24,
    x: { label: null, tickSize: 0, tickPadding: 8, inset: 14, ...x },
    y: { label: null, tickSize: 0, ticks: 5, tickFormat, domain: [floor, 1], clamp: true },
    color: { type: "identity" },
    symbol: { type: "identity" },
    marks: [Plot.gridY({ ticks: 5, stroke: "var(--line)", strokeOpacity: 0.7 }), ...marks],
  };
}

/** Every `values[i]` that there is room to label. */
function sparse<T>(values: T[], width: number): T[] {
  const stride = Math.ceil(values.length / Math.max(1, Math.floor(width / TICK_SPACING) - 1));
  return values.filter((_, index) => (values.length - 1 - index) % stride === 0);
}

function tick(value: number): string {
  return Math.abs(value) >= 10_000 ? COMPACT.format(value) : figure(value);
}

function failureSymbol({ result }: Dot): string {
  return result.relative === null ? "triangle" : "times";
}

/** The mean relative score of every run, in the order that they were made. */
export function historyChart(report: Report): HTMLElement {
  const runs = report.history.filter(({ relative }) => relative !== null);
  const ids = runs.map(({ id }) => id);
  const at = { x: "id", y: "relative" };
  const title = (run: RunSummary): string =>
    `#${run.id} ${run.label}\n${percent(run.relative)}; cases: ${figure(run.done)}` +
    (run.unjudged > 0 ? `; unjudged: ${figure(run.unjudged)}` : "");
  const tickFormat = (id: number): string => clipped(runs[ids.indexOf(id)].label, LABEL_CHARACTERS);
  return responsive((width) =>
    Plot.plot(frame(width, Math.min(1, ...runs.map((run) => run.relative!)), [
      Plot.line(runs, { ...at, stroke: "var(--muted)", strokeOpacity: 0.6 }),
      Plot.dot(runs, { ...at, r: runs.length > 60 ? 2 : 3.5, fill: "var(--muted)" }),
      Plot.dot(report.shown, { ...at, r: 6, fill: (run) => colourOf(report, run), stroke: "var(--paper)" }),
      Plot.tip(runs, Plot.pointerX({ ...at, ...TIP, title })),
    ], { type: "point", domain: ids, ticks: sparse(ids, width), tickFormat, padding: 0.3, round: false }))
  );
}

/** Relative score against running time, with a curve for each of the runs shown. */
export function progressChart({ shown }: Report, curves: Moment[][]): HTMLElement {
  const points = curves.flatMap((curve, column) => curve.map((moment) => ({ ...moment, column })));
  const late = points.filter(({ seconds, column }) => seconds >= EARLY_SHARE * curves[column].at(-1)!.seconds);
  const at = { x: "seconds", y: "relative" };
  type Point = (typeof points)[number];
  const colour = ({ column }: Point): string => category(column);
  const title = (point: Point): string =>
    `${shown[point.column].label}\n${percent(point.relative)} at ${seconds(point.seconds)}`;
  return responsive((width) =>
    Plot.plot(frame(width, Math.min(...late.map(({ relative }) => relative)), [
      Plot.line(points, { ...at, z: "column", stroke: colour, strokeWidth: 2 }),
      Plot.dot(points, Plot.selectLast({ ...at, z: "column", fill: colour, r: 4 })),
      Plot.tip(points, Plot.pointer({ ...at, ...TIP, title })),
    ], { zero: true, ticks: width / TICK_SPACING - 1, tickFormat: (x) => `${figure(x)} s` }))
  );
}

/** Relative score against one feature: a dot for each result, which opens its replay, and a line of each run's means. */
export function featureChart(
  report: Report,
  feature: string,
  { dots, means, numeric }: Series,
  open: Open,
): HTMLElement {
  const at = { x: "x", y: "relative" };
  const colour = ({ column }: Mark): string => category(column);
  const title = ({ row, column, result, x }: Dot): string =>
    `${row.name} · ${report.shown[column].label}\n${feature} = ${featureText(x)}\n` +
    (result.verdict === "AC" ? `${figure(result.score)} (${percent(result.relative)})` : result.verdict);
  return responsive((width) => {
    const accepted = dots.filter(({ result }) => result.verdict === "AC");
    const failed = dots.filter(({ result }) => result.verdict !== "AC");
    // Failures sit on the floor, so that one of them does not flatten the whole chart.
    const lowest = [...accepted, ...means].reduce((low, { relative }) => Math.min(low, relative), 1);
    const values = [...new Set([...dots, ...numeric ? [] : means].map(({ x }) => x))].sort((a, b) => a < b ? -1 : 1);
    const whole = values.every(Number.isInteger);
    const scale: Plot.ScaleOptions = numeric && values.length > 1
      ? { ticks: width / TICK_SPACING - 1, tickFormat: (x) => whole && !Number.isInteger(x) ? "" : tick(x) }
      : {
        type: "point",
        domain: values,
        ticks: sparse(values, width),
        tickFormat: (x) => clipped(featureText(x), LABEL_CHARACTERS),
      };
    const crowded = dots.length > CROWD;
    // Where many dots share each x, the runs stand side by side so that none hides another.
    const runs = report.shown.length;
    const spread = Math.min(RUN_SPACING, width / values.length / runs / 2);
    const offset = (run: number): number => (run - (runs - 1) / 2) * spread;
    const perRun = <T extends Mark>(data: T[], mark: (own: T[], place: object) => Plot.Markish): Plot.Markish[] =>
      report.shown.map((_, run) => mark(data.filter(({ column }) => column === run), { ...at, dx: offset(run) }));
    const joined = numeric ? means : [];
    const dot = { fill: colour, r: crowded ? 1.8 : 2.8, fillOpacity: crowded ? 0.35 : 0.55 };
    const square = { fill: colour, stroke: "var(--paper)", r: 4.5, symbol: "square" };
    const cross = { stroke: colour, symbol: failureSymbol, r: 4, strokeWidth: 1.8 };
    const cases = [
      perRun(accepted, (own, place) => Plot.dot(own, { ...place, ...dot })),
      perRun(failed, (own, place) => Plot.dot(own, { ...place, ...cross })),
    ];
    const lines = [
      perRun(joined, (own, place) => Plot.line(own, { ...place, stroke: "var(--paper)", strokeWidth: 5 })),
      perRun(joined, (own, place) => Plot.line(own, { ...place, stroke: colour, strokeWidth: 2 })),
    ];
    const squares = perRun(means, (own, place) => Plot.dot(own, { ...place, ...square }));
    // A crowd would hide the lines; otherwise the lines would hide dots.
    const chart = Plot.plot(frame(width, lowest, crowded ? [cases, lines, squares] : [lines, squares, cases], scale));
    const [x, y] = [chart.scale("x")!, chart.scale("y")!];
    const targets = dots.toSorted((a, b) => a.relative - b.relative || a.column - b.column).map((one) => ({
      at: [x.apply(one.x) + offset(one.column), y.apply(one.relative)] as const,
      title: title(one),
      open: () => open(one.row, one.column),
    }));
    return withPicker(chart, `Relative score by ${feature}`, targets);
  });
}
