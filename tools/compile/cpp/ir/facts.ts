/** What the specialiser knows only grows. Whoever has read a fact is told when it changes, and runs again. */

/** Something that was computed from facts. */
export interface Reader {
  invalidate(): void;
}

let active: Reader | undefined;

/** Runs `compute`, and has `reader` told of later changes to the facts that it reads. */
export function readingAs<T>(reader: Reader, compute: () => T): T {
  const outer = active;
  active = reader;
  try {
    return compute();
  } finally {
    active = outer;
  }
}

/** Something that may change. */
export class Fact {
  /** Most facts are never read, so the set is made only when one is. */
  private readers?: Set<Reader>;
  private last?: Reader;

  /** Notes that the active reader depends on this. */
  read(): this {
    if (active && active !== this.last) (this.readers ??= new Set()).add(this.last = active);
    return this;
  }

  /** Tells the readers. */
  changed(): void {
    this.readers?.forEach((reader) => reader.invalidate());
    this.readers = this.last = undefined;
  }
}

/** A fact that starts false, and may become true. */
export class Flag extends Fact {
  private value = false;

  get isSet(): boolean {
    return this.read().value;
  }

  set(): void {
    if (this.value) return;
    this.value = true;
    this.changed();
  }
}
