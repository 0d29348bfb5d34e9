import { div, type float, type int } from "../../../../host/numbers.ts";
import { intParameter, parameter } from "../../../../kit/parameter.ts";
import type { Beam, BeamSpace } from "../../../../search/beam.ts";
import { Visited } from "../../../../search/visited.ts";
import { BoardHash } from "../board_hash.ts";
import {
  cellAt,
  CELLS,
  CENTRE,
  columnOf,
  cornerOf,
  distance,
  LEFT,
  quartersOf,
  RIGHT,
  rowOf,
  sideOf,
  STRIDE,
  turnOf,
} from "../grid.ts";
import { doubleChange, leftOf, rightOf, ROLES, tripleChange, turnPatch } from "../small_turns.ts";
import { Disorder, UNIT } from "./disorder.ts";
import { type Ends, FINISH, moveOf, START } from "./ends.ts";

/** The window of cells that may turn: rows above and below the strip, columns behind and ahead of the front. */
const ABOVE = intParameter("window_above", 1, 0, 2);
const BELOW = intParameter("window_below", 2, 0, 3);
const BEHIND = intParameter("window_behind", 1, 0, 3);
const AHEAD = intParameter("window_ahead", 2, 1, 8);
/** At the end of a strip the window keeps this many columns. */
const LAST_COLUMNS = intParameter("window_last", 4, 3, 7);
/** On a board up to this side, the window is the whole board. */
const OPEN_SIZE = intParameter("open_size", 7, 4, 8);
/** Breaks are not counted for a turn that would have to mend more than this much, per cell of its side, to be kept. */
const HOPE: int = Math.floor(UNIT * parameter("settle_hope", 1, 0, 4));
/** The most numbers that all states together may take. A band too tall for it loses its lowest rows. */
const MAX_NUMBERS = 100000000;
const VISITED_BITS = 18;

/** A state's header: its first unsettled column. A band for each end follows. */
const FRONT = 0;
const HEADER = 1;

/** The cells that may turn: the columns from `left` up to `right`, and the band's rows up to `low`. */
interface Window {
  left: int;
  right: int;
  low: int;
}

/**
 * The beam search's space for putting a strip of rows in order, from left to right.
 *
 * A state is a band of the board, stored by columns, with a rim that never moves. Only squares near its front (the first
 * column with a wrong tile in the strip) may turn, so the beam's states differ in one place and are all worth comparing.
 *
 * With two ends, a second band holds the inverse permutation: a turn at the finish is a plain turn of that band.
 */
export class Strip implements BeamSpace {
  /** Set while the search is stuck, to widen the window by a row and keep it from going round in circles. */
  stuck = false;
  /** The number of ends at which turns are tried: 1 for the start alone. At most `ends`. */
  openEnds: int;
  /** No state since `load` has had its front beyond this column. */
  furthest: int = 0;
  private readonly disorder: Disorder;
  private readonly states: Int16Array;
  private readonly hashes: Int32Array;
  private readonly visited = new Visited(VISITED_BITS);
  private readonly boardHashes = [new BoardHash(), new BoardHash(true)];
  /** Each cell's index in a band. All those outside it share index 0, a corner of the rim that is never read. */
  private readonly indexes = new Int32Array(CELLS);
  /** For a tile of the strip, its home column; else -1. */
  private readonly homeColumns = new Int32Array(CELLS);
  /** For each cell of the window, its tile's first entry in `disorder.changes`. */
  private readonly entries = new Int32Array(CELLS);
  /** The first row that may turn, the row after the strip, and the row after the band. */
  private top: int = 0;
  private bottom: int = 0;
  private floor: int = 0;
  /** The numbers in one column of a state, and in the whole of it. */
  private height: int = 0;
  private bandLength: int = 0;
  private length: int = 0;
  /** The rows that must end up settled: the strip, and those above it that may turn. */
  private stripRows: int = 0;

  /** A space for `beam`, with turns at 1 or 2 `ends`. */
  constructor(private readonly size: int, private readonly beam: Beam, private readonly ends: int) {
    this.openEnds = ends;
    this.disorder = new Disorder(size, ends === 2);
    const wanted: float = beam.slots * (HEADER + ends * (size + 2) * (size + 2));
    this.states = new Int16Array(Math.min(MAX_NUMBERS, wanted));
    this.hashes = new Int32Array(beam.slots);
  }

