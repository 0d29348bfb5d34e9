import type { Frame } from "../../../lib/draw.ts";
import { Fault } from "../../../lib/rules/fault.ts";
import { parseCase, replay } from "../../../lib/rules/replay.ts";
import type { Rules } from "../../../lib/rules/rules.ts";

/** A seek replays the moves since the last copy of the state: at most 2 / MAX_CHECKPOINTS of the answer. */
const MAX_CHECKPOINTS = 256;
/** Enough for a smooth curve. A score may cost a pass over the whole state, so it is not taken after every move. */
const MAX_CURVE_POINTS = 1024;

/** Values taken at every `stride`-th step of a series of unknown length. When there are too many, the stride doubles. */
class Samples<T> {
  stride = 1;
  values: T[] = [];

  constructor(readonly most: number) {}

  offer(step: number, take: () => T): void {
    if (step % this.stride !== 0) return;
    this.values.push(take());
    if (this.values.length <= this.most) return;
    this.values = this.values.filter((_, index) => index % 2 === 0);
    this.stride *= 2;
  }
}

/** Whether `structuredClone` gives an equal of `value`. It drops the methods of a class, and refuses functions. */
function survivesCloning(value: unknown, seen = new Set<unknown>()): boolean {
  if (typeof value === "function" || typeof value === "symbol") return false;
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value) || seen.has(value)) return true;
  seen.add(value);
  const kind = Object.getPrototypeOf(value)?.constructor ?? Object;
  const parts = value instanceof Map || value instanceof Set ? [...value] : Object.values(value);
  return [Object, Array, Map, Set].includes(kind) && parts.every((part) => survivesCloning(part, seen));
}

/** An answer played once by the problem's own rules, so that any moment of it can be had quickly. */
export class Timeline<Case = unknown, State = unknown, Move = unknown> {
  readonly puzzle: Case;
  /** The moves that the rules accepted. */
  readonly moves: Move[] = [];
  /** The line of the answer on which each move ends. */
  readonly lines: number[] = [];
  /** The score at evenly spaced steps, and at the last. */
  readonly curve: { step: number; score: number }[];
  /** Why the answer is invalid, if it is. */
  readonly fault: Fault | undefined;
  readonly #rules: Rules<Case, State, Move>;
  /** `undefined` where the state cannot be copied; a seek then starts further back. */
  readonly #checkpoints = new Samples<State | undefined>(MAX_CHECKPOINTS);
  #refused: Move | undefined;
  #unfinished = false;
  #current: { step: number; state: State };

  /** Throws a `Fault` for a bad input. Without an answer, there is only the start. */
  constructor(rules: Rules<Case, State, Move>, input: string, answer: string | undefined) {
    this.#rules = rules;
    this.puzzle = parseCase(rules, input);
    this.#current = { step: 0, state: rules.start(this.puzzle) };
    const scores = new Samples<number>(MAX_CURVE_POINTS);
    const sample = (state: State): void => {
      scores.offer(this.moves.length, () => this.scoreOf(state));
      this.#checkpoints.offer(this.moves.length, () => survivesCloning(state) ? structuredClone(state) : undefined);
    };
    sample(this.#current.state);
    this.fault = answer === undefined ? undefined : this.#record(answer, sample);
    const last = this.moves.length;
    const points = scores.values.map((score, index) => ({ step: index * scores.stride, score }));
    if (last % scores.stride !== 0) points.push({ step: last, score: this.scoreOf(this.stateAt(last)) });
    this.curve = points.filter(({ score }) => Number.isFinite(score));
  }

  /** The score so far; NaN where the rules cannot score an unfinished answer. */
  scoreOf(state: State): number {
    try {
      return this.#rules.score(state);
    } catch {
      return NaN;
    }
  }

  /** A new copy of the state after `step` moves. */
  stateAt(step: number): State {
    const { stride, values } = this.#checkpoints;
    const wanted = this.clamp(step);
    const index = values.findLastIndex((saved, index) => index * stride <= wanted && saved !== undefined);
    const state = index < 0 ? this.#rules.start(this.puzzle) : structuredClone(values[index]!);
    return this.#advance(state, Math.max(0, index) * stride, wanted);
  }

  /** The nearest step that exists. */
  clamp(step: number): number {
    return Math.max(0, Math.min(this.moves.length, Math.round(step) || 0));
  }

  /** What to draw after `step` moves. The next call may change its state. */
  frame(step: number, progress = 1): Frame<Case, State, Move> {
    const ahead = step - this.#current.step;
    const near = ahead >= 0 && ahead <= this.#checkpoints.stride;
    const state = near ? this.#advance(this.#current.state, this.#current.step, step) : this.stateAt(step);
    this.#current = { step, state };
    const { puzzle, moves } = this;
    const ending = step === moves.length && progress === 1 && { refused: this.#refused, unfinished: this.#unfinished };
    return {
      puzzle,
      state,
      moves,
      step,
      move: moves[step - 1],
      progress,
      ...ending,
      stateAt: (at) => this.stateAt(at),
    };
  }

  #advance(state: State, from: number, to: number): State {
    for (let step = from; step < to; step++) this.#rules.play(state, this.moves[step]);
    return state;
  }

  #record(answer: string, sample: (state: State) => void): Fault | undefined {
    const rules = this.#rules;
    let line: () => number;
    const watched: Rules<Case, State, Move> = {
      ...rules,
      readMoves(scanner, puzzle): Iterable<Move> {
        line = () => scanner.line;
        return rules.readMoves(scanner, puzzle);
      },
      play: (state, move) => {
        this.#refused = move;
        rules.play(state, move);
        this.#refused = undefined;
      },
      finish: (state) => {
        this.#unfinished = true;
        rules.finish?.(state);
        this.#unfinished = false;
      },
    };
    try {
      replay(watched, this.puzzle, answer, (state, move) => {
        this.moves.push(move);
        this.lines.push(line());
        sample(state);
      });
    } catch (error) {
      if (error instanceof Fault) return error;
      throw error;
    }
  }
}
