import { filled, type Numeric, type Store } from "./_arithmetic.ts";

/** The queue of Dijkstra's algorithm: a binary heap of vertices whose keys can be lowered. It allocates nothing. */
export class VertexQueue<T extends Numeric> {
  size = 0;
  private readonly vertices: Int32Array;
  private readonly keys: Store<T>;
  /** One more than a vertex's index in the heap; 0 if it is not there. */
  private readonly positions: Int32Array;

  constructor(vertices: number, zero: T) {
    this.vertices = new Int32Array(vertices);
    this.keys = filled(vertices, zero);
    this.positions = new Int32Array(vertices);
  }

  /** Adds a vertex, or lowers its key. O(log n). */
  offer(vertex: number, key: T): void {
    const position = this.positions[vertex];
    this.rise(position === 0 ? this.size++ : position - 1, vertex, key);
  }

  /** Removes and returns the vertex with the least key. O(log n). */
  pop(): number {
    const { vertices, keys } = this;
    const first = vertices[0];
    const size = --this.size;
    let index = 0;
    for (let child = 1; child < size; child = 2 * index + 1) {
      child += keys[child + 1] < keys[child] && child + 1 < size ? 1 : 0;
      this.put(index, vertices[child], keys[child]);
      index = child;
    }
    this.rise(index, vertices[size], keys[size]);
    this.positions[first] = 0;
    return first;
  }

  clear(): void {
    while (this.size > 0) this.positions[this.vertices[--this.size]] = 0;
  }

  private rise(index: number, vertex: number, key: T): void {
    while (index > 0) {
      const parent = (index - 1) >> 1;
      if (this.keys[parent] <= key) break;
      this.put(index, this.vertices[parent], this.keys[parent]);
      index = parent;
    }
    this.put(index, vertex, key);
  }

  private put(index: number, vertex: number, key: T): void {
    this.vertices[index] = vertex;
    this.keys[index] = key;
    this.positions[vertex] = index + 1;
  }
}
