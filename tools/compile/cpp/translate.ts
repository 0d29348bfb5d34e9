/** Translates a TypeScript program to one C++ file. `docs/compiler.md` follows a program through the passes. */
import { creditFor } from "../js/packages.ts";
import { type Diagnostic, refusalFor } from "../refusal.ts";
import { emit, type Emitted } from "./emit/emit.ts";
import type { Declaration } from "./emit/declarations.ts";
import type { Place } from "./ir/ir.ts";
import { contains } from "./ir/walk.ts";
import { link } from "./link/link.ts";
import { Program } from "./lower/program.ts";
import { type Ingredients, Sources } from "./lower/sources.ts";
import { optimise } from "./passes/optimise.ts";
import { takeRefusals } from "./passes/refusals.ts";

import { specialise } from "./specialise/specialise.ts";

/** How to translate a program. */
export interface CppOptions {
  /** Whether to check every index, and warn of the numbers on which the engines differ. */
  checked: boolean;
  /** Values for settings that the environment does not give, by their name without `PODIUM_`. */
  baked?: Record<string, string>;
  /** Whether to leave out the program's comments and spaces. */
  minify?: boolean;
  /** Whether to drop the CR of each line of the input. */
  dropCarriageReturns?: boolean;
  /** Whether to tell the C++ compiler where each line comes from, for a profiler. */
  lineDirectives?: boolean;
  /** The guesses that have been withdrawn, by the keys that a {@linkcode Translation} gives. */
  withdrawn?: ReadonlySet<string>;
  /** Whether to leave out the second half, so that a failed guess ends the program with exit code 75. */
  skipsSecondHalf?: boolean;
  /** Whether to leave the runtime as it is written, which is quicker where size does not matter. */
  skipsShortening?: boolean;
  /** Texts that stand in for the files at their paths. */
  texts?: Record<string, string>;
  /** For testing the compiler. */
  testing?: {
    collectsAlways?: boolean;
    /** Whether to leave out the passes that optimise, or the first half. */
    skipsPasses?: boolean;
    skipsGuesses?: boolean;
    /** Whether to share the operations on mixed values from the start. */
    isThrifty?: boolean;
    /** Whether to verify the IR after each pass, and to lay out all of the C++. */
    verifies?: boolean;
    isReadable?: boolean;
  };
}

/** One C++ file, and the files that it was made from. */
export interface Translation {
  code: string;
  paths: string[];
  ingredients: Ingredients;
  /** Each npm package inside it, with its version and licence. */
  credits: string[];
  /** For each place that the program may report a failed guess at, the keys of the guesses there. */
  guesses: Record<string, string[]>;
  /** What the user should know of it. */
  notes: string[];
}

/** A guess is known by the text of its line, so that it stays withdrawn while the lines around it are edited. */
function guessKeys(): (place: Place) => string {
  const lines = new Map<object, string[]>();
  return ({ module, line }) => {
    if (!lines.has(module)) lines.set(module, module.text.split("\n"));
    return `${module.label}: ${lines.get(module)![line - 1]?.trim()}`;
  };
}

/** The C++ for the program at `entry`. Needs no C++ compiler. Throws a `Refusal` for what it cannot translate. */
export async function translate(entry: string, options: CppOptions): Promise<Translation> {
  const { checked, baked = {}, minify = false, lineDirectives = false, withdrawn, testing = {} } = options;
  const sources = await Sources.read(entry, options.texts);
  const program = new Program(sources);
  const says = (word: string): boolean =>
    new RegExp(`^\\s*// podium: ${word}\\s*$`, "m").test(sources.get(sources.entry).module.text);
  const [isUnchecked, keyOf, declarations] = [says("unchecked"), guessKeys(), [] as Declaration[]];

  let isThrifty = !!testing.isThrifty;
  const compile = (guesses: boolean): Emitted & { catches: boolean; hasGuesses: boolean; refusals: Diagnostic[] } => {
    const guessing = {
      isUnchecked,
      allows: (place: Place) => guesses && !(withdrawn?.size && withdrawn.has(keyOf(place))),
    };
    const typed = specialise(program, guessing, isThrifty);
    isThrifty = typed.isThrifty;
    const refusals = takeRefusals(typed.main);
    const own = refusals.filter(({ module }) => (module as Place["module"]).origin !== "package");
    if (own.length && guesses !== !!testing.skipsGuesses) throw refusalFor(own);
    const { functions, ranges } = optimise(typed, {
      guessing,
      optimises: !testing.skipsPasses,
      isFirstHalf: guesses,
      keepsChecks: checked,
      verifies: !!testing.verifies,
    });

    const emitted = emit(functions, ranges, declarations, {
      catches: typed.catches,
      warns: checked,
      typeNames: program.typeNames,
      inlines: guesses,
    });
    const hasGuesses = functions.some(({ body }) =>
      contains(body, (one) => !!one.guesses && !(isUnchecked && one.op === "expectItem"))
    );
    return { ...emitted, catches: typed.catches, hasGuesses, refusals };
  };
  const first = compile(!testing.skipsGuesses);
  const halves = first.hasGuesses && !testing.skipsGuesses && !options.skipsSecondHalf
    ? [first, compile(false)]
    : [first];

  const collects = !says("no-gc") && halves.some(({ makesGarbage }) => makesGarbage);
  const switches = {
    COLLECTS: collects,
    BARRIERS: collects,
    COLLECT_ALWAYS: collects && testing.collectsAlways,
    CHECK_INDEX: !isUnchecked,
    REPORT_INDEX: checked,
    CATCHES: halves.some(({ catches }) => catches),
    DROPS_CR: options.dropCarriageReturns,
    readable: lineDirectives || options.skipsShortening || testing.isReadable,
  };
  const { code, lines } = link(declarations, halves, { switches, baked, minify, lineDirectives });
  const guesses: Record<string, string[]> = {};
  for (const { place, guesses: places = [] } of lines.filter((line) => line.guesses?.length)) {
    const reported = `${place!.module.label}:${place!.line}`;
    guesses[reported] = [...new Set([...guesses[reported] ?? [], ...places.map(keyOf)])];
  }
  const notes = first.refusals.map(({ module, line, message }) =>
    `${(module as Place["module"]).label}:${line} stops the program if it is reached: ${message}`
  );
  const packages = new Set(program.order.flatMap(({ module }) => sources.get(module.path).packageFolder ?? []));
  const { modules, ingredients } = sources;
  return {
    code,
    paths: modules.map(({ path }) => path),
    ingredients,
    credits: [...packages].map(creditFor).sort(),
    guesses,
    notes: [...new Set(notes)],
  };
}
