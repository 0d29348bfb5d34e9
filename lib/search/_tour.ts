/** One state that can play a move and take it back. */
export interface Reversible<Move> {
  /** Plays a move. */
  apply(move: Move): void;
  /** Takes back the move that was played last. */
  undo(move: Move): void;
}

/** The leaves of a tree of moves, all at one depth, in depth-first order. */
class Leaves<Move> {
  count = 0;
  /** For each leaf, the length of the path that it shares with the one before. */
  readonly shared: Int32Array;
  /** The rest of each leaf's path, one after another. Only the first `length` are in use. */
  readonly moves: Move[] = [];
  length = 0;

  constructor(maxWidth: number) {
    this.shared = new Int32Array(maxWidth);
  }
}

/**
 * An Euler tour of a beam's tree, which takes one state from leaf to leaf. Each layer is one pass over the leaves of
 * the layer before: it drops the branches that have no child, and never goes back above the first fork.
 */
export class Tour<Move> {
  /** The moves that the state has had. Only the first `depth` count. */
  private readonly played: Move[] = [];
  private depth = 0;
  private parents: Leaves<Move>;
  private leaves: Leaves<Move>;
  /** The path of the parent that the pass has come to. Its first `common` moves have been played. */
  private readonly route: Move[] = [];
  private common = 0;
  private parentDepth = -1;
  private read = 0;
  /** The length of the path that all the leaves share. */
  private trunk = 0;

  /** At first the root is the only leaf. */
  constructor(maxWidth: number) {
    this.parents = new Leaves(maxWidth);
    this.leaves = new Leaves(maxWidth);
    this.leaves.count = 1;
  }

  /** The number of leaves so far in this layer. The state is at the last. */
  get size(): number {
    return this.leaves.count;
  }

  /** Makes the leaves the parents of a new layer. */
  beginLayer(): void {
    const parents = this.leaves;
    this.leaves = this.parents;
    this.parents = parents;
    this.leaves.count = 0;
    this.leaves.length = 0;
    this.read = 0;
    this.common = this.trunk;
    this.parentDepth++;
    this.trunk = this.parentDepth + 1;
  }

  /** Comes to a parent, without changing the state. Requires that each comes in turn. */
  pass(parent: number): void {
    const { shared, moves } = this.parents;
    for (let depth = shared[parent]; depth < this.parentDepth; depth++) this.route[depth] = moves[this.read++];
    if (parent > 0) this.common = Math.min(this.common, shared[parent]);
  }

  /** Adds a child of that parent as a leaf, and takes the state there. */
  visit(state: Reversible<Move>, move: Move): void {
    const { leaves, route, played, common, parentDepth } = this;
    this.rewind(state, common);
    route[parentDepth] = move;
    for (let depth = common; depth <= parentDepth; depth++) {
      const next = route[depth];
      played[depth] = next;
      leaves.moves[leaves.length++] = next;
      state.apply(next);
    }
    if (leaves.count > 0) this.trunk = Math.min(this.trunk, common);
    leaves.shared[leaves.count++] = common;
    this.depth = parentDepth + 1;
    this.common = parentDepth;
  }

  /** Takes moves back until the state has had only `depth`. */
  rewind(state: Reversible<Move>, depth: number): void {
    for (let last = this.depth - 1; last >= depth; last--) state.undo(this.played[last]);
    this.depth = depth;
  }

  /** The moves that lead to the state. O(depth). */
  path(): Move[] {
    return this.played.slice(0, this.depth);
  }

  /** The moves that lead to a leaf of this layer. O(the tree's size). */
  pathTo(leaf: number): Move[] {
    const { shared, moves } = this.leaves;
    const path = this.path();
    for (let i = 0, read = 0; i <= leaf; i++) {
      for (let depth = shared[i]; depth < path.length; depth++) path[depth] = moves[read++];
    }
    return path;
  }
}