  /** Makes slot 0 the gap of `ends`, to settle the rows from `top` up to `bottom`. Those above must be settled. */
  load(ends: Ends, top: int, bottom: int): void {
    const gaps = [ends.gap(START), ends.gap(FINISH)];
    this.top = Math.max(0, top - ABOVE);
    this.bottom = bottom;
    this.stripRows = bottom - this.top;
    this.floor = Math.min(this.size, bottom + BELOW + 1);
    for (const tile of ends.plans[START].cells) {
      const belongs = rowOf(tile) >= this.top && rowOf(tile) < bottom;
      this.homeColumns[tile] = belongs ? columnOf(tile) : -1;
      for (let end = START; belongs && end < this.ends; end++) {
        this.floor = Math.max(this.floor, Math.min(this.size, rowOf(gaps[1 - end][tile]) + 2));
      }
    }
    const room = div(div(this.states.length, this.beam.slots) - HEADER, this.ends * (this.size + 2));
    this.floor = Math.min(this.floor, this.top - 2 + room);
    this.height = this.floor - this.top + 2;
    this.bandLength = (this.size + 2) * this.height;
    this.length = HEADER + this.ends * this.bandLength;
    this.indexes.fill(0);
    for (let column = -1; column <= this.size; column++) {
      for (let row = this.top - 1; row <= this.floor; row++) {
        const cell = cellAt(row, column);
        this.indexes[cell] = this.indexOf(0, row, column);
        for (let end = START; end < this.ends; end++) {
          this.states[this.bandOf(0, end) + this.indexes[cell]] = gaps[end][cell];
        }
      }
    }
    this.states[FRONT] = this.frontFrom(0, 0);
    this.furthest = 0;
    this.hashes[0] = 0;
    this.visited.clear();
  }

  /** The first column in which the strip has a wrong tile; the board's side if there is none. */
  front(slot: int): int {
    return this.states[slot * this.length + FRONT];
  }

  /** The distance from home of the tiles from the front on, summed until it passes `enough`. */
  distanceUpTo(slot: int, enough: int): int {
    let sum = 0;
    for (let column = this.front(slot); column < this.size && sum <= enough; column++) {
      for (let row = this.top; row < this.floor; row++) {
        sum += distance(this.states[this.indexOf(this.bandOf(slot, START), row, column)], cellAt(row, column));
      }
    }
    return sum;
  }

  expand(slot: int, beam: Beam): void {
    if (this.front(slot) === this.size) return;
    if (this.stuck) this.visited.add(this.hashes[slot]);
    for (let end = START; end < this.openEnds; end++) this.expandEnd(slot, end, beam);
  }

  apply(parent: int, move: int, child: int): void {
    const { states, height, length } = this;
    const end = move & 1;
    const turn = move >> 1;
    const corner = cornerOf(turn);
    const side = sideOf(turn);
    const column = columnOf(corner);
    const at = this.bandOf(child, end) + this.indexes[corner];
    const inverse = this.bandOf(child, 1 - end);
    const from: int = parent * length;
    const to: int = child * length;
    states.copyWithin(to, from, from + length);
    turnPatch(states, at, height, side, quartersOf(turn));
    for (let across = 0; this.ends === 2 && across < side; across++) {
      for (let down = 0; down < side; down++) {
        states[inverse + this.indexes[states[at + across * height + down]]] = corner + down * STRIDE + across;
      }
    }
    const before = this.front(parent);
    const front = column > before ? before : this.frontFrom(child, column);
    states[to + FRONT] = front;
    this.furthest = Math.max(this.furthest, front);
    // What lies behind the window no longer matters, so it leaves the hash and such states merge.
    let hash = this.beam.hash(child);
    const oldStart = this.windowStart(before);
    const newStart = this.windowStart(front);
    for (let c = oldStart; c < newStart; c++) hash = (hash - this.columnHash(child, c)) | 0;
    for (let c = newStart; c < oldStart; c++) hash = (hash + this.columnHash(child, c)) | 0;
    this.hashes[child] = hash;
  }

  private expandEnd(slot: int, end: int, beam: Beam): void {
    const { entries, height, top, disorder: { changes } } = this;
    const { left, right, low } = this.openWindow(this.bandOf(slot, end), this.front(slot));
    const rows: int = low - top;
    const value: int = Math.trunc(beam.value(slot));
    // One loop for each side, so that the side is a constant in the hottest code.
    let room: int = roomBelow(beam.cutoff(1), value) + 2 * HOPE;
    for (let column: int = left; column < right - 1; column++) {
      for (let row: int = 0; row < rows - 1; row++) {
        const pair = doubleChange(changes, entries, column * height + row, height);
        if (Math.min(rightOf(pair), leftOf(pair)) >= room) continue;
        this.offerBoth(slot, end, top + row, column, 2, value, pair);
        room = roomBelow(beam.cutoff(1), value) + 2 * HOPE;
      }
    }
    room = roomBelow(beam.cutoff(2), value) + 3 * HOPE;
    for (let column: int = left; column < right - 2; column++) {
      for (let row: int = 0; row < rows - 2; row++) {
        const pair = tripleChange(changes, entries, column * height + row, height);
        if (Math.min(rightOf(pair), leftOf(pair)) >= room) continue;
        this.offerBoth(slot, end, top + row, column, 3, value, pair);
        room = roomBelow(beam.cutoff(2), value) + 3 * HOPE;
      }
    }
  }

