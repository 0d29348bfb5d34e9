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
  private readonly readers = new Set<Reader>();

  /** Notes that the active reader depends on this. */
  read(): this {
    if (active) this.readers.add(active);
    return this;
  }

  /** Tells the readers. */
  changed(): void {
    for (const reader of this.readers) reader.invalidate();
    this.readers.clear();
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
