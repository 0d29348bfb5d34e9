/** The top of a report: a card for each run, and what `compare` concludes. */
import { comparePairs, type Pair } from "../../../analysis/comparison.ts";
import { conclusionOf } from "../../../analysis/conclusion.ts";
import { type Selection, sharedRows, type Tally, tally } from "../../report/figures.ts";
import type { Report, RunSummary } from "../../report/report.ts";
import { type Child, element } from "../dom.ts";
import { figure, percent, seconds } from "../format.ts";
import { runTag } from "./runs.ts";

function cases(count: number): string {
  return `${figure(count)} case${count === 1 ? "" : "s"}`;
}

function failures({ failed, unjudged }: Tally): Child[] {
  return [
    failed > 0 && element("b.failed", {}, `${figure(failed)} failed`),
    unjudged > 0 &&
    element(
      "b.failed",
      { title: "A bad input, a checker error, or a result of earlier rules" },
      `${figure(unjudged)} unjudged`,
    ),
  ];
}

/** `main` is the run on the cases that the cards compare, and `own` on all that it has. */
function card(report: Report, run: RunSummary, main: Tally, own: Tally): HTMLElement {
  return element(
    "article.card",
    {},
    element("h3", {}, runTag(report, run), element("small", {}, `#${run.id}`)),
    element("p.score", {}, percent(main.relative)),
    element(
      "p.facts",
      {},
      element("span", {}, cases(main.cases)),
      ...failures(main),
      main.cases > 0 && main.failed + main.unjudged === 0 && element("span", {}, "all accepted"),
      main.boundShare !== null && element("span", {}, `score / bound ${main.boundShare.toFixed(4)}`),
      main.slowest !== null && element("span", {}, `slowest ${seconds(main.slowest)}`),
    ),
    own.cases > main.cases &&
      element(
        "p.facts",
        {},
        element("span", {}, `${percent(own.relative)} on all its ${cases(own.cases)}`),
        ...failures(own),
      ),
    run.done < run.planned && element("p.facts", {}, `Unfinished: ${figure(run.done)} of ${cases(run.planned)}`),
    !!run.comment && element("p.comment", {}, run.comment),
    !!run.distinction && element("p.distinction", {}, run.distinction),
  );
}

/** What the cards are figures of, unless that is simply every case. */
function scope({ report, rows }: Selection, shared: number): Child {
  const warning = (text: string): HTMLElement => element("p.scope.warning", {}, text);
  const passing = rows.length < report.rows.length
    ? `${figure(rows.length)} of ${cases(report.rows.length)} pass. `
    : "";
  if (shared === rows.length) return passing !== "" && element("p.scope", {}, passing);
  if (shared === 0) return warning(`${passing}These runs share no case, so their figures cannot be compared.`);
  const all = report.shown.length === 2 ? "both runs" : "all these runs";
  const others = figure(rows.length - shared);
  return warning(`${passing}The figures are on the ${cases(shared)} that ${all} have, and leave out ${others} more.`);
}

/** The cards. Means over different cases cannot be compared, so they are of the cases that all the runs have. */
export function cards(selection: Selection): Child[] {
  const { report, rows } = selection;
  const shared = sharedRows(rows);
  const counted = shared.length > 0 ? shared : rows;
  const all = report.shown.map((run, column) => card(report, run, tally(counted, column), tally(rows, column)));
  return [scope(selection, shared.length), element("div.cards", {}, ...all)];
}

/** The last line of `compare`. */
export function conclusion({ report, rows, a, b }: Selection, pairs: Pair[]): string {
  const [first, second] = [report.shown[a], report.shown[b]];
  const [nameA, nameB] = [first, second].map((run) => first.label === second.label ? `run ${run.id}` : run.label);
  if (rows.length === 0) return "No case matches the test.";
  if (a === b) return "Choose two different runs.";
  if (pairs.length === 0) return `${nameA} and ${nameB} have no case in common.`;
  return conclusionOf(comparePairs(pairs, report.goal), { a: nameA, b: nameB });
}
