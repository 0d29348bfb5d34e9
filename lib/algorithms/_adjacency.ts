/** The two ends of an edge, which anything may follow, such as a weight. */
export type Edge = ArrayLike<number> | readonly [number, number, ...unknown[]];

/** Edges grouped by the vertex that they leave: those of `v` take the places from `starts[v]` up to `starts[v + 1]`. */
export interface Adjacency {
  starts: Int32Array;
  /** The place of each edge. */
  places: Int32Array;
  /** The vertex that the edge at each place enters. */
  targets: Int32Array;
}

/** Groups the edges from `tails[i]` to `heads[i]` by a counting sort, which keeps their order. O(n + m). */
export function adjacency(vertices: number, tails: ArrayLike<number>, heads: ArrayLike<number>): Adjacency {
  const starts = new Int32Array(vertices + 1);
  for (let edge = 0; edge < tails.length; edge++) starts[tails[edge]]++;
  for (let vertex = 0; vertex < vertices; vertex++) starts[vertex + 1] += starts[vertex];
  const places = new Int32Array(tails.length);
  const targets = new Int32Array(tails.length);
  for (let edge = tails.length - 1; edge >= 0; edge--) {
    const place = --starts[tails[edge]];
    places[edge] = place;
    targets[place] = heads[edge];
  }
  return { starts, places, targets };
}
