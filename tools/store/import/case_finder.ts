import { Fault } from "../../../lib/rules/fault.ts";
import { digest } from "../../base/digest.ts";
import { UsageError } from "../../base/errors.ts";
import { findCases, inputOf, seededCases } from "../../problem/cases.ts";
import type { Case, LoadedProblem } from "../../problem/problem.ts";
import type { Features } from "../../problem/result.ts";
import { parseSeed, type Seed } from "../../problem/seeds.ts";
import { inputHash } from "../input_hash.ts";
import type { Store } from "../store.ts";

/** What a row says of its case. At least one is present. */
export interface Clues {
  hash?: string;
  seed?: Seed;
  name?: string;
}

/** A case, as far as it is known. */
export interface Found extends Clues {
  hash: string;
  name: string;
  /** The SHA-256 of its text as it stands. */
  blob?: string | null;
  input?: string;
  bound: number | null;
  features: Features;
}

/** `in/0007.txt`, `0007` and the `7` that a spreadsheet makes of it are one case. */
function bareName(name: string): string {
  return name.replace(/^.*[\\/]|\.(in|txt)$/g, "").replace(/^0+(?=\d+$)/, "");
}

/** Finds the cases of a table's rows: among stored runs, the problem's own files, and what its generator makes. */
export class CaseFinder {
  readonly #stored = new Map<string, Found>();
  #files?: Promise<Map<string, Found>>;

  constructor(readonly problem: LoadedProblem, store: Store | undefined, readonly family?: string) {
    const run = store?.runs().findLast((run) => run.problem === problem.name);
    if (!store || !run) return;
    const inputs = new Map(store.inputs(run.problemId).map((facts) => [facts.id, facts]));
    // In the order of their last use, so that a name means what it meant most recently.
    const uses =
      "SELECT input, name, max(run) AS last FROM results WHERE input NOT NULL GROUP BY input, name ORDER BY last";
    for (const { input, name } of store.all<{ input: number; name: string }>(uses)) {
      const facts = inputs.get(input);
      if (!facts) continue;
      const found = { ...facts, seed: facts.seed ?? undefined, name };
      // A case of other tester arguments has the same name and text, and only its hash tells it.
      if ((facts.variant ?? "") === (problem.referee.variant ?? "")) index(this.#stored, found);
      else this.#stored.set(facts.hash, found);
    }
  }

  /** Throws a `Fault` if the clues lead nowhere, or contradict each other. */
  async find({ hash, seed, name }: Clues): Promise<Found> {
    const known = async (key: string): Promise<Found | undefined> =>
      this.#stored.get(key) ?? (await this.#ownFiles()).get(key);
    const byHash = hash === undefined ? undefined : this.#stored.get(hash);
    if (byHash?.blob) return { ...byHash, seed: seed ?? byHash.seed };
    if (seed !== undefined && this.problem.referee.generate) {
      const made = await this.#open(seededCases(this.problem, [seed], this.family)[0]);
      if (hash === undefined || hash === made.hash || hash === made.blob) return made;
      throw new Fault(`the sha256 is not that of seed ${seed} of ${this.problem.name}; check --problem and --family`);
    }
    // A later run may bring the input of a hash that is not known yet.
    if (hash !== undefined) {
      return await known(hash) ??
        { hash, seed, name: name ?? String(seed ?? hash.slice(0, 8)), bound: null, features: {} };
    }
    const bare = bareName(name ?? String(seed));
    const found = await known(`name ${name}`) ?? await known(`name ${bare}`);
    if (found) return { ...found, seed: seed ?? found.seed };
    if (parseSeed(bare) !== undefined && this.problem.referee.generate) return this.find({ seed: parseSeed(bare) });
    throw new Fault(`no stored run or case file of ${this.problem.name} has a case "${name ?? seed}"; judge it first`);
  }

  async #open(testCase: Case): Promise<Found> {
    const input = await inputOf(testCase);
    const { features, bound = null } = await this.problem.referee.inspect(input);
    const hash = inputHash(input, this.problem.referee.variant);
    return { hash, blob: digest(input), name: testCase.name, seed: testCase.seed, input, features, bound };
  }

  #ownFiles(): Promise<Map<string, Found>> {
    const orNone = (error: unknown): undefined => {
      if (!(error instanceof UsageError || error instanceof Fault)) throw error;
    };
    return this.#files ??= (async () => {
      const files = new Map<string, Found>();
      for (const testCase of await findCases([this.problem.casesFolder], this.problem).catch(orNone) ?? []) {
        const found = await this.#open(testCase).catch(orNone);
        if (found) index(files, found);
      }
      return files;
    })();
  }
}

function index(cases: Map<string, Found>, found: Found): void {
  for (const key of [found.hash, found.blob, `name ${found.name}`, `name ${bareName(found.name)}`]) {
    if (key) cases.set(key, found);
  }
}
