/** What a container can be made of: an array, a typed array, a `Set` or another container. */
export type Items<T> = ArrayLike<T> | Iterable<T>;

/** What makes a structure work with `for…of` and spread, and print as an array of its items does. */
export abstract class Container<T> {
  abstract [Symbol.iterator](): Iterator<T>;

  /** The items, as `for…of` gives them. */
  toArray(): T[] {
    const items: T[] = [];
    for (const item of this) items.push(item);
    return items;
  }

  /** The items, with commas between them. */
  toString(): string {
    return this.toArray().join();
  }

  /** What `console.log` shows in place of the fields, in Deno and in Node. */
  [Symbol.for("nodejs.util.inspect.custom")](): unknown {
    return this.toArray();
  }
}
