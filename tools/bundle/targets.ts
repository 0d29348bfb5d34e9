/** The places that a bundle is made for. */
import { extname, join } from "@std/path";
import { unknownName, UsageError } from "../base/errors.ts";
import { shown } from "../base/places.ts";

/** A program that runs or compiles bundles. */
export interface Runtime {
  program: "node" | "deno" | "bun" | "g++";
  /** The start of the judge's version, if the target is one judge's. */
  version?: string;
  /** An environment variable that may hold the path of that version. */
  variable?: string;
}

/** What one judge accepts. */
export interface Target {
  language: "JavaScript" | "C++";
  /** Whatever the judge may run the file with. */
  runtimes: Runtime[];
  /** The largest source file, in units of 1024 bytes. */
  kilobytes?: number;
  /** Whether the judge leaves the runtime's own stack, where others give one as large as the memory limit. */
  smallStack?: boolean;
  /** Whether the lines of its inputs end in CR LF. */
  carriageReturns?: boolean;
  /** Whether its memory limit may be one on address space. */
  limitsAddressSpace?: boolean;
  /** Whether its rules forbid code that is made hard to read. */
  forbidsObfuscation?: boolean;
  /** Whether its rules want the public address of any code that was made with generative AI. */
  needsSourceUrl?: boolean;
  /** The language to choose in its form, where a likely one would fail. */
  choice?: string;
  /** The judge's compiler flags, and the time that it gives the compiler. */
  compiler?: { flags: string[]; seconds?: number };
  /** For a JavaScript target, what its judge does with C++. */
  cpp?: Pick<Target, "runtimes" | "compiler" | "choice">;
}

const DENO_2_4_5: Runtime = { program: "deno", version: "2.4.5", variable: "PODIUM_DENO245" };

/** The targets by name. */
export const TARGETS = {
  node: { language: "JavaScript", runtimes: [{ program: "node" }], smallStack: true },
  deno: { language: "JavaScript", runtimes: [DENO_2_4_5] },
  cpp: { language: "C++", runtimes: [{ program: "g++" }], limitsAddressSpace: true },
  codeforces: {
    language: "JavaScript",
    runtimes: [{ program: "node", version: "15.8.0", variable: "PODIUM_NODE15" }],
    kilobytes: 64,
    cpp: {
      runtimes: [{ program: "g++", version: "13.2" }],
      compiler: { flags: ["-std=c++20", "-O2", "-DONLINE_JUDGE"] },
      choice: "GNU G++20 or G++23 (64 bit); G++17 7.3 is 32-bit, and cannot build it",
    },
    smallStack: true,
    carriageReturns: true,
    forbidsObfuscation: true,
  },
  atcoder: {
    language: "JavaScript",
    runtimes: [{ program: "node", version: "22.19" }, DENO_2_4_5, { program: "bun", version: "1.2.21" }],
    kilobytes: 512,
    cpp: {
      runtimes: [{ program: "g++", version: "15.2" }],
      compiler: { flags: ["-std=gnu++23", "-O2", "-march=native", "-DONLINE_JUDGE"] },
    },
    forbidsObfuscation: true,
    needsSourceUrl: true,
  },
  topcoder: {
    language: "C++",
    runtimes: [{ program: "g++", version: "14.2" }],
    compiler: { flags: ["-std=gnu++23", "-O3", "-march=x86-64"], seconds: 30 },
  },
} satisfies Record<string, Target>;

/** The name of a target. */
export type TargetName = keyof typeof TARGETS;

export const TARGET_NAMES = Object.keys(TARGETS) as TargetName[];

/** A target as it is for C++, if `asCpp` and it takes that, and otherwise for its own language. */
export function targetOf(name: TargetName, asCpp = false): Target {
  const target: Target = TARGETS[name];
  return asCpp && target.cpp ? { ...target, language: "C++", smallStack: false, ...target.cpp } : target;
}

/** Whether a file's name says that it holds C++. */
export function isCppFile(name = ""): boolean {
  return ENDINGS[0][0].test(extname(name).toLowerCase());
}

/** The target that writes C++ for the judge of `name`. */
export function cppTarget(name: TargetName): TargetName {
  return targetOf(name, true).language === "C++" ? name : "cpp";
}

/** The target that a problem's definition names, or else `node`. */
export function defaultTarget({ folder, target = "node" }: { folder: string; target?: string }): TargetName {
  if (Object.hasOwn(TARGETS, target)) return target as TargetName;
  throw new UsageError(
    `${shown(join(folder, "problem.json"))}: ${unknownName("target", target, TARGET_NAMES).message}`,
  );
}

/** File endings that say what is inside, and the targets that write them. The first is the default. */
const ENDINGS: [RegExp, TargetName[]][] = [
  [/^\.(cpp|cc|cxx)$/, ["cpp", "topcoder", "codeforces", "atcoder"]],
  [/^\.zip$/, ["topcoder"]],
  [/^\.[cm]?[jt]s$/, ["node", "deno", "codeforces", "atcoder"]],
];

/**
 * The target that `--target` names, which must agree with the output's ending. Otherwise the problem's `usual` one if
 * that agrees, or the one that the ending suggests.
 */
export function chooseTarget(given: TargetName | undefined, output = "", usual?: TargetName): TargetName {
  const ending = extname(output).toLowerCase();
  const fitting = ENDINGS.find(([pattern]) => pattern.test(ending))?.[1];
  if (!given && usual && (!fitting || fitting.includes(usual))) return usual;
  if (!given || !fitting || fitting.includes(given)) return given ?? fitting?.[0] ?? "node";
  throw new UsageError(
    `--target ${given} does not write a ${ending} file; ` +
      `name it ${TARGETS[given].language === "C++" ? ".cpp" : ".js"}, or use --target ${fitting.join(" or ")}`,
  );
}
