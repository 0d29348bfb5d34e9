/** What the runtime offers to the prelude alone. The compiler knows these by name. */
export interface Native {
  /** The next line with its ending, or "" at the end of the input. */
  readLine(): string;
  /** All the input that is left, or only what has arrived. */
  readText(all: boolean): string;
  readBytes(all: boolean): Uint8Array;
  readInput(buffer: Uint8Array): number;
  /** Whether some input has been read but not yet used. */
  hasUnread(): boolean;
  /** Has the events run when the program ends. */
  useEvents(): void;
  /** Says that the program gives callbacks to promises. */
  useCallbacks(): void;
  /** Ends an iterator as leaving a loop over it does. */
  close(iterator: Iterable<unknown>): void;
  now(): number;
  stop(message: string): never;
  /** Whether a value is an object whose keys can be listed, and that has no `toJSON`. */
  isPlain(value: unknown): value is Record<string, unknown>;
  /** `Object.entries(object).map(…)`, but the fields of a struct keep their own types. */
  mapEntries(object: Record<string, unknown>, each: (key: string, value: unknown) => string): string[];
  /** A copy of an array, an object or a collection, in which each part is what `copyPart` makes of it. */
  copy<T>(value: T, copyPart: (part: unknown) => unknown): T;
  /** The same, but a value that it has already copied gives that copy, until `forgetCopies`. */
  copyOnce<T>(value: T, copyPart: (part: unknown) => unknown): T;
  forgetCopies(): void;
  /** Finds a match from `from` on, which the functions below then describe. */
  search(pattern: RegExp, text: string, from: number): boolean;
  isGlobal(pattern: RegExp): boolean;
  groupCount(pattern: RegExp): number;
  matchStart(pattern: RegExp): number;
  matchEnd(pattern: RegExp): number;
  group(pattern: RegExp, index: number): string | undefined;
  /** Gives the last match its `index` and the names of its groups, if the program reads those. */
  withDetails<T>(match: T[], pattern: RegExp): T[];
  /** The name of a group, or "". */
  groupName(match: unknown[], index: number): string;
}
