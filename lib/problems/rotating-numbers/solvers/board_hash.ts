import type { int } from "../../../host/numbers.ts";
import { mix } from "../../../kit/hash.ts";
import { CELLS, RIGHT, STRIDE } from "./grid.ts";

/** A Zobrist hash without its big table: the sum, over the cells, of the cell's key times its tile's key. */
export class BoardHash {
  private readonly cellKeys: Int32Array;
  private readonly tileKeys: Int32Array;

  /** If `inverse`, cells and tiles trade keys, so that the inverse of a board gets the hash of that board. */
  constructor(inverse = false) {
    const keysFrom = (first: int) => new Int32Array(CELLS).map((_, i) => mix(first + i));
    this.cellKeys = keysFrom(inverse ? CELLS + 1 : 1);
    this.tileKeys = keysFrom(inverse ? 1 : CELLS + 1);
  }

  /** What `tile` in `cell` adds to the hash. */
  of(tile: int, cell: int): int {
    return Math.imul(this.cellKeys[cell], this.tileKeys[tile]);
  }

  /** The change from a small turn at `corner`, which is index `at` of a patch stored by columns of `height` cells. */
  change(tiles: Int16Array, at: int, height: int, corner: int, side: int, quarters: int): int {
    const mid = at + height;
    const far = mid + height;
    if (side === 2) return this.ring(tiles[at], tiles[mid], tiles[mid + 1], tiles[at + 1], corner, 1, STRIDE, quarters);
    const corners = this.ring(tiles[at], tiles[far], tiles[far + 2], tiles[at + 2], corner, 2, 2 * STRIDE, quarters);
    const e = tiles[mid], f = tiles[far + 1], g = tiles[mid + 2], h = tiles[at + 1];
    const edges = this.ring(e, f, g, h, corner + 1, STRIDE + 1, STRIDE - 1, quarters);
    return (corners + edges) | 0;
  }

  /** Four tiles clockwise from `cell`, on a square whose sides are the steps `along` and `down`. */
  private ring(a: int, b: int, c: int, d: int, cell: int, along: int, down: int, quarters: int): int {
    const cells = this.cellKeys;
    const keyA = this.tileKeys[a], keyB = this.tileKeys[b], keyC = this.tileKeys[c], keyD = this.tileKeys[d];
    const right = quarters === RIGHT;
    return (Math.imul(cells[cell], (right ? keyD : keyB) - keyA) +
      Math.imul(cells[cell + along], (right ? keyA : keyC) - keyB) +
      Math.imul(cells[cell + along + down], (right ? keyB : keyD) - keyC) +
      Math.imul(cells[cell + down], (right ? keyC : keyA) - keyD)) | 0;
  }
}
