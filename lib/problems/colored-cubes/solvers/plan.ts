import type { int } from "../../../host/numbers.ts";
import { columnOf, rowOf } from "./puzzle.ts";

/** A move as one number. */
export function packMove(cube: int, from: int, to: int): int {
  return (cube << 24) | (from << 12) | to;
}

/** The cube that makes a move. */
export function moverOf(move: int): int {
  return move >> 24;
}

/** The cell that a move leaves. */
export function originOf(move: int): int {
  return (move >> 12) & 4095;
}

/** The cell that a move enters. */
export function destinationOf(move: int): int {
  return move & 4095;
}

/** The move that undoes a move. */
export function undoing(move: int): int {
  return packMove(moverOf(move), destinationOf(move), originOf(move));
}

/** A list of packed moves, with room for `capacity` of them. */
export class Plan {
  readonly moves: Int32Array;
  length: int = 0;

  constructor(capacity: int) {
    this.moves = new Int32Array(capacity);
  }

  /** Appends a move. Requires room for it. */
  add(move: int): void {
    this.moves[this.length++] = move;
  }

  /** Appends the moves that undo `other`, its last move first. */
  addUndoing(other: Plan): void {
    for (let i = other.length - 1; i >= 0; i--) this.add(undoing(other.moves[i]));
  }

  /** Becomes a copy of `other`, or of `other` played backwards. */
  copy(other: Plan, backwards: boolean): void {
    this.length = 0;
    if (backwards) this.addUndoing(other);
    else for (let i = 0; i < other.length; i++) this.add(other.moves[i]);
  }

  /** The answer in the contest's format. */
  answer(): string {
    const text = (cell: int) => `${rowOf(cell)} ${columnOf(cell)}`;
    const moves = this.moves.subarray(0, this.length);
    const lines = Array.from(moves, (move) => `${text(originOf(move))} ${text(destinationOf(move))}`);
    return [`${this.length}`, ...lines].join("\n");
  }
}

/** The plan with fewer moves; the first on a tie. */
export function shorter(first: Plan, second: Plan): Plan {
  return second.length < first.length ? second : first;
}
