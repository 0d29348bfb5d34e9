/** Finds the lines of the user's own code in a stack, and the one at which a solution crashed. */
import { unescape } from "node:querystring";
import { basename, dirname, extname, join, resolve } from "@std/path";
import { UsageError } from "../base/errors.ts";
import { kindOf } from "../base/files.ts";
import { isWithin, PODIUM_ROOT } from "../base/places.ts";
import { build } from "../problem/source_files.ts";
import { execute, type ExecuteOptions, type Program } from "../process/execute.ts";
import { isCFamily } from "./programs.ts";

/** A place in a file. */
export interface Site {
  path: string;
  line: number;
  /** What happened there, if stderr does not say. */
  finding?: string;
}

/** As Python, Deno, and most others name a place. The last is a path from the solution's folder. */
const PLACE =
  /File "([^"]+)", line (\d+)|(file:\/\/.+?):(\d+)|((?:\b[A-Z]:\\|(?<=^|[\s(])\/)[^:\n]+):(\d+)|([\w./-]+\.\w+):(\d+)/gm;
const OTHERS_CODE =
  /^\/usr\/(include|lib)|[\\/](node_modules|deno[\\/]npm|site-packages|lib[\\/]python[\d.]+|include[\\/]c\+\+|rustc)[\\/]/;
const SANITISERS = ["-O0", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"];
const FINDING = /runtime error: (.*)|AddressSanitizer: (?!ABRT)([\w-]+) on|(Assertion '.*' failed)/;
/** A sanitised build is this much slower, at most. */
const SLOWDOWN = 5;

/** The places in the user's own code that `text` names, in its order. */
export function sitesIn(text: string, solution: string): Site[] {
  return Array.from(text.matchAll(PLACE), ([, ...groups]) => {
    const [place, line] = groups.filter((group) => group !== undefined);
    // Deno leaves some characters of a URL unescaped.
    const path = place.startsWith("file:") ? unescape(place.replace(/^file:\/\/(\/(?=[A-Z]:))?/, "")) : place;
    return { path: resolve(dirname(solution), path), line: Number(line) };
  }).filter(({ path }) => {
    const isPodiums = ["lib", "tools"].some((name) => isWithin(join(PODIUM_ROOT, name), path));
    return kindOf(path) === "file" && (basename(path) === basename(solution) || !(isPodiums || OTHERS_CODE.test(path)));
  });
}

/** C or C++ built with the sanitisers, which print a stack when it crashes. Some compilers come without them. */
export function sanitisedProgram(solution: string): Program | undefined {
  const environment = { ASAN_OPTIONS: "detect_leaks=0:handle_abort=1", UBSAN_OPTIONS: "print_stacktrace=1" };
  try {
    return { argv: [build(solution, SANITISERS)!.binary], environment };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
  }
}

/** Compiled C++ does not say where it crashed, so it is built with the sanitisers and run again. */
async function sanitisedSite(solution: string, options: Omit<ExecuteOptions, "program">): Promise<Site | undefined> {
  const program = sanitisedProgram(solution);
  if (!program) return undefined;
  const { seconds, megabytes } = options.limits;
  const limits = { ...options.limits, seconds: SLOWDOWN * seconds, megabytes: SLOWDOWN * megabytes };
  const { stderr } = await execute({ ...options, program, limits });
  const [site] = sitesIn(stderr, solution);
  return site && { ...site, finding: FINDING.exec(stderr)?.slice(1).find(Boolean) };
}

/** Where `solution` crashed when it ran with `options` and printed `stderr`, if that can be told. */
export async function crashSite(
  solution: string,
  stderr: string,
  options: Omit<ExecuteOptions, "program">,
): Promise<Site | undefined> {
  const sites = sitesIn(stderr, solution);
  // Python lists the innermost call last.
  const named = extname(solution) === ".py" ? sites.at(-1) : sites[0];
  return named ?? (isCFamily(solution) ? await sanitisedSite(solution, options) : undefined);
}
