import { type int, mul } from "../../../host/numbers.ts";
import { mix } from "../../../kit/hash.ts";
import { CELLS, RIGHT, STRIDE } from "./grid.ts";

/** A Zobrist hash without its big table: the sum, over the cells, of the cell's key times its tile's key. */
export class BoardHash {
  private readonly cellKeys: Int32Array = new Int32Array(CELLS);
  private readonly tileKeys: Int32Array = new Int32Array(CELLS);

  /** If `inverse`, cells and tiles trade keys, so that the inverse of a board gets the hash of that board. */
  constructor(inverse: boolean = false) {
    for (let cell = 0; cell < CELLS; cell++) {
      this.cellKeys[cell] = mix(cell + 1 + (inverse ? CELLS : 0));
      this.tileKeys[cell] = mix(cell + 1 + (inverse ? 0 : CELLS));
    }
  }

  /** What `tile` in `cell` adds to the hash. */
  of(tile: int, cell: int): int {
    return mul(this.cellKeys[cell], this.tileKeys[tile]);
  }

  /** The change from a small turn at `corner`, which is index `at` of a patch stored by columns of `height` cells. */
  change(tiles: Int16Array, at: int, height: int, corner: int, side: int, quarters: int): int {
    if (side === 2) {
      return this.ring(
        tiles[at],
        tiles[at + height],
        tiles[at + height + 1],
        tiles[at + 1],
        corner,
        1,
        STRIDE,
        quarters,
      );
    }
    const mid = at + height;
    const far = mid + height;
    const corners = this.ring(tiles[at], tiles[far], tiles[far + 2], tiles[at + 2], corner, 2, 2 * STRIDE, quarters);
    const edges = this.ring(
      tiles[mid],
      tiles[far + 1],
      tiles[mid + 2],
      tiles[at + 1],
      corner + 1,
      STRIDE + 1,
      STRIDE - 1,
      quarters,
    );
    return (corners + edges) | 0;
  }

  /** Four tiles clockwise from `cell`, on a square whose sides are the steps `along` and `down`. */
  private ring(a: int, b: int, c: int, d: int, cell: int, along: int, down: int, quarters: int): int {
    const cells = this.cellKeys;
    const keyA = this.tileKeys[a], keyB = this.tileKeys[b], keyC = this.tileKeys[c], keyD = this.tileKeys[d];
    const right = quarters === RIGHT;
    return (mul(cells[cell], (right ? keyD : keyB) - keyA) + mul(cells[cell + along], (right ? keyA : keyC) - keyB) +
      mul(cells[cell + along + down], (right ? keyB : keyD) - keyC) +
      mul(cells[cell + down], (right ? keyC : keyA) - keyD)) | 0;
  }
}
