import { rmSync } from "node:fs";
import { relativeScore } from "../analysis/relative.ts";
import { reasonOf, UsageError } from "../base/errors.ts";
import { tryLock } from "../base/lock.ts";
import { shown } from "../base/places.ts";
import { note } from "../base/terminal.ts";
import { counted } from "../base/words.ts";
import { isBetter } from "../problem/problem.ts";
import { counts } from "../problem/result.ts";
import type { Seed } from "../problem/seeds.ts";
import { DamagedStore } from "../store/damage.ts";
import { inputHash } from "../store/input_hash.ts";
import type { Location } from "../store/location.ts";
import { Rescue } from "../store/rescue.ts";
import { lockPath } from "../store/running.ts";
import { openWritable } from "../store/schema.ts";
import { Store } from "../store/store.ts";
import { addCase, addRun, type CaseDraft, removeRuns, type RunDraft, sealRun } from "../store/writes.ts";
import type { Outcome } from "./judge_case.ts";

/** A score beside the other runs'. */
export interface Standing {
  /** The best known before this case was judged. */
  best: number | null;
  relative: number | null;
}

/** Writes one run to the store, case by case. A failure to write never stops the run: the cases go to a rescue file. */
export class Recorder implements Disposable {
  /** Absent if the store could not take the run. */
  id?: number;
  /** Finished cases that nothing could take. */
  lost = 0;
  #rescued = 0;
  #warned = false;
  #store?: Store;
  #lock?: Disposable;
  readonly #rescue: Rescue;
  readonly #bests = new Map<string, number>();

  /** Begins a run, or goes on with the one that has the draft's key. `oldId` is that of a discarded one. */
  constructor(readonly location: Location, readonly draft: RunDraft, oldId?: number) {
    this.#rescue = new Rescue(location, draft);
    // Passing `ulimit -f` must be a failed write like any other, and not the end of this process.
    if (Deno.build.os !== "windows") Deno.addSignalListener("SIGXFSZ", () => {});
    try {
      const store = this.#store = new Store(openWritable(location), location);
      this.#lock = tryLock(lockPath(location, draft.key));
      if (!this.#lock) throw new UsageError("that run is still going, in another process");
      this.id = addRun(store, draft, oldId);
      const run = store.runWithKey(draft.key)!;
      const bests = store.bests(run);
      const inputs = store.all<{ id: number; hash: string }>(
        "SELECT id, hash FROM inputs WHERE problem = ?",
        run.problemId,
      );
      for (const { id, hash } of inputs) if (Number.isFinite(bests[id])) this.#bests.set(hash, bests[id]);
    } catch (error) {
      if (error instanceof UsageError && !(error instanceof DamagedStore)) throw error;
      this.#warn(error);
    }
  }

  /** Whether any input of the problem has a score so far. */
  get hasBests(): boolean {
    return this.#bests.size > 0;
  }

  /** Stores a finished case. */
  add({ result, input, execution, transcript, caseRules }: Outcome, position: number, seed?: Seed): Standing {
    const { rules, variant } = this.draft.problem;
    const hash = input === undefined ? undefined : inputHash(input, variant);
    const output = execution && { answer: execution.stdout, stderr: execution.stderr, transcript };
    this.#write({ position, seed, result, rules, caseRules, hash, variant, input, output });
    if (hash === undefined || !counts(result.verdict)) return { best: null, relative: null };
    const { score } = result;
    const best = this.#bests.get(hash) ?? null;
    if (score !== null && (best === null || isBetter(this.draft.problem.goal, score, best))) {
      this.#bests.set(hash, score);
    }
    return { best, relative: relativeScore(score, this.#bests.get(hash) ?? NaN) };
  }

  /** Takes back the run and its cases, and ends. */
  discard(): void {
    this.#rescue.paths.splice(0).forEach((path) => rmSync(path, { force: true }));
    this.#rescued = this.lost = 0;
    const run = this.#store?.runWithKey(this.draft.key);
    if (run) removeRuns(this.#store!, [run]);
    this[Symbol.dispose]();
  }

  #write(draft: CaseDraft): void {
    if (this.id !== undefined) {
      try {
        return addCase(this.#store!, this.draft.key, draft);
      } catch (error) {
        this.#warn(error);
      }
    }
    if (this.#rescue.add(draft)) this.#rescued++;
    else this.lost++;
  }

  #warn(error: unknown): void {
    const reason = reasonOf(error);
    const warning = error instanceof DamagedStore ? reason : `cannot write to ${shown(this.location.file)}: ${reason}`;
    if (!this.#warned) note(`warning: ${warning}`);
    this.#warned = true;
  }

  [Symbol.dispose](): void {
    try {
      if (this.id !== undefined) sealRun(this.#store!, this.draft.key);
      if (this.#lock) Deno.removeSync(lockPath(this.location, this.draft.key));
    } catch {
      // An unsealed run is whole; it only reads more slowly.
    }
    for (const resource of [this.#store, this.#lock, this.#rescue]) resource?.[Symbol.dispose]();
    if (this.#rescued > 0) {
      note(
        `warning: the store could not take ${counted(this.#rescued, "case")}, now kept in ` +
          `${this.#rescue.paths.join(" and ")}; the next command that can write the store moves them in`,
      );
    }
    if (this.lost > 0) {
      note(`warning: no folder could take ${counted(this.lost, "case")}; save the results printed here`);
    }
  }
}
