import { Buffer } from "node:buffer";
import { printable } from "../base/words.ts";
import { type Guessing, openGuesses, withdrawnFor } from "../compile/cpp/withdrawn.ts";
import type { PLATFORMS } from "../compile/js/platforms.ts";
import { Refusal } from "../compile/refusal.ts";
import { headerOf } from "./header.ts";
import { sourceUrl } from "./source_url.ts";
import { type TargetName, targetOf } from "./targets.ts";

const LARGEST_SHOWN = 5;
const NO_SOURCE_URL =
  `warning: AtCoder requires the public URL of any code that was made with generative AI, as Podium's was.
This bundle gives none, and submitting it in an ABC, ARC or AGC breaks that rule.
Set PODIUM_SOURCE_URL to a public copy of Podium from before the contest, and bundle again.`;

/** How to make a bundle. */
export interface BundleOptions {
  target: TargetName;
  /** Whether to write C++ for a judge that also takes JavaScript. */
  asCpp?: boolean;
  /** Values for settings that the environment does not give, by their name without `PODIUM_`. */
  baked: Record<string, string>;
  minify: boolean;
  /** For C++: whether to check every index, and warn of the numbers on which the engines differ. */
  checked: boolean;
}

/** The text to submit. */
export interface Bundle extends Guessing<Bundle> {
  code: string;
  /** The files that it was made from. */
  paths: string[];
  /** The npm packages that it leaves to the judge. */
  packages?: string[];
  /** For C++ that is not `--checked` already, gives that build of the same program. */
  checkedCode?: () => Promise<string>;
  /** What the user should know of it. */
  notes: string[];
}

/** A size as messages give it. It rounds up, so that a file just past a limit never seems to be at it. */
export function kilobytes(bytes: number): string {
  return `${(Math.ceil(bytes / 102.4) / 10).toFixed(1)} KB`;
}

/** Deno loads what a module names before it runs it, and each language's tools take long to load. */
function load<Module>(path: string): Promise<Module> {
  return import(import.meta.resolve(path));
}

/** The one file for the program at `entry`. The same source gives the same bytes, wherever it lies. */
export async function makeBundle(entry: string, options: BundleOptions): Promise<Bundle> {
  const { target, asCpp, baked, minify, checked } = options;
  const judge = targetOf(target, asCpp);
  const { language, kilobytes: limit = Infinity } = judge;
  const source = sourceUrl();
  const notes = [
    judge.choice && `submit it as ${judge.choice}`,
    minify && judge.forbidsObfuscation && `warning: ${target} forbids obfuscated code, and --minify may count as that`,
    !source && judge.needsSourceUrl && NO_SOURCE_URL,
  ].filter((note) => typeof note === "string");
  // A web form sends each line break as two bytes.
  const sizeOf = (code: string): number => Buffer.byteLength(code.replaceAll("\n", "\r\n"));
  const tooLarge = (code: string): string =>
    `the bundle is ${kilobytes(sizeOf(code))}, and the limit on ${target} is ${limit} KB.`;
  const advice = minify ? [] : ["--minify makes it smaller, if the contest allows that."];

  if (language === "C++") {
    const { translate } = await load<typeof import("../compile/cpp/translate.ts")>("../compile/cpp/translate.ts");
    const make = async (texts?: Record<string, string>): Promise<Bundle> => {
      const withdrawn = withdrawnFor(entry);
      const settings = { baked, checked, minify, withdrawn, texts, dropCarriageReturns: judge.carriageReturns };
      const { paths, credits, guesses, ingredients, ...translation } = await translate(entry, settings);
      const code = headerOf({ entry, target, baked, source, credits }) + translation.code;
      if (sizeOf(code) > limit * 1024) throw new Refusal([tooLarge(code), ...advice].join("\n"));
      const checkedCode = async (): Promise<string> =>
        (await translate(entry, { ...settings, checked: true, minify: false })).code;
      return {
        code,
        paths,
        checkedCode: checked ? undefined : checkedCode,
        entry,
        guesses: openGuesses(guesses, withdrawn),
        again: () => make(ingredients.texts),
        notes: [...translation.notes.map(printable), ...notes],
      };
    };
    return await make();
  }

  const { toJavaScript } = await load<typeof import("../compile/js/javascript.ts")>("../compile/js/javascript.ts");
  const script = await toJavaScript(entry, { platform: target as keyof typeof PLATFORMS, baked, minify });
  const code = headerOf({ entry, target, baked, source, credits: script.credits }) + script.code;
  if (script.stack > 0 && target === "codeforces") {
    notes.unshift(
      `it makes a ${script.stack} MB stack, which may count as memory; a comment "// podium: stack MB" sets that`,
    );
  }
  const again = (): Promise<Bundle> => makeBundle(entry, options);
  const { paths, packages } = script;
  if (sizeOf(code) <= limit * 1024) return { code, paths, packages, notes, entry, guesses: {}, again };
  const largest = [...script.sizes].sort((a, b) => b[1] - a[1]).slice(0, LARGEST_SHOWN);
  throw new Refusal([
    `${tooLarge(code)} The largest modules${minify ? ", before minifying" : ""}:`,
    ...largest.map(([label, size]) => `  ${kilobytes(size).padStart(10)}  ${label}`),
    ...advice,
  ].join("\n"));
}