  /** The window of a band, with its `entries` filled. It grows to take in every tile that belongs in the front column. */
  private openWindow(band: int, front: int): Window {
    const { size, floor } = this;
    const start = this.windowStart(front);
    let left = start;
    let right: int = size <= OPEN_SIZE ? size : Math.min(size, front + AHEAD + 1);
    let low: int = Math.min(size, this.bottom + BELOW);
    let missing = this.stripRows - this.fillEntries(band, left, right, low, front);
    if (missing <= 0 && !this.stuck) return { left, right, low };
    for (let i = 0; missing > 0 && i < size; i++) {
      const column: int = (start + i) % size;
      const rowZero = this.indexOf(band, 0, column);
      const inside = column >= start && column <= front + AHEAD;
      for (let row = inside ? this.bottom + BELOW : this.top; row < floor; row++) {
        if (this.homeColumns[this.states[rowZero + row]] !== front) continue;
        missing--;
        left = Math.min(left, column);
        right = Math.max(right, column + 1);
        low = Math.max(low, Math.min(floor, column < front ? row + 2 : row + 1));
      }
    }
    if (this.stuck) low = Math.min(floor, low + 1);
    this.fillEntries(band, left, right, low, front);
    return { left, right, low };
  }

  private bandOf(slot: int, end: int): int {
    return slot * this.length + HEADER + end * this.bandLength;
  }

  private indexOf(band: int, row: int, column: int): int {
    return band + (column + 1) * this.height + row - this.top + 1;
  }

  private windowStart(front: int): int {
    return this.size <= OPEN_SIZE ? 0 : Math.max(0, Math.min(front - BEHIND, this.size - LAST_COLUMNS));
  }

  private frontFrom(slot: int, column: int): int {
    for (; column < this.size; column++) {
      const start = this.indexOf(this.bandOf(slot, START), 0, column);
      for (let row = this.bottom - 1; row >= this.top; row--) {
        if (this.states[start + row] !== cellAt(row, column)) return column;
      }
    }
    return column;
  }

  /** The hash of the pairs of a cell and its tile that have one of the two in `column` and neither beyond it. */
  private columnHash(slot: int, column: int): int {
    const boardHash = this.boardHashes[START];
    const first = this.indexOf(0, this.top - 1, column);
    let hash = 0;
    for (let row = this.top; row < this.floor; row++) {
      const cell = cellAt(row, column);
      const tile = this.states[this.indexOf(this.bandOf(slot, START), row, column)];
      if (this.ends === 1 || this.indexes[tile] < first + this.height) hash = (hash + boardHash.of(tile, cell)) | 0;
      if (this.ends === 1) continue;
      const place = this.states[this.indexOf(this.bandOf(slot, FINISH), row, column)];
      if (this.indexes[place] < first) hash = (hash + boardHash.of(cell, place)) | 0;
    }
    return hash;
  }

  /** Fills `entries` for a window, and counts the tiles in it that belong in column `front` of the strip. */
  private fillEntries(band: int, left: int, right: int, low: int, front: int): int {
    const { states, entries, homeColumns } = this;
    const rows: int = low - this.top;
    let found: int = 0;
    for (let column = left; column < right; column++) {
      const start = this.indexOf(band, this.top, column);
      const first: int = column * this.height;
      const centre: int = CENTRE - cellAt(this.top, column);
      for (let i = 0; i < rows; i++) {
        const tile = states[start + i];
        entries[first + i] = (centre + tile - i * STRIDE) * ROLES;
        found += homeColumns[tile] === front ? 1 : 0;
      }
    }
    return found;
  }

  /** Offers both turns of a square, given the pair of changes in its tiles' distances. */
  private offerBoth(slot: int, end: int, row: int, column: int, side: int, value: int, distances: int): void {
    const at = this.indexOf(this.bandOf(slot, end), row, column);
    const breaks = side === 2
      ? this.disorder.doubleBreaks(this.states, at, this.height)
      : this.disorder.tripleBreaks(this.states, at, this.height);
    const right: int = value + rightOf(distances + breaks);
    const left: int = value + leftOf(distances + breaks);
    const cutoff = this.beam.cutoff(side - 1);
    if (right < cutoff) this.offer(slot, end, at, cellAt(row, column), side, RIGHT, right);
    if (left < cutoff) this.offer(slot, end, at, cellAt(row, column), side, LEFT, left);
  }

  private offer(slot: int, end: int, at: int, corner: int, side: int, quarters: int, value: int): void {
    const hash =
      (this.hashes[slot] + this.boardHashes[end].change(this.states, at, this.height, corner, side, quarters)) | 0;
    if (this.stuck && this.visited.has(hash)) return;
    this.beam.offer(side - 1, moveOf(end, turnOf(corner, side, quarters)), value, hash);
  }
}

/** How much a child's value may rise and still pass the cutoff. */
function roomBelow(cutoff: float, value: int): int {
  return cutoff > 1e9 ? 1 << 20 : (cutoff | 0) - value;
}
