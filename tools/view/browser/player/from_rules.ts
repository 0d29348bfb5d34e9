import { colours } from "../../../../lib/draw.ts";
import type { Playable, Showing } from "../../replay/showing.ts";
import { framed } from "../../replay/svg.ts";
import { Timeline } from "../../replay/timeline.ts";
import { fill, pageData } from "../dom.ts";
import { player } from "./player.ts";
import type { Recording } from "./recording.ts";

const MAX_CHARACTERS = 120;
/** States can only be played forwards, so a search backwards goes through this many steps at a time. */
const SEARCH_WINDOW = 1000;

function fieldsOf(move: unknown): string {
  const text = JSON.stringify(move, (_, value) => typeof value === "bigint" ? String(value) : value) ?? "";
  return text.slice(0, MAX_CHARACTERS).replace(/^\{|\}$|"/g, "").replace(/[:,]/g, "$& ");
}

/** An answer played by the problem's `rules.ts` and drawn by its `draw.ts`. */
export function fromRules({ rules, drawing }: Playable, showing: Showing): Recording {
  const timeline = new Timeline(rules, showing.input, showing.answer);
  const { moves, lines, curve, fault } = timeline;
  const { length } = moves;

  const involves = (piece: string, step: number): boolean => drawing.involves?.(timeline.frame(step), piece) ?? false;

  /** Whether the last picture shows what the rules refused. Not every drawing marks an unfinished state. */
  function isMarked(): boolean {
    const frame = timeline.frame(length);
    try {
      return frame.unfinished
        ? JSON.stringify(drawing.draw(frame)).includes(colours.fault)
        : frame.refused !== undefined;
    } catch {
      // The player says so when it draws that frame.
      return false;
    }
  }

  function moveOf(piece: string, step: number, direction: 1 | -1): number | undefined {
    const involved = (at: number): boolean => involves(piece, at);
    if (direction > 0) {
      for (let at = step + 1; at <= length; at++) if (involved(at)) return at;
      return undefined;
    }
    let found: number | undefined;
    for (let end = step; end > 1 && found === undefined; end -= SEARCH_WINDOW) {
      for (let at = Math.max(1, end - SEARCH_WINDOW); at < end; at++) if (involved(at)) found = at;
    }
    return found;
  }

  return {
    showing,
    unit: "Move",
    length,
    medium: "drawing",
    legend: drawing.legend,
    curve,
    score: fault ? undefined : curve.at(-1)?.score,
    fault: fault && {
      title: "Invalid answer",
      message: fault.message,
      line: fault.line,
      marked: isMarked(),
    },
    scoreAt: (step) => timeline.scoreOf(timeline.frame(step).state),
    describe: (step) => ({ text: (drawing.describe ?? fieldsOf)(moves[step - 1]), line: lines[step - 1] }),
    draw: (step, progress, viewport) => framed(drawing.draw({ ...timeline.frame(step, progress), viewport })),
    involves,
    moveOf: drawing.involves && moveOf,
  };
}

/** Fills a page that holds one answer. */
export async function start(playable: Playable): Promise<void> {
  const showing = await pageData<Showing>();
  fill(document.body, player([fromRules(playable, showing)], { step: showing.step }));
}
