/**
 * Pricing 2×2 and 3×3 turns without making them.
 *
 * A *pair* holds the changes of value from a right turn and from a left turn in one integer, so that one addition sums
 * both. Each must stay within 16 bits. A *role* is a cell that a small turn moves: 0 to 3 are the cells of a 2×2 square,
 * 4 to 7 the corners of a 3×3 square and 8 to 11 its edges, each clockwise from the top left.
 *
 * @module
 */
import type { int } from "../../../host/numbers.ts";
import { CENTRE, cornerOf, cycle, LEFT, quartersOf, RIGHT, sideOf, STRIDE } from "./grid.ts";

/** The number of roles. */
export const ROLES: int = 12;
const ROLE_ROWS = [0, 0, 1, 1, 0, 0, 2, 2, 0, 1, 2, 1];
const ROLE_COLUMNS = [0, 1, 1, 0, 0, 2, 2, 0, 1, 2, 1, 0];

/** Packs two changes. */
export function pairOf(right: int, left: int): int {
  return (right << 16) + left;
}

/** The change from the right turn. */
export function rightOf(pair: int): int {
  return (pair + 0x8000) >> 16;
}

/** The change from the left turn. */
export function leftOf(pair: int): int {
  return pair - (rightOf(pair) << 16);
}

/** How far a turn moves the tile in `role`, as a difference of cells. */
function stepOf(role: int, quarters: int): int {
  const next = (role & 12) + ((role + quarters) & 3);
  return (ROLE_ROWS[next] - ROLE_ROWS[role]) * STRIDE + ROLE_COLUMNS[next] - ROLE_COLUMNS[role];
}

/** From a table of values by tile less cell, the pair of changes for each role, at `index × ROLES + role`. */
export function roleChanges(values: Int16Array, size: int): Int32Array {
  const changes = new Int32Array(values.length * ROLES);
  for (let role = 0; role < ROLES; role++) {
    const right = stepOf(role, RIGHT);
    const left = stepOf(role, LEFT);
    for (let rows = 1 - size; rows < size; rows++) {
      const middle = CENTRE + rows * STRIDE;
      for (let at = middle + 1 - size; at < middle + size; at++) {
        changes[at * ROLES + role] = pairOf(values[at - right] - values[at], values[at - left] - values[at]);
      }
    }
  }
  return changes;
}

/**
 * The pair of changes for the 2×2 square at index `at` of a patch stored by columns of `height` cells.
 * `entries` holds each tile's first index in `changes`.
 */
export function doubleChange(changes: Int32Array, entries: Int32Array, at: int, height: int): int {
  return changes[entries[at]] + changes[entries[at + height] + 1] + changes[entries[at + height + 1] + 2] +
    changes[entries[at + 1] + 3];
}

/** The same for a 3×3 square. */
export function tripleChange(changes: Int32Array, entries: Int32Array, at: int, height: int): int {
  const far = at + 2 * height;
  return changes[entries[at] + 4] + changes[entries[far] + 5] + changes[entries[far + 2] + 6] +
    changes[entries[at + 2] + 7] + changes[entries[at + height] + 8] + changes[entries[far + 1] + 9] +
    changes[entries[at + height + 2] + 10] + changes[entries[at + 1] + 11];
}

/** `rotate` for sides 2 and 3, without its loops. */
export function rotateSmall(items: Int32Array, turn: int): void {
  const at = cornerOf(turn);
  if (sideOf(turn) === 2) {
    cycle(items, at, at + 1, at + STRIDE + 1, at + STRIDE, quartersOf(turn));
  } else {
    cycle(items, at, at + 2, at + 2 * STRIDE + 2, at + 2 * STRIDE, quartersOf(turn));
    cycle(items, at + 1, at + STRIDE + 2, at + 2 * STRIDE + 1, at + STRIDE, quartersOf(turn));
  }
}

/** Makes a small turn at index `at` of a patch stored by columns of `height` cells. */
export function turnPatch(tiles: Int16Array, at: int, height: int, side: int, quarters: int): void {
  const clockwise = quarters === RIGHT;
  if (side === 2) {
    cycleTiles(tiles, at, at + height, at + height + 1, at + 1, clockwise);
  } else {
    cycleTiles(tiles, at, at + 2 * height, at + 2 * height + 2, at + 2, clockwise);
    cycleTiles(tiles, at + height, at + 2 * height + 1, at + height + 2, at + 1, clockwise);
  }
}

/** Apart from `cycle`, so that V8 sees one kind of array in each. */
function cycleTiles(tiles: Int16Array, a: int, b: int, c: int, d: int, clockwise: boolean): void {
  const first = tiles[a], second = tiles[b], third = tiles[c], fourth = tiles[d];
  tiles[a] = clockwise ? fourth : second;
  tiles[b] = clockwise ? first : third;
  tiles[c] = clockwise ? second : fourth;
  tiles[d] = clockwise ? third : first;
}
