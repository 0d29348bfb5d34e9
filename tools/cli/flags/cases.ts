import { join } from "@std/path";
import { UsageError } from "../../base/errors.ts";
import { kindOf } from "../../base/files.ts";
import { isWithin, PODIUM_ROOT } from "../../base/places.ts";
import { findCases, problemAround, seededCases } from "../../problem/cases.ts";
import { isProblemFolder } from "../../problem/folders.ts";
import { loadProblem } from "../../problem/load.ts";
import type { Case } from "../../problem/problem.ts";
import type { Arguments, Flag } from "../arguments.ts";
import { parseSeeds } from "./seeds.ts";

/** The flags that choose cases, together with the positional arguments. */
export const CASE_FLAGS: Record<string, Flag> = {
  problem: { value: "PROBLEM", help: "The cases' problem, if their folder does not tell." },
  seeds: { value: "LIST", help: "Generate the cases for these seeds, as in 1-100, or for those in this file." },
  family: { value: "NAME", help: "With --seeds: the kind of case, if the generator has several." },
};

function defaultPath(): string {
  if (isProblemFolder(".")) return ".";
  if (kindOf("cases")) return "cases";
  if (isWithin(PODIUM_ROOT, Deno.cwd())) return join(PODIUM_ROOT, "cases");
  throw new UsageError('there is no "cases" folder here; name a case, a folder of cases or a problem');
}

/** The cases that the positional arguments and {@linkcode CASE_FLAGS} name. */
export async function casesFrom(args: Arguments): Promise<Case[]> {
  const named = args.text("problem");
  const seeds = args.text("seeds");
  const problem = named === undefined ? undefined : await loadProblem(named);
  if (seeds === undefined) {
    if (args.has("family")) throw new UsageError("--family needs --seeds");
    const paths = args.positionals.length > 0 ? args.positionals : [problem?.casesFolder ?? defaultPath()];
    return findCases(paths, problem);
  }
  const [place = "."] = args.expect([], 1);
  const owner = problem ?? await (kindOf(place) === "folder" ? problemAround(place) : loadProblem(place));
  return seededCases(owner, parseSeeds(seeds), args.text("family"));
}
