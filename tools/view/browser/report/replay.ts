/** The way from a result to its replay. */
import { category } from "../../../../lib/draw.ts";
import type { Playable, Showing } from "../../replay/showing.ts";
import { replayCommand } from "../../report/replay_command.ts";
import type { Report, Row } from "../../report/report.ts";
import { copyButton } from "../copy.ts";
import { element, unpacked } from "../dom.ts";
import { fromRules } from "../player/from_rules.ts";
import { accepted, copyButtons, heading, rejected, stderrOf } from "../player/panel.ts";
import { player } from "../player/player.ts";
import type { Recording } from "../player/recording.ts";
import { historyDialog } from "./dialog.ts";

/** Opens the replay of one row's result in one of the runs shown. */
export type Open = (row: Row, column: number) => void;

/** A result. The page may be written again and reloaded, so the name confirms the row. */
interface Address {
  runId: number;
  index: number;
  name: string;
}

/** One result. It has its texts if the page does. */
async function showingOf({ problem, goal, shown }: Report, row: Row, column: number): Promise<Showing> {
  const { name, verdict, message, features, replay } = row.results[column]!;
  const texts = replay ? await unpacked<{ answer: string; stderr: string }>(replay) : undefined;
  return {
    ...{ problem, goal, name, features, bound: row.bound ?? undefined },
    source: shown[column].label,
    colour: category(column),
    input: texts ? await unpacked<string>(row.input!) : "",
    answer: texts?.answer,
    run: { verdict, message, stderr: texts?.stderr ?? "" },
  };
}

/** Stands in for a replay that the page cannot play, and gives the command that can. */
function elsewhere(report: Report, row: Row, column: number, showing: Showing, reason: string): HTMLElement {
  const { name, verdict, message, score, seconds } = row.results[column]!;
  const unplayable = seconds === null ? "No program ran on this case here, so there is no answer." : report.unplayable;
  const command = replayCommand(report.program, report.shown[column].id, name) + (report.inWindow ? " --window" : "");
  return element(
    "div.elsewhere",
    {},
    heading(showing),
    verdict === "AC" ? accepted(showing, score!) : rejected(verdict, message),
    showing.answer !== undefined && copyButtons(showing),
    element("p", {}, unplayable ?? `${reason} To see it, run this in the project's folder:`),
    unplayable === undefined && element("div.command", {}, element("pre", {}, command), copyButton("Copy", command)),
    stderrOf(showing),
  );
}

/** A player for every run's answer to a case, which starts with the one in `column`. */
async function replayOf(
  report: Report,
  playable: Playable | undefined,
  [row, column]: [Row, number],
  signal: AbortSignal,
): Promise<HTMLElement> {
  const own = await showingOf(report, row, column);
  if (!playable) return elsewhere(report, row, column, own, "");
  if (own.answer === undefined) return elsewhere(report, row, column, own, "This answer is not in the page.");
  const recordings: Recording[] = [];
  for (const [other, result] of row.results.entries()) {
    if (!result?.replay) continue;
    try {
      recordings.push(fromRules(playable, other === column ? own : await showingOf(report, row, other)));
    } catch (error) {
      if (other === column) return elsewhere(report, row, column, own, `The rules failed on this case (${error}).`);
    }
  }
  return player(recordings, { first: recordings.findIndex(({ showing }) => showing === own), signal });
}

/** Makes the dialog for replays, and returns the way to open it. */
export function replayDialog(report: Report, playable: Playable | undefined): Open {
  const open = historyDialog<Address>("Replay", async ({ runId, index, name }, closed) => {
    const column = report.shown.findIndex(({ id }) => id === runId);
    const row = report.rows[index];
    return row?.results[column]?.name === name ? await replayOf(report, playable, [row, column], closed) : undefined;
  });
  return (row, column) =>
    open({ runId: report.shown[column].id, index: report.rows.indexOf(row), name: row.results[column]!.name });
}
