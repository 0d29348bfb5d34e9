import type { Playable } from "../../replay/showing.ts";
import { featureNames, pairsOf, rowsWhere, type Selection } from "../../report/figures.ts";
import type { Report } from "../../report/report.ts";
import { type Child, element, fill, pageData } from "../dom.ts";
import { caseTable } from "./cases.ts";
import { historyChart } from "./charts.ts";
import { featureCard } from "./features.ts";
import { field } from "./field.ts";
import { progressCard } from "./progress.ts";
import { replayDialog } from "./replay.ts";
import { historyTable } from "./runs.ts";
import { cards, conclusion } from "./summary.ts";

function section(id: string, title: string, hint: string, tools: Child, ...content: Child[]): HTMLElement {
  const words = element("div", {}, element("h2", {}, title), element("p", {}, hint));
  return element("section", { id }, element("div.section-head", {}, words, tools), ...content);
}

function runChoice({ shown }: Report, side: string, column: number): HTMLSelectElement {
  const options = shown.map(({ id, label }) => element("option", {}, `${side}: #${id} ${label}`));
  return Object.assign(element("select", { ariaLabel: `Run ${side}` }, ...options), { selectedIndex: column });
}

/** Fills the page of a report. */
export async function start(playable?: Playable): Promise<void> {
  const report = await pageData<Report>();
  const { shown, rows } = report;
  const open = replayDialog(report, playable);
  const cases = caseTable(open);
  const features = featureNames(report).map((name) => featureCard(name, open));
  const [summary, verdict] = [element("div.summary"), element("p", { role: "status" })];
  const sides = [runChoice(report, "A", Math.max(0, shown.length - 2)), runChoice(report, "B", shown.length - 1)];
  const progress = rows.some(({ results }) => results.some((result) => result?.progress)) && element("figure.card");
  let test = "";

  function select(wanted: string): void {
    const selection: Selection = { report, rows, a: sides[0].selectedIndex, b: sides[1].selectedIndex };
    if (wanted !== "") selection.rows = rowsWhere(selection, wanted);
    test = wanted;
    const pairs = pairsOf(selection);
    fill(summary, ...cards(selection));
    verdict.textContent = conclusion(selection, pairs);
    for (const card of features) card.show(selection, pairs);
    if (progress) fill(progress, progressCard(selection));
    cases.show(selection);
  }

  for (const side of sides) side.onchange = () => select(test);
  select("");
  const ratio = report.goal === "minimize" ? "best known ÷ score" : "score ÷ best known";
  const title = element(
    "div",
    {},
    element("p.eyebrow", {}, "Runs"),
    element("h1", {}, report.problem),
    element("p", {}, `Relative score is ${ratio}; a failed or unjudged case counts as 0.`),
  );
  const filter = field("Keep only the cases that pass a test", "Keep only: N>25, seed=1-50", select);
  document.body.prepend(element(
    "main.report",
    {},
    element(
      "section",
      {},
      element("header.section-head", {}, title, filter),
      summary,
      shown.length > 1 && element("div.card.verdict", {}, ...sides, verdict),
    ),
    progress && section(
      "progress",
      "Score over time",
      "What the solvers reported as they ran. A curve that still rises would gain from more time; an annealer's levels off as it cools, so run it longer to be sure.",
      false,
      progress,
    ),
    features.length > 0 && section(
      "features",
      "Relative score by feature",
      "Dots are cases, × is a failure, △ is unjudged, and squares are the means in the table. Click a dot for its replay.",
      false,
      ...features.map(({ node }) => node),
    ),
    section("cases", "Cases", "Click a heading to sort, and a score for its replay.", cases.filter, cases.node),
    section(
      "history",
      "History",
      "Every run of this problem, each on all of its own cases.",
      false,
      report.history.length > 1 && element("figure.card", {}, historyChart(report)),
      historyTable(report),
    ),
  ));
}
