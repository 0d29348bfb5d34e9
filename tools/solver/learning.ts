/**
 * Learning from a native program's runs. When one of the compiler's guesses fails, the program starts over without
 * guesses and has lost its time. So the guess is withdrawn, the program is built again, and the run is repeated.
 */
import { rmSync } from "node:fs";
import { dirname } from "@std/path";
import { cacheEntry } from "../base/cache.ts";
import { ignoringErrors } from "../base/errors.ts";
import { kindOf } from "../base/files.ts";
import { note } from "../base/terminal.ts";
import { printable } from "../base/words.ts";
import { type Guessing, withdraw } from "../compile/cpp/withdrawn.ts";

/** Each round costs a build and shows only the first failure of each run. */
const MOST_ROUNDS = 6;

/** What a run needs in order to tell of a failed guess. */
export interface Reporting {
  /** The variable that has the program write the place to a file of this machine. */
  environment: Record<string, string>;
  /** Takes what the program wrote in some other way. */
  add(report: string): void;
}

/** The place in a line of a report. */
export function placeIn(line: string): string {
  return line.trimEnd().replace(/:$/, "");
}

/** Runs a program, several times at once if need be, and replaces it when a guess fails. */
export class Learner<Build extends Guessing<Build>> {
  /** The places that have failed in the present build. */
  readonly #failed = new Set<string>();
  readonly #running = new Set<Promise<unknown>>();
  #rebuilding?: Promise<void>;
  #rounds = 0;

  constructor(public build: Build) {}

  /** What `attempt` gives or throws with a build in which no guess has failed so far, or else with the last one. */
  async run<T>(attempt: (build: Build, reporting: Reporting) => Promise<T>, signal?: AbortSignal): Promise<T> {
    for (;;) {
      while (this.#rebuilding) await this.#rebuilding;
      const [build, running] = [this.build, this.#watch(attempt)];
      this.#running.add(running);
      await Promise.allSettled([running]);
      this.#running.delete(running);
      if (this.#failed.size === 0) return await running;
      signal?.throwIfAborted();
      await (this.#rebuilding ??= this.#rebuild());
      if (this.build === build) return await running;
    }
  }

  async #watch<T>(attempt: (build: Build, reporting: Reporting) => Promise<T>): Promise<T> {
    if (this.#rounds >= MOST_ROUNDS) return await attempt(this.build, { environment: {}, add: () => {} });
    const file = cacheEntry("guesses", crypto.randomUUID());
    ignoringErrors(() => Deno.mkdirSync(dirname(file), { recursive: true }));
    const add = (report: string): void => report.match(/.*\n/g)?.forEach((line) => this.#failed.add(placeIn(line)));
    try {
      return await attempt(this.build, { environment: { PODIUM_GUESSES: file }, add });
    } finally {
      if (kindOf(file)) add(Deno.readTextFileSync(file));
      rmSync(file, { force: true });
    }
  }

  async #rebuild(): Promise<void> {
    // The other runs may find more, and a compiler beside them would only slow them.
    await Promise.allSettled(this.#running);
    const { entry, guesses, isHalf } = this.build;
    const keys = [...this.#failed].flatMap((place) => guesses[place] ?? []);
    const places = printable([...this.#failed].filter((place) => place).sort().join(", ") || "the program");
    this.#rounds = keys.length > 0 ? this.#rounds + 1 : MOST_ROUNDS;
    if (keys.length > 0) withdraw(entry, keys);
    note(
      keys.length > 0
        ? `${places}: a guess of the compiler's failed; building again without it`
        : `warning: ${places}: a guess of the compiler's failed, so the program starts over, which takes time`,
    );
    if (keys.length > 0 || isHalf) this.build = await this.build.again(this.#rounds >= MOST_ROUNDS);
    this.#failed.clear();
    this.#rebuilding = undefined;
  }
}
